"""driver.py once|stateful: runs the files of code that standard input names. See executors/session.ts."""

from __future__ import annotations

import ast
import contextlib
import json
import linecache
import os
import sys
import traceback
import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))
COROUTINE = 0x80  # inspect.CO_COROUTINE, which is slow to import
IMAGES = os.path.abspath("images")
LOOPS: list[Any] = []


def host_tool(name: str) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        import http.client
        import socket

        with contextlib.closing(http.client.HTTPConnection("host")) as connection:
            connection.sock = socket.socket(socket.AF_UNIX)
            connection.sock.connect(os.path.join(HERE, "tools.sock"))
            body = json.dumps([*args, kwargs] if kwargs else args)
            connection.request("POST", f"/{name}", body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            text = response.read().decode()
        if response.status != 200:
            raise RuntimeError(text)
        return json.loads(text)

    return call


def save_images(value: Any, stem: str) -> list[str]:
    """Saves the last value if it is a picture, and Matplotlib's open figures."""
    pictures = []
    if not isinstance(value, type) and hasattr(value, "_repr_png_"):
        pictures.append(value._repr_png_())
    pyplot = sys.modules.get("matplotlib.pyplot")
    for number in pyplot.get_fignums() if pyplot else []:
        import io

        buffer = io.BytesIO()
        pyplot.figure(number).savefig(buffer, format="png", bbox_inches="tight")
        pyplot.close(number)
        pictures.append(buffer.getvalue())
    names = []
    for picture in filter(lambda data: isinstance(data, bytes), pictures):
        names.append(f"{stem}-{len(names) + 1}.png")
        os.makedirs(IMAGES, exist_ok=True)
        with open(os.path.join(IMAGES, names[-1]), "wb") as file:
            file.write(picture)
    return names


def run(path: str, scope: dict[str, Any]) -> Any:
    """Gives the value of the last statement, if that is an expression."""
    with open(path, encoding="utf-8") as file:
        source = file.read()
    name = f"<{os.path.basename(path)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    # Without dont_inherit, the code would get this file's __future__ import.
    options = {"flags": ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, "dont_inherit": True}
    tree = compile(source, name, "exec", ast.PyCF_ONLY_AST | options["flags"], True)
    parts = [(tree, "exec")]
    if tree.body and isinstance(tree.body[-1], ast.Expr):
        parts.append((ast.Expression(tree.body.pop().value), "eval"))
    value = None
    for code in [compile(part, name, mode, **options) for part, mode in parts]:
        value = eval(code, scope)
        if code.co_flags & COROUTINE:
            value = event_loop().run_until_complete(value)
    return value


def event_loop() -> Any:
    """One loop for all calls, since a client that an earlier call made is tied to it."""
    import asyncio

    if not LOOPS:
        LOOPS.append(asyncio.new_event_loop())
    return LOOPS[0]


def report(error: BaseException) -> int:
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            return error.code or 0
        print(error.code, file=sys.stderr)
        return 1
    frames = error.__traceback__
    while frames and not frames.tb_frame.f_code.co_filename.startswith("<call-"):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    return 1


def main(stateful: bool) -> None:
    requests, out, err = os.fdopen(os.dup(0)), os.dup(1), os.dup(2)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.argv, sys.path[0] = [""], os.getcwd()
    # A module of its own, in which pickle finds the code's classes.
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    with open(os.path.join(HERE, "tools.txt"), encoding="utf-8") as names:
        vars(module).update({name: host_tool(name) for name in names.read().split()})

    driver = os.getpid()
    for request in requests:
        mark, name = request.split()
        status, images = 0, []
        try:
            value = run(os.path.join(HERE, name), vars(module))
            if stateful:
                sys.displayhook(value)
                images = save_images(value, mark[:8])
        except BaseException as error:
            status = report(error)
        if not stateful or os.getpid() != driver:
            sys.exit(status)
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):
                stream.flush()
        os.write(out, f"{mark}{' '.join([str(int(status)), *images])}\n".encode())
        os.write(err, f"{mark}\n".encode())


if __name__ == "__main__":
    main(sys.argv[1] == "stateful")
