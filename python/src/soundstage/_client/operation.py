"""Each operation is written once, as a generator of HTTP calls, and run by either client."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Coroutine, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, overload
from urllib.parse import quote
from uuid import UUID

import httpx
from pydantic import BaseModel
from pydantic.alias_generators import to_camel

P = ParamSpec("P")
T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

Id = str | UUID


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    body: object = None
    query: Mapping[str, Any] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)
    verbatim: bool = False
    """Sent once, and any status is a reply: it stands for a vendor's, faults and all."""


Steps = Generator[Call, httpx.Response, T]


class Blocking(Protocol):
    def _run(self, steps: Steps[T]) -> T: ...


class Awaiting(Protocol):
    async def _run_async(self, steps: Steps[T]) -> T: ...


class operation(Generic[P, T]):
    """Makes a generator a method: a plain one on the sync client, a coroutine on the async one."""

    def __init__(self, steps: Callable[Concatenate[Any, P], Steps[T]]) -> None:
        self._name = steps.__name__
        own_names = inspect.signature(steps).parameters

        def start(client: object, args: Any, kwargs: dict[str, Any]) -> Steps[T]:
            # Agent Diff takes `env_id` as well as `envId`.
            spelt = {
                camel_case(name) if camel_case(name) in own_names else name: value for name, value in kwargs.items()
            }
            if len(spelt) < len(kwargs):
                raise TypeError(f"{self._name}() got one argument in two spellings")
            return steps(client, *args, **spelt)

        @functools.wraps(steps)
        def blocking(client: Blocking, /, *args: Any, **kwargs: Any) -> T:
            return client._run(start(client, args, kwargs))

        @functools.wraps(steps)
        async def awaiting(client: Awaiting, /, *args: Any, **kwargs: Any) -> T:
            return await client._run_async(start(client, args, kwargs))

        self._blocking, self._awaiting = blocking, awaiting

    @overload
    def __get__(self, client: Blocking, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, client: Awaiting, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    @overload
    def __get__(self, client: None, owner: type) -> Callable[..., Any]: ...
    def __get__(self, client: object, owner: type) -> Any:
        function: Any = self._awaiting if hasattr(owner, "_run_async") else self._blocking
        return function.__get__(client, owner)


def camel_case(name: str) -> str:
    return to_camel(name) if "_" in name else name


def route(pattern: str, *ids: Id) -> str:
    """A path below /api/platform, with an id for each ``{}``."""
    for given in ids:
        if not isinstance(given, Id):
            raise TypeError(f"expected an id, not {type(given).__name__}")
        if str(given) in ("", ".", ".."):
            raise ValueError(f"{given!r} is not an id")
    return "/api/platform" + pattern.format(*(quote(str(given), safe="") for given in ids))


def fetch(model: type[Model], method: str, path: str, body: object = None, /, **query: object) -> Steps[Model]:
    response = yield Call(method, path, body, query)
    return model.model_validate_json(response.content)


def mapping_of(request: object) -> Mapping[str, Any]:
    """A pydantic model is taken too, so that Agent Diff's own request objects work."""
    if isinstance(request, BaseModel):
        return request.model_dump(mode="json", exclude_none=True)
    if not isinstance(request, Mapping | None):
        raise TypeError(f"expected a request's fields, not {type(request).__name__}")
    return request or {}


def body_of(shape: type, request: object, fields: Mapping[str, object], first: str | None = None) -> dict[str, Any]:
    """Joins a request and keywords. In place of the request may stand the value of the field `first`."""
    given = {first: request} if first is not None and isinstance(request, Id) else mapping_of(request)
    body = {**given, **{camel_case(name): value for name, value in fields.items()}}
    if unknown := body.keys() - shape.__annotations__.keys():
        known = ", ".join(shape.__annotations__)
        raise TypeError(f"{shape.__name__} has no field {', '.join(sorted(unknown))}; its fields are {known}")
    return body
