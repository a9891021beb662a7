from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import ExitStack

from typing_extensions import Self

from .._cleanup import close_with, temporary_folder
from .._client.clients import Soundstage
from .document import CaptureDocument
from .relay import Relay


class Capture:
    """What points an unmodified process at an environment: ``subprocess.run(agent, env=capture.variables)``."""

    def __init__(
        self,
        environment_id: str,
        *,
        client: Soundstage | None = None,
        inherit: Mapping[str, str] | None = None,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        """
        :param environment_id: Or the environment's `proxyUrl`, with which no key is needed.
        :param inherit: The variables to start from, less Soundstage's settings and real tokens. By default our own.
        :param variables: Further variables, passed on whatever their names and values.
        """
        with ExitStack() as stack:
            reply = (client or stack.enter_context(Soundstage())).get_capture(environment_id)
            document = CaptureDocument.parse(reply)
            folder = temporary_folder(stack, "capture")
            relay = Relay(document.proxyUrl)
            stack.callback(relay.close)
            inherited = os.environ if inherit is None else inherit
            self.variables = document.apply(folder, relay.address, inherited, variables or {})
            """A process's whole environment."""
            self._close = close_with(self, stack.pop_all())

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
