"""Makes the host's functions built-in names, and runs a file if given one. This runs in the sandbox."""

from __future__ import annotations

import builtins
import http.client
import json
import os
import runpy
import socket
import sys
from collections.abc import Callable
from typing import Any

_HERE = os.path.dirname(os.path.abspath(__file__))


def _bind(name: str) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        connection = http.client.HTTPConnection("localhost")
        with socket.socket(socket.AF_UNIX) as connection.sock:
            connection.sock.connect(os.path.join(_HERE, "host-tools.sock"))
            body = json.dumps({"args": args, "kwargs": kwargs})
            connection.request("POST", f"/{name}", body, {"content-type": "application/json"})
            response = connection.getresponse()
            text = response.read().decode()
        if response.status != 200:
            raise RuntimeError(text)
        return json.loads(text)

    return call


with open(os.path.join(_HERE, "host-tools.txt"), encoding="utf-8") as _file:
    vars(builtins).update({name: _bind(name) for name in _file.read().split()})

if __name__ == "__main__":
    del sys.argv[0]
    sys.path[0] = os.getcwd()
    runpy.run_path(sys.argv[0], run_name="__main__")
