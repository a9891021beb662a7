"""Runs ``soundstage sandbox``, which makes the restricted and container sandboxes."""

from __future__ import annotations

import subprocess
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from ..._cleanup import temporary_folder
from ..._command import command_variables, find_command
from ...errors import SandboxError
from .interface import Mount, SandboxSetup

START_SECONDS = 120
_STOP_SECONDS = 2
_WORKSPACE = "/workspace"


def stop(process: subprocess.Popen[bytes]) -> None:
    """The command ends everything inside when it ends, however it ends."""
    if process.stdin is None:
        process.terminate()
    else:
        process.kill()
    try:
        process.wait(_STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def reason_in(process: subprocess.Popen[bytes]) -> str:
    """Waits for a command that is ending, and gives what it said of that."""
    assert process.stderr is not None
    try:
        process.wait(_STOP_SECONDS)
    except subprocess.TimeoutExpired:
        stop(process)
    return process.stderr.read().decode(errors="replace").strip().removeprefix("soundstage: ")


def _flag_of(mount: Mount) -> str:
    return f"--read-only={mount.path}:{_WORKSPACE}/{mount.inside}" if mount.inside else f"--read-only={mount.path}"


class Launcher:
    def __init__(self, setup: SandboxSetup, flags: Mapping[str, object]) -> None:
        self._command = [
            *find_command(),
            "sandbox",
            f"--server={setup.client.base_url}",
            f"--workspace={setup.workspace}",
            *(f"--{name}={value}" for name, value in flags.items() if value is not None),
            *map(_flag_of, setup.read_only),
            *(f"--set={name}={value}" for name, value in setup.variables.items()),
        ]
        self._setup = setup
        self._used = False
        self._stack = ExitStack()
        self._variables = {
            **command_variables(),
            # Not a flag, which other users could read: it may be the credential.
            "SOUNDSTAGE_ENV": setup.environment_id,
            # A command that is killed cannot remove its own temporary files.
            "TMPDIR": str(temporary_folder(self._stack, "tmp")),
        }
        if setup.client.api_key:
            self._variables["SOUNDSTAGE_API_KEY"] = setup.client.api_key

    def _clear_mount_points(self) -> None:
        """Code that put a link or a file on the way to one would turn its failure into a fault of ours."""
        for mount in self._setup.read_only:
            inside = Path(mount.inside or ".")
            for part in reversed([inside, *inside.parents] if mount.path.is_dir() else inside.parents):
                place = self._setup.workspace / part
                if place.is_symlink() or (place.exists() and not place.is_dir()):
                    place.unlink()
                elif place.is_dir():
                    place.chmod(place.stat().st_mode | 0o700)

    def spawn(
        self, command: Sequence[str], *, shown: Sequence[Path] = (), stdin: int = subprocess.DEVNULL
    ) -> subprocess.Popen[bytes]:
        if self._used:
            self._clear_mount_points()
        self._used = True
        try:
            return subprocess.Popen(
                [*self._command, *(_flag_of(Mount(path)) for path in shown), "--", *command],
                env=self._variables,
                bufsize=0,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise SandboxError(f"cannot run {self._command[0]}: {error}") from error

    def close(self) -> None:
        self._stack.close()
