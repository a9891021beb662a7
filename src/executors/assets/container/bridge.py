"""bridge.py PORT SOCKET LIFELINE PID: joins PORT to SOCKET, and kills the command, PID, when LIFELINE closes."""

from __future__ import annotations

import contextlib
import os
import signal
import socket
import sys
import threading


def connect(path: str) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(path)
    return connection


def copy(source: socket.socket, sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        for chunk in iter(lambda: source.recv(65536), b""):
            sink.sendall(chunk)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


def serve(server: socket.socket, path: str) -> None:
    while True:
        # At the limit on threads, one connection fails and the bridge goes on.
        with contextlib.suppress(OSError, RuntimeError):
            ends = server.accept()[0], connect(path)
            ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=copy, args=ends).start()
            threading.Thread(target=copy, args=ends[::-1]).start()


port, proxy, lifeline_path, pid = sys.argv[1:]
listener = socket.create_server(("127.0.0.1", int(port)))
lifeline = connect(lifeline_path)
threading.Thread(target=serve, args=(listener, proxy)).start()
os.write(1, b"ready")
os.dup2(2, 1)
with contextlib.suppress(OSError):
    lifeline.recv(1)
os.kill(int(pid), signal.SIGKILL)
