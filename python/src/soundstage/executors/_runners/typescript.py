"""Removes types on the host, with the npm package's transpiler or Node's own, so that any Node can run the code."""

from __future__ import annotations

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from ..._command import find_command, find_node
from ...errors import SandboxError, SoundstageError

_SCRIPT = Path(__file__).parent.parent / "_guest" / "transpile.cjs"
_BAD_CODE = 10
_SECONDS = 60
# Models write both kinds of import. It is on the first line so that line numbers hold.
_REQUIRE = 'globalThis.require ??= (await import("node:module")).createRequire(import.meta.url); '


class TranspileError(Exception):
    """The code is not TypeScript."""


def to_javascript(code: str) -> str:
    node = find_node()
    places: list[str] = []
    with suppress(SoundstageError):
        places = [os.path.realpath(shutil.which(word) or word) for word in find_command()]
    if node is not None:
        command = [str(node), str(_SCRIPT), *places]
        try:
            done = subprocess.run(command, input=code.encode(errors="replace"), capture_output=True, timeout=_SECONDS)
        except subprocess.TimeoutExpired:
            raise TranspileError(f"The code could not be parsed within {_SECONDS} seconds.") from None
        text = done.stdout.decode()
        if done.returncode == 0:
            return _REQUIRE + ("//" + text if text.startswith("#!") else text)
        if done.returncode == _BAD_CODE:
            raise TranspileError(text)
    raise SandboxError("running TypeScript needs the `soundstage` command, or Node 22.13 or later")
