import pytest

from soundstage import BashExecutorProxy, PythonExecutorProxy, SandboxError
from soundstage.executors import RestrictedSandbox
from support import output, processes_with, unique_sleep, wait_until

pytestmark = pytest.mark.usefixtures("bubblewrap")


@pytest.mark.parametrize("sandbox", ["local", "restricted"])
def test_only_restricted_code_is_kept_from_the_home_folder_and_the_management_api(
    make, client, sandbox, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "secret").write_text("private")
    health = f"{client.base_url}/api/platform/health"
    code = f"""
    cat {tmp_path}/secret >/dev/null && echo read
    touch {tmp_path}/planted && echo wrote
    curl -sf --noproxy '*' {health} >/dev/null && echo direct
    curl -sf --noproxy '' --proxy "$HTTP_PROXY" {health} >/dev/null && echo proxied
    curl -sf https://slack.com/api/auth.test >/dev/null && echo slack
    """
    reached = output(make(BashExecutorProxy, sandbox=sandbox).execute(code)).split()
    assert reached == (["slack"] if sandbox == "restricted" else ["read", "wrote", "direct", "slack"])


def test_further_files_can_be_shown_read_only(make, tmp_path):
    (tmp_path / "data").write_text("shown")
    result = make(BashExecutorProxy, sandbox="restricted", read_only=[tmp_path]).execute(
        f"cat {tmp_path}/data; rm {tmp_path}/data"
    )
    assert (result["stdout"], result["status"]) == ("shown", "error")


def test_the_memory_limit_is_passed_on(make):
    python = make(PythonExecutorProxy, sandbox=RestrictedSandbox(memory_mb=100))
    result = python.execute("print(len(bytearray(2**20))); bytearray(300 * 2**20)")
    assert result["stdout"] == "1048576\n"
    assert "MemoryError" in result["stderr"]


def test_a_sandbox_that_cannot_be_made_raises(make, tmp_path):
    with pytest.raises(SandboxError, match="no such file or folder"):
        make(BashExecutorProxy, sandbox="restricted", read_only=[tmp_path / "absent"]).execute("true")


def test_the_sandbox_starts_once_and_nothing_outlasts_a_call(make):
    shell = make(BashExecutorProxy, sandbox="restricted")
    seconds = unique_sleep()
    first = output(shell.execute(f"(setsid sleep {seconds} &); touch /tmp/kept; readlink /proc/self/ns/pid"))
    wait_until(lambda: not processes_with(seconds))
    assert shell.execute("trap 'kill 0' EXIT")["exit_code"] == 143
    assert output(shell.execute("cat /tmp/kept; readlink /proc/self/ns/pid")) == first


@pytest.mark.parametrize(
    "code",
    [
        "kill -KILL $PPID; sleep 900",
        "printf '0\\nmissing\\n' >/proc/$PPID/fd/1",
        "mv skills old; ln -s old skills; kill -KILL $PPID",
        "mv skills old; touch skills; chmod 0 .; kill -KILL $PPID",
    ],
)
def test_code_that_breaks_its_sandbox_causes_no_fault_of_ours(make, code):
    shell = make(BashExecutorProxy, sandbox="restricted", skills=["slack"])
    shell.execute(code)
    assert output(shell.execute("ls skills/slack")) == "SKILL.md"


def test_code_that_passes_a_limit_is_told_so(make):
    shell = make(BashExecutorProxy, sandbox=RestrictedSandbox(max_processes=10))
    result = shell.execute("for _ in {1..20}; do sleep 900 & done; wait")
    assert result["status"] == "error"
    assert "more than 10 processes" in result["stderr"] or "fork" in result["stderr"]
    assert output(shell.execute("echo again")) == "again"


def test_a_missing_interpreter_is_a_fault_of_ours(make):
    with pytest.raises(SandboxError, match="cannot run no-such-python"):
        make(PythonExecutorProxy, sandbox="restricted", interpreter="no-such-python").execute("pass")
