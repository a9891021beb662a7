"""One Jupyter kernel in a sandbox, reached through Unix sockets in the workspace."""

from __future__ import annotations

import json
import os
import queue
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from ..._cleanup import temporary_folder
from ...errors import SandboxError
from .output import Collector
from .runner import PIPE_GRACE_SECONDS, POLL_SECONDS, Place

Message = dict[str, Any]

_START_SECONDS = 120
_REPEAT_SECONDS = 1
_PORTS = {"shell_port": 1, "iopub_port": 2, "stdin_port": 3, "control_port": 4, "hb_port": 5}
_KILL_CHILDREN = """
import contextlib, psutil
for child in psutil.Process().children(recursive=True):
    with contextlib.suppress(psutil.Error):
        child.kill()
"""
_FLAGS = (
    "--HistoryManager.enabled=False",
    "--InteractiveShell.xmode=Plain",
    "--IPKernelApp.log_level=CRITICAL",
)


class Kernel:
    def __init__(self, place: Place) -> None:
        try:
            from jupyter_client.blocking.client import BlockingKernelClient
        except ImportError as error:
            raise ImportError("stateful Python needs the `stateful` extra of soundstage") from error

        self._boundary = secrets.token_hex(16).encode()
        name = f".kernel-{secrets.token_hex(4)}"
        settings: Message = {"transport": "ipc", "key": secrets.token_hex(16), **_PORTS}
        with ExitStack() as stack:
            place.workspace.write_file(f"{name}/connection.json", json.dumps({**settings, "ip": f"{name}/socket"}))
            stack.callback(shutil.rmtree, place.workspace.path / name, ignore_errors=True)
            # A socket's path has to be short, and a workspace's may be long.
            shortcut = temporary_folder(stack, "kernel") / "k"
            shortcut.symlink_to(place.workspace.path / name)
            os.mkfifo(shortcut / "lifeline")
            stack.callback(os.close, os.open(shortcut / "lifeline", os.O_RDWR))

            python = ["env", f"IPYTHONDIR={name}/ipython", place.python, "-u", "-Xfrozen_modules=off"]
            launch = [str(place.support / "kernel.py"), f"{name}/lifeline", "-f", f"{name}/connection.json", *_FLAGS]
            self._process = place.sandbox.start([*python, *launch])
            stack.callback(self._process.kill)
            self.stdout = Collector(self._process.stdout, place.max_output_bytes, self._boundary)
            self.stderr = Collector(self._process.stderr, place.max_output_bytes, self._boundary)

            self._client = BlockingKernelClient()
            from_outside: Any = {**settings, "ip": f"{shortcut}/socket"}
            self._client.load_connection_info(from_outside)
            self._client.start_channels(stdin=False, hb=False)
            stack.callback(self._client.stop_channels)
            self._await_start()
            if place.python_preload:
                self.run_aside(f"import runpy; runpy.run_path({str(place.python_preload)!r})")
            self._stack = stack.pop_all()

    def _await_start(self) -> None:
        # What is published before the subscription takes hold is lost, so the question is repeated.
        deadline = time.monotonic() + _START_SECONDS
        while not self.follow(self._client.kernel_info(), _after(_REPEAT_SECONDS)):
            if self.exit_status is not None or time.monotonic() > deadline:
                cause = str(self.stderr.take(PIPE_GRACE_SECONDS)).strip()
                raise SandboxError(f"the Jupyter kernel did not start; the sandbox's Python needs ipykernel. {cause}")
        self.end_output()
        for collector in (self.stdout, self.stderr):
            collector.take(PIPE_GRACE_SECONDS)

    @property
    def exit_status(self) -> int | None:
        return self._process.wait(0)

    def submit(self, code: str, *, silent: bool = False) -> str:
        return str(self._client.execute(code, silent=silent, allow_stdin=False, stop_on_error=False))

    def follow(self, request: str, stop: Callable[[], bool], receive: Callable[[Message], None] | None = None) -> bool:
        """True once the kernel has done with the request; False if it has died, or `stop` says so first."""
        while not stop():
            try:
                message = self._client.iopub_channel.get_msg(POLL_SECONDS)
            except queue.Empty:
                if self.exit_status is not None:
                    break
                continue
            if message["parent_header"].get("msg_id") != request:
                continue
            if message["content"].get("execution_state") == "idle":
                # Replies tell nothing more, but would pile up.
                while self._client.shell_channel.msg_ready():
                    self._client.shell_channel.get_msg()
                return True
            if receive is not None:
                receive(message)
        return False

    def interrupt(self, request: str, seconds: float) -> bool:
        """True if the request ends in time. An interrupt before the code has begun is lost, so it is repeated."""
        late = _after(seconds)
        while not late() and self.exit_status is None:
            self._client.control_channel.send(self._client.session.msg("interrupt_request", {}))
            if self.follow(request, _after(min(seconds, _REPEAT_SECONDS))):
                return True
        return False

    def end_output(self) -> None:
        """Has the kernel mark the end of what it has printed so far."""
        code = f"import os\nfor pipe in (1, 2): os.write(pipe, {self._boundary!r})"
        self.run_aside(code)

    def kill_children(self) -> None:
        self.run_aside(_KILL_CHILDREN)

    def run_aside(self, code: str) -> None:
        """Leaves no trace among the user's variables."""
        self.follow(self.submit(f"__import__('builtins').exec({code!r}, {{}})", silent=True), _after(_START_SECONDS))

    def close(self) -> None:
        self._stack.close()


def _after(seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() >= deadline
