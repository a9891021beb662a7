"""The restricted and container sandboxes, which ``soundstage sandbox`` makes."""

from __future__ import annotations

import os
import selectors
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import ClassVar, Literal

from ..._cleanup import temporary_folder
from ..._command import command_variables, find_command, find_node
from ...errors import SandboxError
from .child import Child
from .interface import Mount, OpenSandbox, SandboxProcess, SandboxSetup

_WORKSPACE = "/workspace"
_SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
_START_SECONDS = 120
_STOP_SECONDS = 2
# A byte from inside tells a sandbox that failed from a command that did, and is when the time limit starts.
_ANNOUNCE = ("sh", "-c", 'printf . && exec "$@"', "sh")


class _Confined(Child):
    def __init__(self, command: Sequence[str], variables: Mapping[str, str]) -> None:
        super().__init__(command, Path.cwd(), variables)
        try:
            with selectors.DefaultSelector() as selector:
                selector.register(self.stdout, selectors.EVENT_READ)
                if selector.select(_START_SECONDS) and self.stdout.read(1):
                    return
        except BaseException:
            self.kill()
            raise
        self.wait(_STOP_SECONDS)
        self.kill()
        with self.stdout, self.stderr:
            reason = self.stderr.read().decode(errors="replace").strip().removeprefix("soundstage: ")
        raise SandboxError(reason or f"the sandbox did not start within {_START_SECONDS} seconds")

    def kill(self) -> None:
        # The command ends everything inside when it ends, however it ends.
        self._process.terminate()
        if self.wait(_STOP_SECONDS) is None:
            self._process.kill()
            self._process.wait()


class _OpenConfined:
    def __init__(self, setup: SandboxSetup, flags: Mapping[str, object], mounts: Sequence[Mount] = ()) -> None:
        self._command = [
            *find_command(),
            "sandbox",
            f"--env={setup.environment_id}",
            f"--server={setup.client.base_url}",
            f"--workspace={setup.workspace}",
            *(f"--{name}={value}" for name, value in flags.items() if value is not None),
            *(
                f"--read-only={mount.path}:{_WORKSPACE}/{mount.inside}" if mount.inside else f"--read-only={mount.path}"
                for mount in (*mounts, *setup.read_only)
            ),
            *(f"--set={name}={value}" for name, value in setup.variables.items()),
            "--",
            *_ANNOUNCE,
        ]
        self._stack = ExitStack()
        # A command that is killed cannot remove its own temporary files.
        self._variables = {**command_variables(), "TMPDIR": str(temporary_folder(self._stack, "tmp"))}
        if setup.client.api_key:
            self._variables["SOUNDSTAGE_API_KEY"] = setup.client.api_key

    def start(self, command: Sequence[str]) -> SandboxProcess:
        return _Confined([*self._command, *command], self._variables)

    def close(self) -> None:
        self._stack.close()


def _interpreter_paths() -> list[Path]:
    paths = [Path(sys.prefix), Path(sys.base_prefix)]
    # A virtual environment may name its base through a link to it.
    if os.path.islink(sys.executable):
        named = Path(os.readlink(sys.executable)).parent.parent
        if named.is_absolute() and named.samefile(sys.base_prefix):
            paths.append(named)
    if node := find_node():
        libraries = node.parent.parent / "lib"
        paths += [node, libraries] if any(libraries.glob("libnode.so*")) else [node]
    return [path for path in dict.fromkeys(paths) if not path.is_relative_to("/usr")]


@dataclass(frozen=True, kw_only=True)
class RestrictedSandbox:
    """Bubblewrap: no network but the simulated services, no home folder, and only the workspace to write to."""

    programs: ClassVar[Literal["host"]] = "host"
    memory_mb: int | None = None
    max_processes: int | None = None

    def open(self, setup: SandboxSetup) -> OpenSandbox:
        node = find_node()
        path = ":".join([os.path.dirname(sys.executable), *([str(node.parent)] if node else []), _SYSTEM_PATH])
        flags = {"mode": "restricted", "memory-mb": self.memory_mb, "max-processes": self.max_processes}
        setup = replace(setup, variables={"PATH": path, **setup.variables})
        return _OpenConfined(setup, flags, [Mount(path) for path in _interpreter_paths()])


@dataclass(frozen=True)
class ContainerSandbox:
    """A Docker or Podman container of an image that is on this machine, with the workspace at /workspace."""

    programs: ClassVar[Literal["own"]] = "own"
    image: str
    _: KW_ONLY
    engine: str | None = None
    memory_mb: int | None = None
    max_processes: int | None = None

    def open(self, setup: SandboxSetup) -> OpenSandbox:
        limits = {"memory-mb": self.memory_mb, "max-processes": self.max_processes}
        return _OpenConfined(setup, {"mode": "container", "image": self.image, "engine": self.engine, **limits})
