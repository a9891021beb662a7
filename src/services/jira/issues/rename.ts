import { sql } from "kysely";
import type { Sql } from "../jql/sql.js";
import type { Session } from "../session.js";

type ListColumn = "components" | "fix_versions" | "affects_versions";

interface Named {
  readonly project: string;
  readonly name: string;
}

export const holding = (column: ListColumn, { project, name }: Named): Sql =>
  sql`i.project = ${project} and ${sql.ref(`i.${column}`)} ? ${name}`;

/** Puts another name, or none, in place of a component's or a version's on the issues that hold it. */
export async function replaceName(
  db: Session["db"],
  column: ListColumn,
  old: Named,
  name: string | undefined,
  only: Sql = sql`true`,
): Promise<void> {
  const list = sql.ref(column);
  const added = name === undefined ? sql`'[]'::jsonb` : sql`jsonb_build_array(${name}::text)`;
  await sql`update issues i set ${list} = (${list} - ${old.name}::text - ${name ?? old.name}::text) || ${added}
    where ${holding(column, old)} and ${only}`.execute(db);
}
