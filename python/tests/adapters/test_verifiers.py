"""Through `vf-eval`, with a model behind an OpenAI-style endpoint."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from support import DRAW, REPOSITORY
from trials import ERROR, Script

FULL = "This model's maximum context length is 10 tokens"


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        messages = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"]
        outputs = [each["content"] for each in messages if each["role"] == "tool"]
        # A rollout's script is named in the ids of its calls.
        number = int(messages[-1]["tool_call_id"].split("-")[0]) if outputs else self.server.waiting.pop()
        kind, text = self.server.scripts[number].turn(outputs)
        function = {"name": "bash", "arguments": json.dumps({"command": text})}
        call = {"id": f"{number}-{len(outputs)}", "type": "function", "function": function}
        message = {"role": "assistant", **({"tool_calls": [call]} if kind == "bash" else {"content": text})}
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if kind == "bash" else "stop"}
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        reply = {
            "id": "1",
            "object": "chat.completion",
            "created": 0,
            "model": "m",
            "choices": [choice],
            "usage": usage,
        }
        body = json.dumps({"error": {"message": FULL}} if text == FULL else reply).encode()
        self.send_response(400 if text == FULL else 200)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def traces_of(model, settings, scripts, *flags, name="soundstage-tasks"):
    model.scripts, model.waiting = scripts, list(range(len(scripts)))
    with tempfile.TemporaryDirectory() as folder:
        command = [
            *(Path(sys.executable).with_name("vf-eval"), name, "-m", "scripted", "-n", "1", "-r", str(len(scripts))),
            *("--no-push", "--no-rich", "--client.api-key-var", "MODEL_KEY"),
            *("--client.base-url", f"http://127.0.0.1:{model.server_port}/v1"),
            *(word for key, value in settings.items() for word in (f"--env.taskset.{key}", str(value))),
            *flags,
        ]
        path = os.pathsep.join([os.environ["PYTHONPATH"], str(REPOSITORY / "python/hub")])
        variables = {**os.environ, "MODEL_KEY": "none", "HOME": folder, "PYTHONPATH": path}
        done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True, check=False)
        saved = "".join(file.read_text() for file in Path(folder).rglob("traces.jsonl"))
    assert saved, done.stdout + done.stderr
    assert os.environ["SOUNDSTAGE_API_KEY"] not in saved
    return [trace for line in saved.splitlines() for trace in json.loads(line)["traces"]]


def rewards(traces):
    print([trace.get("errors") for trace in traces])
    return [trace["rewards"]["reward"]["score"] if trace["ok"] else ERROR for trace in traces]


def test_the_trials(trials, model):
    trials.run(lambda settings, scripts: rewards(traces_of(model, settings, scripts)))


def test_running_out_of_turns_or_context_is_graded_and_the_hubs_package_is_the_same(trials, model):
    scripts = [Script(["true"] * 9), Script(["true"], FULL)]
    traces = traces_of(model, DRAW, scripts, "--env.agent.max-turns", "3", name="soundstage-workplace")
    assert rewards(traces) == [0, 0]
    trials.nothing_is_left()

    # With a harness whose code is not captured, there must be no reward at all.
    [trace] = traces_of(model, DRAW, [Script()], "--env.agent.harness.id", "null")
    assert not trace["ok"]
    assert "their own harness" in str(trace["errors"])
