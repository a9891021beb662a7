from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import WaitTimeout
from ..models import ActResult, WaitResult
from .operation import Id, Steps, fetch, operation, route

Condition = Mapping[str, Any] | Sequence[Mapping[str, Any]]

# Below what the route takes, and what a client waits for a reply.
_LONGEST_POLL_SECONDS = 60


class BotOperations:
    @operation
    def act(
        self,
        envId: Id,
        user: str,
        action: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        service: str | None = None,
    ) -> Steps[ActResult]:
        """Does what a person does in the vendor's interface, and waits for the app's acknowledgement if one is due."""
        body = {"as": user, "action": action, "with": arguments, "service": service}
        return fetch(ActResult, "POST", route("/env/{}/act", envId), body)

    @operation
    def wait_for(self, envId: Id, until: Condition, *, after: int = 0, timeout: float = 10) -> Steps[WaitResult]:
        """Waits until the agent has written a matching row or made a matching call."""
        left = timeout
        while True:
            body = {"until": until, "after": after, "timeoutSeconds": min(left, _LONGEST_POLL_SECONDS)}
            result = yield from fetch(WaitResult, "POST", route("/env/{}/wait", envId), body)
            if result.met:
                return result
            left -= _LONGEST_POLL_SECONDS
            if left <= 0:
                raise WaitTimeout(f"Waited {timeout} s in vain: {result.detail}")
