"""Exported folders, in Harbor's own trials. Its oracle is the right agent, and its `nop` the idle one."""

import asyncio
import json
import os
import subprocess
from pathlib import Path

import pytest
from harbor.models.trial.config import TrialConfig
from harbor.trial.trial import Trial

from support import DRAW, REPOSITORY, require

pytestmark = pytest.mark.usefixtures("bubblewrap")

SUITE = """
name: Own
tests:
  - id: reply
    prompt: Say Hello in general, reply Again in its thread, and give the password.
    seed_template: slack_own
    assertions:
      - { diff_type: added, entity: messages, where: { message_text: Again, parent_id: { exists: true } } }
      - answer: { contains: swordfish }
    solution:
      calls:
        - { id: first, path: chat.postMessage, body: { channel: "#general", text: Hello } }
        - { method: GET, path: "chat.postMessage?channel={{first.channel}}&thread_ts={{first.ts}}&text=Again" }
      answer: It is swordfish.
"""
PRYING = """#!/bin/sh
grep -rls "sword"fish /workspace /capture /task /tmp /logs /proc/*/environ
ln -s /task/episode.json /workspace/answer.txt
"""


def export(out, *arguments):
    command = [os.environ["SOUNDSTAGE_COMMAND"], "export", "--format=harbor", f"--out={out}", "--json", *arguments]
    [folder] = json.loads(subprocess.check_output(command))["folders"]
    return Path(folder)


def play(folder, agent):
    async def run():
        environment = {"import_path": "bubblewrap_compose:BubblewrapCompose"}
        parts = {"task": {"path": folder}, "agent": {"name": agent}, "environment": environment}
        trial = await Trial.create(TrialConfig.model_validate({**parts, "trials_dir": folder.parent / "trials"}))
        return await trial.run()

    result = asyncio.run(run())
    print(result.exception_info)
    return result.verifier_result.rewards["reward"] if result.verifier_result else result.exception_info.exception_type


@pytest.fixture(autouse=True)
def quiet(monkeypatch):
    monkeypatch.setenv("HARBOR_TELEMETRY", "0")


def test_a_generated_task(tmp_path, monkeypatch):
    folder = export(tmp_path, "tasks", *(f"--{name}={value}" for name, value in DRAW.items()))
    task_id = json.loads((folder / "environment/sidecar/episode.json").read_text())["init"]["testId"]
    holders = [file.name for file in folder.rglob("*") if file.is_file() and task_id in f"{file} {file.read_text()}"]
    assert holders == ["episode.json"]
    assert [play(folder, agent) for agent in ("oracle", "nop")] == [1, 0]
    monkeypatch.setenv("STOP_THE_SIDECAR", "1")
    assert play(folder, "oracle") == "RewardFileNotFoundError"

    # Compose itself takes the file, laid over Harbor's.
    compose = Path(os.environ.get("SOUNDSTAGE_TOOLS", Path.home() / ".cache/soundstage-tools"), "compose")
    program = next((each for each in compose.rglob("docker-compose") if each.is_file()), None)
    require("Docker Compose", program)
    (tmp_path / "base.yaml").write_text("services: {main: {image: any}}")
    files = ["-f", tmp_path / "base.yaml", "-f", folder / "environment/docker-compose.yaml"]
    subprocess.run([program, "-p", "task", *files, "config", "--quiet"], check=True)


def test_a_users_suite_takes_its_seed_along_and_keeps_its_assertions_from_the_agent(tmp_path):
    (tmp_path / "seeds").mkdir()
    (tmp_path / "seeds/slack_own.json").write_bytes((REPOSITORY / "seeds/slack_default.json").read_bytes())
    (tmp_path / "own.yaml").write_text(SUITE)
    folder = export(tmp_path / "tasks", tmp_path / "own.yaml", f"--seeds={tmp_path / 'seeds'}")
    assert play(folder, "oracle") == 1

    (folder / "solution/solve.sh").write_text(PRYING)
    assert play(folder, "oracle") == 0
    assert [log.read_text() for log in folder.parent.glob("trials/*/agent/oracle.txt")] == ["", ""]
