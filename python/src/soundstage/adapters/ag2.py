"""AG2's `CodeEnvironment`: ``SandboxCodeTool(SoundstageCodeEnvironment(executor))``."""

from __future__ import annotations

from ag2.tools.code import CodeLanguage, CodeRunResult

from ..executors import BaseExecutorProxy, CodeBlock, format_result


class SoundstageCodeEnvironment:
    def __init__(self, executor: BaseExecutorProxy) -> None:
        self._executor = executor

    @property
    def supported_languages(self) -> tuple[CodeLanguage, ...]:
        return ("python", "bash", "javascript", "typescript")

    async def run(self, code: str, language: CodeLanguage, *, context: object = None) -> CodeRunResult:
        result = await self._executor.execute_blocks_async([CodeBlock(language, code)])
        return CodeRunResult(output=format_result(result), exit_code=result["exit_code"])
