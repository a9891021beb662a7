"""An OpenEnv environment, and its server: ``python -m soundstage.adapters.openenv``."""

from __future__ import annotations

import argparse
import uuid
from typing import Any, Literal

import uvicorn
from openenv.core.env_server import Action, Environment, Observation, State, create_app
from openenv.core.env_server.types import EnvironmentMetadata
from pydantic import Field, model_validator
from typing_extensions import Self

from .. import __version__
from ._tasks import Tasks
from .gym import SoundstageEnv


class SoundstageAction(Action):
    """Exactly one of `code`, `answer` and `message`."""

    code: str | None = Field(None, description="Code to run")
    language: Literal["bash", "python", "typescript"] = "bash"
    answer: str | None = Field(None, description="The final answer, which ends the episode")
    message: str | None = Field(None, description="A reply in Markdown. Its code is run; with none, it is the answer")

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if sum(part is not None for part in (self.code, self.answer, self.message)) != 1:
            raise ValueError("give exactly one of code, answer and message")
        return self


class SoundstageObservation(Observation):
    text: str = Field(description="The task, and after that the code's output")
    instructions: str = Field("", description="For a system prompt; given at the start")


class SoundstageEnvironment(Environment):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, tasks: Tasks | None = None, *, max_steps: int = 50) -> None:
        super().__init__()
        self._env = SoundstageEnv(tasks, max_steps=max_steps)
        self._episode_id: str | None = None

    def reset(
        self, seed: int | None = None, episode_id: str | None = None, task_id: str | None = None, **_: Any
    ) -> SoundstageObservation:
        """Rollouts with the same `seed`, or the same `task_id`, get the same task."""
        prompt, info = self._env.reset(seed=seed, options={"task_id": task_id})
        self._episode_id = episode_id or str(uuid.uuid4())
        return SoundstageObservation(text=prompt, instructions=info["instructions"])

    def step(self, action: SoundstageAction, timeout_s: float | None = None, **_: Any) -> SoundstageObservation:
        given = action.model_dump(include={"code", "language", "answer"}, exclude_none=True)
        text, reward, terminated, truncated, _info = self._env.step(given if action.message is None else action.message)
        return SoundstageObservation(text=text, reward=reward, done=terminated or truncated)

    @property
    def state(self) -> State:
        return State(episode_id=self._episode_id, step_count=self._env.steps)

    def get_metadata(self) -> EnvironmentMetadata:
        description = "Workplace tasks in private replicas of real services, graded on what changed"
        return EnvironmentMetadata(name="soundstage", description=description, version=__version__)

    def close(self) -> None:
        self._env.close()


def make_app(tasks: Tasks | None = None, *, max_steps: int = 50, max_sessions: int = 64) -> Any:
    """An ASGI app. Each WebSocket session holds one episode at a time, which ends with it."""
    shared = tasks or Tasks()
    # Drawn now, so that a wrong setting stops the start and not each session.
    if not shared.entries:
        raise ValueError("there are no tasks")
    return create_app(
        lambda: SoundstageEnvironment(shared, max_steps=max_steps),
        SoundstageAction,
        SoundstageObservation,
        env_name="soundstage",
        max_concurrent_envs=max_sessions,
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m soundstage.adapters.openenv", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8001)
    parser.add_argument("--max-steps", type=int, default=50)
    parser.add_argument("--max-sessions", type=int, default=64)
    for name in Tasks.model_fields:
        several = name in ("level", "family", "service", "seeds", "testsuites", "plugins")
        parser.add_argument(f"--{name.replace('_', '-')}", nargs="+" if several else None, default=argparse.SUPPRESS)
    given = vars(parser.parse_args())
    host, port, steps, sessions = (given.pop(name) for name in ("host", "port", "max_steps", "max_sessions"))
    uvicorn.run(make_app(Tasks(**given), max_steps=steps, max_sessions=sessions), host=host, port=port)


if __name__ == "__main__":
    main()
