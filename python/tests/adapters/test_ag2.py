import asyncio
import json

from ag2 import Agent
from ag2.events import ToolCallEvent
from ag2.testing import TestConfig
from ag2.tools import SandboxCodeTool
from ag2.tools.code import CodeEnvironment

from soundstage.adapters.ag2 import SoundstageCodeEnvironment
from support import solvable_task


def test_an_agent_does_a_task(bubblewrap, client):
    task, solution, answer = solvable_task(client)
    with client.episode(task, executor={"sandbox": "restricted"}) as episode:
        environment = SoundstageCodeEnvironment(episode.executor())
        assert isinstance(environment, CodeEnvironment)
        turns = [("python", f"open('solve.sh', 'w').write({solution!r})"), ("bash", "bash solve.sh")]
        calls = [ToolCallEvent(name="run_code", arguments=json.dumps({"language": a, "code": b})) for a, b in turns]
        agent = Agent("worker", config=TestConfig(*calls, answer), tools=[SandboxCodeTool(environment)])
        assert episode.finish(asyncio.run(agent.ask(episode.prompt)).body).reward == 1

        failed = asyncio.run(environment.run("console.log(6 * 7); process.exit(3)", "javascript"))
        assert (failed.exit_code, failed.output.splitlines()[0]) == (3, "42")
