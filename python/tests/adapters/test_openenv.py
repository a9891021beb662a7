import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager

import uvicorn
from openenv import GenericEnvClient

from soundstage.adapters import Tasks
from soundstage.adapters.openenv import make_app
from support import wait_until
from trials import ERROR


@contextmanager
def serving(settings):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(make_app(Tasks(**settings)), log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def play_one(session, script):
    outputs = []
    while True:
        kind, text = script.turn(outputs)
        try:
            result = session.step({"code" if kind == "bash" else "answer": text})
        except RuntimeError as error:
            return ERROR if "cannot reach" in str(error) else error
        if result.done:
            return result.reward
        outputs.append(result.observation["text"])


def play(settings, scripts):
    with serving(settings) as url, ExitStack() as stack:
        sessions = [stack.enter_context(GenericEnvClient(base_url=url).sync()) for _ in scripts]
        assert len({session.reset(seed=5).observation["text"] for session in sessions}) == 1
        return [play_one(session, script) for session, script in zip(sessions, scripts, strict=True)]


def test_the_trials(trials):
    trials.run(play)


def test_the_server_as_a_command_and_a_session_that_is_abandoned(trials):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--port", str(port), "--count", "2", "--level", "1", "2", "--skills", "false"]
    command = [sys.executable, "-m", "soundstage.adapters.openenv", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("running on" in line for line in server.stderr)
            with GenericEnvClient(base_url=f"http://127.0.0.1:{port}").sync() as session:
                assert "skills" not in session.reset(task_id="slack-bench/post-message").observation["instructions"]
                assert session.step({"message": "```python\nprint(6 * 7)\n```"}).observation["text"] == "42"
            trials.nothing_is_left()
        finally:
            server.terminate()
