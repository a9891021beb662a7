"""Points the Python clients that ignore HTTPS_PROXY at Soundstage, then runs the sitecustomize that this one hides."""

from __future__ import annotations

import os
import sys

# Importing typing would slow the start of every interpreter.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_HERE = os.path.dirname(os.path.abspath(__file__))


def _trust_environment(aiohttp: Any) -> None:
    original = aiohttp.ClientSession.__init__

    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        original(self, *args, **{**kwargs, "trust_env": True})

    __init__.__wrapped__ = original  # type: ignore[attr-defined]
    aiohttp.ClientSession.__init__ = __init__


def _resolve_to_relay(socket: Any) -> None:
    """A client that looks up a simulated host is about to go direct, so it is given the relay's address and port."""
    import json

    with open(os.path.join(_HERE, os.pardir, "settings.json"), encoding="utf-8") as file:
        settings = json.load(file)
    look_up, connect_to = socket.getaddrinfo, socket.socket.connect

    def redirected(host: Any, port: Any) -> tuple[Any, Any]:
        name = (host.decode("latin-1") if isinstance(host, bytes) else str(host)).lower().rstrip(".")
        if name in settings["hosts"] or f".{name}".endswith(tuple(f".{domain}" for domain in settings["domains"])):
            return settings["relayHost"], int(settings["relayPort"])
        return host, port

    def getaddrinfo(host: Any, port: Any, *args: Any, **kwargs: Any) -> Any:
        return look_up(*redirected(host, port), *args, **kwargs)

    # A socket that is given a name looks it up in C, where the function above is not asked.
    def connect(self: Any, address: Any) -> None:
        is_named = self.family == socket.AF_INET and isinstance(address, tuple) and len(address) == 2
        connect_to(self, redirected(*address) if is_named else address)

    socket.getaddrinfo = getaddrinfo
    socket.socket.connect = connect


def _send_at_once(connection: Any) -> None:
    """urllib3 leaves Nagle's algorithm on for a proxy, so a body waits 40 ms for its headers to be acknowledged."""
    original = connection.HTTPConnection.__init__

    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        original(self, *args, **kwargs)
        self.socket_options = self.socket_options or self.default_socket_options

    __init__.__wrapped__ = original  # type: ignore[attr-defined]
    connection.HTTPConnection.__init__ = __init__


def _supply_socks(httplib2: Any) -> None:
    """Without PySocks, which Google's client does not install, httplib2 ignores HTTPS_PROXY and says nothing."""
    if getattr(httplib2, "socks", None) is not None:
        return
    import base64
    import socket
    import types

    class TunnelSocket(socket.socket):
        def setproxy(self, _kind: int, host: str, port: int, _rdns: bool, user: str, password: str, *_: Any) -> None:
            self.proxy = (host, port)
            credential = base64.b64encode(f"{user}:{password or ''}".encode()).decode()
            self.authorization = f"Proxy-Authorization: Basic {credential}\r\n" if user else ""

        def connect(self, address: Any) -> None:
            host, port = address[:2]
            target = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
            super().connect(self.proxy)
            self.sendall(f"CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n{self.authorization}\r\n".encode())
            with self.makefile("rb", buffering=0) as reply:
                status = reply.readline().decode("latin-1").strip()
                while reply.readline().strip():
                    pass
            if status.split()[1:2] != ["200"]:
                raise OSError(f"The proxy refused a tunnel to {target}: {status}")

    httplib2.socks = types.SimpleNamespace(socksocket=TunnelSocket, PROXY_TYPE_HTTP=3)


class _AfterImport:
    """A finder that patches a module once it has loaded, so that nothing is imported for the sake of patching it."""

    def __init__(self, patches: dict[str, Callable[[Any], None]]) -> None:
        self._patches = patches

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name not in self._patches:
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (finder.find_spec(name, path, target) for finder in later if hasattr(finder, "find_spec"))
        spec = next(filter(None, specs), None)
        if spec is not None and spec.loader is not None:
            spec.loader = _PatchingLoader(spec.loader, self._patches[name])  # type: ignore[assignment]
        return spec


class _PatchingLoader:
    def __init__(self, loader: Any, patch: Callable[[Any], None]) -> None:
        self._loader = loader
        self._patch = patch

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        self._patch(module)


def _install() -> None:
    patches = {
        "aiohttp": _trust_environment,
        "httplib2": _supply_socks,
        "socket": _resolve_to_relay,
        "urllib3.connection": _send_at_once,
    }
    for name in patches.keys() & sys.modules.keys():
        patches.pop(name)(sys.modules[name])
    sys.meta_path.insert(0, _AfterImport(patches))


def _run_hidden_sitecustomize() -> None:
    from importlib.machinery import PathFinder

    folders = [os.path.abspath(folder) for folder in sys.path]
    spec = PathFinder.find_spec("sitecustomize", folders[folders.index(_HERE) + 1 :])
    if spec is not None and spec.loader is not None:
        # Importing importlib.util for this would add a third to the start of every interpreter.
        module = sys.modules["sitecustomize"] = type(sys)("sitecustomize")
        vars(module).update(__spec__=spec, __loader__=spec.loader, __file__=spec.origin)
        if spec.submodule_search_locations is not None:
            vars(module).update(__path__=spec.submodule_search_locations, __package__=spec.name)
        spec.loader.exec_module(module)


_install()
_run_hidden_sitecustomize()
