"""Everything that this package raises on purpose, apart from ValueError and TypeError for bad arguments."""

from __future__ import annotations


class SoundstageError(Exception):
    """The server refused a request, in which case the message is its own, or could not be reached."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        """The HTTP status; None if there was no reply."""


class UngradedError(SoundstageError):
    """A grade was read from a run whose status is ``error``, which says nothing about the agent."""


class SandboxError(SoundstageError):
    """The place where code runs could not be set up. Code that fails is a result, not this."""


class BotError(SoundstageError):
    """A bot did not start, or did not acknowledge what a person did. The message ends with what it printed."""


class WaitTimeout(SoundstageError):
    """What was waited for did not happen. The message says what did."""
