import { sql, type RawBuilder } from "kysely";
import { SEED_TIME } from "../../contract.js";
import { fail } from "../errors.js";
import { SLACKBOT_ID } from "../names.js";
import type { Session } from "../session.js";
import { tables, type SlackRow } from "../tables.js";

export type User = SlackRow<"users"> & { readonly role: string };

const defaults = Object.entries(tables.users.columns).map(([name, column]) => [
  name,
  "default" in column ? column.default : null,
]);

export const SLACKBOT = {
  ...Object.fromEntries(defaults),
  user_id: SLACKBOT_ID,
  username: "slackbot",
  real_name: "Slackbot",
  display_name: "Slackbot",
  created_at: SEED_TIME,
  role: "member",
} as User;

/** The users that meet `where`, in order of id. */
export async function selectUsers({ db }: Session, where: RawBuilder<unknown>, limit?: number): Promise<User[]> {
  const { rows } = await sql<User>`
    select u.*, coalesce((select role from user_teams t where t.user_id = u.user_id limit 1), 'member') as role
    from users u where ${where} order by user_id limit ${limit ?? null}
  `.execute(db);
  return rows;
}

/** The caller, when no id is given. */
export async function findUser(session: Session, id: string | undefined): Promise<User> {
  if (id === SLACKBOT_ID) return SLACKBOT;
  const [user] = await selectUsers(session, sql`user_id = ${id || session.caller.user_id}`);
  return user ?? fail("user_not_found");
}

export async function updateUser({ db, now }: Session, id: string, changes: Partial<SlackRow<"users">>): Promise<void> {
  await db
    .updateTable("users")
    .set({ ...changes, updated_at: now })
    .where("user_id", "=", id)
    .execute();
}
