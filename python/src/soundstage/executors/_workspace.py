from __future__ import annotations

import errno
import itertools
import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO

from typing_extensions import Self

from .._cleanup import close_with, temporary_folder


class Workspace:
    """The folder where code runs, which lasts between calls. Several executors may share one.

    Code can plant links in it, so these methods follow none, and refuse a path that leads out.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        """Without a path, the folder is a temporary one, removed on closing. One that is named stays."""
        stack = ExitStack()
        self.path = temporary_folder(stack, "workspace") if path is None else Path(path).resolve()
        self.path.mkdir(parents=True, exist_ok=True)
        self._close = close_with(self, stack)

    def _parts(self, path: str) -> tuple[str, ...]:
        given = PurePosixPath(path)
        roots = (root for root in (self.path, "/workspace") if given.is_relative_to(root))
        relative = next(map(given.relative_to, roots), given)
        if relative.is_absolute() or ".." in relative.parts:
            raise ValueError(f"{path} is outside the workspace")
        return relative.parts

    @contextmanager
    def _folder(self, parts: tuple[str, ...], *, create: bool = False) -> Iterator[int]:
        with ExitStack() as stack:
            folder = os.open(self.path, os.O_DIRECTORY)
            stack.callback(os.close, folder)
            for part in parts:
                if create:
                    with suppress(FileExistsError):
                        os.mkdir(part, dir_fd=folder)
                folder = os.open(part, os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=folder)
                stack.callback(os.close, folder)
            yield folder

    def _open(self, path: str, flags: int) -> IO[bytes]:
        parts = self._parts(path) or (".",)
        writing = bool(flags & os.O_CREAT)
        with self._folder(parts[:-1], create=writing) as folder:
            # Opening a named pipe would otherwise wait for ever.
            file = os.open(parts[-1], flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o666, dir_fd=folder)
        if not stat.S_ISREG(os.fstat(file).st_mode):
            os.close(file)
            raise OSError(errno.EINVAL, "Not a regular file", path)
        return os.fdopen(file, "wb" if writing else "rb")

    def _write(self, path: str, content: str | bytes, flag: int) -> None:
        with self._open(path, os.O_WRONLY | os.O_CREAT | flag) as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)

    def write_file(self, path: str, content: str | bytes) -> str:
        """Makes folders as needed, and returns the file's path on the host."""
        self._write(path, content, os.O_TRUNC)
        return str(self.path.joinpath(*self._parts(path)))

    def _add_file(self, stem: str, suffix: str, content: str | bytes) -> str:
        """Writes under the first free name, which is not random so that an episode's output can repeat."""
        names = (f"{stem}-{number}{suffix}" for number in itertools.count(1))
        while True:
            with suppress(FileExistsError):
                self._write(name := next(names), content, os.O_EXCL)
                return name

    def read_bytes(self, path: str) -> bytes:
        with self._open(path, os.O_RDONLY) as file:
            return file.read()

    def read_file(self, path: str) -> str | None:
        """None if there is no such file."""
        try:
            return self.read_bytes(path).decode(errors="replace")
        except FileNotFoundError:
            return None

    def list_files(self, path: str = "") -> list[str]:
        """The names in a folder; none if there is no such folder."""
        try:
            with self._folder(self._parts(path)) as folder:
                return sorted(os.listdir(folder))
        except FileNotFoundError:
            return []

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
