import { SLACKBOT_ID } from "../names.js";
import { isTimeZone } from "../../kit/zones.js";
import type { SlackRow } from "../tables.js";
import { chooseUser } from "../../kit/importing/draft.js";
import type { MessageRecord, SlackDraft, UserRecord } from "./records.js";

/** As in the built-in templates. */
const AGENT_ID = "U01AGENBOT9";

type User = Partial<SlackRow<"users">>;

/** The workspace's users, to whom are added any that the export mentions and does not list. */
export class People {
  private readonly users = new Map<string, User>();
  private readonly byBotId = new Map<string, string>();
  private readonly handles = new Set<string>();

  constructor(
    private readonly draft: SlackDraft,
    records: readonly UserRecord[],
  ) {
    for (const record of records) if (record.id !== SLACKBOT_ID && !this.users.has(record.id)) this.addListed(record);
  }

  /** Undefined for nobody, and for Slackbot, which has no row. */
  idOf(id: string | undefined, message?: MessageRecord): string | undefined {
    if (id === undefined || id === SLACKBOT_ID) return undefined;
    if (!this.users.has(id)) {
      this.add({ user_id: id });
      this.draft.note("invented", "users who appear but are not listed, such as guests from other workspaces");
    }
    const user = this.users.get(id)!;
    const profile = message?.user_profile;
    if (user.username === undefined && profile?.name) {
      Object.assign(user, { real_name: profile.real_name, display_name: profile.display_name });
      user.username = this.freeHandle(profile.name);
    }
    return id;
  }

  authorOf(message: MessageRecord): string | undefined {
    const user = message.user ?? message.comment?.user;
    if (user !== undefined) return this.idOf(user, message);
    const botId = message.bot_id ?? "B0UNKNOWN";
    if (!this.byBotId.has(botId)) {
      const name = message.bot_profile?.name ?? message.username ?? "Bot";
      const username = this.freeHandle(name.toLowerCase().replace(/\s+/g, "_"));
      this.add({
        user_id: `U${botId}`,
        username,
        real_name: name,
        is_bot: true,
        bot_id: botId,
        app_id: message.app_id,
      });
      this.draft.note("invented", "bot users, for integrations that posted without one");
    }
    return this.byBotId.get(botId);
  }

  choose(wanted: string): string {
    const candidates = [...this.users].map(([id, user]) => ({
      id,
      names: [user.email, user.username, user.real_name, user.display_name],
      deactivated: user.is_active === false,
    }));
    return chooseUser(this.draft.file, candidates, wanted);
  }

  addAgent(): string {
    let id = AGENT_ID;
    while (this.users.has(id)) id += "0";
    this.add({ user_id: id, username: this.freeHandle("agent"), real_name: "Agent", is_bot: true });
    return id;
  }

  private freeHandle(wanted: string): string {
    const handle = this.handles.has(wanted) ? `${wanted}${this.handles.size}` : wanted;
    this.handles.add(handle);
    return handle;
  }

  private add(user: User & { user_id: string }): void {
    this.users.set(user.user_id, this.draft.add("users", user));
    if (user.bot_id) this.byBotId.set(user.bot_id, user.user_id);
    if (user.username) this.handles.add(user.username);
  }

  private addListed({ id, tz, profile = {}, ...record }: UserRecord): void {
    const timezone = tz !== undefined && isTimeZone(tz) ? tz : undefined;
    if (timezone !== tz) this.draft.note("left out", "time zones that are not known");
    this.add({
      user_id: id,
      username: record.name,
      email: profile.email,
      real_name: record.real_name ?? profile.real_name,
      first_name: profile.first_name || undefined,
      last_name: profile.last_name || undefined,
      display_name: profile.display_name,
      timezone,
      locale: record.locale,
      title: profile.title,
      phone: profile.phone,
      pronouns: profile.pronouns,
      status_text: profile.status_text,
      status_emoji: profile.status_emoji,
      status_expires_at: profile.status_expiration,
      profile_fields: profile.fields,
      is_active: !record.deleted,
      is_bot: record.is_bot,
      bot_id: profile.bot_id,
      app_id: profile.api_app_id,
      updated_at: record.updated,
    });
    const role = record.is_owner ? "owner" : record.is_admin ? "admin" : record.is_restricted ? "guest" : undefined;
    if (role) this.draft.add("user_teams", { user_id: id, role });
  }
}
