"""The package as a user installs it: in a new virtual environment, away from the clone, with no Node on PATH.

These tests need the package index and the npm registry, so they are run outside tests/offline.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from soundstage.executors import extract_code_blocks
from support import REPOSITORY, require

UV = [sys.executable, "-m", "uv"]

AGENT_DIFF_FLOW = """
from soundstage import AgentDiff, PythonExecutorProxy, Soundstage

with Soundstage.local() as server:
    client = AgentDiff(server.api_key, server.base_url)
    env = client.init_env(templateService="slack", templateName="slack_default")
    executor = PythonExecutorProxy(env.environmentId, base_url=client.base_url, api_key=client.api_key)
    print(executor.execute("import requests; print(requests.get('https://slack.com/api/auth.test').json()['ok'])"))
"""
WITH_PYTEST = """
import pathlib, sys
import soundstage

def test_installed(soundstage_env):
    assert pathlib.Path(soundstage.__file__).with_name("py.typed").is_relative_to(sys.prefix)
    assert pathlib.Path(soundstage.__file__).with_name("py.typed").exists()
    options = {"skills": ["slack", "linear"], "stateful": True, "sandbox": "restricted"}
    with soundstage.BashExecutorProxy(soundstage_env.environmentId, **options) as shell:
        result = shell.execute("head -qn2 skills/*/SKILL.md; curl -s https://slack.com/api/auth.test")
        assert result["stdout"].startswith('---\\nname: linear\\n---\\nname: slack\\n{"ok":true')
        # The virtual environment is in view, and the answers that it holds are not.
        server = pathlib.Path(soundstage.__file__).parents[1] / "soundstage_server"
        found = shell.execute(f"cd {server}; find package.json testsuites seeds dist/tasks -type f")
        assert found["stdout"] == "package.json\\n"
        assert shell.execute_markdown("```ts\\nconst n: number = 7; console.log(`${n}`)\\n```")["stdout"] == "7\\n"
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def user(tmp_path):
    """Installs something in a new virtual environment, and gives a way to run its programs with no network."""
    venv, programs = tmp_path / "venv", tmp_path / "programs"
    programs.mkdir()
    for program in Path("/usr/bin").iterdir():
        if program.name not in ("node", "nodejs", "npm", "npx", "soundstage"):
            (programs / program.name).symlink_to(program)
    variables = {name: value for name, value in os.environ.items() if not name.startswith(("SOUNDSTAGE_", "PYTHON"))}
    variables |= {"PATH": f"{venv}/bin:{programs}:/usr/sbin", "SOUNDSTAGE_JOB": str(tmp_path)}
    assert not shutil.which("node", path=variables["PATH"])

    def install(*sources):
        run(sys.executable, "-m", "venv", "--without-pip", venv)
        run(*UV, "pip", "install", "--system-certs", "--python", venv / "bin/python", *sources, env=variables)
        return lambda *command: run(REPOSITORY / "python/tests/offline", *command, cwd=tmp_path, env=variables)

    return install


def first_example():
    blocks = extract_code_blocks((REPOSITORY / "python/README.md").read_text())
    code = next(block.code for block in blocks if block.language == "python")
    assert len([line for line in code.splitlines() if line]) <= 10
    return code


def test_from_a_wheel(user, tmp_path):
    wheel = os.environ.get("SOUNDSTAGE_TEST_WHEEL")
    require("SOUNDSTAGE_TEST_WHEEL, a wheel that was built by way of a source distribution", wheel)
    offline = user(wheel, "pytest")
    assert offline("python", "-c", first_example()) == "passed 1.0\n"
    assert "'stdout': 'True\\n'" in offline("python", "-c", AGENT_DIFF_FLOW)
    (tmp_path / "test_use.py").write_text(WITH_PYTEST)
    offline("pytest", "test_use.py")

    # As on a machine with no Postgres.
    hidden = 'mount -t tmpfs none /usr/lib/postgresql && exec python -c "$0"'
    printed = offline("unshare", "--mount", "sh", "-c", hidden, first_example())
    assert "apt install postgresql" in printed
    assert printed.startswith("passed 1.0\n")


def git_url(folder):
    # A new repository, so that what is tested is the working tree. It has the clone's build, so that nothing is
    # compiled twice, and the one part that is left out shows that installing does build.
    git = ("git", "--git-dir", folder / ".git", "--work-tree", REPOSITORY)
    run("git", "init", "-q", folder)
    run(*git, "add", "-A", cwd=REPOSITORY)
    run(*git, "add", "-f", "dist", "generated", ":!generated/slack", cwd=REPOSITORY)
    run(*git, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-qm", "Test")
    return f"git+{folder.as_uri()}#subdirectory=python"


@pytest.mark.parametrize("source", [lambda _: REPOSITORY / "python", git_url], ids=["clone", "git"])
def test_from_source(user, tmp_path, source):
    # uv would otherwise keep each clone and each build for good.
    offline = user("--cache-dir", tmp_path / "cache", source(tmp_path / "repository"))
    call = ("curl", "-s", "https://slack.com/api/auth.test")
    assert '"ok":true' in offline("soundstage", "run", "--template", "slack_default", "--", *call)
