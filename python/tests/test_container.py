import os
import shutil
import subprocess
import sys
import tarfile

import pytest

from soundstage import BashExecutorProxy, PythonExecutorProxy, SandboxError
from soundstage.executors import ContainerSandbox
from support import POST, output, posted, processes_with, require, unique_sleep, wait_until

# Podman's defaults fail on hosts with hybrid cgroups or low hard limits, as build machines often are.
SETTINGS = '[containers]\ndefault_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]\n[engine]\nruntime = "runc"\n'


@pytest.fixture
def options(offline, tmp_path, monkeypatch):
    """For SOUNDSTAGE_TEST_IMAGE, or else for an image of nothing but links into this machine's /usr."""
    require("Podman, with runc", shutil.which("podman") and shutil.which("runc"))
    (tmp_path / "containers.conf").write_text(SETTINGS)
    monkeypatch.setenv("CONTAINERS_CONF", str(tmp_path / "containers.conf"))
    if whole := os.environ.get("SOUNDSTAGE_TEST_IMAGE"):
        yield {"sandbox": ContainerSandbox(whole)}
        return
    with tarfile.open(tmp_path / "root.tar", "w") as archive:
        for name in ("bin", "lib", "lib64"):
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, f"usr/{name}"
            archive.addfile(link)
    image = f"localhost/soundstage-python-test:{os.getpid()}"
    subprocess.run(["podman", "import", "--change=ENV PATH=/usr/bin", tmp_path / "root.tar", image], check=True)
    yield {"sandbox": ContainerSandbox(image), "read_only": ["/usr"]}
    subprocess.run(["podman", "rmi", "--force", image], check=True)


def test_code_runs_in_the_image_with_its_skills_and_host_tools(options, make, client, env):
    python = make(PythonExecutorProxy, **options, skills=["slack"], host_tools={"double": lambda value: 2 * value})
    code = "import os\nprint(os.getcwd(), os.listdir('skills/slack'), double(21), os.environ['container'])"
    assert output(python.execute(code + POST.replace("TEXT", "Hello"))) == "/workspace ['SKILL.md'] 42 podman\n200"
    assert posted(client, env) == ["Hello"]

    seconds = unique_sleep()
    assert make(BashExecutorProxy, **options).execute(f"trap '' TERM; sleep {seconds}", timeout=1)["exit_code"] == 124
    wait_until(lambda: not processes_with(seconds))


def test_stateful_python(options, make):
    # The image has no ipykernel, so it is shown this environment's.
    shown = [*options.get("read_only", []), *{sys.prefix, sys.base_prefix} - {"/usr"}]
    python = make(PythonExecutorProxy, **{**options, "read_only": shown}, interpreter=sys.executable, stateful=True)
    assert python.execute("kept = 7; 1 / 0")["status"] == "error"
    assert output(python.execute("print(kept)")) == "7"


def test_a_missing_image_raises(options, make):
    with pytest.raises(SandboxError, match="localhost/absent"):
        make(BashExecutorProxy, sandbox=ContainerSandbox("localhost/absent")).execute("true")
