from __future__ import annotations

import contextlib
import selectors
import socket
import threading
from collections.abc import Callable


def hang_up(connection: socket.socket, how: int = socket.SHUT_RDWR) -> None:
    with contextlib.suppress(OSError):
        connection.shutdown(how)


class Listener:
    """Serves each connection to a listening socket in a thread, until it is closed."""

    def __init__(self, server: socket.socket, handle: Callable[[socket.socket], object]) -> None:
        self._handle = handle
        self._connections: set[socket.socket] = set()
        # Closing a socket does not wake a thread that waits on it, on every system.
        stopped, self._stop = socket.socketpair()
        threading.Thread(target=self._accept, args=(server, stopped), daemon=True).start()

    def _accept(self, server: socket.socket, stopped: socket.socket) -> None:
        with server, stopped, selectors.DefaultSelector() as selector:
            selector.register(server, selectors.EVENT_READ)
            selector.register(stopped, selectors.EVENT_READ)
            while all(key.fileobj is server for key, _ in selector.select()):
                with contextlib.suppress(OSError):
                    connection, _ = server.accept()
                    self._connections.add(connection)
                    threading.Thread(target=self._serve, args=(connection,), daemon=True).start()
        for connection in self._connections.copy():
            hang_up(connection)

    def _serve(self, connection: socket.socket) -> None:
        try:
            with connection, contextlib.suppress(OSError):
                self._handle(connection)
        finally:
            self._connections.discard(connection)

    def close(self) -> None:
        hang_up(self._stop)
        self._stop.close()
