"""A task set for verifiers, with the harness that plays it. verifiers finds them as ``soundstage-tasks``."""

# verifiers reads annotations at run time, so they are not postponed here.

import json
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

import verifiers.v1 as vf
from openai import APIStatusError, AsyncOpenAI, DefaultAsyncHttpxClient
from verifiers.v1.dialects.chat import message_to_wire
from verifiers.v1.envs.single_agent.env import SingleAgentEnvConfig
from verifiers.v1.harnesses.utils.compaction import is_context_overflow
from verifiers.v1.runtimes import ProgramResult, SubprocessConfig

from .._episode.asynchronous import AsyncEpisode
from .._tls import tls_context
from ._tasks import ANSWER_NOTE, Draw, Stage

# By trace. Traces are saved and uploaded, so they hold nothing of this.
_live: dict[str, AsyncEpisode] = {}

_ARGUMENTS = {"bash": "command", "python": "code"}


class SoundstageTaskConfig(vf.TaskConfig, Stage):
    """Under ``--env.taskset.task``."""


class SoundstageConfig(vf.TasksetConfig, Draw):
    """Under ``--env.taskset``."""

    task: SoundstageTaskConfig = SoundstageTaskConfig()


class SoundstageData(vf.TaskData):
    family: str | None = None
    level: int | None = None


class SoundstageHarnessConfig(vf.HarnessConfig):
    """Marks an agent that plays through `SoundstageHarness`."""


class SoundstageTask(vf.Task[SoundstageData, vf.State, SoundstageTaskConfig]):
    @property
    def key(self) -> str:
        return str(self.data.id)

    async def setup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        # Another harness's code would not be captured: it would call the real vendors, and score 0 with no error.
        if not isinstance(trace.agent.config.harness, SoundstageHarnessConfig):
            raise TypeError("Soundstage's tasks need their own harness; leave --env.agent.harness.id unset")
        _live[trace.id] = await self.config.async_episode(self.data.id)

    @vf.reward(weight=1.0)
    async def reward(self, trace: vf.Trace) -> float:
        result = await _live[trace.id].finish(trace.last_reply)
        trace.record_metrics({"passed": float(result.passed), "gaps": len(result.gaps)})
        return result.reward


class SoundstageTaskset(vf.Taskset[SoundstageTask, SoundstageConfig]):
    def load(self) -> Iterator[SoundstageTask]:
        for entry in self.config.draw_from(self.config.task.client):
            data = SoundstageData(id=entry.id, prompt=entry.prompt, family=entry.family, level=entry.level)
            yield SoundstageTask(data, self.config.task)


def _described(tool: Callable[..., Any]) -> dict[str, Any]:
    argument = _ARGUMENTS[tool.__name__]
    parameters = {"type": "object", "properties": {argument: {"type": "string"}}, "required": [argument]}
    summary = (tool.__doc__ or "").splitlines()[0]
    return {"type": "function", "function": {"name": tool.__name__, "description": summary, "parameters": parameters}}


async def _call(tools: dict[str, Callable[[str], Awaitable[str]]], name: str, arguments: str) -> str:
    """A call that is malformed is the model's mistake, and it is told so."""
    if name not in tools:
        return f"There is no tool {name}. There are {' and '.join(tools)}."
    try:
        code = json.loads(arguments)[_ARGUMENTS[name]]
    except (ValueError, LookupError, TypeError, RecursionError):
        code = None
    if not isinstance(code, str):
        return f'The arguments must be JSON of the form {{"{_ARGUMENTS[name]}": "..."}}.'
    return await tools[name](code)


class SoundstageHarness(vf.Harness[SoundstageHarnessConfig]):
    """A tool loop in the trainer's process. The code runs in Soundstage's sandbox, and not in verifiers' runtime."""

    APPENDS_SYSTEM_PROMPT = True
    SUPPORTS_RESUME = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> ProgramResult:
        episode = _live[trace.id]
        tools = {tool.__name__: tool for tool in episode.tools()}
        system, prompt = self.resolve_prompt(data)
        given = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else map(message_to_wire, prompt)
        messages: list[Any] = list(given)
        if messages[0]["role"] != "system":
            parts = filter(None, (system, await episode.instructions(), ANSWER_NOTE))
            messages.insert(0, {"role": "system", "content": "\n\n".join(parts)})
        offered: Any = [_described(tool) for tool in tools.values()]
        http = DefaultAsyncHttpxClient(verify=tls_context(), trust_env=False)
        async with AsyncOpenAI(base_url=endpoint, api_key=secret, timeout=None, http_client=http) as model:
            while True:
                try:
                    completion = await model.chat.completions.create(model=ctx.model, messages=messages, tools=offered)
                except APIStatusError as error:
                    # A full context ends the attempt, which is then graded, or it would be a way out of failing.
                    if is_context_overflow(error):
                        break
                    raise
                reply = completion.choices[0].message
                messages.append(reply.model_dump(exclude_none=True))
                if not reply.tool_calls:
                    break
                for call in reply.tool_calls:
                    output = await _call(tools, call.function.name, call.function.arguments)
                    messages.append({"role": "tool", "tool_call_id": call.id, "content": output})
        return ProgramResult(exit_code=0, stdout="", stderr="")

    async def cleanup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        if (episode := _live.pop(trace.id, None)) is not None:
            await episode.close()


class SoundstageEnvConfig(SingleAgentEnvConfig):
    # The usual runtime is a hosted sandbox, which this harness has no use for.
    agent: vf.AgentConfig = vf.AgentConfig(runtime=SubprocessConfig(), max_turns=50)


class SoundstageEnv(vf.Env[SoundstageEnvConfig]):
    async def run(self, task: vf.Task, agents: vf.Agents) -> None:
        await agents.agent.run(task)
