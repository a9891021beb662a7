"""`reset` and `step` in Gymnasium's shape, for a trainer that has no adapter. It needs no further package."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import Any

from typing_extensions import Self

from .._episode.episode import Episode
from ..executors import CodeBlock, extract_code_blocks, format_result
from ..executors._executor import is_runnable
from ._tasks import Tasks

Step = tuple[str, float, bool, bool, dict[str, Any]]

_HOW_TO_ACT = (
    "To act, reply with fenced blocks of code marked bash or python, and you will be shown their output. "
    "A reply with no such block is your final answer."
)


class SoundstageEnv:
    """One episode at a time. Observations and actions are text."""

    def __init__(self, tasks: Tasks | None = None, *, max_steps: int = 50) -> None:
        self.tasks = tasks or Tasks()
        self.max_steps = max_steps
        self.steps = 0
        self._episode: Episode | None = None

    def reset(self, *, seed: int | None = None, options: Mapping[str, Any] | None = None) -> tuple[str, dict[str, Any]]:
        """Starts the task ``options["task_id"]``, or the one at position `seed` in the set, or else any.

        Gives the prompt, and in the info the `task_id` and the `instructions` for a system prompt.
        """
        self.close()
        task = (options or {}).get("task_id")
        if task is None:
            entries = self.tasks.entries
            task = random.choice(entries) if seed is None else entries[seed % len(entries)]
        self._episode = episode = self.tasks.episode(task)
        self.steps = 0
        instructions = f"{episode.instructions}\n\n{_HOW_TO_ACT}"
        return episode.prompt, {"task_id": episode.environment.testId, "instructions": instructions}

    def step(self, action: str | Mapping[str, str]) -> Step:
        """Takes a model's reply in Markdown, ``{"code", "language"}`` or ``{"answer"}``.

        The reward comes with the last step, whose info has the `result`. A fault of ours raises.
        """
        episode = self._episode
        if episode is None:
            raise RuntimeError("there is no episode in progress; call reset")
        if isinstance(action, str):
            blocks, answer = list(filter(is_runnable, extract_code_blocks(action))), action
        elif "code" in action:
            blocks, answer = [CodeBlock(action.get("language", "bash"), action["code"])], ""
        else:
            blocks, answer = [], action["answer"]
        self.steps += 1
        try:
            seen = format_result(episode.executor().execute_blocks(blocks)) if blocks else ""
            if blocks and self.steps < self.max_steps:
                return seen, 0.0, False, False, {}
            result = episode.finish("" if blocks else answer)
            reward = result.reward
        except BaseException:
            self.close()
            raise
        self.close()
        return seen, reward, not blocks, bool(blocks), {"result": result}

    def close(self) -> None:
        episode, self._episode = self._episode, None
        if episode is not None:
            episode.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
