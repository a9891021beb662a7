from __future__ import annotations

import codecs
import re
import threading
from typing import IO

_CHUNK = 65536
_CONTINUATION = re.compile(rb"\A[\x80-\xbf]{1,3}")


class CappedText:
    """Keeps the beginning and the end of what is added, since an error usually comes last."""

    def __init__(self, limit: int) -> None:
        self._head_limit = limit // 2
        self._tail_limit = limit - self._head_limit
        self._head = bytearray()
        self._tail = bytearray()
        self._dropped = 0

    def add(self, data: bytes) -> None:
        room = self._head_limit - len(self._head)
        self._head += data[:room]
        self._tail += data[room:]
        excess = max(len(self._tail) - self._tail_limit, 0)
        del self._tail[:excess]
        self._dropped += excess

    def extend(self, other: CappedText) -> None:
        """Takes another text of the same limit. Where that has a gap, its end pushes out all but our beginning."""
        self.add(bytes(other._head + other._tail))
        self._dropped += other._dropped

    def __str__(self) -> str:
        if not self._dropped:
            return (self._head + self._tail).decode(errors="replace")
        # A character that a cut divides is left out whole.
        head, used = codecs.utf_8_decode(self._head, "replace", False)
        tail = _CONTINUATION.sub(b"", self._tail)
        dropped = self._dropped + len(self._head) - used + len(self._tail) - len(tail)
        return f"{head}\n[{dropped} bytes left out]\n{tail.decode(errors='replace')}"


class Collector:
    """Reads a pipe in a thread, so that the writer never waits and memory stays bounded."""

    def __init__(self, pipe: IO[bytes], limit: int, boundary: bytes = b"") -> None:
        """A process that runs many pieces of code writes `boundary` after the output of each."""
        self._limit = limit
        self._boundary = boundary
        self._text = CappedText(limit)
        self._undecided = b""
        self._reached = self._ended = False
        self._changed = threading.Condition()
        threading.Thread(target=self._read, args=(pipe,), daemon=True).start()

    def _read(self, pipe: IO[bytes]) -> None:
        read = getattr(pipe, "read1", pipe.read)
        with pipe:
            while data := read(_CHUNK):
                with self._changed:
                    self._add(self._undecided + data)
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def _add(self, data: bytes) -> None:
        if self._boundary and self._boundary in data:
            data = data.replace(self._boundary, b"")
            self._reached = True
            self._changed.notify_all()
        # The last bytes may be the start of a boundary.
        decided = max(len(data) - len(self._boundary), 0)
        self._text.add(data[:decided])
        self._undecided = data[decided:]

    def take(self, timeout: float) -> CappedText:
        """Waits for a boundary or for the pipe's end, and returns what came since the last call."""
        with self._changed:
            self._changed.wait_for(lambda: self._reached or self._ended, timeout)
            text, self._text = self._text, CappedText(self._limit)
            text.add(self._undecided)
            self._undecided, self._reached = b"", False
            return text
