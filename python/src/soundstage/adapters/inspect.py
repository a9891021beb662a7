"""The Inspect task ``soundstage/tasks``, and its parts."""

from __future__ import annotations

import uuid
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver, use_tools
from inspect_ai.tool import Tool, tool
from inspect_ai.util import store

from .._episode.asynchronous import AsyncEpisode
from ..executors import format_result
from ._tasks import ANSWER_NOTE, Stage, Tasks

_KEY = "soundstage:episode"
# A sample's store is written to the log, so it holds only a name.
_live: dict[str, AsyncEpisode] = {}


def current_episode() -> AsyncEpisode:
    """That of the sample in progress, for a solver or a tool of your own."""
    if (episode := _live.get(store().get(_KEY, ""))) is None:
        raise RuntimeError("this sample has no Soundstage episode")
    return episode


@tool(name="soundstage_bash", parallel=False)
def bash() -> Tool:
    async def execute(command: str) -> str:
        """Runs a Bash script and returns its output. Use curl for HTTP.

        Args:
            command: The script.
        """
        return format_result(await current_episode().execute(command, "bash"))

    return execute


@tool(name="soundstage_python", parallel=False)
def python() -> Tool:
    async def execute(code: str) -> str:
        """Runs Python code and returns what it prints.

        Args:
            code: The code.
        """
        return format_result(await current_episode().execute(code, "python"))

    return execute


@solver
def start_episode(**settings: Any) -> Solver:
    """Starts the episode of the task whose id is the sample's. Keywords are those of `Stage`."""
    stage = Stage(**settings)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        name = uuid.uuid4().hex
        state.store.set(_KEY, name)
        _live[name] = episode = await stage.async_episode(str(state.sample_id))
        state.messages.insert(0, ChatMessageSystem(content=f"{await episode.instructions()}\n\n{ANSWER_NOTE}"))
        return state

    return solve


@scorer(metrics={"reward": [mean(), stderr()], "passed": [mean(), stderr()]})
def grade() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        answer = state.output.completion
        result = await current_episode().finish(answer)
        return Score(
            value={"reward": result.reward, "passed": float(result.passed)},
            answer=answer,
            explanation="\n".join(result.failures),
            metadata={"runId": result.runId, "gaps": [gap.operation for gap in result.gaps]},
        )

    return score


async def end_episode(state: TaskState) -> None:
    if (episode := _live.pop(state.store.get(_KEY, ""), None)) is not None:
        await episode.close()


@task
def tasks(message_limit: int = 100, **settings: Any) -> Task:
    """Keywords are those of `Tasks`. A sample that meets a fault of ours is an error, and has no score."""
    chosen = Tasks(**settings)
    return Task(
        dataset=[
            Sample(entry.prompt, id=entry.id, metadata={"family": entry.family, "level": entry.level})
            for entry in chosen.entries
        ],
        # Not in the solver, which users replace.
        setup=start_episode(**chosen.model_dump(include=set(Stage.model_fields), exclude_defaults=True)),
        solver=[use_tools(bash(), python()), generate()],
        scorer=grade(),
        cleanup=end_episode,
        message_limit=message_limit,
    )
