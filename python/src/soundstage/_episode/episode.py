from __future__ import annotations

import functools
import logging
import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any, Protocol

import httpx
from typing_extensions import Self

from .._capture.capture import Capture
from .._capture.credential import Credential
from .._capture.document import CaptureDocument
from .._cleanup import close_with
from .._client.clients import Soundstage
from ..errors import SoundstageError, UngradedError
from ..executors import (
    BaseExecutorProxy,
    BashExecutorProxy,
    CodeBlock,
    ExecutionResult,
    PythonExecutorProxy,
    TypeScriptExecutorProxy,
    Workspace,
    format_result,
)
from ..models import Environment, Evaluation, InitEnvRequestBody
from .vendors.clients import Clients

_log = logging.getLogger("soundstage")
_LONGEST_ANSWER = 1_000_000
_EXECUTORS = {kind.language: kind for kind in (BashExecutorProxy, PythonExecutorProxy, TypeScriptExecutorProxy)}


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


TaskRef = str | _Identified
"""A generated task or a test, or the id of either."""


def _delete(client: Soundstage, environment_id: str) -> None:
    try:
        client._discard(environment_id)
    except (SoundstageError, RuntimeError) as error:
        # Raising would hide whatever ended the episode. RuntimeError is httpx's word that the client was closed.
        _log.warning("Environment %s could not be deleted, and is left to expire: %s", environment_id, error)


