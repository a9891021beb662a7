from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any
from urllib.parse import quote

from typing_extensions import Unpack

from ..models import (
    CreateTestsRequest,
    Draft,
    Task,
    TaskFamily,
    TaskFamilyList,
    TaskPage,
    Test,
    TestList,
    TestSuite,
    TestSuiteList,
    TestSuiteSummary,
)
from .operation import Call, Id, Steps, body_of, fetch, mapping_of, operation, route


def _joined(values: str | int | Sequence[str | int] | None) -> str | None:
    if values is None:
        return None
    return str(values) if isinstance(values, (str, int)) else ",".join(map(str, values))


class SuiteOperations:
    """A suite is named by its id, slug or name, and a test by its id or as ``<suite>/<test>``."""

    @operation
    def list_test_suites(
        self, *, name: str | None = None, suiteId: Id | None = None, id: Id | None = None, visibility: str | None = None
    ) -> Steps[TestSuiteList]:
        """`name` is part of a name or slug, in any case. A whole match comes first."""
        label = visibility.value if isinstance(visibility, Enum) else visibility
        return fetch(TestSuiteList, "GET", route("/testSuites"), name=name, id=suiteId or id, visibility=label)

    @operation
    def get_test_suite(self, suiteId: Id = "", *, id: Id = "", expand: bool = True) -> Steps[TestSuite]:
        """The suite with its tests. It is whole whatever `expand` says, which is there for Agent Diff's callers."""
        return fetch(TestSuite, "GET", route("/testSuites/{}", suiteId or id), expand="tests")

    @operation
    def create_test_suite(self, /, request: Mapping[str, Any] | None = None, **fields: Any) -> Steps[TestSuiteSummary]:
        """Stores a suite, given with the keys of a suite file. If any of its tests is wrong, nothing is stored."""
        return fetch(TestSuiteSummary, "POST", route("/testSuites"), {**mapping_of(request), **fields})

    @operation
    def create_tests(
        self,
        suiteId: Id,
        request: CreateTestsRequest | Sequence[Mapping[str, Any]] | None = None,
        **fields: Unpack[CreateTestsRequest],
    ) -> Steps[TestList]:
        """Adds tests to a stored suite: all of them, or none."""
        given = {"tests": request} if isinstance(request, Sequence) else request
        body = body_of(CreateTestsRequest, given, fields)
        return fetch(TestList, "POST", route("/testSuites/{}/tests", suiteId), body)

    @operation
    def create_test(self, suiteId: Id, testItem: Mapping[str, Any]) -> Steps[Test]:
        made = yield from fetch(TestList, "POST", route("/testSuites/{}/tests", suiteId), {"tests": [testItem]})
        return made.tests[0]

    @operation
    def get_test(self, testId: Id) -> Steps[Test]:
        return fetch(Test, "GET", route("/tests/{}", testId))

    @operation
    def draw_tasks(
        self,
        *,
        split: str = "train",
        count: int = 100,
        seed: str | int = 0,
        level: int | Sequence[int] | None = None,
        family: str | Sequence[str] | None = None,
        service: str | Sequence[str] | None = None,
    ) -> Steps[list[Task]]:
        """Generated tasks. The same arguments give the same tasks on every server. An `id` serves as a `testId`."""
        filters = {"level": _joined(level), "family": _joined(family), "service": _joined(service)}
        tasks: list[Task] = []
        offset: int | None = 0
        while offset is not None:
            query = {"split": split, "count": count, "seed": seed, "offset": offset, **filters}
            page: TaskPage = yield from fetch(TaskPage, "GET", route("/tasks"), None, **query)
            tasks += page.tasks
            offset = page.nextOffset
        return tasks

    @operation
    def list_task_families(self) -> Steps[list[TaskFamily]]:
        listed = yield from fetch(TaskFamilyList, "GET", route("/taskFamilies"))
        return listed.families

    @operation
    def draft_test(
        self, envId: Id, *, id: str | None = None, prompt: str | None = None, answer: str | None = None
    ) -> Steps[Draft]:
        """Writes a test, with its reference solution, that asks for what the agent did in an environment."""
        body = {"id": id, "prompt": prompt, "answer": answer}
        return fetch(Draft, "POST", route("/env/{}/draft-test", envId), body)

    @operation
    def get_json_schema(self, file: str) -> Steps[dict[str, Any]]:
        """``suite.schema.json`` or ``<service>-seed.schema.json``."""
        return dict((yield Call("GET", f"/schemas/{quote(file, safe='')}")).json())
