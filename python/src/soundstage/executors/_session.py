"""What an executor holds open: a sandbox, and a runner for each language that it has been given."""

from __future__ import annotations

import shutil
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from .._cleanup import temporary_folder
from ._host_tools import HostTools
from ._runners.programs import HiddenScript, Program, PythonProgram, StatefulShell, TypeScriptProgram
from ._runners.runner import Place, Runner
from ._runners.stateful_python import StatefulPython
from ._sandboxes.interface import Mount, Sandbox, SandboxSetup
from ._skills import Skill, mount_skills
from ._workspace import Workspace

_GUEST_FILES = Path(__file__).parent / "_guest"

_RUNNERS: dict[str, Callable[[Place], Runner]] = {
    "python": PythonProgram,
    "bash": lambda place: Program(place, ".sh", [place.bash]),
    "typescript": TypeScriptProgram,
}
_STATEFUL_RUNNERS = {**_RUNNERS, "python": StatefulPython, "bash": StatefulShell}


@dataclass(frozen=True)
class Plan:
    sandbox: Sandbox
    setup: SandboxSetup
    workspace: Workspace
    skills: Sequence[Skill]
    host_tools: HostTools
    interpreters: Mapping[str, str]
    stateful: bool
    max_output_bytes: int


class Session:
    def __init__(self, plan: Plan) -> None:
        self.sandbox = plan.sandbox
        self._plan = plan
        self._stack = ExitStack()
        self._place: Place | None = None
        self._runners: dict[str, Runner] = {}
        self._lock = threading.Lock()

    def _open(self) -> Place:
        plan = self._plan
        with ExitStack() as stack:
            support = temporary_folder(stack, "support")
            shutil.copytree(_GUEST_FILES, support, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
            support.chmod(0o700)
            # Matplotlib would otherwise open a window, and wait for somebody to close it. A kernel has its own way.
            variables = {**({} if plan.stateful else {"MPLBACKEND": "Agg"}), **plan.setup.variables}
            for name, value in plan.host_tools.serve(support, stack).items():
                variables[name] = f"{value} {variables.get(name, '')}" if name == "NODE_OPTIONS" else value
            mounts = [*plan.setup.read_only, Mount(support), *mount_skills(plan.skills, support)]
            sandbox = plan.sandbox.open(replace(plan.setup, read_only=mounts, variables=variables))
            stack.callback(sandbox.close)
            self._stack = stack.pop_all()
        return Place(
            sandbox=sandbox,
            has_own_programs=plan.sandbox.programs == "own",
            workspace=plan.workspace,
            support=support,
            max_output_bytes=plan.max_output_bytes,
            interpreters=plan.interpreters,
            python_preload=support / "host_tools.py" if plan.host_tools else None,
        )

    def runner(self, language: str) -> Runner:
        with self._lock:
            self._place = self._place or self._open()
            if language not in self._runners:
                runner = (_STATEFUL_RUNNERS if self._plan.stateful else _RUNNERS)[language](self._place)
                self._stack.callback(runner.close)
                self._runners[language] = runner
            return self._runners[language]

    def shell(self, max_output_bytes: int) -> Runner:
        """Plain Bash in the same sandbox."""
        with self._lock:
            self._place = self._place or self._open()
            return HiddenScript(replace(self._place, max_output_bytes=max_output_bytes))

    def close(self) -> None:
        """The next call for a runner starts afresh."""
        with self._lock:
            self._place = None
            self._runners.clear()
            self._stack.close()
