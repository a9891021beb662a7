import pytest

from soundstage import BashExecutorProxy, PythonExecutorProxy, SandboxError
from soundstage.executors import RestrictedSandbox
from support import output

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
