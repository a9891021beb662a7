"""Soundstage inside training and agent frameworks. Each module imports its own framework, and no other."""

from ._tasks import Stage, TaskEntry, Tasks

__all__ = ["Stage", "TaskEntry", "Tasks"]
