import type { SeedContext, SeedSummary, WholeRows } from "../../contract.js";
import type { JiraTables } from "../tables.js";
import { FIRST_FREE_ID, ID } from "../vocabulary.js";
import { completeActivity } from "./activity.js";
import { assignIds, contentIn, largeTables } from "./ids.js";
import { completeIssues, completeKeys } from "./issues.js";
import { completePeople } from "./people.js";
import { NUMBERED, seedProblems } from "./problems.js";
import { completeProjects } from "./projects.js";
import type { Rows } from "./shorthand.js";

function completeCounter(rows: Rows): void {
  if (!rows.counters.some(({ name }) => name === "id")) rows.counters.push({ name: "id" });
  const counter = rows.counters.find(({ name }) => name === "id")!;
  let highest = Math.max(counter.value ?? 0, FIRST_FREE_ID);
  for (const table of [...NUMBERED, "fields" as const]) {
    for (const { id } of rows[table] as { id: string }[]) {
      const digits = id.length > 7 ? id.replace("customfield_", "") : "";
      if (ID.test(digits)) highest = Math.max(highest, Number(digits));
    }
  }
  counter.value = highest;
}

export function completeSeed(rows: Rows, seed: SeedContext): string[] {
  const directory = completePeople(rows);
  completeKeys(rows);
  for (const table of largeTables) assignIds<{ id?: string }>(rows[table], (row) => contentIn(table, row));
  assignIds(rows.webhooks, ({ url }) => [url]);
  completeProjects(rows, directory);
  const problems = completeIssues(rows, directory);
  completeActivity(rows, directory, seed);
  completeCounter(rows);
  return [...problems, ...seedProblems(rows)];
}

export function summarise({ users, tokens }: WholeRows<JiraTables>): SeedSummary {
  return {
    people: users.map(({ account_id, email, name }) => ({ id: account_id, email, name })),
    tokens: tokens.map(({ token }) => token),
    timers: [],
  };
}
