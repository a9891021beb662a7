from __future__ import annotations

import os
import re
import secrets
import signal
import site
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Literal

import psutil

from ..._capture.capture import Capture
from ...errors import SandboxError
from .child import Child
from .interface import OpenSandbox, SandboxProcess, SandboxSetup

# What programs need in order to start and to trust what this machine trusts. Any other variable may be a secret.
_HARMLESS = re.compile(
    r"LANG|LC_\w+|TZ|TMPDIR|LD_LIBRARY_PATH|VIRTUAL_ENV|CONDA_PREFIX|PYENV_VERSION|JAVA_HOME"
    r"|SSL_CERT_FILE|REQUESTS_CA_BUNDLE|NODE_EXTRA_CA_CERTS"
)
_MARK = "EXECUTION_ID"


class _Tree(Child):
    """A command and all that it starts, known by session, by descent, or by a variable that a daemon inherits."""

    def __init__(self, command: Sequence[str], cwd: Path, variables: Mapping[str, str]) -> None:
        self._mark = secrets.token_hex(8)
        try:
            process = subprocess.Popen(
                command,
                cwd=cwd,
                env={**variables, _MARK: self._mark},
                bufsize=0,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise SandboxError(f"cannot run {command[0]}: {error}") from error
        super().__init__(process)
        self._born = psutil.Process(self._process.pid).create_time()

    def _belongs(self, process: psutil.Process, members: Mapping[int, object]) -> bool:
        return process.create_time() >= self._born and (
            os.getsid(process.pid) == self._process.pid
            or process.ppid() in members
            or process.environ().get(_MARK) == self._mark
        )

    def kill(self) -> None:
        # Members are stopped until no new one is found, so that none can start another unseen.
        members: dict[int, psutil.Process] = {}
        known = -1
        while len(members) > known:
            known = len(members)
            for pid in set(psutil.pids()) - members.keys():
                with suppress(psutil.Error, OSError):
                    if self._belongs(process := psutil.Process(pid), members):
                        process.send_signal(signal.SIGSTOP)
                        members[pid] = process
        for process in members.values():
            with suppress(psutil.Error):
                process.kill()
        self._process.kill()
        self._process.wait()


def _inherited(workspace: Path) -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if _HARMLESS.fullmatch(name)}
    if site.ENABLE_USER_SITE:
        variables["PYTHONUSERBASE"] = site.getuserbase()
    path = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    return {**variables, "PATH": path, "HOME": str(workspace)}


def _unlink(place: Path) -> None:
    # The code may have put something of its own there, which stays.
    if place.is_symlink():
        place.unlink(missing_ok=True)


class _OpenLocal:
    def __init__(self, setup: SandboxSetup) -> None:
        self._workspace = setup.workspace
        with ExitStack() as stack:
            self._capture = stack.enter_context(
                Capture(
                    setup.environment_id,
                    client=setup.client,
                    inherit=_inherited(setup.workspace),
                    variables=setup.variables,
                )
            )
            self._links = {setup.workspace / mount.inside: mount.path for mount in setup.read_only if mount.inside}
            for place in self._links:
                stack.callback(_unlink, place)
            self._stack = stack.pop_all()

    def start(self, command: Sequence[str]) -> SandboxProcess:
        # Each time, since another executor in this workspace may have closed and taken its links along.
        for place, target in self._links.items():
            # A confined sandbox leaves an empty folder where it had a mount.
            with suppress(OSError):
                place.rmdir()
            if not place.exists():
                place.parent.mkdir(parents=True, exist_ok=True)
                _unlink(place)
                with suppress(FileExistsError):
                    place.symlink_to(target)
            elif not place.is_symlink():
                raise SandboxError(f"the workspace already has {place.relative_to(self._workspace)}; move it away")
        return _Tree(command, self._workspace, self._capture.variables)

    def close(self) -> None:
        self._stack.close()


class LocalSandbox:
    """Unsafe: an ordinary child process, which can read and change all that this user can."""

    programs: Literal["host"] = "host"

    def open(self, setup: SandboxSetup) -> OpenSandbox:
        return _OpenLocal(setup)
