import asyncio
import gc
import io
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from soundstage import (
    AsyncSoundstage,
    BashExecutorProxy,
    Capture,
    SandboxError,
    Soundstage,
    SoundstageError,
    UngradedError,
)
from support import GREETING, POST, output, posted, solvable_task, wait_until

pytestmark = pytest.mark.usefixtures("offline")

SAY = "https://slack.com/api/chat.postMessage"
HELLO = {"channel": "#general", "text": "Hello"}


def live(client):
    return {each.environmentId for each in client.list_envs().environments}


@pytest.fixture(autouse=True)
def nothing_is_left(client):
    before = live(client)
    yield
    wait_until(lambda: live(client) <= before)


@pytest.fixture
def episode(client):
    with client.episode(templateName="slack_default") as episode:
        yield episode


def test_a_generated_task_is_played_and_graded(client, sandbox):
    task, script, answer = solvable_task(client)
    with client.episode(task.id, executor={"sandbox": sandbox}) as episode:
        assert episode.prompt == task.prompt
        assert "You work in Slack. " in episode.instructions
        assert episode.finish("Done.").reward == 0
        bash, python = episode.tools()
        bash(f"{script}\necho kept >note")
        assert python("print(open('note').read())") == "kept"
        assert episode.finish(answer).reward == 1
        folder = episode.workspace.path
    assert not folder.exists()


def test_forks_are_graded_on_the_shared_past_and_their_own_acts(episode):
    episode.request("POST", SAY, data=HELLO)
    first, second = episode.fork(2)
    with first, second:
        first.request("POST", SAY, data=HELLO)
        assert [each.finish(expected_output=GREETING).passed for each in (first, second)] == [False, True]


def test_a_process_is_captured_by_the_variables(client, episode):
    variables = episode.variables()
    subprocess.run([sys.executable, "-c", POST.replace("TEXT", "Hello")], env=variables, check=True)
    assert posted(client, episode.environment) == ["Hello"]
    assert client.api_key not in str(variables)


def test_clients_in_this_process_keep_to_their_own_episodes(client, monkeypatch):
    # None of these may turn a client away from the environment.
    for name, value in {"HTTPS_PROXY": "http://127.0.0.1:9", "REQUESTS_CA_BUNDLE": os.devnull}.items():
        monkeypatch.setenv(name, value)
    meeting = threading.Barrier(3)

    def play(name):
        with client.episode(templateName="slack_default") as episode:
            clients = episode.clients
            meeting.wait()

            async def awaited():
                await clients.async_httpx().post(SAY, json={**HELLO, "text": f"{name} async httpx"})
                await clients.async_slack().chat_postMessage(channel="#general", text=f"{name} async slack")

            asyncio.run(awaited())
            clients.httpx().post(SAY, data={**HELLO, "text": f"{name} httpx"})
            assert clients.requests().post(SAY, json={**HELLO, "text": f"{name} requests"}).url == SAY
            clients.slack().chat_postMessage(channel="#general", text=f"{name} slack")
            return posted(client, episode.environment)

    kinds = ["async httpx", "async slack", "httpx", "requests", "slack"]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(play, "abc")) == [[f"{name} {kind}" for kind in kinds] for name in "abc"]


def test_the_other_vendors_sdks(client):
    from box_sdk_gen import UploadFileAttributes, UploadFileAttributesParentField
    from googleapiclient.discovery import build

    names = ("box", "github", "gmail", "jira")
    with client.episode(templates=[f"{name}_default" for name in names]) as episode:
        clients = episode.clients
        box = clients.box()
        attributes = UploadFileAttributes("note.txt", UploadFileAttributesParentField("0"))
        [file] = box.uploads.upload_file(attributes, io.BytesIO("é".encode())).entries
        assert box.downloads.download_file(file.id).read() == "é".encode()
        assert clients.github().get_user().get_repos()[0].create_issue("From PyGithub").title == "From PyGithub"
        labels = build("gmail", "v1", http=clients.httplib2()).users().labels()
        assert labels.create(userId="me", body={"name": "Reçus"}).execute()["name"] == "Reçus"
        assert clients.jira("https://puffinway.atlassian.net").myself()["accountId"]
        assert {entry.service for entry in client.get_requests(episode.environment.environmentId).requests} == set(
            names
        )


