"""Markdown, host tools, approval and skills."""

import asyncio
import io

import pytest

from soundstage import BashExecutorProxy, PythonExecutorProxy, TypeScriptExecutorProxy
from soundstage.executors import CodeBlock, Edit, Proposal, Reject, ask_in_terminal, extract_code_blocks, load_skills
from support import output

REPLY = """
First a file.
```python file=lib/answer.py
VALUE = 42
```
1. Then, in a list:
   ```py
   from lib.answer import VALUE
   print(VALUE)
   ```
```json
{"not": "code"}
```
```
nor is this
```
~~~Bash
echo '```'; exit 3
~~~
```sh
touch never
```
"""


def test_markdown_runs_in_order_up_to_the_first_failure(make):
    shell = make(BashExecutorProxy)
    result = shell.execute_markdown(REPLY)
    assert result == {"status": "error", "stdout": "Wrote lib/answer.py\n42\n```\n", "stderr": "", "exit_code": 3}
    assert shell.workspace.list_files() == ["lib"]
    assert "no fenced block" in shell.execute_markdown("Nothing to do.")["stderr"]


def test_markdown_runs_from_asyncio(make):
    result = asyncio.run(make(BashExecutorProxy).execute_markdown_async(REPLY))
    assert (result["stdout"], result["exit_code"]) == ("Wrote lib/answer.py\n42\n```\n", 3)


def test_a_block_that_was_cut_off_is_not_run(make):
    shell = make(BashExecutorProxy)
    assert "no closing fence" in shell.execute_markdown("```bash\ntouch half")["stderr"]
    assert shell.workspace.list_files() == []


@pytest.mark.parametrize(
    ("markdown", "block"),
    [
        ("```sh\r\nls\r\n```", CodeBlock("sh", "ls\n")),
        ("```sh\n```", CodeBlock("sh", "")),
        ("````md\n```sh\nls\n```\n````", CodeBlock("md", "```sh\nls\n```\n")),
        ('```file="a b.txt"\nx\n```', CodeBlock("", "x\n", "a b.txt")),
        ("```sh\nls\n\n", CodeBlock("sh", "ls\n\n", closed=False)),
    ],
)
def test_fences(markdown, block):
    assert extract_code_blocks(markdown) == [block]


def test_host_tools_are_called_from_each_language(make, sandbox):
    asked = []

    def look_up(name, greeting="Hi"):
        """Finds a person."""
        asked.append(name)
        if name == "nobody":
            raise KeyError(name)
        return {"text": f"{greeting} {name}"}

    async def shout(text):
        return text.upper()

    options = {"sandbox": sandbox, "host_tools": [look_up, shout]}
    python = make(PythonExecutorProxy, **options)
    assert "- look_up(name, greeting='Hi'): Finds a person." in python.instructions
    result = python.execute("print(shout(look_up('Zoë', greeting='Yo')['text']), __name__)\nlook_up('nobody')")
    assert result["stdout"] == "YO ZOË __main__\n"
    assert "KeyError: 'nobody'" in result["stderr"]
    result = make(BashExecutorProxy, **options).execute("look_up 'A&B' ''; shout '@x=y'; look_up nobody")
    assert result == {
        "status": "error",
        "stdout": '{"text":" A&B"}\n@X=Y\n',
        "stderr": "KeyError: 'nobody'\n",
        "exit_code": 1,
    }
    code = "console.log((await look_up('C')).text); await look_up('nobody').catch((e) => console.log(e.message))"
    assert output(make(TypeScriptExecutorProxy, **options).execute(code)) == "Hi C\nKeyError: 'nobody'"
    assert output(make(PythonExecutorProxy, stateful=True, **options).execute("shout('d')")) == "'D'"
    assert asked == ["Zoë", "nobody", "A&B", "nobody", "C", "nobody"]


def test_a_coroutine_runs_on_the_loop_that_awaits_the_code(make):
    async def main():
        async def same_loop():
            return asyncio.get_running_loop() is loop

        loop = asyncio.get_running_loop()
        return await make(BashExecutorProxy, host_tools=[same_loop]).execute_async("same_loop")

    assert output(asyncio.run(main())) == "true"


def test_approval_comes_before_commands_and_file_edits(make):
    seen = []
    decisions = iter([True, Edit("echo edited"), Reject("too risky"), Edit("tidied"), False, None])
    shell = make(BashExecutorProxy, approve=lambda proposal: seen.append(proposal) or next(decisions))

    assert output(shell.execute("echo one")) == "one"
    assert output(shell.execute("touch two")) == "edited"
    assert shell.execute("touch three") == {
        "status": "error",
        "stdout": "",
        "stderr": "Rejected: too risky\n",
        "exit_code": 126,
    }
    output(shell.write_file("notes", "draft"))
    assert shell.execute_markdown("```text file=notes\nagain\n```")["stderr"] == "Rejected.\n"
    with pytest.raises(TypeError, match="must return"):
        shell.execute("touch undecided")
    assert "outside the workspace" in shell.write_file("../escape", "")["stderr"]

    assert (shell.workspace.list_files(), shell.workspace.read_file("notes")) == (["notes"], "tidied")
    assert seen[0] == Proposal("command", "echo one", "bash")
    assert seen[4] == Proposal("file_edit", "again\n", path="notes", previous="tidied")


@pytest.mark.parametrize(
    ("typed", "decision"),
    [("what\nY\n", True), ("n\nnot now\n", Reject("not now")), ("", Reject()), ("e\n", Edit("ls \x1b[2K"))],
)
def test_the_terminal_prompt(typed, decision, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    monkeypatch.setenv("VISUAL", "sed -i s/rm/ls/")
    assert ask_in_terminal(Proposal("command", "rm \x1b[2K", "bash")) == decision
    assert "rm \\x1b[2K" in capsys.readouterr().err


@pytest.fixture
def own_skill(tmp_path):
    folder = tmp_path / "mine" / "counting"
    folder.mkdir(parents=True)
    (folder / "SKILL.md").write_bytes(
        b"\xef\xbb\xbf---\r\ndescription: >\r\n  Counts\r\n  things.\r\n---\r\nRun count."
    )
    (folder / "count").write_text("#!/bin/sh\necho $#\n")
    (folder / "count").chmod(0o755)
    return folder


def test_skills_are_named_in_the_prompt_and_read_from_the_workspace(make, sandbox, own_skill):
    shell = make(BashExecutorProxy, sandbox=sandbox, skills=["slack", "linear", own_skill.parent])
    assert "- counting: Counts things." in shell.instructions
    assert "- slack: " in shell.instructions
    assert "chat.postMessage" not in shell.instructions
    code = "ls skills; grep -qF chat.postMessage skills/slack/SKILL.md && skills/counting/count a b"
    assert output(shell.execute(code)) == "counting\nlinear\nslack\n2"
    result = shell.execute("chmod u+w skills/counting/count; echo changed > skills/counting/count")
    assert ("Read-only file system" in result["stderr"]) == (sandbox == "restricted")
    assert "changed" not in (own_skill / "count").read_text()


@pytest.mark.parametrize(
    "text", ["No front matter", "---\nname: x\n---\n", "---\n[\n---\n", "---\nname: ../x\ndescription: y\n---"]
)
def test_a_faulty_skill_is_named(own_skill, text):
    (own_skill / "SKILL.md").write_text(text)
    with pytest.raises(ValueError, match=r"counting/SKILL\.md"):
        load_skills([own_skill])
