import json
import os
import secrets
import shlex
import time
from pathlib import Path

import psutil
import pytest

REPOSITORY = Path(__file__).resolve().parents[2]

GREETING = {
    "assertions": [
        {"diff_type": "added", "entity": "messages", "where": {"message_text": "Hello"}, "expected_count": 1},
    ]
}
# Python for an executor: posts TEXT with the standard library alone.
POST = """
import urllib.request
print(urllib.request.urlopen("https://slack.com/api/chat.postMessage", b"channel=%23general&text=TEXT").status)
"""


def require(what, present):
    """Skips the test if something is missing, which under CI fails it instead."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def post(client, env, text):
    reply = client.call_service(env.environmentId, "slack", "chat.postMessage", {"channel": "#general", "text": text})
    assert reply.json()["ok"]


def posted(client, env):
    inserts = client.diff_env(env.environmentId).diff["inserts"]
    return sorted(row["message_text"] for row in inserts if row["__table__"] == "messages")


def output(result):
    assert result["status"] == "success", result
    return result["stdout"].strip()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def unique_sleep():
    """A number of seconds by which a `sleep` can be found."""
    return f"900.{secrets.randbelow(10**9)}"


def processes_with(argument):
    """The live processes that have this among their arguments."""
    return [each for each in psutil.process_iter(["cmdline"]) if argument in (each.info["cmdline"] or ())]


def error_grade(client):
    """A real result with status error: the spec asks for a judge, and the server has none."""
    with client.init_env("slack_default") as env:
        run = client.start_run(env.environmentId)
        return client.evaluate_run(run.runId, answer="Hello", expectedOutput={"assertions": [{"judge": "Polite?"}]})


# Generated tasks in Slack whose solutions need no reply.
DRAW = {"family": "archive-quiet-channels", "level": 1, "count": 1}


def solvable_task(client):
    """A generated task, with its solution as Bash, and its answer."""
    [task] = client.draw_tasks(**DRAW)
    solution = client.get_test(task.id).solution
    return task, as_bash(solution), solution.get("answer") or "Done."


def as_bash(solution):
    def command(call):
        url = "https://slack.com/api/" + call["path"].removeprefix("api/")
        body = ("--json", json.dumps(call["body"])) if "body" in call else ()
        return shlex.join(["curl", "-sS", "-o", "/dev/null", "-X", call.get("method", "POST"), url, *body])

    return "\n".join(map(command, solution["calls"]))
