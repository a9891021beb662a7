"""Lets a person, or a policy, look at a command or a file edit first."""

from __future__ import annotations

import difflib
import os
import shlex
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Proposal:
    kind: Literal["command", "file_edit"]
    content: str
    """The code, or the file's new text."""
    language: str | None = None
    path: str | None = None
    previous: str | None = None
    """The file's present text, if it exists."""


@dataclass(frozen=True)
class Edit:
    """Go ahead with this in place of what was proposed."""

    content: str


@dataclass(frozen=True)
class Reject:
    reason: str = ""
    """Told to the model."""

    def __str__(self) -> str:
        return f"Rejected: {self.reason}" if self.reason else "Rejected."


Approver = Callable[[Proposal], bool | Edit | Reject]


def review(approver: Approver | None, proposal: Proposal) -> str | Reject:
    """The content to go ahead with, or the refusal."""
    decision = True if approver is None else approver(proposal)
    if isinstance(decision, bool):
        return proposal.content if decision else Reject()
    if isinstance(decision, Edit):
        return decision.content
    if isinstance(decision, Reject):
        return decision
    raise TypeError(f"an approver must return True, False, Edit or Reject, not {decision!r}")


_terminal = threading.Lock()


def ask_in_terminal(proposal: Proposal) -> bool | Edit | Reject:
    """An approver that asks on standard error and reads standard input. The end of input rejects."""
    with _terminal:
        print(_printable(_describe(proposal)), file=sys.stderr)
        while True:
            match _ask("Go ahead? [y]es, [e]dit, [n]o: ").lower():
                case "y" | "yes":
                    return True
                case "e" | "edit":
                    return _edit(proposal.content)
                case "n" | "no" | "":
                    return Reject(_ask("Reason, if any: "))


def _ask(question: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def _describe(proposal: Proposal) -> str:
    if proposal.kind == "command":
        return f"Run this {proposal.language} code:\n{proposal.content}"
    before, after = ((proposal.previous or "").split("\n"), proposal.content.split("\n"))
    changes = list(difflib.unified_diff(before, after, lineterm=""))[2:]
    return "\n".join([f"Write {proposal.path}:", *changes])


def _printable(text: str) -> str:
    """Escape codes could hide from the reader what is about to run."""
    return "".join(char if char.isprintable() or char in "\n\t" else ascii(char)[1:-1] for char in text)


def _edit(content: str) -> Edit | Reject:
    editor = shlex.split(os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "proposal")
        file.write_text(content, encoding="utf-8", errors="replace")
        if subprocess.run([*editor, file], check=False).returncode != 0:
            return Reject()
        return Edit(file.read_text(encoding="utf-8"))
