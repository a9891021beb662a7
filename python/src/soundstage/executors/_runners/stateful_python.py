from __future__ import annotations

import base64
import re
import threading
from dataclasses import dataclass, field

from .._result import ExecutionResult, result_of
from .._workspace import Workspace
from .kernel import Kernel, Message
from .output import CappedText
from .runner import PIPE_GRACE_SECONDS, Allowance, Place

_IMAGE_SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/svg+xml": ".svg"}
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_INTERRUPT_SECONDS = 5
_STATE_LOST = " Python was restarted, so its variables are gone."


@dataclass
class _Cell:
    """What the kernel shows for a piece of code, besides what the code prints."""

    workspace: Workspace
    values: CappedText
    traceback: str = ""
    exit_code: int = 0
    images: list[str] = field(default_factory=list)

    def receive(self, message: Message) -> None:
        content = message["content"]
        if message["msg_type"] in ("display_data", "execute_result"):
            self._show(content["data"])
        elif message["msg_type"] == "error":
            self._fail(content["ename"], content["evalue"], content["traceback"])

    def _show(self, forms: dict[str, str]) -> None:
        kind = next((kind for kind in _IMAGE_SUFFIXES if kind in forms), None)
        if kind is None:
            self.values.add(f"{forms.get('text/plain', '')}\n".encode(errors="replace"))
            return
        try:
            image = forms[kind] if kind.endswith("xml") else base64.b64decode(forms[kind])
            name = self.workspace._add_file("images/image", _IMAGE_SUFFIXES[kind], image)
        except (OSError, TypeError, ValueError) as error:
            self.traceback += f"An image could not be saved: {error}\n"
        else:
            self.images.append(str(self.workspace.path / name))

    def _fail(self, name: str, value: str, traceback: list[str]) -> None:
        if name == "SystemExit" and (value.isdecimal() or value in ("", "None")):
            self.exit_code = int(value) if value.isdecimal() else 0
        else:
            self.exit_code = 1
            self.traceback += "".join(_COLOURS.sub("", part).rstrip("\n") + "\n" for part in traceback)


class StatefulPython:
    """Variables last across calls and errors, and across a time-out if the code can be interrupted."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._kernel: Kernel | None = None
        self._lock = threading.Lock()

    def run(self, code: str, allowance: Allowance) -> ExecutionResult:
        with self._lock:
            try:
                self._kernel = self._kernel or Kernel(self._place)
                return self._run_in(self._kernel, code.encode(errors="replace").decode(), allowance)
            except BaseException:
                self.close()
                raise

    def _run_in(self, kernel: Kernel, code: str, allowance: Allowance) -> ExecutionResult:
        cell = _Cell(self._place.workspace, CappedText(self._place.max_output_bytes))
        allowance.start()
        request = kernel.submit(code)
        finished = kernel.follow(request, lambda: allowance.spent, cell.receive)
        cut_short = not finished and kernel.exit_status is None
        if cut_short and (finished := kernel.interrupt(request, _INTERRUPT_SECONDS)):
            kernel.kill_children()
        if finished:
            kernel.end_output()
        death = kernel.exit_status
        survived = finished and death is None
        if not survived:
            self.close()

        stdout, stderr = kernel.stdout.take(PIPE_GRACE_SECONDS), kernel.stderr.take(PIPE_GRACE_SECONDS)
        stdout.extend(cell.values)
        stderr.add(cell.traceback.encode(errors="replace"))
        if cut_short:
            result = allowance.cut_short(str(stdout), str(stderr), "" if survived else _STATE_LOST)
        elif survived:
            result = result_of(cell.exit_code, str(stdout), str(stderr))
        else:
            result = result_of(death or 1, str(stdout), str(stderr), _STATE_LOST.strip())
        if cell.images:
            result["images"] = cell.images
        return result

    def close(self) -> None:
        kernel, self._kernel = self._kernel, None
        if kernel is not None:
            kernel.close()
