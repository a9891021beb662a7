import asyncio
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from soundstage import BashExecutorProxy, PythonExecutorProxy, SandboxError, SoundstageError, TypeScriptExecutorProxy
from soundstage.executors import LocalSandbox, Workspace
from support import POST, output, posted, processes_with, unique_sleep, wait_until

CLIENTS = """
import asyncio, aiohttp, httpx, requests, slack_sdk
URL = "https://slack.com/api/chat.postMessage"
def form(text):
    return {"channel": "#general", "text": text}
async def with_aiohttp():
    async with aiohttp.ClientSession() as session:
        await session.post(URL, data=form("aiohttp"))
asyncio.run(with_aiohttp())
httpx.post(URL, data=form("httpx"))
requests.post(URL, data=form("requests"))
slack_sdk.WebClient("xoxb-any").chat_postMessage(**form("slack_sdk"))
"""
TYPESCRIPT = """
import { basename } from "node:path";
enum Room { General = "#general" }
const form: Record<string, string> = { channel: Room.General, text: basename("/a/fetch") };
await fetch("https://slack.com/api/chat.postMessage", { method: "POST", body: new URLSearchParams(form) });
console.log(typeof require("node:fs").readFileSync);
"""


def test_code_in_each_language_reaches_the_environment_by_real_urls(make, client, env, sandbox):
    output(make(PythonExecutorProxy, sandbox=sandbox).execute(CLIENTS))
    output(
        make(BashExecutorProxy, sandbox=sandbox).execute(
            "curl -s https://slack.com/api/chat.postMessage -d channel=#general -d text=curl"
        )
    )
    assert output(make(TypeScriptExecutorProxy, sandbox=sandbox).execute(TYPESCRIPT)) == "function"
    assert posted(client, env) == ["aiohttp", "curl", "fetch", "httpx", "requests", "slack_sdk"]


def test_results(make, sandbox):
    shell = make(BashExecutorProxy, sandbox=sandbox)
    assert shell.execute("cat; echo é; echo odd >&2") == {
        "status": "success",
        "stdout": "é\n",
        "stderr": "odd\n",
        "exit_code": 0,
    }
    # 125 is also how `soundstage sandbox` reports its own failure.
    assert shell.execute(r"printf '\xff'; exit 125") == {
        "status": "error",
        "stdout": "\ufffd",
        "stderr": "",
        "exit_code": 125,
    }
    assert shell.execute("kill -KILL $$")["exit_code"] == 137


def test_mistakes_in_code_are_results(make):
    failed = make(PythonExecutorProxy).execute("text = '''a\nb'''\nprint(repr(text))\n1 / 0")
    assert failed["stdout"] == "'a\\nb'\n"
    assert "line 4" in failed["stderr"]
    assert make(PythonExecutorProxy).execute("\ud800")["status"] == "error"
    typescript = make(TypeScriptExecutorProxy)
    assert "SyntaxError" in typescript.execute("const x: = 1")["stderr"]
    assert ".mjs:2" in typescript.execute("type A = 1;\nthrow new Error('no')")["stderr"]


def test_the_workspace_lasts_between_calls_and_goes_on_closing(make, sandbox):
    python = make(PythonExecutorProxy, sandbox=sandbox)
    output(python.execute("open('notes.py', 'w').write('value = 3')"))
    assert output(python.execute("import notes; print(notes.value)")) == "3"
    shell = make(BashExecutorProxy, sandbox=sandbox, workspace=python.workspace)
    assert output(shell.execute("cat notes.py; mkdir -p locked/in; chmod 0 locked")) == "value = 3"
    shell.close()
    assert python.workspace.read_file("notes.py") == "value = 3"
    assert not [name for name in python.workspace.list_files() if name.startswith(".")]
    python.close()
    assert not python.workspace.path.exists()
    with pytest.raises(RuntimeError, match="closed"):
        python.execute("pass")


def test_a_named_workspace_stays(make, tmp_path):
    with make(BashExecutorProxy, workspace=tmp_path / "new") as shell:
        shell.execute("touch kept")
    assert os.listdir(tmp_path / "new") == ["kept"]


def test_the_workspace_follows_no_link_and_waits_on_no_pipe(tmp_path):
    (tmp_path / "outside").write_text("private")
    with Workspace() as workspace:
        (workspace.path / "file").symlink_to(tmp_path / "outside")
        (workspace.path / "folder").symlink_to(tmp_path)
        os.mkfifo(workspace.path / "pipe")
        for path in ("file", "folder/outside", "pipe", "../outside", str(tmp_path / "outside")):
            with pytest.raises((OSError, ValueError)):
                workspace.read_file(path)
            with pytest.raises((OSError, ValueError)):
                workspace.write_file(path, "changed")
        workspace.write_file("/workspace/a/b", "inside")
        assert (workspace.read_file("a/b"), workspace.read_file("a/c")) == ("inside", None)
    assert (tmp_path / "outside").read_text() == "private"


def test_the_time_limit_stops_code(make, sandbox):
    result = make(BashExecutorProxy, sandbox=sandbox).execute("trap '' TERM; sleep 900", timeout=0.3)
    assert result == {"status": "error", "stdout": "", "stderr": "Timed out after 0.3 seconds.\n", "exit_code": 124}


