from __future__ import annotations

import asyncio
import dataclasses
import functools
import itertools
import os
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, TypeVar

import httpx
from typing_extensions import Self, Unpack

from .._cleanup import close_with
from ..errors import SoundstageError
from ..models import Environment, Forks, InitEnvRequestBody
from .bots import BotOperations
from .connection import Connection
from .environments import EnvironmentOperations
from .episodes import EpisodeOperations
from .operation import Call, Steps
from .runs import RunOperations
from .server import ServerOperations
from .suites import SuiteOperations
from .templates import TemplateOperations

if TYPE_CHECKING:
    from .._episode.asynchronous import StartingEpisode
    from .._episode.episode import Episode, TaskRef

T = TypeVar("T")
Folders = Sequence[str | os.PathLike[str]]

_NO_POSTGRES = (
    "Postgres was not found, so Soundstage runs on PGlite, which is several times slower and needs more memory. "
    "Install it with `apt install postgresql`, `brew install postgresql` or `conda install -c conda-forge postgresql`. "
    "It needs no setting up."
)


class _Client(
    ServerOperations,
    TemplateOperations,
    EnvironmentOperations,
    EpisodeOperations,
    BotOperations,
    RunOperations,
    SuiteOperations,
):
    _leave: Callable[[], None] | None = None

    def __init__(
        self, *, base_url: str | None = None, api_key: str | None = None, timeout: float = 120, max_retries: int = 3
    ) -> None:
        """
        :param base_url: By default SOUNDSTAGE_BASE_URL, then AGENT_DIFF_BASE_URL, then http://127.0.0.1:8000.
        :param api_key: By default SOUNDSTAGE_API_KEY, then AGENT_DIFF_API_KEY.
        :param timeout: Seconds to wait for each reply.
        :param max_retries: For a refused connection, and for a read that got 502, 503 or 504.
        """
        self._connection = Connection.resolve(base_url, api_key, timeout, max_retries)
        self._connect()

    @classmethod
    def local(
        cls,
        *,
        seeds: Folders = (),
        testsuites: Folders = (),
        plugins: Folders = (),
        args: Sequence[str] = (),
        timeout: float = 120,
    ) -> Self:
        """A client of a server on this machine, which is started unless another process of this job has done so.

        It keeps nothing, has a key of its own, and stops when the last of its clients is closed or its process ends.

        :param seeds: Folders of seed files. `testsuites` and `plugins` are folders too.
        :param args: Further flags for ``serve``.
        """
        from .._local.membership import flags_for, join

        with ExitStack() as stack:
            server = join(flags_for(seeds, testsuites, plugins, args), stack)
            if server.store == "pglite" and not any("pglite" in flag for flag in args):
                warnings.warn(_NO_POSTGRES, stacklevel=2)
            client = cls(base_url=server.base_url, api_key=server.api_key, timeout=timeout)
            client._leave = close_with(client, stack.pop_all())
        return client

    def _connect(self) -> None:
        raise NotImplementedError

    @property
    def base_url(self) -> str:
        return self._connection.base_url

    @property
    def api_key(self) -> str | None:
        return self._connection.api_key

    def __repr__(self) -> str:
        return f"{type(self).__name__}(base_url={self.base_url!r})"

    def __getstate__(self) -> Connection:
        return self._connection

    def __setstate__(self, connection: Connection) -> None:
        self._connection = connection
        self._connect()


def _environments_in(value: object) -> list[Environment]:
    if isinstance(value, Forks):
        return list(value)
    return [value] if isinstance(value, Environment) else []


def _unless_gone(error: SoundstageError) -> None:
    if error.status != httpx.codes.NOT_FOUND:
        raise error


