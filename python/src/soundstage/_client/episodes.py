from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from ..models import (
    Clock,
    DeletedSubscription,
    Environment,
    EnvironmentStatus,
    Expiry,
    Fork,
    Forks,
    ReplayResult,
    RequestEntry,
    ScriptCalls,
    Snapshot,
    Subscription,
)
from .operation import Call, Id, Steps, fetch, operation, route


class EpisodeOperations:
    @operation
    def snapshot_env(self, envId: Id) -> Steps[Snapshot]:
        """Marks the present, to diff, restore or fork from."""
        return fetch(Snapshot, "POST", route("/env/{}/snapshots", envId))

    @operation
    def restore_env(self, envId: Id, snapshotId: str) -> Steps[EnvironmentStatus]:
        """Goes back to a snapshot. Later snapshots and runs become invalid."""
        return fetch(EnvironmentStatus, "POST", route("/env/{}/restore", envId), {"snapshotId": snapshotId})

    @operation
    def reset_env(self, envId: Id) -> Steps[EnvironmentStatus]:
        """Goes back to the templates."""
        return fetch(EnvironmentStatus, "POST", route("/env/{}/reset", envId))

    @operation
    def extend_env(self, envId: Id, seconds: float) -> Steps[Expiry]:
        """Has it live for at least `seconds` from now."""
        return fetch(Expiry, "POST", route("/env/{}/extend", envId), {"seconds": seconds})

    @operation
    def fork_env(self, envId: Id, *, count: int = 1, snapshotId: str | None = None) -> Steps[Forks]:
        """Makes independent environments that share this one's past, up to a snapshot or to now."""
        response = yield Call("POST", route("/env/{}/fork", envId), {"count": count, "snapshotId": snapshotId})
        return Forks(map(Fork.model_validate, response.json()["forks"]))

    @operation
    def advance_clock(
        self, envId: Id, seconds: float | None = None, *, to: str | datetime | None = None
    ) -> Steps[Clock]:
        """Moves a set clock forward, delivering what comes due."""
        return fetch(Clock, "POST", route("/env/{}/advance", envId), {"seconds": seconds, "to": to})

    @operation
    def add_script(self, envId: Id, steps: Sequence[Mapping[str, Any]]) -> Steps[ScriptCalls]:
        """Has other users act. Returns the calls that ran at once."""
        return fetch(ScriptCalls, "POST", route("/env/{}/script", envId), {"steps": list(steps)})

    @operation
    def subscribe(
        self,
        envId: Id,
        url: str | None = None,
        *,
        service: str | None = None,
        secret: str | None = None,
        events: Sequence[str] | None = None,
        verify: bool = True,
    ) -> Steps[Subscription]:
        """Sends a service's events to a URL, or with none keeps them for a Socket Mode connection.

        `verify=False` skips the vendor's test of the URL, for an app that starts later.
        """
        body = {"url": url, "service": service, "secret": secret, "events": events, "verify": verify}
        return fetch(Subscription, "POST", route("/env/{}/subscriptions", envId), body)

    @operation
    def unsubscribe(self, envId: Id, subscriptionId: Id) -> Steps[DeletedSubscription]:
        return fetch(DeletedSubscription, "DELETE", route("/env/{}/subscriptions/{}", envId, subscriptionId))

    @operation
    def replay(
        self, environment: Environment | Mapping[str, Any], requests: Sequence[RequestEntry | Mapping[str, Any]]
    ) -> Steps[ReplayResult]:
        """Runs a request log again in a new environment, and reports the first difference."""
        return fetch(ReplayResult, "POST", route("/replay"), {"environment": environment, "requests": list(requests)})
