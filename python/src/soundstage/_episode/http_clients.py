from __future__ import annotations

import functools
import ssl
from typing import TYPE_CHECKING, Any

from httpx import AsyncClient, Client

from .._capture.credential import Credential
from .._capture.document import CaptureDocument
from .transports import AsyncTransport, Transport

if TYPE_CHECKING:
    from requests import Session

_HTTPX = {"timeout": 120, "follow_redirects": True, "trust_env": False}


class _Httplib2:
    """As much of `httplib2.Http` as Google's client uses. The real one ignores a proxy unless PySocks is installed."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def request(
        self, uri: str, method: str = "GET", body: Any = None, headers: Any = None, *_: Any, **__: Any
    ) -> tuple[Any, bytes]:
        import httplib2

        content = body.read() if hasattr(body, "read") else body
        # Google's client counts characters, where the wire counts bytes.
        sent = {name: str(value) for name, value in (headers or {}).items() if name.lower() != "content-length"}
        reply = self._client.request(method, uri, content=content, headers=sent)
        response = httplib2.Response({**reply.headers, "status": reply.status_code})
        response.reason = reply.reason_phrase
        return response, reply.content

    def close(self) -> None:
        self._client.close()


class HttpClients:
    def __init__(self, proxy_url: str) -> None:
        self._proxy_url = proxy_url
        self._credential = Credential.parse(proxy_url)

    def httpx(self, **options: Any) -> Client:
        """Keywords are those of `httpx.Client`."""
        settings: dict[str, Any] = {**_HTTPX, **options}
        return Client(transport=Transport(self._credential), **settings)

    def async_httpx(self, **options: Any) -> AsyncClient:
        settings: dict[str, Any] = {**_HTTPX, **options}
        return AsyncClient(transport=AsyncTransport(self._credential), **settings)

    def requests(self, session: Session | None = None) -> Session:
        """A new session, or the given one, such as an SDK's, turned to the environment."""
        from requests import Session

        from .requests_adapter import Adapter

        session = session or Session()
        session.trust_env = False
        session.adapters.clear()
        session.mount("", Adapter(self._credential))
        return session

    def httplib2(self) -> Any:
        """For Google's client: ``build(name, version, http=clients.httplib2())``."""
        return _Httplib2(self.httpx())

    @functools.cached_property
    def ssl_context(self) -> ssl.SSLContext:
        """For a client that is given the proxy's URL. It trusts the proxy alone, so a real host is refused."""
        document = CaptureDocument.parse(self._credential.capture_settings())
        return ssl.create_default_context(cadata=document.certificate)
