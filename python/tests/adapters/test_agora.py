import pytest
from agora import Protocol, Receiver, ReceiverMemory, Suitability
from agora.common.errors import ExecutionError
from agora.common.storage import JSONStorage

from soundstage.adapters.agora import RestrictedExecutor, UnsafeExecutor
from support import posted

ROUTINE = """
import requests

def run(message, memory):
    memory["count"] = memory.get("count", 0) + 1
    form = {"channel": channel_of(team="everyone"), "text": message}
    assert requests.post("https://slack.com/api/chat.postMessage", data=form).json()["ok"]
    return f"{memory['count']} sent", memory

if __name__ == "__main__":
    raise SystemExit("a model's own test of its routine")
"""


def channel_of(team: str) -> str:
    """Finds a team's channel.

    Args:
        team (str): The team.

    Returns:
        str: The channel.
    """
    return {"everyone": "#general"}[team]


@pytest.fixture
def executor(offline, sandbox, env):
    with {"local": UnsafeExecutor, "restricted": RestrictedExecutor}[sandbox](env.proxyUrl) as executor:
        yield executor


def test_a_receivers_routine_keeps_its_memory_calls_tools_and_reaches_the_environment(executor, client, env, tmp_path):
    protocol = Protocol("Post each message.", [], {"name": "post", "description": "Posts", "multiround": True})
    memory = ReceiverMemory(JSONStorage(tmp_path / "memory.json"))
    memory.register_new_protocol(protocol.hash, [], protocol.protocol_document, protocol.metadata)
    memory.set_suitability(protocol.hash, Suitability.ADEQUATE)
    memory.register_implementation(protocol.hash, ROUTINE)
    receiver = Receiver(memory, None, None, None, None, executor, [channel_of])
    with receiver.create_conversation(protocol.hash, []) as conversation:
        assert [conversation(text, print_output=False) for text in ("One", "Two")] == ["1 sent", "2 sent"]
    assert posted(client, env) == ["One", "Two"]


@pytest.mark.parametrize("code", ["def run(): channel_of('nobody')", "def run(): raise SystemExit", "def run(:"])
def test_a_routine_that_fails_lets_the_sender_fall_back(executor, code):
    with pytest.raises(ExecutionError):
        executor("protocol", code, [channel_of], [], {})
