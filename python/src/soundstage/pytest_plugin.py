"""The fixtures `soundstage`, `soundstage_env` and `soundstage_bot`. Installing the package makes them available."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from ._bot import Bot
from ._client.clients import Soundstage
from ._server import ThrowawayServer
from .models import Environment


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("soundstage").addoption(
        "--soundstage-url", help="a running server to use (default: SOUNDSTAGE_BASE_URL, else a throwaway one)"
    )
    parser.addini("soundstage_seeds", "folders of seed files for the throwaway server", type="paths")
    parser.addini("soundstage_testsuites", "folders of suite files for the throwaway server", type="paths")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "soundstage(template, **options): what soundstage_env passes to init_env")


@pytest.fixture(scope="session")
def soundstage(pytestconfig: pytest.Config) -> Iterator[Soundstage]:
    """A client of the server that was named, or else of a throwaway one that lasts for the session."""
    if url := pytestconfig.getoption("--soundstage-url") or os.environ.get("SOUNDSTAGE_BASE_URL"):
        with Soundstage(base_url=url) as client:
            yield client
        return
    seeds, testsuites = (pytestconfig.getini(f"soundstage_{name}") for name in ("seeds", "testsuites"))
    with ThrowawayServer(seeds=seeds, testsuites=testsuites) as server, server.client() as client:
        yield client


@pytest.fixture
def soundstage_env(
    soundstage: Soundstage, request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch
) -> Iterator[Environment]:
    """An environment made from the test's `soundstage` mark; by default Slack and Linear. It is deleted afterwards.

    During the test, clients and executors find the server with no arguments.
    """
    monkeypatch.setenv("SOUNDSTAGE_BASE_URL", soundstage.base_url)
    monkeypatch.setenv("SOUNDSTAGE_API_KEY", soundstage.api_key or "")
    if mark := request.node.get_closest_marker("soundstage"):
        environment = soundstage.init_env(*mark.args, **mark.kwargs)
    else:
        environment = soundstage.init_env(templates=["slack_default", "linear_default"])
    with environment:
        yield environment


@pytest.fixture
def soundstage_bot(soundstage: Soundstage, soundstage_env: Environment) -> Iterator[Callable[..., Bot]]:
    """Starts a `Bot` in `soundstage_env`, given its command and options. It is stopped afterwards."""
    with ExitStack() as stack:

        def start(command: list[str], **options: Any) -> Bot:
            return stack.enter_context(Bot(soundstage_env, command, client=soundstage, **options))

        yield start
