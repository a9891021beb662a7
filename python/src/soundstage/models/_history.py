from __future__ import annotations

from typing import Any

from typing_extensions import TypedDict

from ._base import Reply

Row = dict[str, Any]


class Diff(TypedDict):
    """Each entry has ``__table__`` and ``__service__``. An update holds its row as ``before`` and ``after``."""

    inserts: list[Row]
    updates: list[Row]
    deletes: list[Row]


class EnvironmentDiff(Reply):
    diff: Diff


class ServiceCall(Reply):
    operation: str
    arguments: dict[str, Any]
    error: str | None = None


class LoggedRequest(Reply):
    number: int
    kind: str
    origin: str
    service: str | None
    actorId: str | None
    at: str
    durationMs: float
    calls: list[ServiceCall]
    gaps: list[dict[str, Any]]
    leniencies: list[dict[str, Any]] | None = None
    fault: str | None
    error: str | None
    request: dict[str, Any] | None
    response: dict[str, Any] | None


class RequestEntry(LoggedRequest):
    changes: Diff


class RequestLog(Reply):
    requests: list[RequestEntry]


class ScriptCalls(Reply):
    requests: list[LoggedRequest]


class Snapshot(Reply):
    snapshotId: str


class ReplayDifference(Reply):
    request: int
    part: str
    recorded: str
    replayed: str


class ReplayResult(Reply):
    identical: bool
    replayed: int
    difference: ReplayDifference | None
