// Statuses, check runs and the workflow runs that they belong to.
import { groupBy } from "../../../kit/lists.js";
import { nodeId } from "../../ids.js";
import { type CheckRun, latestChecks, type Status, verdictsOf } from "../../model/checks.js";
import { findIssue } from "../../model/conversations.js";
import { outcomeOfJobs, verdictOfStatus, worstOf } from "../../model/outcomes.js";
import { protectionOf } from "../../model/refs.js";
import type { Repo } from "../../model/repo.js";
import { openRun, openWorkflow, type Run, stepsOf, type Workflow } from "../../model/workflows.js";
import { unprocessable } from "../../errors.js";
import { avatarUrl } from "../../render/accounts.js";
import { checkUrl, renderApp, suiteId } from "../../render/automation.js";
import { Paged } from "../connections.js";
import { openNode } from "../nodes.js";
import { actor, columns, type Held, held, heldCommit, located, type Resolvers, upper } from "../resolvers.js";
import { inRepository } from "./issues.js";

const countsOf = (states: readonly (string | null)[]): object[] =>
  [...groupBy(states, (state) => state)].map(([state, all]) => ({ state: upper(state), count: all.length }));

/** Null for a commit that nothing has reported on. */
export async function rollupOf(repo: Repo, sha: string): Promise<object | null> {
  const { statuses, runs } = await latestChecks(repo, sha);
  if (statuses.length + runs.length === 0) return null;
  const fields = {
    checkRunCount: runs.length,
    checkRunCountsByState: countsOf(runs.map(({ status, conclusion }) => conclusion ?? status)),
    statusContextCount: statuses.length,
    statusContextCountsByState: countsOf(statuses.map(({ state }) => state)),
  };
  const contexts = [
    ...runs.map((run) => held("CheckRun", repo, run)),
    ...statuses.map((one) => held("StatusContext", repo, one)),
  ];
  return {
    id: nodeId("Event", repo.row.id, "rollup", sha),
    commit: heldCommit(repo, sha),
    state: upper(worstOf((await verdictsOf(repo, sha)).map(({ verdict }) => verdict))),
    contexts: new Paged(contexts, (context) => context, { fields }),
  };
}

export async function statusOf(repo: Repo, sha: string): Promise<object | null> {
  const { statuses } = await latestChecks(repo, sha);
  if (statuses.length === 0) return null;
  return {
    id: nodeId("Event", repo.row.id, "status", sha),
    commit: heldCommit(repo, sha),
    state: upper(worstOf(statuses.map(verdictOfStatus))),
    contexts: statuses.map((one) => held("StatusContext", repo, one)),
  };
}

/** Each is held by its check runs. */
export async function suitesOf(repo: Repo, sha: string): Promise<Held<CheckRun[]>[]> {
  return [...groupBy((await latestChecks(repo, sha)).runs, suiteId).values()].map((runs) =>
    held("CheckSuite", repo, runs),
  );
}

interface ForPull {
  readonly pullRequestId?: string;
  readonly pullRequestNumber?: number;
}

async function isRequired(
  repo: Repo,
  name: string,
  { pullRequestId, pullRequestNumber = 0 }: ForPull,
): Promise<boolean> {
  const pull = await repo.remember(`pull named ${pullRequestId ?? pullRequestNumber}`, async () =>
    pullRequestId
      ? (await openNode(repo.session, pullRequestId, "PullRequest")).row
      : findIssue(repo, pullRequestNumber),
  );
  if (!pull?.is_pull) throw unprocessable("A pull request ID or pull request number is required.");
  return (await protectionOf(repo, pull.base))?.required_checks?.includes(name) ?? false;
}

const StatusContext: Resolvers<Held<Status>> = {
  ...columns<Status>({
    context: "context",
    description: "description",
    targetUrl: "target_url",
    createdAt: "created_at",
    updatedAt: "created_at",
  }),
  id: ({ repo, row }) => nodeId("StatusContext", repo.row.id, row.id),
  state: ({ row }) => upper(row.state),
  creator: ({ row }) => actor(row.creator),
  "avatarUrl(size)": ({ row }) => row.creator && avatarUrl(row.creator),
  commit: ({ repo, row }) => heldCommit(repo, row.sha),
  "isRequired(pullRequestId pullRequestNumber)": ({ repo, row }, args: ForPull) => isRequired(repo, row.context, args),
};

