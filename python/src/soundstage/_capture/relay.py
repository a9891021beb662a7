"""Carries connections to an environment's proxy and adds its credential, for clients that cannot or go direct."""

from __future__ import annotations

import base64
import contextlib
import socket
import ssl
import threading
from urllib.parse import unquote, urlsplit

from .._listener import Listener, hang_up

_CHUNK = 65536
_TLS_HANDSHAKE = b"\x16"
_END_OF_HEAD = b"\r\n\r\n"
_CONNECT_SECONDS = 30


def _read_head(connection: socket.socket, data: bytes = b"") -> tuple[list[bytes], bytes]:
    """The lines of an HTTP head, and what was read beyond it."""
    while _END_OF_HEAD not in data:
        more = connection.recv(_CHUNK)
        if not more or len(data) > _CHUNK:
            raise ConnectionError("no HTTP head")
        data += more
    head, _, rest = data.partition(_END_OF_HEAD)
    return head.split(b"\r\n"), rest


def _read_hello(connection: socket.socket, data: bytes) -> tuple[str, bytes]:
    """The host that a TLS hello names, and all that was read. OpenSSL parses it, in a handshake that stops there."""
    names: list[str | None] = []
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.sni_callback = lambda _socket, name, _context: names.append(name)
    incoming = ssl.MemoryBIO()
    handshake = context.wrap_bio(incoming, ssl.MemoryBIO(), server_side=True)
    more = data
    while more:
        incoming.write(more)
        try:
            handshake.do_handshake()
        except ssl.SSLWantReadError:
            more = connection.recv(_CHUNK)
            data += more
        except ssl.SSLError:
            break
    if not names or not names[0] or not names[0].isprintable():
        raise ConnectionError("the hello names no host")
    return names[0], data


def _pour(source: socket.socket, sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while data := source.recv(_CHUNK):
            sink.sendall(data)
    hang_up(sink, socket.SHUT_WR)


def _as_proxy_request(lines: list[bytes]) -> list[bytes]:
    method, _, rest = lines[0].partition(b" ")
    if method == b"CONNECT":
        return [line for line in lines if not line.lower().startswith(b"proxy-authorization:")]
    if rest.startswith(b"/"):
        host = next((line[5:].strip() for line in lines if line.lower().startswith(b"host:")), b"")
        rest = b"http://" + host + rest
    # Only a connection's first request gets the credential, so it must be the last.
    kept = [line for line in lines[1:] if not line.lower().startswith((b"proxy-", b"connection:"))]
    return [method + b" " + rest, *kept, b"Connection: close"]


class Relay:
    def __init__(self, proxy_url: str) -> None:
        proxy = urlsplit(proxy_url)
        self._proxy = (proxy.hostname, proxy.port or 80)
        credential = f"{unquote(proxy.username or '')}:{unquote(proxy.password or '')}"
        self._authorization = b"Proxy-Authorization: Basic " + base64.b64encode(credential.encode())
        server = socket.create_server(("127.0.0.1", 0))
        self.address: tuple[str, int] = server.getsockname()
        self._listener = Listener(server, self._carry)

    def _carry(self, client: socket.socket) -> None:
        first = client.recv(_CHUNK)
        direct = first.startswith(_TLS_HANDSHAKE)
        if direct:
            host, pending = _read_hello(client, first)
            lines = [f"CONNECT {host}:443 HTTP/1.1".encode(), f"Host: {host}:443".encode()]
        else:
            lines, pending = _read_head(client, first)
            lines = _as_proxy_request(lines)
        with socket.create_connection(self._proxy, _CONNECT_SECONDS) as proxy:
            proxy.sendall(b"\r\n".join([*lines, self._authorization]) + _END_OF_HEAD)
            if direct and b" 200" not in _read_head(proxy)[0][0]:
                return
            proxy.settimeout(None)
            for side in (client, proxy):
                side.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            proxy.sendall(pending)
            upward = threading.Thread(target=_pour, args=(client, proxy), daemon=True)
            upward.start()
            _pour(proxy, client)
            hang_up(client)
            upward.join()

    def close(self) -> None:
        self._listener.close()
