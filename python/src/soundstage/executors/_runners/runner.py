"""What every way of running code is given, and must provide."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ..._command import find_node
from ...errors import SandboxError
from .._result import CANCELLED, TIMED_OUT, ExecutionResult, result_of
from .._sandboxes.interface import OpenSandbox
from .._workspace import Workspace

POLL_SECONDS = 0.05
# A daemon that got away may hold a pipe open for ever.
PIPE_GRACE_SECONDS = 5


@dataclass(frozen=True)
class Place:
    sandbox: OpenSandbox
    has_own_programs: bool
    workspace: Workspace
    support: Path
    """A folder that code can read, at the same path, but not write to."""
    max_output_bytes: int
    interpreters: Mapping[str, str]
    """The user's choice of program, by language."""
    python_preload: Path | None
    """A file to run before Python code. Given a program's path, it runs that."""

    @property
    def python(self) -> str:
        return self.interpreters.get("python", "python3" if self.has_own_programs else sys.executable)

    @property
    def bash(self) -> str:
        return self.interpreters.get("bash", "bash")

    @property
    def node(self) -> str:
        node = self.interpreters.get("typescript") or ("node" if self.has_own_programs else find_node())
        if node is None:
            raise SandboxError("running TypeScript needs `node` on PATH")
        return str(node)


@dataclass
class Allowance:
    """How long one piece of code may go on."""

    seconds: float
    cancelled: threading.Event = field(default_factory=threading.Event)
    _deadline: float = float("inf")

    def start(self) -> None:
        self._deadline = time.monotonic() + self.seconds

    @property
    def spent(self) -> bool:
        return self.cancelled.is_set() or time.monotonic() >= self._deadline

    def cut_short(self, stdout: str = "", stderr: str = "", consequence: str = "") -> ExecutionResult:
        if self.cancelled.is_set():
            return result_of(CANCELLED, stdout, stderr, f"Cancelled.{consequence}")
        return result_of(TIMED_OUT, stdout, stderr, f"Timed out after {self.seconds:g} seconds.{consequence}")


class Runner(Protocol):
    def run(self, code: str, allowance: Allowance) -> ExecutionResult: ...

    def close(self) -> None: ...
