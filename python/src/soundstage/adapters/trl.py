"""What TRL's `GRPOTrainer` needs: a data set, an `environment_factory` and a reward function."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from .._episode.asynchronous import AsyncEpisode
from .._episode.episode import Episode
from ..errors import SoundstageError, UngradedError
from ..executors import format_result
from ._tasks import ANSWER_NOTE, Stage, Tasks

if TYPE_CHECKING:
    from datasets import Dataset

_log = logging.getLogger("soundstage")
_GRADED_AT_ONCE = 16


class Rollout:
    """TRL pools these and never closes one. It offers every public method but `reset` to the model as a tool."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._episode: Episode | None = None
        self._fault: Exception | None = None
        self._turn = asyncio.Lock()

    def reset(self, task_id: str, **_: Any) -> str | None:
        """Starts the episode of a row of the data set. What this returns is added to the prompt."""
        self._end()
        self._fault, self._turn = None, asyncio.Lock()
        try:
            self._episode = self._stage.episode(task_id)
            return f"\n\n{self._episode.instructions}\n\n{ANSWER_NOTE}"
        except SoundstageError as error:
            # One failed start should not end a long run.
            self._fault = error
            return None

    async def bash(self, command: str) -> str:
        """Runs a Bash script and returns its output. Use curl for HTTP.

        Args:
            command: The script.
        """
        return await self._run(command, "bash")

    async def python(self, code: str) -> str:
        """Runs Python code and returns what it prints.

        Args:
            code: The code.
        """
        return await self._run(code, "python")

    async def _run(self, code: object, language: str) -> str:
        # TRL passes on whatever the model wrote, and runs all of one turn's calls at once.
        if not isinstance(code, str):
            raise TypeError("the argument must be a string")
        if self._episode is None:
            raise RuntimeError("there is no episode")
        async with self._turn:
            return format_result(await AsyncEpisode(self._episode).execute(code, language))

    def _grade(self, answer: str) -> float | Exception:
        try:
            if self._fault is not None or self._episode is None:
                return self._fault or UngradedError("the rollout was not started, or has been graded already")
            return self._episode.finish(answer).reward
        except SoundstageError as error:
            return error
        finally:
            self._end()

    def _end(self) -> None:
        episode, self._episode = self._episode, None
        if episode is not None:
            episode.close()


def dataset(tasks: Tasks) -> Dataset:
    """The columns `prompt` and `task_id`. TRL repeats a row for each rollout of its group."""
    from datasets import Dataset

    rows = [{"prompt": [{"role": "user", "content": entry.prompt}], "task_id": entry.id} for entry in tasks.entries]
    return Dataset.from_list(rows)


def environment_factory(stage: Stage) -> Callable[[], Rollout]:
    return lambda: Rollout(stage)


def _answer_in(completion: str | Sequence[dict[str, Any]]) -> str:
    if isinstance(completion, str):
        return completion
    last = completion[-1] if completion else {}
    return str(last.get("content") or "") if last.get("role") == "assistant" and not last.get("tool_calls") else ""


def soundstage_reward(completions: Sequence[Any], environments: Sequence[Rollout], **_: Any) -> list[float | None]:
    """Grades each rollout and deletes its environment.

    One that met a fault of ours gets None, which TRL leaves out of its group. If all of a batch did, this raises.
    """
    with ThreadPoolExecutor(_GRADED_AT_ONCE) as pool:
        outcomes = list(pool.map(Rollout._grade, environments, map(_answer_in, completions)))
    faults = [outcome for outcome in outcomes if isinstance(outcome, Exception)]
    if faults and len(faults) == len(outcomes):
        raise UngradedError(f"no rollout of the batch could be graded: {faults[0]}") from faults[0]
    for fault in faults:
        _log.warning("A rollout was not graded, and is left out of its group: %s", fault)
    return [None if isinstance(outcome, Exception) else outcome for outcome in outcomes]
