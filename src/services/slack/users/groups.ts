import { sql } from "kysely";
import { fail } from "../errors.js";
import type { Session } from "../session.js";
import type { SlackRow } from "../tables.js";
import { secondsOf } from "../timestamps.js";

type Group = SlackRow<"usergroups"> & { readonly users: readonly string[] };

/** Every user group, or the one with this id. */
export async function selectGroups({ db }: Session, id?: string): Promise<Group[]> {
  const { rows } = await sql<Group>`
    select g.*, (select coalesce(json_agg(user_id order by user_id), '[]') from usergroup_members x where x.usergroup_id = g.usergroup_id) as users
    from usergroups g where ${id === undefined ? sql`true` : sql`usergroup_id = ${id}`} order by usergroup_id
  `.execute(db);
  return rows;
}

export async function findGroup(session: Session, id: string): Promise<Group> {
  return (await selectGroups(session, id))[0] ?? fail("no_such_subteam");
}

export function renderGroup(
  group: Group,
  { team }: Session,
  wanted: { include_count?: boolean; include_users?: boolean },
): object {
  const updatedAt = group.updated_at ?? group.created_at;
  return {
    id: group.usergroup_id,
    team_id: team.team_id,
    is_usergroup: true,
    is_subteam: true,
    name: group.name,
    description: group.description,
    handle: group.handle,
    is_external: false,
    date_create: secondsOf(group.created_at),
    date_update: secondsOf(updatedAt),
    date_delete: group.is_disabled ? secondsOf(group.disabled_at ?? updatedAt) : 0,
    auto_type: null,
    auto_provision: false,
    created_by: group.created_by,
    updated_by: group.updated_by ?? group.created_by,
    deleted_by: group.is_disabled ? group.updated_by : null,
    prefs: { channels: group.channel_ids, groups: [] },
    users: wanted.include_users ? group.users : undefined,
    user_count: wanted.include_count ? group.users.length : undefined,
    channel_count: group.channel_ids.length,
  };
}