def test_a_client_reaches_no_host_that_is_not_simulated(client, episode):
    health = f"{client.base_url}/api/platform/health"
    for reply in (episode.request("GET", health), episode.clients.requests().get(health)):
        assert (reply.status_code, "not simulated" in reply.text) == (403, True)


def test_an_injected_fault_is_the_vendors_and_not_ours(client):
    with client.episode(templateName="slack_default", faults=[{"type": "drop", "nth": 1}]) as episode:
        with pytest.raises(httpx.TransportError):
            episode.request("POST", SAY, data=HELLO)
        assert episode.finish(expected_output=GREETING).reward == 0


@pytest.mark.parametrize("answer", ["x" * 1_100_000, "\0 \ud800"], ids=["long", "broken"])
def test_no_answer_is_a_way_out_of_failing(episode, answer):
    assert episode.finish(answer, expected_output=GREETING).reward == 0


def test_a_fault_that_a_framework_swallowed_is_not_a_reward_of_zero(episode):
    with pytest.raises(SandboxError):
        episode.executor("python", interpreter="no-such-python").execute("pass")
    with pytest.raises(UngradedError, match="no-such-python"):
        episode.finish(expected_output=GREETING)


def test_closing_is_safe_twice_and_when_the_environment_or_the_server_is_gone(client, caplog):
    episode = client.episode("slack-bench/post-message")
    client.delete_env(episode.environment.environmentId)
    episode.close()
    episode.close()
    with pytest.raises(RuntimeError, match="closed"):
        episode.execute("true")

    own = Soundstage(base_url=client.base_url, api_key=client.api_key)
    episode = own.episode("slack-bench/post-message")
    own.close()
    episode.close()
    assert "left to expire" in caplog.text
    client.delete_env(episode.environment.environmentId)


def test_an_episode_that_is_dropped_is_deleted(client):
    environment_id = client.episode("slack-bench/post-message").environment.environmentId
    gc.collect()
    assert environment_id not in live(client)


def test_the_asynchronous_episode(client):
    task, script, answer = solvable_task(client)

    async def play():
        async with AsyncSoundstage(base_url=client.base_url, api_key=client.api_key) as own:
            async with own.episode(task) as episode:
                assert (await episode.request("GET", "https://slack.com/api/auth.test")).json()["ok"]
                [fork] = await episode.fork()
                async with fork:
                    await fork.tools()[0](script)
                    rewards = [(await each.finish(answer)).reward for each in (episode, fork)]
            cancelled = asyncio.ensure_future(own.episode(task))
            await asyncio.sleep(0.001)
            cancelled.cancel()
            before = len((await own.list_results(testId=task.id)).results)
            await (await own.episode(task)).close()
            await asyncio.to_thread(wait_until, lambda: len(client.list_results(testId=task.id).results) > before)
            await asyncio.to_thread(
                wait_until, lambda: task.id not in [e.testId for e in client.list_envs().environments]
            )
            return rewards

    assert asyncio.run(play()) == [0, 1]


def test_executors_and_capture_need_only_the_credential(client, episode, sandbox):
    # With no address and no key, as under a framework that strips them.
    with BashExecutorProxy(episode.credential, sandbox=sandbox) as shell:
        output(shell.execute(f"curl -sf {SAY} -d channel=#general -d text=executor"))
    with Capture(episode.credential) as capture:
        subprocess.run([sys.executable, "-c", POST.replace("TEXT", "capture")], env=capture.variables, check=True)
    assert posted(client, episode.environment) == ["capture", "executor"]

    wrong = str(httpx.URL(episode.credential).copy_with(username="agent", password="wrong"))
    with BashExecutorProxy(wrong, sandbox=sandbox) as shell, pytest.raises(SoundstageError, match="wrong or expired"):
        shell.execute("true")
