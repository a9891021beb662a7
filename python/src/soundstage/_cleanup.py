from __future__ import annotations

import os
import shutil
import tempfile
import weakref
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path


def _close_in(pid: int, stack: ExitStack) -> None:
    # A forked worker has copies of its parent's objects, but does not own what they stand for.
    if os.getpid() == pid:
        stack.close()


def close_with(owner: object, stack: ExitStack) -> Callable[[], None]:
    """Closes the stack when the returned function is called, the owner is collected or the program ends."""
    return weakref.finalize(owner, _close_in, os.getpid(), stack)


def temporary_folder(stack: ExitStack, kind: str) -> Path:
    folder = tempfile.mkdtemp(prefix=f"soundstage-{kind}-")
    stack.callback(_remove, folder)
    return Path(folder).resolve()


def _remove(folder: str) -> None:
    # Code may have left folders that even their owner cannot enter or change.
    for parent, names, _ in os.walk(folder):
        for path in (os.path.join(parent, name) for name in names):
            if not os.path.islink(path):
                with suppress(OSError):
                    os.chmod(path, 0o700)
    shutil.rmtree(folder, ignore_errors=True)