const CheckRunType: Resolvers<Held<CheckRun>> = {
  ...inRepository,
  ...columns<CheckRun>({
    databaseId: "id",
    name: "name",
    title: "title",
    summary: "summary",
    externalId: "external_id",
    startedAt: "started_at",
    completedAt: "completed_at",
  }),
  ...located(({ repo, row }) => checkUrl(repo, row)),
  id: ({ repo, row }) => nodeId("CheckRun", repo.row.id, row.id),
  permalink: ({ repo, row }) => checkUrl(repo, row),
  detailsUrl: ({ repo, row }) => row.details_url ?? checkUrl(repo, row),
  text: ({ row }) => (row.run_id === null ? row.text : null),
  status: ({ row }) => upper(row.status),
  conclusion: ({ row }) => upper(row.conclusion),
  checkSuite: async ({ repo, row }) =>
    (await suitesOf(repo, row.sha)).find((suite) => suiteId(suite.row[0]!) === suiteId(row)) ??
    held("CheckSuite", repo, [row]),
  steps: ({ row }) =>
    (row.run_id === null ? [] : stepsOf(row)).map(({ name, number, status, conclusion }) => ({
      name,
      number,
      status: upper(status),
      conclusion: upper(conclusion),
      startedAt: row.started_at,
      completedAt: row.completed_at,
    })),
  annotations: ({ row }) =>
    row.annotations.map(
      ({ path, message, title, start_line = 1, end_line = start_line, annotation_level = "failure" }) => ({
        path,
        message,
        title,
        annotationLevel: upper(String(annotation_level)),
        location: { start: { line: start_line, column: null }, end: { line: end_line, column: null } },
      }),
    ),
  "isRequired(pullRequestId pullRequestNumber)": ({ repo, row }, args: ForPull) => isRequired(repo, row.name, args),
};

const CheckSuite: Resolvers<Held<CheckRun[]>> = {
  ...inRepository,
  id: ({ repo, row }) => nodeId("CheckSuite", repo.row.id, suiteId(row[0]!)),
  databaseId: ({ row }) => suiteId(row[0]!),
  commit: ({ repo, row }) => heldCommit(repo, row[0]!.sha),
  createdAt: ({ row }) => row[0]!.started_at,
  status: ({ row }) => upper(outcomeOfJobs(row).status),
  conclusion: ({ row }) => upper(outcomeOfJobs(row).conclusion),
  checkRuns: ({ repo, row }) => row.map((run) => held("CheckRun", repo, run)),
  app({ repo, row }) {
    const { id, node_id, name, slug, html_url } = renderApp(repo, row[0]!.run_id !== null);
    return { id: node_id, databaseId: id, name, slug, url: html_url };
  },
  workflowRun: async ({ repo, row: [first] }) =>
    first!.run_id === null ? null : held("WorkflowRun", repo, await openRun(repo, first!.run_id)),
};

const WorkflowRun: Resolvers<Held<Run>> = {
  ...columns<Run>({
    databaseId: "id",
    event: "event",
    displayTitle: "title",
    runNumber: "run_number",
    runAttempt: "attempt",
    createdAt: "created_at",
    updatedAt: "updated_at",
  }),
  ...located(({ repo, row }) => `${repo.html}/actions/runs/${row.id}`),
  id: ({ repo, row }) => nodeId("WorkflowRun", repo.row.id, row.id),
  workflow: async ({ repo, row }) => held("Workflow", repo, await openWorkflow(repo, row.path)),
};

const WorkflowType: Resolvers<Held<Workflow>> = {
  ...columns<Workflow>({ databaseId: "id", name: "name" }),
  ...located(({ repo, row }) => `${repo.html}/actions/workflows/${row.path.split("/").at(-1)}`),
  id: ({ repo, row }) => nodeId("Workflow", repo.row.id, row.id),
  state: ({ row }) => (row.disabled ? "DISABLED_MANUALLY" : "ACTIVE"),
};

export const checkTypes = { StatusContext, CheckRun: CheckRunType, CheckSuite, WorkflowRun, Workflow: WorkflowType };
