import type { Context } from "../session.js";
import type { SlackRow } from "../tables.js";

export function settingsOf({ db }: Pick<Context, "db">, botUserId: string): Promise<SlackRow<"apps"> | undefined> {
  return db.selectFrom("apps").selectAll().where("user_id", "=", botUserId).executeTakeFirst();
}

export function allApps({ db }: Pick<Context, "db">): Promise<SlackRow<"apps">[]> {
  return db.selectFrom("apps").selectAll().orderBy("user_id").execute();
}
