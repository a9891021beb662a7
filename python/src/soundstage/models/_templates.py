from __future__ import annotations

from typing import Any

from ._base import Reply


class TemplateSummary(Reply):
    id: str
    name: str
    service: str
    description: str | None


class TemplateList(Reply):
    templates: list[TemplateSummary]


class TemplateUser(Reply):
    id: str
    email: str | None
    name: str


class Template(TemplateSummary):
    version: str
    schemaName: str
    fingerprint: str
    defaultUser: str | None
    users: list[TemplateUser]


class CreatedTemplate(TemplateSummary):
    templateId: str
    templateName: str
    warnings: list[str] | None = None


class WarmedTemplate(Reply):
    templateId: str
    copies: int
    built: int


class DeletedTemplate(Reply):
    templateId: str
    status: str


class TemplateSeed(Reply):
    service: str
    seed: dict[str, Any]
