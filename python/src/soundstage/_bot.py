"""Runs a bot for a test, and plays the people who use it."""

from __future__ import annotations

import os
import re
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import Any
from urllib.parse import urlsplit

from typing_extensions import Self

from ._capture.capture import Capture
from ._cleanup import close_with
from ._client.bots import Condition
from ._client.clients import Soundstage
from .errors import BotError, SoundstageError, WaitTimeout
from .models import ActResult, Environment, WaitResult

_POLL_SECONDS = 0.05
_LONGEST_OUTPUT = 16 * 1024
_ANY_PORT = "{port}"


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def _is_listening(url: str) -> bool:
    parts = urlsplit(url)
    try:
        socket.create_connection((parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)), 1).close()
    except OSError:
        return False
    return True


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Person:
    """Each action is a method, with its arguments as keywords: ``person.click(label="Approve")``."""

    def __init__(self, bot: Bot, user: str, service: str | None) -> None:
        self._bot, self._user, self._service = bot, user, service

    def __getattr__(self, action: str) -> Callable[..., ActResult]:
        if action.startswith("_"):
            raise AttributeError(action)

        def act(**arguments: Any) -> ActResult:
            # `in` is a keyword, so it is written `in_`.
            named = {name.removesuffix("_"): value for name, value in arguments.items()}
            return self._bot.act(self._user, action, named, service=self._service)

        return act


class Bot:
    """A command that runs captured in an environment. It is ready once made; a ``with`` block stops it."""

    def __init__(
        self,
        environment: Environment | str,
        command: Sequence[str | os.PathLike[str]],
        *,
        client: Soundstage | None = None,
        events_url: str | Sequence[str] = (),
        variables: Mapping[str, str] | None = None,
        cwd: str | os.PathLike[str] | None = None,
        timeout: float = 30,
    ) -> None:
        """
        :param events_url: Where it takes events: ``URL`` or ``service=URL``, or several. ``{port}`` stands for a free
            port, which it is given as ``PORT``. Without one, it must open a socket.
        :param variables: Further variables, such as its tokens.
        :param timeout: Seconds in which it must listen or connect.
        """
        if isinstance(command, str):
            raise TypeError("command is a list: the program, then its arguments")
        self._id = environment if isinstance(environment, str) else environment.environmentId
        self.urls: list[str] = []
        """Where it takes events."""
        with ExitStack() as stack:
            self._client = client or stack.enter_context(Soundstage())
            details = self._client.get_env(self._id)
            self._start = details.requestCount
            own = self._subscribe(stack, details, [events_url] if isinstance(events_url, str) else list(events_url))
            capture = stack.enter_context(
                Capture(self._id, client=self._client, variables={"PYTHONUNBUFFERED": "1", **own, **(variables or {})})
            )
            self._log = stack.enter_context(tempfile.TemporaryFile())
            try:
                self._process = subprocess.Popen(
                    command,
                    cwd=cwd,
                    env=capture.variables,
                    stdin=subprocess.DEVNULL,
                    stdout=self._log,
                    stderr=self._log,
                    start_new_session=True,
                )
            except OSError as error:
                raise BotError(f"Cannot run {command[0]}: {error}") from error
            stack.callback(_end, self._process)
            self._wait_until_ready(timeout)
            self._close = close_with(self, stack.pop_all())

    @property
    def output(self) -> str:
        """The end of all that it has printed, while it has not been stopped."""
        size = os.fstat(self._log.fileno()).st_size
        return os.pread(self._log.fileno(), _LONGEST_OUTPUT, max(0, size - _LONGEST_OUTPUT)).decode(errors="replace")

    def person(self, user: str, service: str | None = None) -> Person:
        """Someone who uses it, by their id or email. `service` is needed only for an action that several have."""
        return Person(self, user, service)

    def act(
        self, user: str, action: str, arguments: Mapping[str, Any] | None = None, *, service: str | None = None
    ) -> ActResult:
        """As the client's `act`, but it also raises if the bot's acknowledgement was late or malformed."""
        result = self._client.act(self._id, user, action, arguments, service=service)
        answer = result.acknowledgement or {}
        if "error" in answer:
            cause = ": ".join(str(answer[part]) for part in ("error", "detail") if part in answer)
            raise BotError(self._with_output(f"The bot failed at {action}: {cause}"))
        return result

    def wait_for(
        self, until: Condition | None = None, /, *, after: int | None = None, timeout: float = 10, **assertion: Any
    ) -> WaitResult:
        """As the client's `wait_for`, for what was done since it started. One assertion may be given as keywords."""
        try:
            return self._client.wait_for(
                self._id, until or assertion, after=self._start if after is None else after, timeout=timeout
            )
        except WaitTimeout as error:
            raise WaitTimeout(self._with_output(str(error))) from None

    def stop(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _subscribe(self, stack: ExitStack, details: Environment, given: list[str]) -> dict[str, str]:
        """Returns the variables that the command needs."""
        held = {one.service for one in details.services}
        senders = {
            one.name: one.events for one in self._client.list_services().services if one.events and one.name in held
        }
        variables = {"PORT": str(_free_port())} if any(_ANY_PORT in text for text in given) else {}
        targets: list[tuple[str, str | None]] = []
        for text in given:
            named = re.match(r"(\w+)=", text)
            url = text[named.end() if named else 0 :].replace(_ANY_PORT, variables.get("PORT", ""))
            self.urls.append(url)
            targets += [(service, url) for service in ([named[1]] if named else senders)]
        targets = targets or [(service, None) for service, events in senders.items() if events.hasSocket]
        if not targets:
            raise BotError("No service of this environment has sockets, so the bot needs an events_url")
        client, environment_id = self._client, self._id

        def unsubscribe(subscription_id: str) -> None:
            with suppress(SoundstageError):
                client.unsubscribe(environment_id, subscription_id)

        for service, target in targets:
            added = client.subscribe(self._id, target, service=service, verify=False)
            if all(added.subscriptionId != other.subscriptionId for other in details.subscriptions):
                stack.callback(unsubscribe, added.subscriptionId)
            if added.secret is not None:
                variables[senders[service].secretVariable] = added.secret
        return variables

    def _is_ready(self) -> bool:
        if self.urls:
            return all(map(_is_listening, self.urls))
        return any(one.url is None and one.reached for one in self._client.get_env(self._id).subscriptions)

    def _wait_until_ready(self, timeout: float) -> None:
        awaited = f"listen at {' and '.join(self.urls)}" if self.urls else "open a socket"
        deadline = time.monotonic() + timeout
        while not self._is_ready():
            if self._process.poll() is not None:
                raise BotError(self._with_output(f"The bot did not {awaited}."))
            if time.monotonic() > deadline:
                raise BotError(self._with_output(f"The bot did not {awaited} within {timeout} s."))
            time.sleep(_POLL_SECONDS)

    def _with_output(self, message: str) -> str:
        status, output = self._process.poll(), self.output
        fate = "" if status is None else f"\nThe bot has exited with status {status}."
        return f"{message}{fate}\n" + (f"The bot printed:\n{output}" if output else "The bot printed nothing.")
