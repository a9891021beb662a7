"""An executor as a tool of an agent framework. Each framework is imported only when its tool is made."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field, ValidationError

from ..executors import BaseExecutorProxy, format_result

if TYPE_CHECKING:
    from agents import FunctionTool
    from autogen_core.code_executor import CodeExecutor
    from langchain_core.tools import BaseTool
    from smolagents import Tool

_CODE = "The code to run"
_TITLES = {"python": "Python", "bash": "Bash", "typescript": "TypeScript"}


class _Arguments(BaseModel):
    code: str = Field(description=_CODE)


@contextmanager
def _extra(name: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ImportError(f"this needs the `{name}` extra of soundstage ({error})") from error


def _labels(executor: BaseExecutorProxy, name: str | None, description: str | None) -> tuple[str, str]:
    standard = f"Runs {_TITLES[executor.language]} code and returns its output. {executor.instructions}"
    return name or f"execute_{executor.language}", description or standard


def create_openai_tool(
    executor: BaseExecutorProxy, *, name: str | None = None, description: str | None = None
) -> FunctionTool:
    """For the OpenAI Agents SDK."""
    with _extra("openai"):
        from agents import FunctionTool

    # `function_tool` would pass a fault of the sandbox to the model as text, and the episode would count against it.
    async def invoke(_context: Any, arguments: str) -> str:
        try:
            code = _Arguments.model_validate_json(arguments).code
        except ValidationError:
            return 'The arguments must be JSON of the form {"code": "..."}.'
        return format_result(await executor.execute_async(code))

    name, description = _labels(executor, name, description)
    schema = {"type": "object", "properties": {"code": {"type": "string", "description": _CODE}}, "required": ["code"]}
    return FunctionTool(name=name, description=description, params_json_schema=schema, on_invoke_tool=invoke)


def create_langchain_tool(
    executor: BaseExecutorProxy, *, name: str | None = None, description: str | None = None
) -> BaseTool:
    """For LangChain and LangGraph, sync or async."""
    with _extra("langchain"):
        from langchain_core.tools import StructuredTool

    def run(code: str) -> str:
        return format_result(executor.execute(code))

    async def run_async(code: str) -> str:
        return format_result(await executor.execute_async(code))

    name, description = _labels(executor, name, description)
    return StructuredTool(name=name, description=description, args_schema=_Arguments, func=run, coroutine=run_async)


def create_smolagents_tool(
    executor: BaseExecutorProxy, *, name: str | None = None, description: str | None = None
) -> Tool:
    """For Hugging Face's smolagents."""
    with _extra("smolagents"):
        from smolagents import Tool

    labels = _labels(executor, name, description)

    class ExecutorTool(Tool):  # type: ignore[misc]
        name, description = labels
        inputs = {"code": {"type": "string", "description": _CODE}}  # noqa: RUF012
        output_type = "string"

        def forward(self, code: str) -> str:
            return format_result(executor.execute(code))

    return ExecutorTool()


def create_autogen_executor(executor: BaseExecutorProxy) -> CodeExecutor:
    """For AutoGen's CodeExecutorAgent. It runs Python, Bash and TypeScript blocks, whatever the executor's class."""
    with _extra("autogen"):
        from .autogen import AutoGenExecutor

    return AutoGenExecutor(executor)