class Episode:
    """One attempt at one task, in an environment of its own, from its start to its grade.

    It belongs in the trainer's process. Give the agent `prompt` and a way to act, and never the episode itself.
    """

    def __init__(
        self, client: Soundstage, environment: Environment, run_id: str, prompt: str, executor: Mapping[str, Any]
    ) -> None:
        """Made by `Soundstage.episode` and by `fork`."""
        self.environment = environment
        self.run_id = run_id
        self.prompt = prompt
        self.clients = Clients(environment.proxyUrl)
        self._client = client
        self._executor_options = executor
        self._executors: list[BaseExecutorProxy] = []
        self._made: dict[str, Any] = {}
        self._fault: Exception | None = None
        self._lock = threading.RLock()
        self._closed = False
        self._stack = ExitStack()
        self._stack.callback(_delete, client, environment.environmentId)
        self._close = close_with(self, self._stack)

    @classmethod
    def start(
        cls, client: Soundstage, task: TaskRef | None, executor: Mapping[str, Any], options: InitEnvRequestBody
    ) -> Self:
        test_id = (task if isinstance(task, str | None) else task.id) or options.get("testId")
        prompt = getattr(task, "prompt", None) or (client.get_test(test_id).prompt if test_id else "")
        environment = client.init_env(**{**options, "testId": test_id})  # type: ignore[arg-type]
        episode = cls(client, environment, "", prompt, executor)
        with ExitStack() as failing:
            failing.callback(episode.close)
            episode.run_id = client.start_run(environment.environmentId).runId
            failing.pop_all()
        return episode

    def _once(self, name: str, make: Callable[[], Any]) -> Any:
        """Makes something at its first use, to be closed with the episode."""
        with self._lock:
            if self._closed:
                raise RuntimeError("the episode is closed")
            if name not in self._made:
                self._made[name] = self._stack.enter_context(make())
            return self._made[name]

    @property
    def credential(self) -> str:
        """The proxy's URL, which opens this environment alone. Executors and `soundstage mcp` take it for an id."""
        return self.environment.proxyUrl

    @property
    def services(self) -> list[str]:
        return [each.service for each in self.environment.services]

    @functools.cached_property
    def _settings(self) -> CaptureDocument:
        return CaptureDocument.parse(self._client.get_capture(self.environment.environmentId))

    @property
    def instructions(self) -> str:
        """For a system prompt: which services there are, and what the tools offer."""
        places = ", ".join(service["title"] for service in self._settings.services)
        return f"You work in {places}. {self.executor().instructions}"

    def _unreachable(self, error: httpx.HTTPError) -> SoundstageError:
        self._fault = fault = Credential.parse(self.credential).unreachable(error)
        return fault

    def request(self, method: str, url: str, **options: Any) -> httpx.Response:
        """Calls a vendor's URL as the agent, with httpx's keywords. The reply is the vendor's, whatever its status."""
        http: httpx.Client = self._once("httpx", self.clients.httpx)
        try:
            return http.request(method, url, **options)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise self._unreachable(error) from error

    @property
    def workspace(self) -> Workspace:
        """The folder that the episode's executors share."""
        given = self._executor_options.get("workspace")
        workspace: Workspace = given if isinstance(given, Workspace) else self._once("files", lambda: Workspace(given))
        return workspace

    def executor(self, language: str = "bash", **options: Any) -> BaseExecutorProxy:
        """An executor that is closed with the episode. With no keywords, it is the same one each time."""
        if language not in _EXECUTORS:
            raise ValueError(f"the language is one of {', '.join(_EXECUTORS)}, not {language!r}")

        def make() -> BaseExecutorProxy:
            settings = {**self._executor_options, "workspace": self.workspace, **options}
            made = _EXECUTORS[language](self.environment.environmentId, client=self._client, **settings)
            self._executors.append(made)
            return made

        with self._lock:
            executor: BaseExecutorProxy = self._once(f"executor {len(self._made)}" if options else language, make)
        return executor

    def _runner_of(self, language: str) -> BaseExecutorProxy:
        # One executor runs every language in one sandbox, but an interpreter is named for its own language alone.
        own = language in _EXECUTORS and "interpreter" in self._executor_options
        return self.executor(language if own else "bash")

    def execute(self, code: str, language: str = "bash", *, timeout: float | None = None) -> ExecutionResult:
        """Runs Bash, Python or TypeScript as the agent."""
        return self._runner_of(language).execute_blocks([CodeBlock(language, code)], timeout)

    def tools(self) -> list[Callable[[str], str]]:
        """`bash` and `python` as plain functions, with the hints and docstrings from which frameworks make tools."""

        def bash(command: str) -> str:
            """Runs a Bash script and returns its output. Use curl for HTTP.

            Args:
                command: The script.
            """
            return format_result(self.execute(command, "bash"))

        def python(code: str) -> str:
            """Runs Python code and returns what it prints.

            Args:
                code: The code.
            """
            return format_result(self.execute(code, "python"))

        return [bash, python]

    def variables(self) -> dict[str, str]:
        """The whole environment of a process that is to act as the agent. It holds neither the key nor real tokens."""
        capture: Capture = self._once("capture", lambda: Capture(self.environment.environmentId, client=self._client))
        return dict(capture.variables)

    def fork(self, count: int = 1) -> list[Episode]:
        """Episodes that go on from here, each graded on what was done so far and on its own acts.

        The services' state is copied; the workspace and code's variables are not. Close each one.
        """
        options = {name: value for name, value in self._executor_options.items() if name != "workspace"}
        forks = self._client.fork_env(self.environment.environmentId, count=count)
        episodes = [Episode(self._client, fork, fork.runId or "", self.prompt, options) for fork in forks]
        for episode in episodes:
            episode._fault = self.fault
        return episodes

    @property
    def fault(self) -> Exception | None:
        """A fault of ours that kept the agent from acting, even if a framework has swallowed it."""
        return next(filter(None, (self._fault, *(executor.fault for executor in self._executors))), None)

    def finish(self, answer: str | None = None, *, expected_output: Mapping[str, Any] | None = None) -> Evaluation:
        """Grades what was done, and the agent's last words. It may be called again until the episode is closed.

        A fault of ours never comes back as a reward of 0: this raises, or else reading the result's reward does.
        """
        if (fault := self.fault) is not None:
            raise UngradedError(
                f"run {self.run_id} has no grade, as the agent was kept from acting: {fault}"
            ) from fault
        # The server refuses more, and a long answer must not be a way out of failing.
        said = answer and answer.encode(errors="replace")[:_LONGEST_ANSWER].decode(errors="ignore")
        return self._client.evaluate_run(self.run_id, answer=said, expectedOutput=expected_output)

    def close(self) -> None:
        """Stops the code and deletes the environment. It is safe to call twice, and when the server is gone."""
        with self._lock:
            self._closed = True
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