class Soundstage(_Client):
    """The management API. One client may be shared by threads, and pickled or forked for other processes."""

    def _connect(self) -> None:
        self._http = httpx.Client(**self._connection.http_options())
        self._pid = os.getpid()

    def _send(self, call: Call) -> httpx.Response:
        # Two processes on one socket would read each other's replies, grades included.
        if self._pid != os.getpid():
            self._connect()
        outcome: httpx.Response | httpx.HTTPError
        for tries in itertools.count(1):
            try:
                outcome = self._http.request(**self._connection.request_options(call))
            except httpx.HTTPError as error:
                outcome = error
            pause = self._connection.pause_before_retry(call, outcome, tries)
            if pause is None:
                break
            time.sleep(pause)
        return self._connection.accept(call, outcome)

    def _run(self, steps: Steps[T]) -> T:
        try:
            call = next(steps)
            while True:
                call = steps.send(self._send(call))
        except StopIteration as end:
            value: T = end.value
        for environment in _environments_in(value):
            environment._delete = functools.partial(self._discard, environment.environmentId)
        return value

    def _discard(self, environment_id: str) -> None:
        try:
            self.delete_env(environment_id)
        except SoundstageError as error:
            _unless_gone(error)

    def episode(
        self,
        task: TaskRef | None = None,
        *,
        executor: Mapping[str, Any] | None = None,
        **options: Unpack[InitEnvRequestBody],
    ) -> Episode:
        """Starts an episode of a generated task or a test, or with no task of the templates in `options`.

        :param executor: Keywords for the episode's executors, such as ``{"sandbox": "restricted"}``.
        :param options: As for `init_env`.
        """
        from .._episode.episode import Episode

        return Episode.start(self, task, executor or {}, options)

    def close(self) -> None:
        """Closes the connections. Environments stay until they are deleted or expire, or a local server stops."""
        self._http.close()
        if self._leave is not None:
            self._leave()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()


class AsyncSoundstage(_Client):
    """`Soundstage` for asyncio: the same methods, awaited."""

    def _connect(self) -> None:
        self._http = httpx.AsyncClient(**self._connection.http_options())
        self._loop: asyncio.AbstractEventLoop | None = None

    async def _send(self, call: Call) -> httpx.Response:
        # Connections belong to the loop that opened them, and a trainer may call asyncio.run() at every step.
        if self._loop not in (None, asyncio.get_running_loop()):
            self._connect()
        self._loop = asyncio.get_running_loop()
        outcome: httpx.Response | httpx.HTTPError
        for tries in itertools.count(1):
            try:
                outcome = await self._http.request(**self._connection.request_options(call))
            except httpx.HTTPError as error:
                outcome = error
            pause = self._connection.pause_before_retry(call, outcome, tries)
            if pause is None:
                break
            await asyncio.sleep(pause)
        return self._connection.accept(call, outcome)

    async def _run_async(self, steps: Steps[T]) -> T:
        try:
            call = next(steps)
            while True:
                call = steps.send(await self._send(call))
        except StopIteration as end:
            value: T = end.value
        for environment in _environments_in(value):
            environment._delete_async = functools.partial(self._discard, environment.environmentId)
        return value

    async def _discard(self, environment_id: str) -> None:
        try:
            await self.delete_env(environment_id)
        except SoundstageError as error:
            _unless_gone(error)

    @functools.cached_property
    def _blocking(self) -> Soundstage:
        """Episodes clean up through this, which works when no loop is left to run."""
        return Soundstage(**dataclasses.asdict(self._connection))

    def episode(
        self,
        task: TaskRef | None = None,
        *,
        executor: Mapping[str, Any] | None = None,
        **options: Unpack[InitEnvRequestBody],
    ) -> StartingEpisode:
        """As `Soundstage.episode`. Await it, or use it in ``async with``."""
        from .._episode.asynchronous import StartingEpisode

        return StartingEpisode(lambda: self._blocking.episode(task, executor=executor, **options), keep=self)

    async def close(self) -> None:
        """Closes the connections. Environments stay until they are deleted or expire, or a local server stops."""
        if self._loop is asyncio.get_running_loop():
            await self._http.aclose()
        if (blocking := vars(self).pop("_blocking", None)) is not None:
            blocking.close()
        if self._leave is not None:
            await asyncio.to_thread(self._leave)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: Any) -> None:
        await self.close()


class AgentDiff(Soundstage):
    """`Soundstage` under Agent Diff's name, with its arguments in its order."""

    def __init__(
        self, api_key: str | None = None, base_url: str | None = None, max_retries: int = 3, *, timeout: float = 120
    ) -> None:
        super().__init__(base_url=base_url, api_key=api_key, timeout=timeout, max_retries=max_retries)
