from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from typing_extensions import NotRequired, TypedDict

# As `timeout` and shells have them.
TIMED_OUT = 124
NOT_RUN = 126
CANCELLED = 130


class ExecutionResult(TypedDict):
    status: Literal["success", "error"]
    stdout: str
    stderr: str
    exit_code: int
    images: NotRequired[list[str]]
    """The host's paths of the images that stateful Python displayed, if any."""


def result_of(exit_code: int, stdout: str = "", stderr: str = "", note: str = "") -> ExecutionResult:
    """`note` is the executor's own line, which follows what the code printed."""
    if note:
        stderr += f"{note}\n" if stderr.endswith("\n") or not stderr else f"\n{note}\n"
    return {"status": "error" if exit_code else "success", "stdout": stdout, "stderr": stderr, "exit_code": exit_code}


def format_result(result: ExecutionResult) -> str:
    """A result as text for a model."""
    sections = [result["stdout"].rstrip("\n")]
    if result["stderr"].strip():
        sections.append("stderr:\n" + result["stderr"].rstrip("\n"))
    sections += [f"Saved an image: {path}" for path in result.get("images", [])]
    if result["status"] == "error":
        sections.append(f"Failed with exit code {result['exit_code']}.")
    return "\n".join(filter(None, sections)) or "Succeeded with no output."


def join_results(results: Sequence[ExecutionResult]) -> ExecutionResult:
    """The output of all, with the status of the last."""
    stdout = "".join(result["stdout"] for result in results)
    stderr = "".join(result["stderr"] for result in results)
    joined = result_of(results[-1]["exit_code"], stdout, stderr)
    if images := [path for result in results for path in result.get("images", [])]:
        joined["images"] = images
    return joined
