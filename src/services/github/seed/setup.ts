import type { SeedRows, TemplateRows, WholeRows } from "../../contract.js";
import { type GitHubTables, REPOSITORY_TABLES } from "../tables/index.js";

/** The git data of the repositories that a setup names. Other tables come whole, since a new id must be free in all of one. */
export function setupNeeds(
  added: SeedRows<GitHubTables>,
  template: TemplateRows<GitHubTables>,
): Partial<WholeRows<GitHubTables>> {
  const rows = [...REPOSITORY_TABLES, "commits" as const].flatMap(
    (table) => added[table] as { repo?: string; head_repo?: string | null }[],
  );
  const named = new Set([
    ...rows.flatMap(({ repo, head_repo }) => [repo, head_repo ?? repo]),
    ...added.repositories.map(({ fork_of }) => fork_of ?? ""),
  ]);
  const touched = template.all.repositories.filter(
    ({ full_name }) => named.has(undefined) || named.has(full_name) || named.has(full_name.split("/")[1]),
  );
  const networks = touched.map(({ network }) => network);
  return {
    git_objects: template.where("git_objects", "network", networks),
    commits: template.where("commits", "network", networks),
  };
}
