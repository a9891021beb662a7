"""What an environment's own credential, its proxy URL, is enough for."""

from __future__ import annotations

import base64
from dataclasses import dataclass, field
from typing import Any

import httpx

from .._tls import tls_context
from ..errors import SoundstageError

_TIMEOUT_SECONDS = 120


def is_credential(environment: object) -> bool:
    return isinstance(environment, str) and environment.lower().startswith("http://")


@dataclass(frozen=True)
class Credential:
    origin: httpx.URL
    authorization: str = field(repr=False)

    @classmethod
    def parse(cls, proxy_url: str) -> Credential:
        url = httpx.URL(proxy_url)
        if not url.password:
            raise ValueError("an environment's credential is its whole proxyUrl, as in http://agent:PASSWORD@host:8080")
        pair = base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
        return cls(httpx.URL(scheme="http", host=url.host, port=url.port), f"Basic {pair}")

    @property
    def headers(self) -> dict[str, str]:
        """With these, the proxy answers what it simulates and passes nothing on to a real host."""
        return {"proxy-authorization": self.authorization, "soundstage-no-forwarding": "1"}

    def unreachable(self, cause: Exception) -> SoundstageError:
        return SoundstageError(f"cannot reach the proxy at {self.origin} ({cause})")

    def capture_settings(self) -> dict[str, Any]:
        try:
            with httpx.Client(trust_env=False, verify=tls_context(), timeout=_TIMEOUT_SECONDS) as http:
                reply = http.get(self.origin.join("/capture"), headers={"authorization": self.authorization})
        except httpx.HTTPError as error:
            raise self.unreachable(error) from error
        if not reply.is_success:
            raise SoundstageError(reply.text.strip()[:200], reply.status_code)
        return dict(reply.json())
