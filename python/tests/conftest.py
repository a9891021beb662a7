import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

import soundstage as package
from support import REPOSITORY, require

pytest_plugins = ["pytester"]

for name in [name for name in os.environ if name.startswith("AGENT_DIFF_") or name.lower().endswith("_proxy")]:
    del os.environ[name]
os.environ.pop("SOUNDSTAGE_BASE_URL", None)
os.environ.pop("SOUNDSTAGE_API_KEY", None)
os.environ.update(
    SOUNDSTAGE_COMMAND=str(REPOSITORY / "bin" / "soundstage.js"),
    PYTHONPATH=str(Path(package.__file__).parents[1]),
    AUTOGEN_DISABLE_RUNTIME_TRACING="true",
    DO_NOT_TRACK="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_HUB_OFFLINE="1",
    LANGCHAIN_TRACING_V2="false",
    LANGSMITH_TRACING="false",
    OPENAI_AGENTS_DISABLE_TRACING="1",
    OTEL_SDK_DISABLED="true",
    RAY_USAGE_STATS_ENABLED="0",
)


@pytest.fixture(scope="session")
def offline():
    """For a test whose code would reach the real Slack or Linear if capture failed."""
    interfaces = [name for name, state in psutil.net_if_stats().items() if state.isup]
    require("a network namespace with loopback alone: run pytest under tests/offline", interfaces == ["lo"])


@pytest.fixture(scope="session")
def bubblewrap(offline):
    require("bubblewrap", shutil.which("bwrap"))


@pytest.fixture
def client(soundstage):
    return soundstage


@pytest.fixture
def env(client):
    with client.init_env("slack_default") as environment:
        yield environment


@pytest.fixture
def make(offline, client, env):
    """Makes executors for `env`, and closes them afterwards."""
    with ExitStack() as stack:
        yield lambda kind, **options: stack.enter_context(kind(env.environmentId, client=client, **options))


@pytest.fixture(params=["local", "restricted"])
def sandbox(request):
    if request.param == "restricted":
        request.getfixturevalue("bubblewrap")
    return request.param
