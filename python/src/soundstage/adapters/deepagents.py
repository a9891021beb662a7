"""A back end for deepagents: ``create_deep_agent(backend=SoundstageBackend(executor), skills=[SKILLS])``."""

from __future__ import annotations

import base64
import posixpath
import shlex
from contextlib import suppress

from deepagents.backends.protocol import (
    DeleteResult,
    EditResult,
    ExecuteResponse,
    FileDownloadResponse,
    FileUploadResponse,
    GlobResult,
    GrepResult,
    LsResult,
    ReadResult,
    SandboxBackendProtocol,
    WriteResult,
)
from deepagents.backends.sandbox import BaseSandbox

from ..executors import BaseExecutorProxy, CodeBlock, ExecutionResult, LocalSandbox, Proposal, Reject
from ..executors._approval import review

_WORKSPACE = "/workspace"
SKILLS = f"{_WORKSPACE}/skills"
"""Where the executor's skills are."""

_LARGEST_FILE = 32 * 2**20
_NOT_FOUND, _IS_FOLDER = 3, 4
_ERRORS = {_NOT_FOUND: "file_not_found", _IS_FOLDER: "is_directory"}


def _response(result: ExecutionResult) -> ExecuteResponse:
    return ExecuteResponse(output=result["stdout"] + result["stderr"], exit_code=result["exit_code"])


class _Files(BaseSandbox):
    """deepagents' file tools are commands. These run in the agent's sandbox, and nobody is asked to approve them."""

    def __init__(self, executor: BaseExecutorProxy) -> None:
        self._executor = executor

    @property
    def id(self) -> str:
        return self._executor.workspace.path.name

    def _run(self, script: str) -> ExecutionResult:
        return self._executor._run_aside(script, 2 * _LARGEST_FILE)

    def execute(self, command: str, *, timeout: int | None = None) -> ExecuteResponse:
        return _response(self._run(command))

    def _upload(self, path: str, content: bytes) -> FileUploadResponse:
        workspace = self._executor.workspace
        staged = workspace._add_file(".upload", "", content)
        target, folder = shlex.quote(path), shlex.quote(posixpath.dirname(path) or ".")
        try:
            result = self._run(
                f"[ ! -d {target} ] || exit {_IS_FOLDER}; mkdir -p -- {folder} && cat {staged} >{target}"
            )
        finally:
            with suppress(OSError):
                (workspace.path / staged).unlink()
        status = result["exit_code"]
        return FileUploadResponse(path, _ERRORS.get(status, "permission_denied") if status else None)

    def upload_files(self, files: list[tuple[str, bytes]]) -> list[FileUploadResponse]:
        return [self._upload(path, content) for path, content in files]

    def _download(self, path: str) -> FileDownloadResponse:
        source = shlex.quote(path)
        checks = f"[ ! -d {source} ] || exit {_IS_FOLDER}; [ -f {source} ] || exit {_NOT_FOUND}"
        result = self._run(f"set -o pipefail; {checks}; head -c {_LARGEST_FILE + 1} <{source} | base64")
        if status := result["exit_code"]:
            return FileDownloadResponse(path, error=_ERRORS.get(status, "permission_denied"))
        content = base64.b64decode(result["stdout"])
        if len(content) > _LARGEST_FILE:
            return FileDownloadResponse(path, error=f"larger than {_LARGEST_FILE} bytes")
        return FileDownloadResponse(path, content)

    def download_files(self, paths: list[str]) -> list[FileDownloadResponse]:
        return list(map(self._download, paths))


class SoundstageBackend(SandboxBackendProtocol):
    """File tools and commands work in one sandbox, so a path means the same to both, and skills are read-only to both.

    The executor's approver is asked before each command, and before each change that a file tool makes.
    """

    def __init__(self, executor: BaseExecutorProxy) -> None:
        if isinstance(executor._session.sandbox, LocalSandbox):
            raise ValueError('the local sandbox has no /workspace; use sandbox="restricted" or a container')
        self._executor = executor
        self._files = _Files(executor)

    @property
    def id(self) -> str:
        return self._files.id

    def execute(self, command: str, *, timeout: int | None = None) -> ExecuteResponse:
        return _response(self._executor.execute_blocks([CodeBlock("bash", command)], self._within_limit(timeout)))

    async def aexecute(self, command: str, *, timeout: int | None = None) -> ExecuteResponse:
        blocks = [CodeBlock("bash", command)]
        return _response(await self._executor.execute_blocks_async(blocks, self._within_limit(timeout)))

    def _within_limit(self, timeout: int | None) -> float | None:
        """The model chooses it, and may shorten yours but not lift it."""
        return min(timeout, self._executor.timeout) if timeout and timeout > 0 else None

    def ls(self, path: str) -> LsResult:
        return self._files.ls(path)

    def read(self, file_path: str, offset: int = 0, limit: int = 2000) -> ReadResult:
        return self._files.read(file_path, offset, limit)

    def grep(
        self, pattern: str, path: str | None = None, glob: str | None = None, *, max_count: int | None = None
    ) -> GrepResult:
        return self._files.grep(pattern, path or _WORKSPACE, glob, max_count=max_count)

    def glob(self, pattern: str, path: str | None = None) -> GlobResult:
        return self._files.glob(pattern, path or _WORKSPACE)

    def upload_files(self, files: list[tuple[str, bytes]]) -> list[FileUploadResponse]:
        """For you and for deepagents itself, so nobody is asked."""
        return self._files.upload_files(files)

    def download_files(self, paths: list[str]) -> list[FileDownloadResponse]:
        return self._files.download_files(paths)

    def write(self, file_path: str, content: str) -> WriteResult:
        error = self._change(file_path, content, self._text(file_path))
        return WriteResult(error=error) if error else WriteResult(path=file_path)

    def edit(self, file_path: str, old_string: str, new_string: str, replace_all: bool = False) -> EditResult:
        previous = self._text(file_path)
        if previous is None:
            return EditResult(error=f"Cannot read {file_path}.")
        # The model is shown the lines without their carriage returns.
        if old_string not in previous and "\r\n" in previous:
            old_string, new_string = (text.replace("\n", "\r\n") for text in (old_string, new_string))
        count = previous.count(old_string) if old_string else 0
        if count == 0 or (count > 1 and not replace_all):
            return EditResult(error=f"The text is in {file_path} {count} times. Give text that is there once.")
        error = self._change(file_path, previous.replace(old_string, new_string), previous)
        return EditResult(error=error) if error else EditResult(path=file_path, occurrences=count)

    def delete(self, file_path: str) -> DeleteResult:
        result = self.execute(f"rm -r -- {shlex.quote(file_path)}")
        return DeleteResult(error=result.output.strip()) if result.exit_code else DeleteResult(path=file_path)

    def _text(self, path: str) -> str | None:
        content = self._files._download(path).content
        return None if content is None else content.decode(errors="surrogateescape")

    def _change(self, path: str, content: str, previous: str | None) -> str | None:
        """Gives what went wrong, if anything."""
        approved = review(self._executor._approve, Proposal("file_edit", content, path=path, previous=previous))
        if isinstance(approved, Reject):
            return str(approved)
        try:
            error = self._files._upload(path, approved.encode(errors="surrogateescape")).error
        except UnicodeEncodeError:
            error = "the text holds half a character"
        return error and f"Cannot write {path}: {error}"
