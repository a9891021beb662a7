import pytest
from deepagents import create_deep_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult

from soundstage import BashExecutorProxy
from soundstage.adapters.deepagents import SKILLS, SoundstageBackend
from soundstage.executors import Edit, Reject
from support import solvable_task

pytestmark = pytest.mark.usefixtures("bubblewrap")


def converse(backend, prompt, calls):
    """Gives the system prompt, and what each call returned."""
    seen = []

    class Scripted(BaseChatModel):
        @property
        def _llm_type(self):
            return "scripted"

        def bind_tools(self, tools, **kwargs):
            return self

        def _generate(self, messages, *args, **kwargs):
            seen[:] = [each.text for each in messages if each.type in ("system", "tool")]
            left = calls[len(seen) - 1 :]
            made = [{"id": str(len(seen)), "name": name, "args": args} for name, args in left[:1]]
            return ChatResult(generations=[ChatGeneration(message=AIMessage("" if made else "Done.", tool_calls=made))])

    create_deep_agent(Scripted(), backend=backend, skills=[SKILLS]).invoke({"messages": [("user", prompt)]})
    return seen


def test_file_tools_and_commands_share_the_workspace_and_cannot_change_skills(client):
    task, solution, answer = solvable_task(client)
    skill = f"{SKILLS}/slack/SKILL.md"
    calls = [
        ("read_file", {"file_path": skill}),
        ("write_file", {"file_path": "/workspace/bin/solve.sh", "content": f"exit 1\n{solution}"}),
        ("edit_file", {"file_path": "/workspace/bin/solve.sh", "old_string": "exit 1", "new_string": "set -e"}),
        ("execute", {"command": "bash /workspace/bin/solve.sh && echo solved >/workspace/log"}),
        ("read_file", {"file_path": "/workspace/log"}),
        ("glob", {"pattern": "**/*.sh"}),
        ("grep", {"pattern": "solved"}),
        ("write_file", {"file_path": skill, "content": "changed"}),
        ("execute", {"command": f"echo changed >{skill}"}),
    ]
    with client.episode(task, executor={"sandbox": "restricted", "skills": ["slack"]}) as episode:
        system, read, *_, log, found, matched, by_tool, by_command = converse(
            SoundstageBackend(episode.executor()), episode.prompt, calls
        )
        assert episode.finish(answer).reward == 1
    assert skill in system
    assert "name: slack" in read
    assert "solved" in log
    assert "/workspace/bin/solve.sh" in found
    assert "/workspace/log" in matched
    assert "permission_denied" in by_tool
    assert "Read-only file system" in by_command or "Permission denied" in by_command


def test_commands_and_changes_are_approved_and_reads_are_not(make):
    asked = []

    def approve(proposal):
        asked.append((proposal.kind, proposal.content, proposal.previous))
        return Reject("Not that.") if "rm " in proposal.content else Edit(proposal.content.replace("draft", "final"))

    backend = SoundstageBackend(make(BashExecutorProxy, sandbox="restricted", approve=approve))
    assert backend.write("/workspace/a", "one draft\r\ntwo\r\n").error is None
    assert backend.edit("/workspace/a", "final\ntwo", "2").occurrences == 1
    assert "0 times" in backend.edit("/workspace/a", "absent", "").error
    assert backend.delete("/workspace/a").error == "Rejected: Not that."
    assert [entry["path"] for entry in backend.ls("/workspace").entries] == ["/workspace/a"]
    assert asked == [
        ("file_edit", "one draft\r\ntwo\r\n", None),
        ("file_edit", "one 2\r\n", "one final\r\ntwo\r\n"),
        ("command", "rm -r -- /workspace/a", None),
    ]


def test_files_of_any_bytes_cross_and_errors_are_returned(make):
    backend = SoundstageBackend(make(BashExecutorProxy, sandbox="restricted"))
    content = bytes(range(256)) * 2000
    uploads = backend.upload_files([("/tmp/it's $(here)", content), ("/workspace", b""), ("/usr/x", b"")])
    assert [each.error for each in uploads] == [None, "is_directory", "permission_denied"]
    downloads = backend.download_files(["/tmp/it's $(here)", "/workspace", "/absent"])
    assert [each.content or each.error for each in downloads] == [content, "is_directory", "file_not_found"]


def test_the_local_sandbox_is_refused(make):
    with pytest.raises(ValueError, match="no /workspace"):
        SoundstageBackend(make(BashExecutorProxy))
