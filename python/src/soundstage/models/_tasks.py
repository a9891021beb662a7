from __future__ import annotations

from ._base import Reply


class Task(Reply):
    id: str
    prompt: str
    family: str
    level: int
    services: list[str]


class TaskPage(Reply):
    tasks: list[Task]
    nextOffset: int | None = None


class TaskFamily(Reply):
    name: str
    summary: str
    services: list[str]
    heldOut: bool
    twins: bool


class TaskFamilyList(Reply):
    families: list[TaskFamily]
