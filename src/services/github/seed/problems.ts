// What the tables' own keys and references cannot say.
import { ownerOf } from "../ids.js";
import { CONCLUSIONS, ISSUE_TYPES, MERGE_METHODS, PERMISSIONS, REACTIONS } from "../tables/index.js";
import { keyOf } from "./discussion.js";
import type { SeedWork } from "./work.js";

function checkWords(work: SeedWork): void {
  work.checkAmong("organizations", "default_permission", PERMISSIONS);
  work.checkAmong("memberships", "role", ["member", "admin"]);
  work.checkAmong("team_members", "role", ["member", "maintainer"]);
  work.checkAmong("teams", "privacy", ["closed", "secret"]);
  for (const table of ["collaborators", "team_repositories"] as const)
    work.checkAmong(table, "permission", PERMISSIONS.slice(1));
  for (const table of ["issues", "milestones"] as const) work.checkAmong(table, "state", ["open", "closed"]);
  for (const table of ["issues", "pull_requests"] as const)
    work.checkAmong(table, "lock_reason", ["off-topic", "too heated", "resolved", "spam"]);
  work.checkAmong("issues", "state_reason", ["completed", "not_planned", "duplicate", "reopened"]);
  work.checkAmong("issues", "type", ISSUE_TYPES);
  work.checkAmong("pull_requests", "state", ["open", "closed", "merged"]);
  work.checkAmong("pull_requests", "merge_method", MERGE_METHODS);
  work.checkAmong("reviews", "state", ["PENDING", "COMMENTED", "APPROVED", "CHANGES_REQUESTED", "DISMISSED"]);
  work.checkAmong("review_comments", "side", ["LEFT", "RIGHT"]);
  work.checkAmong("reactions", "content", REACTIONS);
  work.checkAmong("statuses", "state", ["success", "pending", "failure", "error"]);
  for (const table of ["check_runs", "workflow_runs"] as const) {
    work.checkAmong(table, "status", ["queued", "in_progress", "completed"]);
    work.checkAmong(table, "conclusion", CONCLUSIONS);
  }
}

function checkNames(work: SeedWork): void {
  const { rows } = work;
  const logins = new Set(rows.users.map(({ login }) => login));
  const teams = new Set(rows.teams.map(({ org, slug }) => `${org}/${slug}`));
  const lists = [
    ["issues", "assignees"],
    ["pull_requests", "assignees"],
    ["pull_requests", "requested_reviewers"],
    ["repositories", "stargazers"],
    ["branch_protections", "push_users"],
  ] as const;
  for (const [table, column] of lists) {
    for (const row of rows[table]) {
      const stranger = (row as Record<string, string[] | undefined>)[column]?.find((login) => !logins.has(login));
      if (stranger !== undefined) work.report(table, row, column, `no user has the login ${JSON.stringify(stranger)}`);
    }
  }
  const checkTeam = (
    place: Parameters<SeedWork["report"]> extends [...infer Place, string] ? Place : never,
    team: string,
  ): void => {
    if (!teams.has(team)) work.report(...place, `there is no team ${team}`);
  };
  for (const row of rows.team_members) checkTeam(["team_members", row, "team"], `${row.org}/${row.team}`);
  for (const row of rows.team_repositories)
    checkTeam(["team_repositories", row, "team"], `${ownerOf(row.repo ?? "")}/${row.team}`);
  for (const row of rows.pull_requests) {
    for (const team of row.requested_teams ?? [])
      checkTeam(["pull_requests", row, "requested_teams"], `${ownerOf(row.repo ?? "")}/${team}`);
  }
}

function checkNumbers(work: SeedWork): void {
  const { rows } = work;
  const [issues, pulls] = [new Set(rows.issues.map(keyOf)), new Set(rows.pull_requests.map(keyOf))];
  for (const row of rows.pull_requests)
    if (issues.has(keyOf(row))) work.report("pull_requests", row, "number", "is an issue's number too");
  for (const row of rows.issues) {
    if (row.parent != null && !issues.has(keyOf({ ...row, number: row.parent })))
      work.report("issues", row, "parent", `${row.repo} has no such issue`);
  }
  for (const table of ["comments", "issue_events", "notifications", "reviews", "review_comments"] as const) {
    const pullsOnly = table.startsWith("review");
    for (const row of rows[table]) {
      if (row.number === undefined || pulls.has(keyOf(row)) || (!pullsOnly && issues.has(keyOf(row)))) continue;
      work.report(table, row, "number", `${row.repo} has no such ${pullsOnly ? "" : "issue or "}pull request`);
    }
  }
}

export function findProblems(work: SeedWork): void {
  checkWords(work);
  checkNames(work);
  checkNumbers(work);
}
