from __future__ import annotations

from typing import Any

from ._base import Reply


class ActResult(Reply):
    request: int
    """The action's number in the request log."""
    result: dict[str, Any]
    heard: bool
    acknowledgement: dict[str, Any] | None
    """What the person saw of the app's answer, with ``error`` if it failed."""


class WaitResult(Reply):
    met: bool
    rows: list[dict[str, Any]]
    requests: list[int]
    detail: str | None
