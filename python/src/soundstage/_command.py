"""Finds the `soundstage` command, which comes from the npm package."""

from __future__ import annotations

import functools
import os
import shlex
import shutil
import subprocess
from pathlib import Path

from .errors import SoundstageError


def find_command() -> list[str]:
    if given := os.environ.get("SOUNDSTAGE_COMMAND"):
        return [given] if os.path.isfile(given) else shlex.split(given)
    nearby = [str(folder / "node_modules" / ".bin") for folder in (Path.cwd(), *Path.cwd().parents)]
    if found := shutil.which("soundstage", path=os.pathsep.join([*os.get_exec_path(), *nearby])):
        return [found]
    raise SoundstageError(
        "the `soundstage` command is not on PATH or in node_modules; install the npm package or set SOUNDSTAGE_COMMAND"
    )


def command_variables() -> dict[str, str]:
    """This process's variables, less those that the command would take for flags or for its database."""
    ours = ("SOUNDSTAGE_", "AGENT_DIFF_")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours) and name != "DATABASE_URL"}


@functools.cache
def find_node() -> Path | None:
    """Node's own file, which the `node` on PATH may be only a version manager's script for."""
    try:
        path = subprocess.run(["node", "-p", "process.execPath"], capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
    return Path(path.strip())
