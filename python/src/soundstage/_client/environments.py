from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote, unquote

import httpx
from typing_extensions import Unpack

from .._capture.credential import Credential, is_credential
from ..models import (
    Environment,
    EnvironmentDiff,
    EnvironmentList,
    EnvironmentRows,
    EnvironmentStatus,
    InitEnvRequestBody,
    RequestLog,
)
from .operation import Call, Id, Steps, body_of, fetch, operation, route

_PAGE_SIZE = 1000


class EnvironmentOperations:
    @operation
    def init_env(
        self, request: str | InitEnvRequestBody | None = None, **fields: Unpack[InitEnvRequestBody]
    ) -> Steps[Environment]:
        """Makes an environment from a test, or from a template, whose name may come first."""
        body = body_of(InitEnvRequestBody, request, fields, "templateName")
        return fetch(Environment, "POST", route("/initEnv"), body)

    @operation
    def list_envs(self) -> Steps[EnvironmentList]:
        """The live environments, newest first."""
        return fetch(EnvironmentList, "GET", route("/env"))

    @operation
    def get_env(self, envId: Id) -> Steps[Environment]:
        return fetch(Environment, "GET", route("/env/{}", envId))

    @operation
    def delete_env(self, envId: Id) -> Steps[EnvironmentStatus]:
        """The results of its runs remain."""
        return fetch(EnvironmentStatus, "DELETE", route("/env/{}", envId))

    @operation
    def diff_env(
        self, envId: Id, *, start: str | int | None = None, end: str | int | None = None
    ) -> Steps[EnvironmentDiff]:
        """What changed between two snapshot ids or request numbers; by default from the beginning to now."""
        return fetch(EnvironmentDiff, "GET", route("/env/{}/diff", envId), **{"from": start, "to": end})

    @operation
    def get_requests(self, envId: Id, *, after: int = 0) -> Steps[RequestLog]:
        """The whole request log, or what follows the request numbered `after`."""
        requests: list[object] = []
        position: int | None = after
        while position is not None:
            query = {"after": position, "limit": _PAGE_SIZE}
            page = (yield Call("GET", route("/env/{}/requests", envId), query=query)).json()
            requests += page["requests"]
            position = page["next"]
        return RequestLog.model_validate({"requests": requests})

    @operation
    def get_rows(
        self, envId: Id, *, service: str | None = None, tables: Sequence[str] | None = None
    ) -> Steps[EnvironmentRows]:
        """The present rows of one service."""
        names = tables if isinstance(tables, str | None) else ",".join(tables)
        return fetch(EnvironmentRows, "GET", route("/env/{}/rows", envId), service=service, tables=names)

    @operation
    def get_capture(self, envId: Id) -> Steps[dict[str, Any]]:
        """The variables and files that capture a process. The executors apply them for you.

        Given the environment's `proxyUrl` in place of its id, this needs neither the key nor the management API.
        """
        if is_credential(envId):
            return Credential.parse(str(envId)).capture_settings()
        return dict((yield Call("GET", route("/env/{}/capture", envId))).json())

    @operation
    def call_service(
        self,
        envId: Id,
        service: str,
        path: str,
        body: Mapping[str, Any] | bytes | str | None = None,
        *,
        method: str = "POST",
        headers: Mapping[str, str] | None = None,
    ) -> Steps[httpx.Response]:
        """Calls a service as the agent, without the proxy. The reply is the vendor's, whatever its status."""
        # The path may come from a model, and the request carries the management key.
        if ".." in unquote(path.partition("?")[0]).split("/"):
            raise ValueError(f"{path!r} leaves the service")
        base = route("/env/{}/services/{}/", envId, service).replace("/api/platform", "/api", 1)
        target = base + quote(path.lstrip("/"), safe="/?&=%+:@,;")
        return (yield Call(method, target, body, headers=headers or {}, verbatim=True))
