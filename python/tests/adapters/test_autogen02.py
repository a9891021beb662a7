import os
from pathlib import Path

import pytest
from autogen import ConversableAgent
from autogen.coding import CodeBlock, CodeExecutor

from soundstage import PythonExecutorProxy
from soundstage.adapters.autogen02 import CommandLineExecutor, JupyterExecutor, NotebookExecutor
from support import POST, posted, solvable_task


def converse(executor, *replies):
    """Gives what the runner said to each reply."""
    assert isinstance(executor, CodeExecutor)
    quiet = {"llm_config": False, "human_input_mode": "NEVER"}
    runner = ConversableAgent("runner", code_execution_config={"executor": executor}, **quiet)
    writer = ConversableAgent("writer", code_execution_config=False, **quiet)
    left = list(replies)
    writer.register_reply([ConversableAgent], lambda *_, **__: (True, left.pop(0) if left else None))
    history = runner.initiate_chat(writer, message="Begin.", silent=True).chat_history
    return [message["content"] for message in history[2::2]]


def test_the_command_line_form(client, sandbox, offline):
    task, solution, answer = solvable_task(client)
    with client.episode(task, executor={"sandbox": sandbox}) as episode:
        executor = CommandLineExecutor(episode.executor())
        failed, done = converse(executor, "```python\n1 / 0\n```", f"```sh\n{solution}\n```")
        assert "exitcode: 1" in failed
        assert "ZeroDivisionError" in failed
        assert "exitcode: 0" in done
        assert episode.finish(answer).reward == 1

        code = "# filename: tool.py\nprint(7)"
        result = executor.execute_code_blocks([CodeBlock(code=code, language="python")])
        assert (Path(result.code_file).read_text(), result.output[-1]) == (code, "7")


def test_the_jupyter_form(make, client, env):
    executor = JupyterExecutor(make(PythonExecutorProxy, stateful=True))
    said = converse(executor, "```python\nkept = 6\n```", f"```python\n{POST.replace('TEXT', 'Hello')}\nkept * 7\n```")
    assert said[1].endswith("200\n42")
    assert posted(client, env) == ["Hello"]
    drawing = "from IPython.display import SVG\nSVG('<svg xmlns=\"http://www.w3.org/2000/svg\"/>')"
    [file] = executor.execute_code_blocks([CodeBlock(code=drawing, language="python")]).output_files
    assert "<svg" in Path(file).read_text()
    executor.restart()
    assert "NameError" in converse(executor, "```python\nkept\n```")[0]
    with pytest.raises(ValueError, match="stateful"):
        JupyterExecutor(make(PythonExecutorProxy))


def test_the_notebooks_own_kernel(offline, client, env, tmp_path):
    from jupyter_client.manager import run_kernel

    cells = f"""
from test_autogen02 import NotebookExecutor, converse, os
greeting, before = "Hello", dict(os.environ)
executor = NotebookExecutor({env.proxyUrl!r})
post = "import requests; sent = requests.post(URL, data=dict(channel='#general', text=greeting)).json()['ok']; 6 * 7"
URL = "https://slack.com/api/chat.postMessage"
shell = f"curl -sf {{URL}} -d channel=#general -d text=Again | cut -c1-10"
said = converse(executor, f"```python\\n{{post}}\\n```", f"```sh\\n{{shell}}\\n```", "```python\\n1 / 0\\n```")
assert sent is True and dict(os.environ) == before, said
assert "42" in said[0] and '"ok":true' in said[1] and "ZeroDivisionError" in said[2], said
"""
    here = Path(__file__).parent
    path = os.pathsep.join([os.environ["PYTHONPATH"], str(here), str(here.parent)])
    with run_kernel(env={**os.environ, "PYTHONPATH": path, "IPYTHONDIR": str(tmp_path)}) as kernel:
        reply = kernel.execute_interactive(cells, timeout=300)["content"]
    assert reply["status"] == "ok", reply.get("evalue")
    assert posted(client, env) == ["Again", "Hello"]
    with pytest.raises(RuntimeError, match="inside a notebook"):
        NotebookExecutor(env.proxyUrl)
