"""Runs each piece of code as a program of its own."""

from __future__ import annotations

import os
import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress

from .._result import ExecutionResult, result_of
from .output import Collector
from .runner import PIPE_GRACE_SECONDS, POLL_SECONDS, Allowance, Place
from .typescript import TranspileError, to_javascript


class Program:
    def __init__(self, place: Place, suffix: str, interpreter: Sequence[str]) -> None:
        self._place = place
        self._suffix = suffix
        self._interpreter = interpreter

    def run(self, code: str, allowance: Allowance) -> ExecutionResult:
        # Earlier code may have locked the folder, which must not look like a fault of ours.
        folder = self._place.workspace.path
        if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
            folder.chmod(0o700)
        # In the workspace, so that it can import what is there.
        name = self._place.workspace._add_file(".code", self._suffix, code)
        try:
            return self._supervise([*self._interpreter, name], allowance)
        finally:
            with suppress(OSError):
                (folder / name).unlink()

    def _supervise(self, command: Sequence[str], allowance: Allowance) -> ExecutionResult:
        process = self._place.sandbox.start(command)
        try:
            allowance.start()
            collectors = [Collector(pipe, self._place.max_output_bytes) for pipe in (process.stdout, process.stderr)]
            status = process.wait(POLL_SECONDS)
            while status is None and not allowance.spent:
                status = process.wait(POLL_SECONDS)
        finally:
            process.kill()
        stdout, stderr = (str(collector.take(PIPE_GRACE_SECONDS)) for collector in collectors)
        return allowance.cut_short(stdout, stderr) if status is None else result_of(status, stdout, stderr)

    def close(self) -> None:
        """Nothing outlasts a call."""


class PythonProgram(Program):
    def __init__(self, place: Place) -> None:
        super().__init__(
            place, ".py", [place.python, "-u", *([str(place.python_preload)] if place.python_preload else [])]
        )


class TypeScriptProgram(Program):
    def __init__(self, place: Place) -> None:
        super().__init__(place, ".mjs", [place.node])

    def run(self, code: str, allowance: Allowance) -> ExecutionResult:
        try:
            return super().run(to_javascript(code), allowance)
        except TranspileError as error:
            return result_of(1, note=str(error))


class HiddenScript(Program):
    """Bash that is kept out of the workspace, so that it does not find itself when it looks there."""

    def __init__(self, place: Place) -> None:
        super().__init__(place, ".sh", [place.bash])

    def run(self, code: str, allowance: Allowance) -> ExecutionResult:
        file = self._place.support / f"script-{secrets.token_hex(8)}.sh"
        file.write_text(code, encoding="utf-8", errors="replace")
        try:
            return self._supervise([*self._interpreter, str(file)], allowance)
        finally:
            file.unlink()


class StatefulShell(Program):
    """Each call is a new shell that takes over the last one's variables, functions and folder."""

    def __init__(self, place: Place) -> None:
        self._state = f".shell-{secrets.token_hex(4)}"
        self._lock = threading.Lock()
        super().__init__(place, ".sh", [place.bash, str(place.support / "stateful.bash"), self._state])

    def run(self, code: str, allowance: Allowance) -> ExecutionResult:
        with self._lock:
            return super().run(code, allowance)

    def close(self) -> None:
        with suppress(OSError):
            (self._place.workspace.path / self._state).unlink()
