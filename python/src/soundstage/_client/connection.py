"""What the two clients share: where the server is, and what each reply means."""

from __future__ import annotations

import json
import os
import re
from dataclasses import dataclass, field
from typing import Any

import httpx
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from .._tls import tls_context
from ..errors import SoundstageError
from .operation import Call

DEFAULT_BASE_URL = "http://127.0.0.1:8000"
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")
_PASSING_STATUSES = (502, 503, 504)
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 8.0


def _setting(given: str | None, name: str) -> str | None:
    choices = (given, os.environ.get(f"SOUNDSTAGE_{name}"), os.environ.get(f"AGENT_DIFF_{name}"))
    return next((choice.strip() for choice in choices if choice and choice.strip()), None)


def _checked_url(text: str) -> str:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError(f"{text!r} is not a server's URL, such as {DEFAULT_BASE_URL}")
    return text.rstrip("/").removesuffix("/api/platform")


def _jsonable(value: object) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_unset=True)
    return to_jsonable_python(value)


@dataclass(frozen=True)
class Connection:
    base_url: str
    api_key: str | None = field(repr=False)
    timeout: float
    max_retries: int

    @classmethod
    def resolve(cls, base_url: str | None, api_key: str | None, timeout: float, max_retries: int) -> Connection:
        url = _checked_url(_setting(base_url, "BASE_URL") or DEFAULT_BASE_URL)
        return cls(url, _setting(api_key, "API_KEY"), timeout, max_retries)

    def http_options(self) -> dict[str, Any]:
        return {
            "headers": {"x-api-key": self.api_key} if self.api_key else {},
            "timeout": self.timeout,
            "verify": tls_context(),
            # A company's proxy cannot reach this machine's loopback, and should not be shown the key.
            "trust_env": not _LOOPBACK.fullmatch(httpx.URL(self.base_url).host),
        }

    def request_options(self, call: Call) -> dict[str, Any]:
        query = {name: value for name, value in call.query.items() if value is not None}
        headers = httpx.Headers(call.headers)
        content = call.body
        if not isinstance(content, bytes | str | None):
            content = json.dumps(content, default=_jsonable, allow_nan=False)
            headers.setdefault("content-type", "application/json")
        url = httpx.URL(self.base_url + call.path)
        url = url.copy_merge_params(query) if query else url
        return {"method": call.method, "url": url, "headers": headers, "content": content}

    def pause_before_retry(self, call: Call, outcome: httpx.Response | httpx.HTTPError, tries: int) -> float | None:
        """Seconds to wait, or None to stop. Nothing that may have taken effect is sent again."""
        if isinstance(outcome, httpx.Response):
            again = call.method == "GET" and not call.verbatim and outcome.status_code in _PASSING_STATUSES
        else:
            again = isinstance(outcome, httpx.ConnectError)
        if not again or tries > self.max_retries:
            return None
        return min(_FIRST_PAUSE_SECONDS * 2.0 ** (tries - 1), _LONGEST_PAUSE_SECONDS)

    def accept(self, call: Call, outcome: httpx.Response | httpx.HTTPError) -> httpx.Response:
        if isinstance(outcome, httpx.TimeoutException):
            message = f"{self.base_url} did not answer {call.method} {call.path} within {self.timeout:g} seconds"
            raise SoundstageError(message) from outcome
        if isinstance(outcome, httpx.ConnectError):
            message = f"cannot reach {self.base_url} ({outcome}); start a server with `soundstage serve`"
            raise SoundstageError(message) from outcome
        if isinstance(outcome, httpx.HTTPError):
            raise SoundstageError(f"no reply to {call.method} {call.path} from {self.base_url}: {outcome}") from outcome
        if outcome.is_success or call.verbatim:
            return outcome
        raise SoundstageError(_detail_of(outcome), outcome.status_code)


def _detail_of(response: httpx.Response) -> str:
    try:
        return str(response.json()["detail"])
    except (ValueError, LookupError, TypeError):
        return f"HTTP {response.status_code}: {response.text[:200]}"
