"""What `transports` is to httpx. It is apart so that requests is imported only when it is wanted."""

from __future__ import annotations

from typing import Any
from urllib.parse import urlsplit

from requests import PreparedRequest, Response
from requests.adapters import HTTPAdapter
from requests.utils import urldefragauth

from .._capture.credential import Credential


class Adapter(HTTPAdapter):
    def __init__(self, credential: Credential) -> None:
        super().__init__()
        self._credential = credential

    def get_connection_with_tls_context(self, *_: Any, **__: Any) -> Any:
        return self.poolmanager.connection_from_url(str(self._credential.origin))

    def cert_verify(self, *_: Any, **__: Any) -> None:
        """The connection has no TLS."""

    def request_url(self, request: PreparedRequest, proxies: Any) -> str:
        return str(urldefragauth(request.url or ""))

    def send(self, request: PreparedRequest, *args: Any, **kwargs: Any) -> Response:
        sent = request.copy()
        sent.headers.update({**self._credential.headers, "host": urlsplit(urldefragauth(request.url or "")).netloc})
        response = super().send(sent, *args, **kwargs)
        response.request = request
        return response
