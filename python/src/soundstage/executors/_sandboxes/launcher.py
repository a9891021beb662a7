"""Runs ``soundstage sandbox``, which makes the restricted and container sandboxes."""

from __future__ import annotations

import compileall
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
            f"--workspace={setup.workspace}",
            *(f"--{name}={value}" for name, value in flags.items() if value is not None),
            *map(_flag_of, setup.read_only),
            *(f"--set={name}={value}" for name, value in setup.variables.items()),
        ]
        self._setup = setup
        self._used = False
        # With the credential, the command needs neither the key nor TLS. Node takes long to load further roots.
        credential = setup.client.get_capture(setup.environment_id)["proxyUrl"]
        self._stack = ExitStack()
        self._folder = temporary_folder(self._stack, "tmp")
        self._variables = {
            **{name: value for name, value in command_variables().items() if name != "NODE_EXTRA_CA_CERTS"},
            # Not a flag, which other users could read.
            "SOUNDSTAGE_ENV": credential,
            # A command that is killed cannot remove its own temporary files.
            "TMPDIR": str(self._folder),
        }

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

    def compile_preloads(self) -> None:
        """Inside, the capture's files are read-only, so each Python would compile them again."""
        for folder in self._folder.glob("soundstage-capture-*/python"):
            compileall.compile_dir(folder, quiet=2)

    def close(self) -> None:
        self._stack.close()
