from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack
from datetime import datetime
from typing import Any

from pydantic import Field, PrivateAttr
from typing_extensions import Self

from ._base import Reply
from ._history import Row


class EnvironmentService(Reply):
    service: str
    templateName: str
    templateFingerprint: str
    impersonateUserId: str
    environmentUrl: str


class Subscription(Reply):
    subscriptionId: str
    service: str
    userId: str
    url: str | None
    secret: str | None = Field(repr=False)
    events: list[str] | None
    reached: bool


class DeletedSubscription(Reply):
    subscriptionId: str
    status: str


class EnvironmentSummary(Reply):
    environmentId: str
    service: str
    templateSchema: str
    schemaName: str
    environmentUrl: str
    services: list[EnvironmentService]
    createdAt: datetime
    expiresAt: datetime
    requestCount: int
    testId: str | None
    parentId: str | None


class EnvironmentList(Reply):
    environments: list[EnvironmentSummary]


class Environment(EnvironmentSummary):
    """Deleted at the end of a ``with`` block, or of ``async with`` if it came from the async client."""

    proxyUrl: str = Field(repr=False)
    randomSeed: str
    clock: str | None
    startedAt: str
    now: datetime
    strictAuth: bool
    strictWire: bool = False
    setup: dict[str, dict[str, Any]] | None = Field(None, repr=False)
    faults: list[dict[str, Any]]
    script: list[dict[str, Any]]
    subscriptions: list[Subscription]

    _delete: Callable[[], object] | None = PrivateAttr(None)
    _delete_async: Callable[[], Awaitable[object]] | None = PrivateAttr(None)

    def __enter__(self) -> Self:
        if self._delete is None:
            raise TypeError("`with` needs an environment from Soundstage; use `async with` for AsyncSoundstage")
        return self

    def __exit__(self, *_: object) -> None:
        if self._delete is not None:
            self._delete()

    async def __aenter__(self) -> Self:
        if self._delete_async is None:
            raise TypeError("`async with` needs an environment from AsyncSoundstage; use `with` for Soundstage")
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._delete_async is not None:
            await self._delete_async()

    def __getstate__(self) -> dict[Any, Any]:
        # A copy that goes to a worker process is data; deleting stays with the process that holds the client.
        return {**super().__getstate__(), "__pydantic_private__": {"_delete": None, "_delete_async": None}}


class Fork(Environment):
    runId: str | None = None
    """The fork's own run, graded from the parent's start, if the parent had one open."""


class Forks(list[Fork]):
    """Deleted together at the end of a ``with`` or ``async with`` block."""

    def __enter__(self) -> Self:
        for fork in self:
            fork.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        with ExitStack() as stack:
            for fork in self:
                stack.push(fork)

    async def __aenter__(self) -> Self:
        for fork in self:
            await fork.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        async with AsyncExitStack() as stack:
            for fork in self:
                stack.push_async_exit(fork)


class EnvironmentStatus(Reply):
    environmentId: str
    status: str


class EnvironmentRows(Reply):
    service: str
    rows: dict[str, list[Row]]


class Expiry(Reply):
    environmentId: str
    expiresAt: datetime


class Clock(Reply):
    now: datetime
