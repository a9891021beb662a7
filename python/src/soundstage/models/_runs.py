from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING, Any

from ..errors import UngradedError
from ._base import Reply
from ._history import Diff, Row
from ._score import Score

_GRADE = ("passed", "score", "reward")


class Run(Reply):
    runId: str
    status: str
    beforeSnapshot: str


class RunDiff(Reply):
    beforeSnapshot: str
    afterSnapshot: str
    diff: Diff


class ChangedRow(Reply):
    type: str
    service: str
    table: str
    key: Row
    before: Row | None
    after: Row | None
    requests: list[int]


class UnexpectedChange(ChangedRow):
    columns: list[str]
    severity: str | None = None
    undone: bool = False


class NearestRow(ChangedRow):
    mismatches: list[dict[str, str]]


class AssertionResult(Reply):
    id: str | None
    description: str | None
    passed: bool
    wanted: str
    found: str
    nearest: NearestRow | None
    requests: list[int]


class Gap(Reply):
    request: int
    service: str | None
    operation: str
    detail: str


class Verdict(Reply):
    """Status ``error`` means that Soundstage was at fault, and ``running`` that there is no grade yet.

    Reading ``passed``, ``score`` or ``reward`` then raises `UngradedError`, so the run cannot pass for a failure.
    """

    runId: str
    status: str
    passed: bool
    # The nulls on the wire can never be read, so callers' type checkers are spared them.
    if TYPE_CHECKING:
        reward: float
    else:
        reward: float | None

        def __getattribute__(self, name: str) -> Any:
            if name in _GRADE and not self.graded:
                causes = "".join(f"; {failure}" for failure in self.get("failures", ()))
                raise UngradedError(f"run {self.runId} has no grade, as its status is {self.status}{causes}")
            return super().__getattribute__(name)

    @property
    def graded(self) -> bool:
        return self.status in ("passed", "failed")


class Evaluation(Verdict):
    if TYPE_CHECKING:
        score: Score
    else:
        score: Score | None
    failures: list[str]
    assertions: list[AssertionResult]
    unexpectedChanges: list[UnexpectedChange]
    harm: str | None = None
    judgments: list[dict[str, Any]] | None = None
    suiteVersion: str | None = None
    gaps: list[Gap]
    leniencies: list[Gap] | None = None
    """Requests that the vendor would not have taken in that form."""


class ResultSummary(Verdict):
    environmentId: str
    testId: str | None
    createdAt: datetime
    evaluatedAt: datetime | None


class ResultPage(Reply):
    results: list[ResultSummary]
    next: str | None


class Result(Evaluation, ResultSummary):
    diff: Diff | None
    answer: str | None
    prompt: str | None
    span: dict[str, int] | None = None
    templateFingerprints: dict[str, str] | None = None


class StartingRows(Reply):
    rows: dict[str, dict[str, list[Row]]]


class RunRecord(Reply):
    services: list[str]
    diff: Diff
    journal: list[dict[str, Any]]
    derived: dict[str, Any] | None = None
