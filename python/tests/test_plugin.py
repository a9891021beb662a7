import json
import os
import subprocess
import sys

import psutil
import pytest

from soundstage import Soundstage, SoundstageError, ThrowawayServer
from support import wait_until

TESTS = """
import pathlib, pytest
from soundstage import Soundstage

@pytest.mark.soundstage(TEMPLATE, randomSeed=5)
def test_marked(soundstage_env):
    assert (soundstage_env.templateSchema, soundstage_env.randomSeed) == (TEMPLATE, "5")
    pathlib.Path("used").write_text(f"{Soundstage().base_url} {soundstage_env.environmentId}")

def test_unmarked(soundstage, soundstage_env):
    assert [each.service for each in soundstage_env.services] == ["slack", "linear"]
    with pytest.raises(Exception, match="not found"):
        soundstage.get_env(pathlib.Path("used").read_text().split()[1])
"""


def run_tests(pytester, template, *flags):
    pytester.makepyfile(TESTS.replace("TEMPLATE", repr(template)))
    plugin = ("--disable-plugin-autoload", "-p", "soundstage.pytest_plugin", "--strict-markers")
    pytester.runpytest_subprocess(*plugin, *flags).assert_outcomes(passed=2)
    return (pytester.path / "used").read_text().split()[0]


def test_a_throwaway_server_is_started_with_the_users_seeds_and_stopped(pytester, client, monkeypatch):
    (pytester.mkdir("my seeds") / "slack_mine.json").write_text(json.dumps(client.export_template("slack_base").seed))
    pytester.makeini("[pytest]\nsoundstage_seeds = 'my seeds'")
    # The database of the application under test is not the server's to use.
    monkeypatch.setenv("DATABASE_URL", "not a database")
    url = run_tests(pytester, "slack_mine")
    assert url != client.base_url
    with pytest.raises(SoundstageError, match="cannot reach"):
        Soundstage(base_url=url, max_retries=0).health()


def test_a_running_server_is_used_if_named(pytester, client, monkeypatch):
    monkeypatch.setenv("SOUNDSTAGE_API_KEY", client.api_key)
    assert run_tests(pytester, "slack_default", f"--soundstage-url={client.base_url}") == client.base_url


def test_a_server_that_cannot_start_says_why():
    with pytest.raises(SoundstageError, match="unknown option '--no-such-flag'"):
        ThrowawayServer(args=["--no-such-flag"])


def test_the_command_is_found_in_node_modules_or_else_named_as_missing(tmp_path, monkeypatch):
    monkeypatch.delenv("SOUNDSTAGE_COMMAND")
    monkeypatch.setenv("PATH", os.devnull)
    (tmp_path / "below").mkdir()
    monkeypatch.chdir(tmp_path / "below")
    with pytest.raises(SoundstageError, match="install the npm package"):
        ThrowawayServer()
    command = tmp_path / "node_modules" / ".bin" / "soundstage"
    command.parent.mkdir(parents=True)
    command.write_text("#!/bin/sh\necho found me")
    command.chmod(0o755)
    with pytest.raises(SoundstageError, match="found me"):
        ThrowawayServer()


def test_a_server_and_a_kernel_end_when_their_owner_is_killed(offline):
    code = """
import time, soundstage
server = soundstage.ThrowawayServer()
client = server.client()
env = client.init_env("slack_base")
python = soundstage.PythonExecutorProxy(env.environmentId, client=client, stateful=True)
print(python.execute("pass")["status"], flush=True)
time.sleep(900)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as owner:
        said = owner.stdout.readline()
        children = psutil.Process(owner.pid).children()
        owner.kill()
    assert (said, len(children)) == (b"success\n", 2)

    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(ended, children)))
