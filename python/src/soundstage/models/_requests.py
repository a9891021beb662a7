"""Requests are plain dicts. They have Agent Diff's names, and are made by the same calls."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from typing_extensions import TypedDict


class InitEnvRequestBody(TypedDict, total=False):
    testId: str | UUID | None
    templateId: str | UUID | None
    templateName: str | None
    templateService: str | None
    templateSchema: str | None
    templates: Sequence[str | Mapping[str, str]] | None
    impersonateUserId: str | None
    impersonateEmail: str | None
    ttlSeconds: float | None
    clock: str | datetime | None
    randomSeed: str | int | None
    strictAuth: bool | None
    strictWire: bool | None
    setup: Mapping[str, Mapping[str, Sequence[Mapping[str, Any]]]] | None
    faults: Sequence[Mapping[str, Any]] | None
    script: Sequence[Mapping[str, Any]] | None
    subscriptions: Sequence[Mapping[str, Any]] | None


class StartRunRequest(TypedDict, total=False):
    envId: str
    testId: str | UUID | None
    testSuiteId: str | UUID | None


class DiffRunRequest(TypedDict, total=False):
    runId: str | None
    envId: str | None
    beforeSuffix: str | None


class EndRunRequest(TypedDict, total=False):
    runId: str
    expectedOutput: Mapping[str, Any] | None
    answer: str | None


class CreateTemplateFromEnvRequest(TypedDict, total=False):
    environmentId: str
    name: str
    service: str | None
    description: str | None
    visibility: str | None
    version: str | None


class TestItem(TypedDict, total=False):
    """It may also have any key of a test in a suite file."""

    name: str
    prompt: str
    type: str
    expected_output: Mapping[str, Any] | str
    environmentTemplate: str | UUID
    impersonateUserId: str | None


class CreateTestsRequest(TypedDict, total=False):
    tests: Sequence[Mapping[str, Any]]
    defaultEnvironmentTemplate: str | UUID | None


class CreateTestSuiteRequest(TypedDict, total=False):
    """It may also have any key of a suite file."""

    name: str
    description: str
    visibility: str
    tests: Sequence[Mapping[str, Any]] | None
