from __future__ import annotations

from typing_extensions import Unpack

from ..models import (
    DiffRunRequest,
    EndRunRequest,
    Evaluation,
    Result,
    ResultPage,
    Run,
    RunDiff,
    RunRecord,
    StartingRows,
    StartRunRequest,
)
from .operation import Id, Steps, body_of, fetch, operation, route


class RunOperations:
    @operation
    def start_run(self, request: Id | StartRunRequest | None = None, **fields: Unpack[StartRunRequest]) -> Steps[Run]:
        """Starts a run in an environment, whose id may come first. What happens from now on is diffed and graded."""
        return fetch(Run, "POST", route("/startRun"), body_of(StartRunRequest, request, fields, "envId"))

    @operation
    def diff_run(self, request: Id | DiffRunRequest | None = None, **fields: Unpack[DiffRunRequest]) -> Steps[RunDiff]:
        """What changed since the start of a run, whose id may come first."""
        return fetch(RunDiff, "POST", route("/diffRun"), body_of(DiffRunRequest, request, fields, "runId"))

    @operation
    def evaluate_run(
        self, request: Id | EndRunRequest | None = None, **fields: Unpack[EndRunRequest]
    ) -> Steps[Evaluation]:
        """Grades a run, whose id may come first, by its test or by `expectedOutput`."""
        return fetch(Evaluation, "POST", route("/evaluateRun"), body_of(EndRunRequest, request, fields, "runId"))

    @operation
    def get_results_for_run(self, runId: Id) -> Steps[Result]:
        """A run's latest grade, with its diff. It outlives the environment."""
        return fetch(Result, "GET", route("/results/{}", runId))

    @operation
    def get_starting_rows(self, runId: Id) -> Steps[StartingRows]:
        """By service, the rows of a graded run's templates and of its test's setup. They outlive the environment."""
        return fetch(StartingRows, "GET", route("/results/{}/starting-rows", runId))

    @operation
    def list_results(
        self,
        *,
        envId: Id | None = None,
        testId: Id | None = None,
        status: str | None = None,
        before: str | None = None,
        limit: int | None = None,
    ) -> Steps[ResultPage]:
        """A page of runs, newest first. `before` is the `next` of the previous page."""
        return fetch(
            ResultPage, "GET", route("/results"), envId=envId, testId=testId, status=status, before=before, limit=limit
        )

    @operation
    def get_run_record(self, runId: Id) -> Steps[RunRecord]:
        """The writes that a run is graded on."""
        return fetch(RunRecord, "GET", route("/runs/{}/record", runId))
