"""Ways for HTTP clients to reach one environment from this process.

A request goes to the proxy with its whole URL, in place of a tunnel. So there is no certificate to trust and no
variable to set, and the client has no way to any other host.
"""

from __future__ import annotations

import httpx

from .._capture.credential import Credential
from .._tls import tls_context


def _for_proxy(request: httpx.Request, credential: Credential) -> httpx.Request:
    headers = request.headers.copy()
    headers.update(credential.headers)
    target = str(request.url.copy_with(fragment=None, userinfo=b"")).encode()
    extensions = {**request.extensions, "target": target}
    return httpx.Request(
        request.method, credential.origin, headers=headers, stream=request.stream, extensions=extensions
    )


class Transport(httpx.HTTPTransport):
    def __init__(self, credential: Credential) -> None:
        super().__init__(verify=tls_context())
        self._credential = credential

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        return super().handle_request(_for_proxy(request, self._credential))


class AsyncTransport(httpx.AsyncHTTPTransport):
    def __init__(self, credential: Credential) -> None:
        super().__init__(verify=tls_context())
        self._credential = credential

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        return await super().handle_async_request(_for_proxy(request, self._credential))
