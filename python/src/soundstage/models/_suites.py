from __future__ import annotations

from datetime import datetime
from typing import Any

from ._base import Reply


class Test(Reply):
    id: str
    key: str
    suiteId: str
    suiteVersion: str | None = None
    name: str
    prompt: str
    type: str
    tags: list[str]
    seed_template: str
    templates: list[dict[str, str]]
    options: dict[str, Any]
    expected_output: dict[str, Any]
    solution: dict[str, Any] | None
    counterexamples: list[dict[str, Any]]
    metadata: Any = None
    created_at: datetime
    updated_at: datetime


class Draft(Reply):
    id: str
    yaml: str
    problems: list[str]
    notes: list[str]


class TestList(Reply):
    tests: list[Test]


class TestSuiteSummary(Reply):
    id: str
    slug: str
    name: str
    description: str
    visibility: str


class TestSuiteList(Reply):
    testSuites: list[TestSuiteSummary]


class TestSuite(TestSuiteSummary):
    version: str | None = None
    owner: str
    created_at: datetime
    updated_at: datetime
    tests: list[Test]
