from pathlib import Path

from soundstage import BashExecutorProxy, PythonExecutorProxy
from support import POST, output, posted, processes_with, unique_sleep, wait_until

PATIENCE = "soundstage.executors._runners.stateful_python._INTERRUPT_SECONDS"


def test_python_keeps_variables_across_calls_and_errors(make, client, env, sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(PATIENCE, 120)
    # Too long a path for a Unix socket.
    python = make(PythonExecutorProxy, stateful=True, sandbox=sandbox, workspace=tmp_path / ("deep" * 30))
    assert python.execute("total = 1") == {"status": "success", "stdout": "", "stderr": "", "exit_code": 0}
    failed = python.execute("total += 1\nprint('before')\n1 / 0")
    assert (failed["exit_code"], failed["stdout"]) == (1, "before\n")
    assert "ZeroDivisionError" in failed["stderr"]
    assert "\x1b" not in failed["stderr"]
    assert python.execute("def broken(")["exit_code"] == 1
    assert python.execute("import sys; sys.exit(3)")["exit_code"] == 3
    assert python.execute("input()")["status"] == "error"
    assert output(python.execute("import os; print('a'); os.system('echo b'); print('c'); total")) == "a\nb\nc\n2"
    assert output(python.execute("import asyncio; await asyncio.sleep(0, total)")) == "2"
    output(python.execute(POST.replace("TEXT", "Hello")))
    assert posted(client, env) == ["Hello"]

    seconds = unique_sleep()
    output(
        python.execute(f"import subprocess; child = subprocess.Popen(['sleep', '{seconds}'], start_new_session=True)")
    )
    assert python.execute("child.wait()", timeout=1)["exit_code"] == 124
    wait_until(lambda: not processes_with(seconds))
    assert output(python.execute("total")) == "2"

    python.close()
    assert not [name for name in python.workspace.list_files() if name.startswith(".kernel")]


def test_python_saves_images_and_caps_output(make):
    python = make(PythonExecutorProxy, stateful=True, max_output_bytes=200, timeout=300)
    [image] = python.execute("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()")["images"]
    assert Path(image) == python.workspace.path / "images" / "image-1.png"
    assert Path(image).read_bytes().startswith(b"\x89PNG")
    assert output(python.execute("print('x' * 999_999)")) == "x" * 100 + "\n[999800 bytes left out]\n" + "x" * 99
    assert (
        output(python.execute("print('y'); 'x' * 999"))
        == "y\n'" + "x" * 97 + "\n[804 bytes left out]\n" + "x" * 98 + "'"
    )
    assert output(python.execute("print('next')")) == "next"


def test_python_starts_again_when_it_dies_or_will_not_stop(make, monkeypatch):
    monkeypatch.setattr(PATIENCE, 0.2)
    python = make(PythonExecutorProxy, stateful=True)
    died = python.execute("import os; kept = 1; os._exit(7)")
    assert (died["exit_code"], died["stderr"]) == (7, "Python was restarted, so its variables are gone.\n")
    assert "NameError" in python.execute("kept")["stderr"]
    stuck = python.execute("import signal, time\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\ntime.sleep(900)", 2)
    assert stuck["exit_code"] == 124
    assert "variables are gone" in stuck["stderr"]


def test_bash_keeps_variables_functions_and_its_folder(make, client, env, sandbox):
    shell = make(BashExecutorProxy, stateful=True, sandbox=sandbox)
    first = """
    name='a "b"\nc'; declare -A ages=([x]=3); greet() { echo hi; }
    mkdir in; cd in; PATH=$PATH:/more; set -eu; exit 4
    """
    assert shell.execute(first) == {"status": "error", "stdout": "", "stderr": "", "exit_code": 4}
    assert shell.execute("sleep 900", timeout=0.2)["exit_code"] == 124
    second = shell.execute('greet; echo "$name ${ages[x]} ${PWD##*/} ${PATH##*:}"; unset ages; name=ok')
    assert (second["stdout"], second["stderr"]) == ('hi\na "b"\nc 3 in /more\n', "")
    last = 'curl -s https://slack.com/api/chat.postMessage -d channel=#general -d text="$name${ages[x]}"'
    output(shell.execute(last))
    assert posted(client, env) == ["ok"]
    shell.restart()
    assert output(shell.execute('echo "[$name]"; ls')) == "[]\nin"
