import type { Attempt } from "../../events.js";

/** What came before signatures. Slack still sends one. */
export const VERIFICATION_TOKEN = "soundstage";

/** A person's row names no app. */
export const appIdOf = (user: { readonly app_id: string | null }): string => user.app_id ?? "A0SOUNDSTAG";

/** An event in its wrapper, the same by either way of delivery. */
export function callbackOf({ eventId, payload }: Attempt): object {
  return { token: VERIFICATION_TOKEN, ...payload, event_id: `Ev0${eventId.slice(0, 12).toUpperCase()}` };
}
