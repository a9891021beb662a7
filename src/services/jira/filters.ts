import type { Session } from "./session.js";
import type { JiraRow } from "./tables.js";
import { byId } from "./vocabulary.js";

export type Filter = JiraRow<"filters">;

export async function visibleFilters({ db, user, groups, projects }: Session): Promise<Filter[]> {
  const shares = new Set([
    ...["authenticated", `user:${user.account_id}`],
    ...groups.map((name) => `group:${name}`),
    ...projects.map(({ key }) => `project:${key}`),
  ]);
  const filters = await db.selectFrom("filters").selectAll().execute();
  return filters
    .filter(
      ({ owner_id, shared_with }) => owner_id === user.account_id || shared_with.some((share) => shares.has(share)),
    )
    .sort(byId);
}
