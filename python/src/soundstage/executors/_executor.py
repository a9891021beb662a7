from __future__ import annotations

import asyncio
import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import ClassVar, Literal

from typing_extensions import Self

from .._cleanup import close_with
from .._client.clients import AsyncSoundstage, Soundstage
from ._approval import Approver, Proposal, Reject, review
from ._host_tools import Function, HostTools
from ._markdown import CodeBlock, extract_code_blocks
from ._result import NOT_RUN, ExecutionResult, join_results, result_of
from ._runners.runner import Allowance
from ._sandboxes.choice import choose_sandbox
from ._sandboxes.interface import Mount, Sandbox, SandboxSetup
from ._session import Plan, Session
from ._skills import Skill, describe_skills, load_skills
from ._workspace import Workspace

Language = Literal["python", "bash", "typescript"]

_LANGUAGES: dict[str, Language] = {
    **dict.fromkeys(("python", "python3", "py"), "python"),
    **dict.fromkeys(("bash", "sh", "shell"), "bash"),
    **dict.fromkeys(("typescript", "ts", "javascript", "js"), "typescript"),
}


def is_runnable(block: CodeBlock) -> bool:
    return block.path is not None or block.language in _LANGUAGES


class BaseExecutorProxy:
    """Runs code whose calls to simulated services reach one environment."""

    language: ClassVar[Language]

    def __init__(
        self,
        environment_id: str,
        base_url: str | None = None,
        api_key: str | None = None,
        workspace: Workspace | str | os.PathLike[str] | None = None,
        *,
        client: Soundstage | AsyncSoundstage | None = None,
        sandbox: Literal["local", "restricted"] | Sandbox = "local",
        timeout: float = 60,
        max_output_bytes: int = 100_000,
        variables: Mapping[str, str] | None = None,
        interpreter: str | None = None,
        read_only: Sequence[str | os.PathLike[str]] = (),
        stateful: bool = False,
        host_tools: Mapping[str, Function] | Iterable[Function] = (),
        approve: Approver | None = None,
        skills: Iterable[str | os.PathLike[str] | Skill] = (),
    ) -> None:
        """
        :param environment_id: Or the environment's `proxyUrl`, with which no key is needed.
        :param client: Gives the server's address and key, in place of `base_url` and `api_key`.
        :param workspace: By default a temporary folder, removed on closing.
        :param sandbox: Where code runs. "local" is unsafe.
        :param timeout: Seconds for each piece of code.
        :param max_output_bytes: For each of stdout and stderr. The middle is left out.
        :param variables: For the code, which inherits only a few harmless ones.
        :param interpreter: The program that runs the code, such as another virtual environment's python.
        :param read_only: Further files and folders that a confined sandbox shows.
        :param stateful: Whether variables last across calls.
        :param host_tools: Functions that the code may call, which run in this process.
        :param approve: Asked before each command and file edit.
        :param skills: Names of built-in services, or folders.
        """
        if not isinstance(environment_id, str) or not environment_id:
            raise TypeError("the first argument is an environment's id, such as env.environmentId")
        if stateful and self.language == "typescript":
            raise ValueError("stateful mode is for Python and Bash; for TypeScript it is in the npm package")
        self.environment_id = environment_id
        self.skills = load_skills(skills)
        self.timeout = _positive("timeout", timeout)
        self._approve = approve
        self._host_tools = HostTools(host_tools)
        self._stateful = stateful
        self._running: set[threading.Event] = set()
        self._idle = threading.Condition()
        self._closed = False
        self.fault: Exception | None = None
        """The last fault of ours that a call raised. Some frameworks show those to the model and go on."""
        with ExitStack() as stack:
            if not isinstance(client, Soundstage):
                base_url, api_key = (client.base_url, client.api_key) if client else (base_url, api_key)
                client = stack.enter_context(Soundstage(base_url=base_url, api_key=api_key))
            self.workspace = (
                workspace if isinstance(workspace, Workspace) else stack.enter_context(Workspace(workspace))
            )
            mounts = [Mount(Path(path).absolute()) for path in read_only]
            setup = SandboxSetup(client, environment_id, self.workspace.path, mounts, dict(variables or {}))
            plan = Plan(
                sandbox=choose_sandbox(sandbox),
                setup=setup,
                workspace=self.workspace,
                skills=self.skills,
                host_tools=self._host_tools,
                interpreters={self.language: interpreter} if interpreter else {},
                stateful=stateful,
                max_output_bytes=int(_positive("max_output_bytes", max_output_bytes)),
            )
            self._session = Session(plan)
            stack.callback(self._session.close)
            self._close = close_with(self, stack.pop_all())

    @property
    def instructions(self) -> str:
        """For the model's prompt: what lasts between calls, the host tools, and the skills' names and descriptions."""
        lasting = (
            "Files and variables last between calls."
            if self._stateful
            else "Files last between calls; variables do not."
        )
        parts = (
            f"Call web APIs at their usual URLs; you are already signed in. {lasting}",
            self._host_tools.describe(self.language),
            describe_skills(self.skills),
        )
        return "\n\n".join(filter(None, parts))

    def execute(self, code: str, timeout: float | None = None) -> ExecutionResult:
        """Code that fails, runs out of time or is rejected gives status ``error``. A fault of ours raises."""
        return self._run_blocks([CodeBlock(self.language, code)], timeout, threading.Event())

    def execute_blocks(self, blocks: Sequence[CodeBlock], timeout: float | None = None) -> ExecutionResult:
        """Runs blocks of any of the three languages in order, up to the first failure, and joins the output."""
        return self._run_blocks(blocks, timeout, threading.Event())

    async def execute_blocks_async(self, blocks: Sequence[CodeBlock], timeout: float | None = None) -> ExecutionResult:
        """`execute_blocks` for asyncio."""
        return await self._run_blocks_async(blocks, timeout)

    def execute_markdown(self, reply: str, timeout: float | None = None) -> ExecutionResult:
        """Runs a reply's Python, Bash and TypeScript blocks in order, up to the first failure, and joins the output."""
        return self._run_blocks(extract_code_blocks(reply), timeout, threading.Event())

    async def execute_async(self, code: str, timeout: float | None = None) -> ExecutionResult:
        """`execute` for asyncio. Cancelling it kills the code."""
        return await self._run_blocks_async([CodeBlock(self.language, code)], timeout)

    async def execute_markdown_async(self, reply: str, timeout: float | None = None) -> ExecutionResult:
        """`execute_markdown` for asyncio."""
        return await self._run_blocks_async(extract_code_blocks(reply), timeout)

    def write_file(self, path: str, content: str) -> ExecutionResult:
        """Writes in the workspace for the model, subject to approval. For your own files there is `workspace`."""
        try:
            previous = self.workspace.read_file(path)
        except (OSError, ValueError) as error:
            return _cannot_write(path, error)
        approved = review(self._approve, Proposal("file_edit", content, path=path, previous=previous))
        if isinstance(approved, Reject):
            return result_of(NOT_RUN, note=str(approved))
        try:
            self.workspace.write_file(path, approved)
        except OSError as error:
            return _cannot_write(path, error)
        return result_of(0, f"Wrote {path}\n")

    async def _run_blocks_async(self, blocks: Sequence[CodeBlock], timeout: float | None) -> ExecutionResult:
        cancelled = threading.Event()
        loop = asyncio.get_running_loop()
        # The loop's own pool has few threads, and rollouts would queue for them.
        pool = ThreadPoolExecutor(1)
        try:
            return await loop.run_in_executor(pool, self._run_blocks, blocks, timeout, cancelled, loop)
        finally:
            cancelled.set()
            pool.shutdown(wait=False)

    def _run_blocks(
        self,
        blocks: Sequence[CodeBlock],
        timeout: float | None,
        cancelled: threading.Event,
        loop: asyncio.AbstractEventLoop | None = None,
    ) -> ExecutionResult:
        self._host_tools.loop = loop
        allowance = Allowance(self.timeout if timeout is None else _positive("timeout", timeout), cancelled)
        results: list[ExecutionResult] = []
        with self._busy(cancelled):
            for block in blocks:
                if is_runnable(block):
                    results.append(self._run_block(block, allowance))
                    if results[-1]["status"] == "error":
                        break
        return join_results(results) if results else result_of(NOT_RUN, note=_NOTHING_TO_RUN)

    def _run_block(self, block: CodeBlock, allowance: Allowance) -> ExecutionResult:
        if allowance.cancelled.is_set():
            return allowance.cut_short()
        if not block.closed:
            return result_of(NOT_RUN, note="The block has no closing fence, so it was left alone.")
        if block.path is not None:
            return self.write_file(block.path, block.code)
        language = _LANGUAGES[block.language]
        approved = review(self._approve, Proposal("command", block.code, language))
        if isinstance(approved, Reject):
            return result_of(NOT_RUN, note=str(approved))
        if allowance.cancelled.is_set():
            return allowance.cut_short()
        with self._noting_faults():
            return self._session.runner(language).run(approved, allowance)

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.fault = error
            raise

    def _run_aside(self, script: str, max_output_bytes: int) -> ExecutionResult:
        """Runs Bash of an adapter's own, unasked, and with none of a stateful shell's variables."""
        allowance = Allowance(self.timeout)
        with self._busy(allowance.cancelled), self._noting_faults():
            return self._session.shell(max_output_bytes).run(script, allowance)

    def _add_host_tool(self, name: str, function: Function) -> None:
        self._host_tools.add(name, function)
        self.restart()

    @contextmanager
    def _busy(self, cancelled: threading.Event) -> Iterator[None]:
        with self._idle:
            if self._closed:
                raise RuntimeError("the executor is closed")
            self._running.add(cancelled)
        try:
            yield
        finally:
            with self._idle:
                self._running.discard(cancelled)
                self._idle.notify_all()

    def restart(self) -> None:
        """Ends whatever is running and forgets the variables. The workspace stays."""
        with self._idle:
            for cancelled in self._running:
                cancelled.set()
            self._idle.wait_for(lambda: not self._running)
            self._session.close()

    def close(self) -> None:
        """Ends whatever is running, and removes the workspace if it was made here. The environment stays."""
        self._closed = True
        self.restart()
        self._close()

    def __deepcopy__(self, _memo: object) -> Self:
        """Frameworks copy their tools, and a copy must run in the same sandbox."""
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.to_thread(self.close)


class PythonExecutorProxy(BaseExecutorProxy):
    language = "python"


class BashExecutorProxy(BaseExecutorProxy):
    language = "bash"


class TypeScriptExecutorProxy(BaseExecutorProxy):
    language = "typescript"


_NOTHING_TO_RUN = "There is no fenced block marked python, bash or typescript."


def _positive(name: str, value: float) -> float:
    if not value > 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return value


def _cannot_write(path: str, error: Exception) -> ExecutionResult:
    return result_of(1, note=f"Cannot write {path}: {getattr(error, 'strerror', None) or error}")
