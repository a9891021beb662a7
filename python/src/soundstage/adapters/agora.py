"""Agora's `Executor`, for a sender's or a receiver's routines. Agora's own `new_conversation` works over it."""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable
from typing import Any

from agora.common.errors import ExecutionError
from agora.common.executor import Executor
from agora.common.toolformers.base import Tool, ToolLike
from typing_extensions import Self

from ..executors import BaseExecutorProxy, CodeBlock, PythonExecutorProxy, format_result

_RETURN = ""
"""No tool can have this name."""

# The routine is a module of its own, so that a test under `if __name__ == "__main__"` does not run.
_PROGRAM = """
def _play(call, code, names, args, kwargs):
    module = {"__name__": "routine"}
    exec(compile(code, "<routine>", "exec"), module)
    for name in names:
        module[name] = lambda *args, _name=name, **kwargs: agora_host(call, _name, args, kwargs)
    agora_host(call, "", [module["run"](*args, **kwargs)], {})

_play(*__import__("json").loads(%r))
"""


class SoundstageExecutor(Executor):
    """Runs routines through an executor. Agora's tools stay in this process; arguments and results cross as JSON."""

    def __init__(self, executor: BaseExecutorProxy) -> None:
        self.executor = executor
        self._calls: dict[str, dict[str, Callable[..., Any]]] = {}
        executor._add_host_tool("agora_host", self._answer)

    def _answer(self, call: str, name: str, args: list[Any], kwargs: dict[str, Any]) -> Any:
        return self._calls[call][name](*args, **kwargs)

    def __call__(
        self, protocol_id: str, code: str, tools: list[ToolLike], input_args: list[Any], input_kwargs: dict[str, Any]
    ) -> Any:
        """A routine that fails raises `ExecutionError`, on which a sender falls back to its model."""
        functions = {tool.name: tool.func for tool in map(Tool.from_toollike, tools)}
        call, returned = secrets.token_hex(8), list[Any]()
        program = _PROGRAM % json.dumps([call, code, list(functions), input_args, input_kwargs])
        self._calls[call] = {**functions, _RETURN: returned.append}
        try:
            result = self.executor.execute_blocks([CodeBlock("python", program)])
        finally:
            del self._calls[call]
        if result["status"] == "error" or not returned:
            raise ExecutionError(f"the routine for {protocol_id} gave no result: {format_result(result)}")
        return returned[-1]

    def close(self) -> None:
        self.executor.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class UnsafeExecutor(SoundstageExecutor):
    """In an ordinary child process. It takes what `PythonExecutorProxy` does."""

    def __init__(self, environment_id: str, **options: Any) -> None:
        super().__init__(PythonExecutorProxy(environment_id, sandbox="local", **options))


class RestrictedExecutor(SoundstageExecutor):
    """In the restricted sandbox. Unlike Agora's own, a routine may import anything that is installed."""

    def __init__(self, environment_id: str, **options: Any) -> None:
        super().__init__(PythonExecutorProxy(environment_id, sandbox="restricted", **options))
