from __future__ import annotations

import os
import re
import secrets
import subprocess
import threading
import weakref
from collections import deque
from collections.abc import Sequence
from concurrent import futures
from contextlib import suppress
from typing import IO

from typing_extensions import Self

from ._client.clients import AsyncSoundstage, Soundstage
from ._command import command_variables, find_command
from .errors import SoundstageError

_LISTENING = re.compile(r"Listening on (http://[^\s,]+)")
_KEPT_LOG_LINES = 200
_STOP_SECONDS = 60
# Stops the server at a line on standard input or at its end, and so also when this process is killed.
_WATCH = 'exec 3<&0; (read -r _ <&3; kill $$) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'
_WATCHED = ("/bin/sh", "-c", _WATCH, "sh") if os.name == "posix" else ()


def _follow_log(stream: IO[str], log: deque[str], address: futures.Future[str | None]) -> None:
    with stream:
        for line in stream:
            log.append(line)
            if not address.done() and (match := _LISTENING.search(line)):
                address.set_result(match[1])
    if not address.done():
        address.set_result(None)


def _stop(process: subprocess.Popen[str], owner: int) -> None:
    if os.getpid() != owner:
        return
    assert process.stdin is not None
    with suppress(OSError), process.stdin:
        process.stdin.write("stop\n")
    if not _WATCHED:
        process.terminate()
    try:
        process.wait(_STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class ThrowawayServer:
    """Runs ``soundstage serve --throwaway`` on free loopback ports, with a key of its own, until it is closed."""

    def __init__(
        self,
        *,
        seeds: Sequence[str | os.PathLike[str]] = (),
        testsuites: Sequence[str | os.PathLike[str]] = (),
        args: Sequence[str] = (),
        timeout: float = 120,
    ) -> None:
        """
        :param seeds: Folders of seed files.
        :param testsuites: Folders of suite files.
        :param args: Further flags for ``serve``.
        :param timeout: Seconds to wait for it to start.
        """
        self.api_key = secrets.token_urlsafe(24)
        command = [
            *find_command(),
            *("serve", "--throwaway", "--port=0", "--proxy-port=0", "--log-format=json"),
            *(f"--seeds={os.fspath(folder)}" for folder in seeds),
            *(f"--testsuites={os.fspath(folder)}" for folder in testsuites),
            *args,
        ]
        try:
            process = subprocess.Popen(
                [*_WATCHED, *command],
                env={**command_variables(), "SOUNDSTAGE_API_KEY": self.api_key},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise SoundstageError(f"cannot run {command[0]}: {error.strerror}") from error
        self._process = process
        self._stop = weakref.finalize(self, _stop, process, os.getpid())
        self._log: deque[str] = deque(maxlen=_KEPT_LOG_LINES)
        address: futures.Future[str | None] = futures.Future()
        threading.Thread(target=_follow_log, args=(process.stdout, self._log, address), daemon=True).start()
        try:
            base_url = address.result(timeout)
        except futures.TimeoutError:
            base_url = None
        if base_url is None:
            self.close()
            raise SoundstageError(f"the server did not start:\n{self.log}")
        self.base_url = base_url

    @property
    def log(self) -> str:
        """The latest lines that the server printed."""
        return "".join(self._log.copy())

    def client(self) -> Soundstage:
        return Soundstage(base_url=self.base_url, api_key=self.api_key)

    def async_client(self) -> AsyncSoundstage:
        return AsyncSoundstage(base_url=self.base_url, api_key=self.api_key)

    def close(self) -> None:
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
