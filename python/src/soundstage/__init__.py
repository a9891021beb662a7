"""Private replicas of workplace services for AI agents: the client, code executors and framework tools."""

from ._bot import Bot, Person
from ._capture.capture import Capture
from ._client.clients import AgentDiff, AsyncSoundstage, Soundstage
from ._episode.asynchronous import AsyncEpisode
from ._episode.episode import Episode
from ._episode.vendors.clients import Clients
from ._server import ThrowawayServer
from ._tools.factories import create_autogen_executor, create_langchain_tool, create_openai_tool, create_smolagents_tool
from .errors import BotError, SandboxError, SoundstageError, UngradedError, WaitTimeout
from .executors import BaseExecutorProxy, BashExecutorProxy, PythonExecutorProxy, TypeScriptExecutorProxy
from .models import (
    CreateTemplateFromEnvRequest,
    CreateTestsRequest,
    CreateTestSuiteRequest,
    DiffRunRequest,
    EndRunRequest,
    InitEnvRequestBody,
    StartRunRequest,
    TestItem,
)

__version__ = "0.1.0"

__all__ = [
    "AgentDiff",
    "AsyncEpisode",
    "AsyncSoundstage",
    "BaseExecutorProxy",
    "BashExecutorProxy",
    "Bot",
    "BotError",
    "Capture",
    "Clients",
    "CreateTemplateFromEnvRequest",
    "CreateTestSuiteRequest",
    "CreateTestsRequest",
    "DiffRunRequest",
    "EndRunRequest",
    "Episode",
    "InitEnvRequestBody",
    "Person",
    "PythonExecutorProxy",
    "SandboxError",
    "Soundstage",
    "SoundstageError",
    "StartRunRequest",
    "TestItem",
    "ThrowawayServer",
    "TypeScriptExecutorProxy",
    "UngradedError",
    "WaitTimeout",
    "create_autogen_executor",
    "create_langchain_tool",
    "create_openai_tool",
    "create_smolagents_tool",
]
