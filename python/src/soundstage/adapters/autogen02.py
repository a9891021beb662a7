"""The `CodeExecutor` of AutoGen 0.2. Give one as ``code_execution_config={"executor": ...}``."""

from __future__ import annotations

import os
import re
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from autogen.coding import CodeBlock, CodeExtractor, MarkdownCodeExtractor
from autogen.coding.base import CodeResult, CommandLineCodeResult, IPythonCodeResult

from .. import executors
from .._capture.capture import Capture
from .._client.clients import Soundstage
from ..executors import BaseExecutorProxy, ExecutionResult, format_result
from ..executors._result import result_of

# How AutoGen's assistant is told to ask for its code to be saved.
_FILE_NAME = re.compile(r"\s*(?:#|//) *filename: *(\S[^\r\n]*?) *(?:\r?\n|$)")


class _Extracting:
    @property
    def code_extractor(self) -> CodeExtractor:
        return MarkdownCodeExtractor()


class _OverExecutor(_Extracting):
    def __init__(self, executor: BaseExecutorProxy) -> None:
        self._executor = executor

    def _run(self, code_blocks: list[CodeBlock]) -> tuple[ExecutionResult, list[str]]:
        """The result, and the names of the files that were asked for."""
        blocks, names = [], []
        for block in code_blocks:
            if named := _FILE_NAME.match(block.code):
                names.append(named[1])
                blocks.append(executors.CodeBlock("", block.code, path=named[1]))
            blocks.append(executors.CodeBlock(block.language.lower(), block.code))
        return self._executor.execute_blocks(blocks), names

    def restart(self) -> None:
        self._executor.restart()


class CommandLineExecutor(_OverExecutor):
    """Each block is a program of its own. One that begins with ``# filename: NAME`` is also saved in the workspace."""

    def execute_code_blocks(self, code_blocks: list[CodeBlock]) -> CommandLineCodeResult:
        result, names = self._run(code_blocks)
        saved = [name for name in names if f"Wrote {name}\n" in result["stdout"]]
        file = str(self._executor.workspace.path / saved[0].removeprefix("/workspace/")) if saved else None
        return CommandLineCodeResult(exit_code=result["exit_code"], output=format_result(result), code_file=file)


class JupyterExecutor(_OverExecutor):
    """Variables last from block to block, and images are saved as files."""

    def __init__(self, executor: BaseExecutorProxy) -> None:
        if not executor._stateful:
            raise ValueError("the Jupyter form needs an executor with stateful=True")
        super().__init__(executor)

    def execute_code_blocks(self, code_blocks: list[CodeBlock]) -> IPythonCodeResult:
        result, _ = self._run(code_blocks)
        files = result.get("images", [])
        return IPythonCodeResult(exit_code=result["exit_code"], output=format_result(result), output_files=files)


@contextmanager
def _captured(variables: Mapping[str, str]) -> Iterator[None]:
    # urllib reads the variables once, for an opener that it keeps.
    before, opener = dict(os.environ), getattr(urllib.request, "_opener", None)
    os.environ.clear()
    os.environ.update(variables)
    urllib.request.install_opener(None)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
        urllib.request.install_opener(opener)


class NotebookExecutor(_Extracting):
    """Unsafe: runs code in this notebook's own kernel, where it sees and changes all your variables.

    While a block runs, the whole process has the environment's capture variables. They reach requests, urllib, new
    httpx clients and child processes, but not aiohttp or a client that was made earlier.
    """

    def __init__(self, environment_id: str, *, client: Soundstage | None = None) -> None:
        """The first argument may also be the environment's `proxyUrl`."""
        from IPython import get_ipython

        self._shell = get_ipython()
        if self._shell is None:
            raise RuntimeError("NotebookExecutor runs inside a notebook or IPython; elsewhere, use JupyterExecutor")
        self._capture = Capture(environment_id, client=client)

    def execute_code_blocks(self, code_blocks: list[CodeBlock]) -> CodeResult:
        from IPython.utils.capture import capture_output

        failure = ""
        with _captured(self._capture.variables), capture_output() as seen:
            for block in code_blocks:
                language = block.language.lower()
                if language in ("python", "python3", "py"):
                    cell = block.code
                elif language in ("bash", "sh", "shell"):
                    cell = f"%%bash\n{block.code}"
                else:
                    failure = f"A block marked {language} cannot be run here."
                    break
                outcome = self._shell.run_cell(cell, store_history=False)
                if error := outcome.error_before_exec or outcome.error_in_exec:
                    failure = f"{type(error).__name__}: {error}"
                    break
        shown = "".join(f"{output.data.get('text/plain', '')}\n" for output in seen.outputs)
        result = result_of(1 if failure else 0, seen.stdout + shown, seen.stderr, failure)
        return CodeResult(exit_code=result["exit_code"], output=format_result(result))

    def restart(self) -> None:
        """Does nothing: the kernel and its variables are yours."""

    def close(self) -> None:
        self._capture.close()
