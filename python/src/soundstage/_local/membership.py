"""One server for the processes of a job.

Each holds a shared lock on a file that names the server. The kernel drops a lock however its holder ends, and the
keeper stops the server once it can have the lock to itself.
"""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
import stat
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO

import psutil

from .._command import find_command
from ..errors import SoundstageError

Folders = Sequence[str | os.PathLike[str]]

# What Slurm, Ray, and torchrun and its kin give to all the processes of one job.
_LAUNCHERS = (("SLURM_JOB_ID",), ("RAY_JOB_ID",), ("MASTER_ADDR", "MASTER_PORT"))
_KEEPER = "import sys; sys.path[:] = {path!r}; from soundstage._local.keeper import main; main(*sys.argv[1:])"
_POLL_SECONDS = 0.02
_thread = threading.local()


@dataclass(frozen=True)
class Server:
    base_url: str
    api_key: str = field(repr=False)
    store: str
    pid: int
    """The keeper's, as is `born`."""
    born: float

    @property
    def alive(self) -> bool:
        with suppress(psutil.Error):
            keeper = psutil.Process(self.pid)
            return abs(keeper.create_time() - self.born) < 1 and keeper.status() != psutil.STATUS_ZOMBIE
        return False


def _job() -> str:
    given = (":".join(os.environ[name] for name in names) for names in _LAUNCHERS if all(map(os.environ.get, names)))
    # It is left in the variables for children that get a process group of their own.
    return os.environ.setdefault("SOUNDSTAGE_JOB", next(given, f"group {os.getpgrp()}"))


def _private_folder() -> Path:
    folder = Path(tempfile.gettempdir(), f"soundstage-local-{os.getuid()}")
    folder.mkdir(0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise SoundstageError(f"{folder} would hold a server's key, but is not yours alone; remove it or set TMPDIR")
    return folder


@contextmanager
def _in_turn(folder: Path) -> Iterator[None]:
    # The collector may finalize a client while this thread has the turn.
    if getattr(_thread, "has_turn", False):
        yield
        return
    lock = os.open(folder, os.O_RDONLY)
    try:
        _thread.has_turn = True
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
    finally:
        _thread.has_turn = False
        # Closing is not enough if another thread has forked meanwhile.
        fcntl.flock(lock, fcntl.LOCK_UN)
        os.close(lock)


def _lock(path: Path, stack: ExitStack) -> IO[str]:
    file = stack.enter_context(path.open("a+", encoding="utf-8"))
    fcntl.flock(file, fcntl.LOCK_SH)
    return file


def _running(path: Path, file: IO[str]) -> Server | None:
    file.seek(0)
    text = file.read()
    server = Server(**json.loads(text)) if text and path.exists() else None
    return server if server and server.alive else None


def _start(path: Path, flags: Sequence[str]) -> Server:
    keeper = subprocess.Popen(
        [sys.executable, "-c", _KEEPER.format(path=list(map(str, sys.path))), str(path), *flags],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # Ctrl-C must leave the server up while the job cleans up.
        start_new_session=True,
    )
    threading.Thread(target=keeper.wait, daemon=True).start()
    assert keeper.stdout is not None
    noise = b""
    with keeper.stdout:
        for line in keeper.stdout:
            if line.startswith(b'{"'):
                said = json.loads(line)
                if "error" in said:
                    raise SoundstageError(said["error"])
                return Server(**said)
            noise += line
    raise SoundstageError(f"the server did not start:\n{noise.decode(errors='replace')}")


def _leave(path: Path, server: Server, held: ExitStack) -> None:
    """The last to leave waits for the server to stop, so that nothing outlasts the job."""
    with _in_turn(path.parent):
        held.close()
        with suppress(FileNotFoundError), path.open("rb") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                # Others remain, or else the keeper has the lock and this waits for it.
                fcntl.flock(file, fcntl.LOCK_SH)
                if path.exists():
                    return
            if not server.alive:
                path.unlink()
        while server.alive:
            time.sleep(_POLL_SECONDS)


def flags_for(seeds: Folders, testsuites: Folders, plugins: Folders, args: Sequence[str]) -> list[str]:
    folders = {"seeds": seeds, "testsuites": testsuites, "plugin": plugins}
    listed = {flag: [given] if isinstance(given, str | os.PathLike) else given for flag, given in folders.items()}
    return [*(f"--{flag}={Path(each).resolve()}" for flag, given in listed.items() for each in given), *args]


def join(flags: Sequence[str], stack: ExitStack) -> Server:
    """Finds or starts this job's server with these flags. It lives at least until the stack is closed."""
    name = hashlib.sha256(json.dumps([_job(), find_command(), *flags]).encode()).hexdigest()
    path = _private_folder() / name[:32]
    with _in_turn(path.parent), ExitStack() as held:
        server = _running(path, _lock(path, held))
        if server is None:
            held.close()
            path.unlink(missing_ok=True)
            file = _lock(path, held)
            server = _start(path, flags)
            file.write(json.dumps(asdict(server)))
            file.flush()
        stack.callback(_leave, path, server, held.pop_all())
    return server
