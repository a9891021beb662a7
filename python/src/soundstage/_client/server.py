from __future__ import annotations

from typing import Any

from ..models import Health, ServiceList
from .operation import Call, Steps, fetch, operation, route


class ServerOperations:
    @operation
    def health(self) -> Steps[Health]:
        return fetch(Health, "GET", route("/health"))

    @operation
    def ready(self) -> Steps[bool]:
        """False while the database is out of reach or the server is stopping."""
        return (yield Call("GET", route("/ready"), verbatim=True)).is_success

    @operation
    def get_certificate(self) -> Steps[str]:
        """The certificate of the proxy's CA, as PEM."""
        return (yield Call("GET", "/ca.pem")).text

    @operation
    def get_metrics(self) -> Steps[str]:
        """In Prometheus's text format."""
        return (yield Call("GET", "/metrics")).text

    @operation
    def get_openapi(self) -> Steps[dict[str, Any]]:
        return dict((yield Call("GET", "/openapi.json")).json())

    @operation
    def list_services(self) -> Steps[ServiceList]:
        """The simulated services, with their tables."""
        return fetch(ServiceList, "GET", route("/services"))
