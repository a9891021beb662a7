"""What every trainer's adapter shares: which tasks, on which server, and how their code runs."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr

from .._client.clients import Soundstage
from .._episode.asynchronous import StartingEpisode
from .._episode.episode import Episode, TaskRef
from ..executors._skills import built_in_skills

ANSWER_NOTE = "When you have finished, reply without calling a tool: that reply is your final answer."

_connecting = threading.Lock()
# For the life of the process, since frameworks copy their settings freely and close nothing.
_clients: dict[object, Soundstage] = {}


@dataclass(frozen=True)
class TaskEntry:
    id: str
    """Keep it from the agent."""
    prompt: str
    family: str | None = None
    level: int | None = None


class Stage(BaseModel):
    """Where episodes run. It holds no secret, so it may be logged: a server's key comes from SOUNDSTAGE_API_KEY."""

    model_config = ConfigDict(extra="forbid")

    base_url: str | None = None
    """A running server. By default SOUNDSTAGE_BASE_URL, and without that a local one for this job."""
    seeds: Sequence[str] = ()
    """Folders for a local server to load, as are `testsuites` and `plugins`."""
    testsuites: Sequence[str] = ()
    plugins: Sequence[str] = ()
    sandbox: Literal["restricted", "local"] = "restricted"
    """The local one is unsafe: code could read the answers."""
    timeout: float = Field(default=45, gt=0)
    """Seconds for each piece of code."""
    max_output_bytes: int = Field(default=16_000, gt=0)
    skills: bool = True
    """Whether the agent is offered the built-in skills of its services."""

    @property
    def client(self) -> Soundstage:
        url = self.base_url or os.environ.get("SOUNDSTAGE_BASE_URL")
        folders = (tuple(self.seeds), tuple(self.testsuites), tuple(self.plugins))
        if url and any(folders):
            raise ValueError(f"seeds, testsuites and plugins are for a local server; give them to the one at {url}")
        key = (url, os.environ.get("SOUNDSTAGE_API_KEY")) if url else folders
        with _connecting:
            if key not in _clients:
                _clients[key] = (
                    Soundstage(base_url=url)
                    if url
                    else Soundstage.local(seeds=self.seeds, testsuites=self.testsuites, plugins=self.plugins)
                )
            return _clients[key]

    def episode(self, task: TaskRef) -> Episode:
        options: dict[str, Any] = self.model_dump(include={"sandbox", "timeout", "max_output_bytes"})
        episode = self.client.episode(task, executor=options)
        if self.skills:
            options["skills"] = [name for name in built_in_skills() if name in episode.services]
            episode._executor_options = options
        return episode

    def async_episode(self, task: TaskRef) -> StartingEpisode:
        return StartingEpisode(lambda: self.episode(task))


class Draw(BaseModel):
    """A suite, or else a draw of generated tasks, which is the same in every process."""

    suite: str | None = None
    """A suite's slug, name or id."""
    split: Literal["train", "test"] = "train"
    count: int | None = Field(default=None, gt=0)
    """By default 100 generated tasks, or the whole of a suite."""
    seed: int | str = 0
    level: int | Sequence[int] | None = None
    family: str | Sequence[str] | None = None
    service: str | Sequence[str] | None = None

    def draw_from(self, client: Soundstage) -> list[TaskEntry]:
        filters = self.model_dump(include={"split", "seed", "level", "family", "service"}, exclude_defaults=True)
        if self.suite is None:
            drawn = client.draw_tasks(count=self.count or 100, **filters)
            return [TaskEntry(task.id, task.prompt, task.family, task.level) for task in drawn]
        if filters:
            raise ValueError(f"{', '.join(filters)}: only for generated tasks, and not with a suite")
        return [TaskEntry(test.id, test.prompt) for test in client.get_test_suite(self.suite).tests[: self.count]]


class Tasks(Stage, Draw):
    """A set of tasks, and where their episodes run."""

    _entries: list[TaskEntry] | None = PrivateAttr(None)

    @property
    def entries(self) -> list[TaskEntry]:
        if self._entries is None:
            self._entries = self.draw_from(self.client)
        return self._entries
