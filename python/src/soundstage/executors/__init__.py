"""Code executors, and the parts that they are made of."""

from ._approval import Approver, Edit, Proposal, Reject, ask_in_terminal
from ._executor import BaseExecutorProxy, BashExecutorProxy, PythonExecutorProxy, TypeScriptExecutorProxy
from ._markdown import CodeBlock, extract_code_blocks
from ._result import ExecutionResult, format_result
from ._sandboxes.confined import ContainerSandbox, RestrictedSandbox
from ._sandboxes.interface import Mount, OpenSandbox, Sandbox, SandboxProcess, SandboxSetup
from ._sandboxes.local import LocalSandbox
from ._skills import Skill, load_skills
from ._workspace import Workspace

__all__ = [
    "Approver",
    "BaseExecutorProxy",
    "BashExecutorProxy",
    "CodeBlock",
    "ContainerSandbox",
    "Edit",
    "ExecutionResult",
    "LocalSandbox",
    "Mount",
    "OpenSandbox",
    "Proposal",
    "PythonExecutorProxy",
    "Reject",
    "RestrictedSandbox",
    "Sandbox",
    "SandboxProcess",
    "SandboxSetup",
    "Skill",
    "TypeScriptExecutorProxy",
    "Workspace",
    "ask_in_terminal",
    "extract_code_blocks",
    "format_result",
    "load_skills",
]
