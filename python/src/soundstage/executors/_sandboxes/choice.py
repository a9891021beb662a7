from __future__ import annotations

from .confined import RestrictedSandbox
from .interface import Sandbox
from .local import LocalSandbox


def choose_sandbox(choice: str | Sandbox) -> Sandbox:
    if not isinstance(choice, str):
        return choice
    if choice == "local":
        return LocalSandbox()
    if choice == "restricted":
        return RestrictedSandbox()
    raise ValueError(f'the sandbox is "local", "restricted", ContainerSandbox(image) or your own, not {choice!r}')
