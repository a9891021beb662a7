import asyncio
import os
import pickle
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import UUID

import pytest

from soundstage import AsyncSoundstage, InitEnvRequestBody, Soundstage, SoundstageError, StartRunRequest


def alive(client, env):
    return env.environmentId in [each.environmentId for each in client.list_envs().environments]


@pytest.fixture
def async_client(client):
    return AsyncSoundstage(base_url=client.base_url, api_key=client.api_key)


def test_settings_come_from_arguments_then_our_variables_then_agent_diffs(monkeypatch):
    def settings(**options):
        client = Soundstage(**options)
        return client.base_url, client.api_key

    assert settings() == ("http://127.0.0.1:8000", None)
    monkeypatch.setenv("AGENT_DIFF_BASE_URL", "http://localhost:1/api/platform/")
    monkeypatch.setenv("AGENT_DIFF_API_KEY", "theirs\n")
    monkeypatch.setenv("SOUNDSTAGE_API_KEY", "")
    assert settings() == ("http://localhost:1", "theirs")
    monkeypatch.setenv("SOUNDSTAGE_BASE_URL", "http://localhost:2")
    monkeypatch.setenv("SOUNDSTAGE_API_KEY", "ours")
    assert settings() == ("http://localhost:2", "ours")
    assert settings(base_url="http://localhost:3/", api_key="given") == ("http://localhost:3", "given")
    with pytest.raises(ValueError, match="not a server's URL"):
        Soundstage(base_url="localhost:8000")


def test_ids_and_requests_may_be_given_in_each_of_agent_diffs_ways(client):
    env = client.init_env(InitEnvRequestBody(templateName="slack_default"), ttl_seconds=600)
    runs = [
        client.start_run(env.environmentId),
        client.start_run(envId=env.environmentId),
        client.start_run(env_id=env["environmentId"]),
        client.start_run(request=StartRunRequest(envId=env.environmentId, testId=None)),
    ]
    assert len({run.runId for run in runs}) == len(runs)
    assert client.diff_run(run_id=runs[0].runId).diff == {"inserts": [], "updates": [], "deletes": []}
    assert client.delete_env(env_id=env.environmentId).status == "deleted"

    suite = client.get_test_suite("slack-bench")
    assert suite["tests"][0]["prompt"] == suite.tests[0].prompt
    assert client.get_test_suite(suite_id=UUID(suite.id), expand=True) == suite


def test_bad_arguments_are_refused_before_anything_is_sent(client):
    with pytest.raises(TypeError, match="has no field colour"):
        client.init_env("slack_default", colour="red")
    with pytest.raises(TypeError, match="expected an id, not NoneType"):
        client.get_env(None)
    with pytest.raises(ValueError, match="is not an id"):
        client.delete_env("")


def test_errors_carry_the_servers_message_and_status(client):
    with pytest.raises(SoundstageError, match="slack_defualt") as caught:
        client.init_env("slack_defualt")
    assert 400 <= pickle.loads(pickle.dumps(caught.value)).status < 500
    with pytest.raises(SoundstageError, match="a valid API key is required") as caught:
        Soundstage(base_url=client.base_url, api_key="wrong").list_envs()
    assert caught.value.status == 401


def test_a_silent_or_absent_server_gives_a_clear_error():
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        options = {"base_url": f"http://127.0.0.1:{server.getsockname()[1]}", "max_retries": 1}
        with pytest.raises(SoundstageError, match=r"cannot reach .*soundstage serve"):
            Soundstage(**options).health()
        server.listen()
        with pytest.raises(SoundstageError, match=r"within 0\.2 seconds"):
            Soundstage(**options, timeout=0.2).health()
        with pytest.raises(SoundstageError, match=r"within 0\.2 seconds"):
            asyncio.run(AsyncSoundstage(**options, timeout=0.2).health())


def test_reads_are_retried_and_writes_are_not():
    seen = []

    class Unavailable(BaseHTTPRequestHandler):
        def do_GET(self):
            seen.append(self.command)
            self.rfile.read(int(self.headers.get("content-length", 0)))
            self.send_error(503)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Unavailable) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        client = Soundstage(base_url=f"http://127.0.0.1:{server.server_port}", max_retries=1)
        for call in (client.list_envs, lambda: client.advance_clock("any", 60)):
            with pytest.raises(SoundstageError, match="HTTP 503"):
                call()
        assert not client.ready()
        server.shutdown()
    assert seen == ["GET", "GET", "POST", "GET"]


def test_a_proxy_variable_does_not_divert_calls_to_loopback(client, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert Soundstage(base_url=client.base_url).ready()


def test_with_deletes_the_environment_even_after_an_error(client):
    with pytest.raises(ZeroDivisionError), client.init_env("slack_default") as env:
        raise ZeroDivisionError
    assert not alive(client, env)
    with client.init_env("slack_default") as env:
        client.delete_env(env.environmentId)


def test_async_with_deletes_and_the_client_outlives_its_loop(client, async_client):
    async def episode():
        async with await async_client.init_env("slack_default") as env:
            with pytest.raises(TypeError, match="use `async with`"), env:
                pass
            async with await async_client.fork_env(env.environmentId, count=2) as forks:
                assert all(alive(client, each) for each in (env, *forks))
        return env, *forks

    assert not any(alive(client, each) for each in (*asyncio.run(episode()), *asyncio.run(episode())))


def test_clients_and_replies_can_be_pickled(client, env):
    client_copy, env_copy = pickle.loads(pickle.dumps((client, env)))
    assert client_copy.get_env(env_copy.environmentId).proxyUrl == env.proxyUrl


def test_secrets_stay_out_of_reprs(client, env):
    assert client.api_key not in repr(client)
    assert env.proxyUrl not in repr(env)


def test_forked_processes_do_not_read_each_others_replies(client):
    code = """
import multiprocessing
from soundstage import Soundstage
client = Soundstage()
client.health()
def ask(name):
    return {client.get_template(name).name for _ in range(30)}
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(ask, ["slack_default", "slack_base"], 1))
"""
    variables = {**os.environ, "SOUNDSTAGE_BASE_URL": client.base_url, "SOUNDSTAGE_API_KEY": client.api_key}
    printed = subprocess.check_output([sys.executable, "-c", code], env=variables, text=True)
    assert printed == "[{'slack_default'}, {'slack_base'}]\n"
