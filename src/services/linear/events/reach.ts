// Who may hear of a row: that goes by the teams that it belongs to.
import type { Row } from "../../../store/tables.js";
import { referenceOf } from "../model/catalogue.js";
import type { Session } from "../session.js";
import type { EntityTable, Stored } from "../tables/index.js";

/** What a row with no team of its own may hang on. */
const PARENTS = ["issue", "comment", "projectUpdate", "document", "project"];

async function teamIdsOf(table: EntityTable, row: Row, session: Session): Promise<readonly string[]> {
  if (typeof row.teamId === "string") return [row.teamId];
  if (Array.isArray(row.teamIds)) return row.teamIds as string[];
  for (const field of PARENTS) {
    const [target, id] = [referenceOf(table, field), row[`${field}Id`]];
    if (!target || typeof id !== "string") continue;
    const [parent] = await session.read.where(target, { id }, { archivedToo: true });
    if (parent) return teamIdsOf(target, parent as Row, session);
  }
  return [];
}

/** None for what belongs to the whole workspace. */
export async function teamsOf(table: EntityTable, row: Row, session: Session): Promise<Stored<"teams">[]> {
  const ids = await teamIdsOf(table, row, session);
  return (await Promise.all(ids.map((id) => session.read.load("teams", id)))).filter((team) => team !== null);
}

export function covers({ teamId }: Stored<"webhooks">, teams: readonly Stored<"teams">[]): boolean {
  if (teams.length === 0) return true;
  return teams.some((team) => (teamId === null ? !team.private : team.id === teamId));
}

export function canSee({ hiddenTeamIds }: Session["viewer"], teams: readonly Stored<"teams">[]): boolean {
  return teams.length === 0 || teams.some(({ id }) => !hiddenTeamIds?.includes(id));
}