def test_stopping_kills_the_whole_tree(make, sandbox):
    seconds = unique_sleep()
    shell = make(BashExecutorProxy, sandbox=sandbox, timeout=600)
    code = f"trap '' TERM; sleep {seconds} & env -i setsid sleep {seconds} & (setsid sleep {seconds} &); wait"

    async def cancel_when_running():
        running = asyncio.ensure_future(shell.execute_async(code))
        await asyncio.to_thread(wait_until, lambda: len(processes_with(seconds)) == 3)
        running.cancel()

    asyncio.run(cancel_when_running())
    wait_until(lambda: not processes_with(seconds))


def test_nothing_is_left_running_after_a_call(make):
    seconds = unique_sleep()
    assert output(make(BashExecutorProxy).execute(f"(setsid sleep {seconds} &); echo done")) == "done"
    wait_until(lambda: not processes_with(seconds))


def test_closing_stops_a_call_in_progress(make):
    shell = make(BashExecutorProxy, timeout=600)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(shell.execute, "touch started; sleep 900")
        wait_until((shell.workspace.path / "started").exists)
        shell.close()
    assert running.result()["stderr"] == "Cancelled.\n"


def test_long_output_keeps_its_ends(make):
    result = make(BashExecutorProxy, max_output_bytes=10).execute(
        "printf start; head -c 9000000 /dev/zero; printf final"
    )
    assert result["stdout"] == "start\n[9000000 bytes left out]\nfinal"


def test_code_gets_none_of_the_hosts_secrets(make, client, sandbox, monkeypatch):
    for name in ("OPENAI_API_KEY", "SOUNDSTAGE_API_KEY", "DATABASE_URL", "ANYTHING"):
        monkeypatch.setenv(name, "hunter2")
    printed = output(make(BashExecutorProxy, sandbox=sandbox, variables={"GIVEN": "a=b c"}).execute("env"))
    assert "GIVEN=a=b c" in printed
    for secret in ("hunter2", client.api_key, client.base_url):
        assert secret not in printed


def test_sixteen_executors_at_once_never_cross_environments(offline, client):
    with ExitStack() as stack:
        envs = [stack.enter_context(client.init_env("slack_default")) for _ in range(16)]
        executors = [stack.enter_context(PythonExecutorProxy(env.environmentId, client=client)) for env in envs]

        # No executor posts until all sixteen are running.
        meeting = stack.enter_context(Workspace()).path
        meet = f"import os, time\nopen('{meeting}/%s' % os.getpid(), 'w')\n"
        meet += f"while len(os.listdir('{meeting}')) < 16: time.sleep(0.1)\n"

        async def run_all():
            calls = (
                each.execute_async(meet + POST.replace("TEXT", each.environment_id) * 3, 300) for each in executors
            )
            return await asyncio.gather(*calls)

        assert [output(result) for result in asyncio.run(run_all())] == ["200\n200\n200"] * 16
        assert [posted(client, env) for env in envs] == [[env.environmentId] * 3 for env in envs]


def test_a_missing_environment_raises(offline, client, sandbox):
    with client.init_env("slack_default") as env:
        pass
    shell = BashExecutorProxy(env.environmentId, client=client, sandbox=sandbox)
    with shell, pytest.raises(SoundstageError, match="not found"):
        shell.execute("true")


def test_a_users_own_sandbox(make):
    started = []

    class Logging:
        programs = "host"

        def open(self, setup):
            self.inner = LocalSandbox().open(setup)
            return self

        def start(self, command):
            started.append(command[0])
            return self.inner.start(["env", "WRAPPED=yes", *command])

        def close(self):
            self.inner.close()
            started.append("closed")

    with make(BashExecutorProxy, sandbox=Logging()) as shell:
        assert output(shell.execute("echo $WRAPPED")) == "yes"
    assert started == ["bash", "closed"]


def test_a_missing_interpreter_raises(make):
    with pytest.raises(SandboxError, match="cannot run no-such-python"):
        make(PythonExecutorProxy, interpreter="no-such-python").execute("pass")


def test_an_executor_that_is_never_closed_is_cleaned_up_at_exit(offline, client, env, tmp_path):
    code = f"""
import soundstage
kept = soundstage.PythonExecutorProxy({env.environmentId!r}, stateful=True, skills=["slack"])
print(kept.execute("import os; os.getpid()")["stdout"])
"""
    variables = {"TMPDIR": str(tmp_path), "SOUNDSTAGE_BASE_URL": client.base_url, "SOUNDSTAGE_API_KEY": client.api_key}
    kernel = int(subprocess.check_output([sys.executable, "-c", code], env={**os.environ, **variables}))
    assert not os.path.exists(f"/proc/{kernel}")
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize(
    "options", [{"sandbox": "docker"}, {"timeout": 0}, {"skills": ["none"]}, {"host_tools": [lambda: 1]}]
)
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(ValueError, match=r"docker|timeout|built-in skill|lambda"):
        BashExecutorProxy("any", **options)
