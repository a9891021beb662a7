import functools
import ssl

import httpx


@functools.cache
def tls_context() -> ssl.SSLContext:
    """Loading the roots takes longer than an episode, and each episode has clients of its own."""
    return httpx.create_ssl_context()
