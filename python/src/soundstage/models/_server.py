from __future__ import annotations

from datetime import datetime
from typing import Any

from ._base import Reply


class Health(Reply):
    status: str
    service: str
    version: str
    time: datetime


class Table(Reply):
    key: list[str]
    columns: dict[str, dict[str, Any]]
    bookkeeping: bool = False


class ServiceEvents(Reply):
    secretVariable: str
    hasSocket: bool


class Service(Reply):
    name: str
    title: str
    domains: list[str]
    hosts: list[str]
    tables: dict[str, Table]
    example: dict[str, str] | None = None
    events: ServiceEvents | None = None


class ServiceList(Reply):
    services: list[Service]
