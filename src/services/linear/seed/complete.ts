import { SEED_TIME, type SeedContext } from "../../contract.js";
import { tables, type TableName } from "../tables/index.js";
import { completeDiscussion, completeIssues } from "./issues.js";
import { completePlanning } from "./planning.js";
import { findProblems } from "./problems.js";
import { seededId, type Seed } from "./support.js";
import { addMissingRows, completeWorkspace } from "./workspace.js";

type AnyEntity = { id?: string; createdAt?: string; updatedAt?: string; organizationId?: string };

function completeEntities(seed: Seed, { template }: SeedContext): void {
  for (const name of Object.keys(tables) as TableName[]) {
    const { columns } = tables[name];
    if (!("id" in columns)) continue;
    for (const [index, row] of (seed[name] as AnyEntity[]).entries()) {
      row.id ??= template ? seededId(name, index, template.fingerprint) : seededId(name, index);
      row.createdAt ??= row.updatedAt ?? SEED_TIME;
      row.updatedAt ??= row.createdAt;
    }
  }
  for (const name of ["users", "teams", "issue_labels", "project_labels", "initiatives"] as const) {
    for (const row of seed[name]) row.organizationId ??= seed.organizations[0]?.id;
  }
}

export function completeSeed(seed: Seed, context: SeedContext): string[] {
  if (seed.organizations.length === 0) seed.organizations.push({ name: "Workspace" });
  completeEntities(seed, context);
  completeWorkspace(seed);
  addMissingRows(seed);
  completeIssues(seed, context);
  completePlanning(seed, context);
  completeDiscussion(seed);
  return findProblems(seed);
}
