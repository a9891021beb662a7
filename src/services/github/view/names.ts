import { clip, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import type { Json, Row } from "../../../store/tables.js";

const SECTIONS: Readonly<Record<string, string>> = {
  issues: "issues",
  pull_requests: "pulls",
  branches: "branches",
  tags: "branches",
  commits: "branches",
  releases: "releases",
  release_assets: "releases",
  workflow_runs: "actions",
  check_runs: "actions",
};

export const textsIn = (value: Json | undefined): string[] => (Array.isArray(value) ? value.map(textOf) : []);
export const headline = (commit: Row | undefined): string => textOf(commit?.message).split("\n")[0]!;
export const inIssue = (world: World, table: string, { repo, number }: Row): Row[] =>
  world.where(table, "number", number).filter((row) => row.repo === repo);

export function nameOf(table: string, row: Row): string | undefined {
  if (table === "issues" || table === "pull_requests") return `#${textOf(row.number)} ${textOf(row.title)}`;
  if (table === "comments" || table === "review_comments") return clip(textOf(row.body), 60);
  if (table === "reviews") return `${textOf(row.author)} on #${textOf(row.number)}`;
  if (table === "commits") return headline(row);
  if (table === "releases") return textOf(row.name ?? row.tag);
  return table === "repositories"
    ? textOf(row.full_name)
    : table === "users"
      ? textOf(row.name ?? row.login)
      : undefined;
}

/** A repository, its section, and perhaps a number or a branch. */
export function pathOf(table: string, row: Row, world: World): string[] | undefined {
  const repo = textOf(row.repo ?? row.full_name);
  if (!repo) return undefined;
  if (table === "branches") return [repo, "branches", textOf(row.name)];
  if (table === "milestones" || row.number == null) return [repo, SECTIONS[table] ?? "issues"];
  return [repo, inIssue(world, "pull_requests", row).length > 0 ? "pulls" : "issues", textOf(row.number)];
}

/** From a commit back along first parents. */
export function historyOf(world: World, sha: Json | undefined, most: number): Row[] {
  const line: Row[] = [];
  for (
    let [commit] = world.where("commits", "sha", sha);
    commit && line.length < most;
    [commit] = world.where("commits", "sha", textsIn(commit.parents)[0])
  )
    line.push(commit);
  return line;
}
