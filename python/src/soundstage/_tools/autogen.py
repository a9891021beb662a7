from __future__ import annotations

import asyncio

from autogen_core import CancellationToken
from autogen_core.code_executor import CodeBlock, CodeExecutor, CodeResult

from .. import executors


class AutoGenExecutor(CodeExecutor):
    def __init__(self, executor: executors.BaseExecutorProxy) -> None:
        self._executor = executor

    async def execute_code_blocks(
        self, code_blocks: list[CodeBlock], cancellation_token: CancellationToken
    ) -> CodeResult:
        blocks = [executors.CodeBlock(block.language.lower(), block.code) for block in code_blocks]
        running = asyncio.ensure_future(self._executor.execute_blocks_async(blocks))
        cancellation_token.link_future(running)
        result = await running
        return CodeResult(exit_code=result["exit_code"], output=executors.format_result(result))

    async def start(self) -> None:
        """The sandbox opens with the first block."""

    async def stop(self) -> None:
        # AutoGen may start a stopped executor again, so closing is left to whoever made it.
        await self.restart()

    async def restart(self) -> None:
        await asyncio.to_thread(self._executor.restart)
