from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Generator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import httpx
from typing_extensions import Self

from ..executors import BaseExecutorProxy, CodeBlock, ExecutionResult, Workspace, format_result
from ..models import Evaluation
from .episode import Episode

T = TypeVar("T")


async def in_thread(work: Callable[[], T], undo: Callable[[T], object] | None = None) -> T:
    """The work is always finished. If nobody is left waiting for its result, that is undone."""
    # The loop's own pool has few threads, and rollouts would queue for them.
    pool = ThreadPoolExecutor(1)
    running = pool.submit(work)
    try:
        return await asyncio.shield(asyncio.wrap_future(running))
    except asyncio.CancelledError:
        if undo is not None:
            pool.submit(lambda: undo(running.result()))
        raise
    finally:
        pool.shutdown(wait=False)


class AsyncEpisode:
    """`Episode` for asyncio. Nothing that is awaited blocks the loop, and cancelling leaves nothing behind."""

    def __init__(self, episode: Episode, keep: object = None) -> None:
        """`keep` is held for as long as the episode, as a client whose server would otherwise stop."""
        self._episode = episode
        self._keep = keep
        self._http: httpx.AsyncClient | None = None
        self.environment = episode.environment
        self.run_id = episode.run_id
        self.prompt = episode.prompt
        self.clients = episode.clients
        self.credential = episode.credential
        self.services = episode.services

    @property
    def workspace(self) -> Workspace:
        return self._episode.workspace

    @property
    def fault(self) -> Exception | None:
        return self._episode.fault

    async def instructions(self) -> str:
        return await in_thread(lambda: self._episode.instructions)

    async def request(self, method: str, url: str, **options: Any) -> httpx.Response:
        self._http = self._http or self.clients.async_httpx()
        try:
            return await self._http.request(method, url, **options)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise self._episode._unreachable(error) from error

    def executor(self, language: str = "bash", **options: Any) -> BaseExecutorProxy:
        return self._episode.executor(language, **options)

    async def execute(self, code: str, language: str = "bash", *, timeout: float | None = None) -> ExecutionResult:
        return await self._episode._runner_of(language).execute_blocks_async([CodeBlock(language, code)], timeout)

    def tools(self) -> list[Callable[[str], Awaitable[str]]]:
        async def bash(command: str) -> str:
            return format_result(await self.execute(command, "bash"))

        async def python(code: str) -> str:
            return format_result(await self.execute(code, "python"))

        bash.__doc__, python.__doc__ = (tool.__doc__ for tool in self._episode.tools())
        return [bash, python]

    async def variables(self) -> dict[str, str]:
        return await in_thread(self._episode.variables)

    async def fork(self, count: int = 1) -> list[AsyncEpisode]:
        forks = await in_thread(lambda: self._episode.fork(count), _close_all)
        return [AsyncEpisode(fork, self._keep) for fork in forks]

    async def finish(
        self, answer: str | None = None, *, expected_output: Mapping[str, Any] | None = None
    ) -> Evaluation:
        return await in_thread(lambda: self._episode.finish(answer, expected_output=expected_output))

    async def close(self) -> None:
        try:
            await in_thread(self._episode.close)
        finally:
            if self._http is not None:
                await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def _close_all(episodes: list[Episode]) -> None:
    for episode in episodes:
        episode.close()


class StartingEpisode:
    """Gives an `AsyncEpisode` when it is awaited, or entered with ``async with``."""

    def __init__(self, start: Callable[[], Episode], keep: object = None) -> None:
        self._start, self._keep = start, keep

    async def __aenter__(self) -> AsyncEpisode:
        self._episode = AsyncEpisode(await in_thread(self._start, Episode.close), self._keep)
        return self._episode

    async def __aexit__(self, *_: object) -> None:
        await self._episode.close()

    def __await__(self) -> Generator[Any, None, AsyncEpisode]:
        return self.__aenter__().__await__()
