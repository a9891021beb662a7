"""Where code runs. Implement `Sandbox` to run it somewhere else."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal, Protocol

from ..._client.clients import Soundstage


@dataclass(frozen=True)
class Mount:
    """A file or folder of the host that commands may read."""

    path: Path
    inside: str | None = None
    """Where in the workspace commands find it. By default, at `path`."""


@dataclass(frozen=True)
class SandboxSetup:
    client: Soundstage
    """For the capture settings. Commands must not be shown its key."""
    environment_id: str
    workspace: Path
    """An existing folder of the host. Commands start in it."""
    read_only: Sequence[Mount]
    variables: Mapping[str, str]


class SandboxProcess(Protocol):
    @property
    def stdout(self) -> IO[bytes]: ...

    @property
    def stderr(self) -> IO[bytes]: ...

    def wait(self, timeout: float) -> int | None:
        """The exit status as a shell gives it, or None if the command is still running after `timeout` seconds."""

    def kill(self) -> None:
        """Ends the command and all that it started. Always called, also after the command has exited."""


class OpenSandbox(Protocol):
    def start(self, command: Sequence[str]) -> SandboxProcess:
        """Starts a command with no input. Raises `SandboxError` if the sandbox, not the command, is at fault."""

    def close(self) -> None: ...


class Sandbox(Protocol):
    """One value may serve any number of executors."""

    @property
    def programs(self) -> Literal["host", "own"]:
        """Whether the interpreters are this machine's, or the sandbox's own, as an image's are."""

    def open(self, setup: SandboxSetup) -> OpenSandbox: ...
