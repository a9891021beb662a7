"""Lets executed code call the host's functions, by HTTP over a Unix socket, which needs no network."""

from __future__ import annotations

import asyncio
import inspect
import json
import keyword
import re
import socket
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from pydantic_core import to_json

from .._listener import Listener

Function = Callable[..., Any]

_LARGEST_CALL_BYTES = 16 * 2**20
_USAGE = {
    "python": "Call them by name, with no import.",
    "bash": "Run them as commands, with the arguments in order.",
    "typescript": "Call them by name, with `await` and the arguments in order.",
}


class HostTools:
    def __init__(self, functions: Mapping[str, Function] | Iterable[Function]) -> None:
        named = functions if isinstance(functions, Mapping) else {function.__name__: function for function in functions}
        self._functions: dict[str, Function] = dict(named)
        for name in self._functions:
            if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or keyword.iskeyword(name):
                raise ValueError(f"{name!r} cannot name a host tool; use letters, digits and _")
        self.loop: asyncio.AbstractEventLoop | None = None
        """Where coroutines run: the loop that is awaiting the code, if any."""

    def add(self, name: str, function: Function) -> None:
        self._functions[name] = function

    def __bool__(self) -> bool:
        return bool(self._functions)

    def describe(self, language: str) -> str:
        if not self._functions:
            return ""
        lines = [
            f"- {name}{inspect.signature(function)}: {' '.join((function.__doc__ or '').split())}".removesuffix(": ")
            for name, function in self._functions.items()
        ]
        return "\n".join([f"These functions are available. {_USAGE[language]}", *lines])

    def serve(self, support: Path, stack: ExitStack) -> dict[str, str]:
        """Listens in the folder that holds the guests' halves, and returns the variables that load those."""
        if not self._functions:
            return {}
        (support / "host-tools.txt").write_text("\n".join(self._functions))
        server = socket.socket(socket.AF_UNIX)
        server.bind(str(support / "host-tools.sock"))
        server.listen()
        stack.callback(Listener(server, lambda connection: _Handler(connection, self)).close)
        return {
            "BASH_ENV": str(support / "host-tools.bash"),
            "NODE_OPTIONS": f'--require "{support / "host-tools.cjs"}"',
        }

    def call(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if name not in self._functions:
            raise LookupError(f"there is no host tool {name}; there are {', '.join(self._functions)}")
        value = self._functions[name](*args, **kwargs)
        if inspect.iscoroutine(value):
            value = asyncio.run_coroutine_threadsafe(value, self.loop).result() if self.loop else asyncio.run(value)
        return value


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, connection: socket.socket, tools: HostTools) -> None:
        self._tools = tools
        super().__init__(connection, ("sandbox", 0), None)  # type: ignore[arg-type]

    def _answer(self, name: str, body: str) -> bytes:
        if self.headers.get("content-type") == "application/json":
            request = json.loads(body)
            return to_json(self._tools.call(name, request["args"], request.get("kwargs", {})), inf_nan_mode="null")
        # Bash has only strings, so it sends a form, and gets a string back bare.
        value = self._tools.call(name, parse_qs(body, keep_blank_values=True).get("argument", []), {})
        return value.encode(errors="replace") if isinstance(value, str) else to_json(value, inf_nan_mode="null")

    def do_POST(self) -> None:
        try:
            length = int(self.headers.get("content-length", 0))
            if not 0 <= length <= _LARGEST_CALL_BYTES:
                raise ValueError(f"a call's arguments may take up to {_LARGEST_CALL_BYTES} bytes")
            status, reply = HTTPStatus.OK, self._answer(self.path[1:], self.rfile.read(length).decode())
        except Exception as error:
            status, reply = HTTPStatus.BAD_REQUEST, f"{type(error).__name__}: {error}".encode(errors="replace")
        self.send_response(status)
        self.send_header("content-length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, format: str, *args: Any) -> None:
        """The host's terminal is not the code's to write on."""
