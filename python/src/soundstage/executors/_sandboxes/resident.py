"""Keeps a restricted sandbox open between commands, since making one costs as much as thirty of them."""

from __future__ import annotations

import os
import selectors
import shlex
import shutil
import subprocess
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from ..._cleanup import temporary_folder
from ...errors import SandboxError
from .interface import SandboxProcess
from .launcher import START_SECONDS, Launcher, reason_in, stop

_SCRIPT = Path(__file__).parent.parent / "_guest" / "resident.sh"
_STREAMS = ("stdout", "stderr")
_ANSWER_SECONDS = 10
_KILLED = 137
_LONGEST_LINE = 16


class _Resident:
    """One sandbox, which runs one command at a time. Code can stop or imitate its shell, and so end only itself."""

    def __init__(self, launcher: Launcher) -> None:
        with ExitStack() as stack:
            self.folder = temporary_folder(stack, "resident")
            shutil.copy(_SCRIPT, self.folder)
            command = ["sh", str(self.folder / _SCRIPT.name), str(self.folder)]
            self._process = launcher.spawn(command, shown=[self.folder], stdin=subprocess.PIPE)
            stack.enter_context(self._process)
            stack.callback(stop, self._process)
            self._stack = stack.pop_all()
        self._unread = b""

    def read_line(self, timeout: float) -> str | None:
        """None if there is none yet, and empty once the sandbox has ended."""
        assert self._process.stdout is not None
        with selectors.DefaultSelector() as selector:
            selector.register(self._process.stdout, selectors.EVENT_READ)
            while b"\n" not in self._unread:
                if not selector.select(timeout):
                    return None
                more = self._process.stdout.read(_LONGEST_LINE)
                if not more or len(self._unread) > _LONGEST_LINE:
                    return ""
                self._unread += more
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace")

    def ask(self, command: Sequence[str], timeout: float) -> str | None:
        assert self._process.stdin is not None
        (self.folder / "command").write_bytes(os.fsencode(f"set -- {shlex.join(command)}\n"))
        with suppress(BrokenPipeError):
            self._process.stdin.write(b"\n")
        return self.read_line(timeout)

    def last_words(self) -> str:
        """Ends the sandbox, and gives the reason if it had failed or passed a limit."""
        return reason_in(self._process)

    def close(self) -> None:
        self._stack.close()


class _Command:
    def __init__(self, resident: _Resident, release: Callable[[_Resident], None]) -> None:
        self._resident, self._release = resident, release
        self._status: int | None = None
        self._reusable = self._killed = False
        (self.stdout, stdout), (self.stderr, stderr) = (_pipe(resident.folder / name) for name in _STREAMS)
        # While we hold the writing ends, readers wait for the command and do not take silence for the end.
        self._held = (stdout, stderr)

    def wait(self, timeout: float) -> int | None:
        if self._status is None and not self._killed and (line := self._resident.read_line(timeout)) is not None:
            self._reusable = line.isascii() and line.isdecimal()
            self._status = int(line) if self._reusable else _KILLED
            if not self._reusable and (reason := self._resident.last_words()):
                with suppress(OSError):
                    os.write(self._held[1], f"{reason}\n".encode())
        return self._status

    def kill(self) -> None:
        if self._killed:
            return
        self._killed = True
        if self._reusable:
            self._release(self._resident)
        else:
            self._resident.close()
        for end in self._held:
            os.close(end)


def _pipe(path: Path) -> tuple[IO[bytes], int]:
    # A new one for each command, so that no reader of the last can take this one's output.
    path.unlink(missing_ok=True)
    os.mkfifo(path, 0o600)
    reading = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    writing = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
    os.set_blocking(reading, True)
    return os.fdopen(reading, "rb", buffering=0), writing


class Residents:
    """An open sandbox. Commands that overlap get one each, and one that is stopped early takes its own along."""

    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self._idle: list[_Resident] = []
        self._lock = threading.Lock()
        self._closed = False

    def _release(self, resident: _Resident) -> None:
        with self._lock:
            if not self._closed:
                return self._idle.append(resident)
        resident.close()

    def start(self, command: Sequence[str]) -> SandboxProcess:
        with self._lock:
            used = self._idle.pop() if self._idle else None
        resident = used or _Resident(self._launcher)
        process = _Command(resident, self._release)
        with ExitStack() as failing:
            for undo in (process.stdout.close, process.stderr.close, process.kill):
                failing.callback(undo)
            answer = resident.ask(command, _ANSWER_SECONDS if used else START_SECONDS)
            if answer == "started":
                if not used:
                    self._launcher.compile_preloads()
                failing.pop_all()
                return process
            # Earlier code may have broken one that was used, so only a new one's failure is ours.
            if not used and answer == "missing":
                raise SandboxError(f"cannot run {command[0]}: the sandbox has no such program")
            if not used:
                raise SandboxError(resident.last_words() or "the sandbox did not start")
        return self.start(command)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            idle, self._idle = self._idle, []
        for resident in idle:
            resident.close()
        self._launcher.close()
