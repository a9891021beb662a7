import type { Attempt } from "../../events.js";

/** What came before signatures. Slack still sends one. */
export const VERIFICATION_TOKEN = "soundstage";

/** A person's row names no app. */
export const appIdOf = (user: { readonly app_id: string | null }): string => user.app_id ?? "A0SOUNDSTAG";

/** An event in its wrapper, the same by either way of delivery. */
export function callbackOf({ eventId, payload }: Attempt): object {
  return { token: VERIFICATION_TOKEN, ...payload, event_id: `Ev0${eventId.slice(0, 12).toUpperCase()}` };
}

/** The key for `apps.event.authorizations.list`. */
export function eventContext(teamId: string, userId: string, channelId: string): string {
  return `4-${Buffer.from(JSON.stringify({ tid: teamId, uid: userId, cid: channelId })).toString("base64url")}`;
}

/** What a payload is sent as. Only an event has a wrapper, and only a command has no type. */
export function kindOf({ payload }: Attempt): "events_api" | "interactive" | "slash_commands" {
  const { type } = payload as { type?: string };
  return type === undefined ? "slash_commands" : type === "event_callback" ? "events_api" : "interactive";
}
