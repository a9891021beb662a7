"""The restricted and container sandboxes."""

from __future__ import annotations

import os
import selectors
import sys
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import ClassVar, Literal

from ..._command import find_node
from ...errors import SandboxError
from .child import Child
from .interface import Mount, OpenSandbox, SandboxProcess, SandboxSetup
from .launcher import START_SECONDS, Launcher, reason_in, stop
from .resident import Residents

_SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
# A byte from inside tells a sandbox that failed from a command that did, and is when the time limit starts.
_ANNOUNCE = ("sh", "-c", 'printf . && exec "$@"', "sh")


class _Contained(Child):
    def __init__(self, launcher: Launcher, command: Sequence[str]) -> None:
        super().__init__(launcher.spawn([*_ANNOUNCE, *command]))
        try:
            with selectors.DefaultSelector() as selector:
                selector.register(self.stdout, selectors.EVENT_READ)
                if selector.select(START_SECONDS) and self.stdout.read(1):
                    return
        except BaseException:
            self.kill()
            raise
        with self.stdout, self.stderr:
            raise SandboxError(reason_in(self._process) or f"the sandbox did not start within {START_SECONDS} seconds")

    def kill(self) -> None:
        stop(self._process)


class _Containers(Launcher):
    """Each command has a container of its own."""

    def start(self, command: Sequence[str]) -> SandboxProcess:
        return _Contained(self, command)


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
        shown = [*map(Mount, _interpreter_paths()), *setup.read_only]
        return Residents(Launcher(replace(setup, read_only=shown, variables={"PATH": path, **setup.variables}), flags))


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
        return _Containers(setup, {"mode": "container", "image": self.image, "engine": self.engine, **limits})
