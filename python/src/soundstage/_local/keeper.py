"""Runs a job's server until no process of the job holds a lock on its file. Usage: FILE FLAG..."""

from __future__ import annotations

import fcntl
import json
import os
import sys
import threading
from contextlib import suppress

import psutil

from .._server import ThrowawayServer
from ..errors import SoundstageError


def _say(message: dict[str, object]) -> None:
    with suppress(OSError):
        os.write(sys.stdout.fileno(), json.dumps(message).encode() + b"\n")


def main(path: str, *flags: str) -> None:
    with open(path, "rb") as members:
        try:
            server = ThrowawayServer(args=flags)
        except SoundstageError as error:
            os.unlink(path)
            return _say({"error": str(error)})
        over = threading.Event()

        def await_last_member() -> None:
            # The lock is kept to the end, so whoever comes late waits, and then finds that the file is gone.
            fcntl.flock(members, fcntl.LOCK_EX)
            with suppress(FileNotFoundError):
                os.unlink(path)
            over.set()

        def await_crash() -> None:
            server._process.wait()
            over.set()

        with server:
            keeper = {"pid": os.getpid(), "born": psutil.Process().create_time()}
            store = "pglite" if "PGlite in memory" in server.log else "postgres"
            _say({"base_url": server.base_url, "api_key": server.api_key, "store": store, **keeper})
            for wait in (await_last_member, await_crash):
                threading.Thread(target=wait, daemon=True).start()
            over.wait()
