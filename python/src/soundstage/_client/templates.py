from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from typing_extensions import Unpack

from ..models import (
    CreatedTemplate,
    CreateTemplateFromEnvRequest,
    DeletedTemplate,
    Template,
    TemplateList,
    TemplateSeed,
    WarmedTemplate,
)
from .operation import Id, Steps, body_of, fetch, operation, route


class TemplateOperations:
    """A template's name serves wherever its id does."""

    @operation
    def list_templates(self) -> Steps[TemplateList]:
        return fetch(TemplateList, "GET", route("/templates"))

    @operation
    def get_template(self, templateId: Id) -> Steps[Template]:
        return fetch(Template, "GET", route("/templates/{}", templateId))

    @operation
    def create_template(
        self, name: str, seed: Mapping[str, Any], *, service: str | None = None, description: str | None = None
    ) -> Steps[CreatedTemplate]:
        """Makes a template from a list of rows for each table, or gives an existing name a new version."""
        body = {"name": name, "seed": dict(seed), "service": service, "description": description}
        return fetch(CreatedTemplate, "POST", route("/templates"), body)

    @operation
    def create_template_from_environment(
        self, request: Id | CreateTemplateFromEnvRequest | None = None, **fields: Unpack[CreateTemplateFromEnvRequest]
    ) -> Steps[CreatedTemplate]:
        """Makes a template from the present rows of an environment, whose id may come first."""
        body = body_of(CreateTemplateFromEnvRequest, request, fields, "environmentId")
        return fetch(CreatedTemplate, "POST", route("/templates/from-environment"), body)

    @operation
    def export_template(self, templateId: Id) -> Steps[TemplateSeed]:
        """A template's rows, as a seed that `create_template` takes."""
        return fetch(TemplateSeed, "GET", route("/templates/{}/seed", templateId))

    @operation
    def warm_template(self, templateId: Id, *, copies: int) -> Steps[WarmedTemplate]:
        """Builds idle copies before a job, so that its environments and forks start at once."""
        return fetch(WarmedTemplate, "POST", route("/templates/{}/warm", templateId), {"copies": copies})

    @operation
    def delete_template(self, templateId: Id) -> Steps[DeletedTemplate]:
        return fetch(DeletedTemplate, "DELETE", route("/templates/{}", templateId))
