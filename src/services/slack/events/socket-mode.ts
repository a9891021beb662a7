import { createHash } from "node:crypto";
import type { SocketProtocol } from "../../events.js";
import type { SlackTables } from "../tables.js";
import { appIdOf, callbackOf, kindOf } from "./callback.js";

const HOST = "wss-primary.slack.com";
const ANSWERED = ["view_submission", "block_suggestion"];
const DEBUG_INFO = { host: "applink-1" };
const DISCONNECT_REASONS = { restarting: "refresh_requested", ended: "link_disabled", full: "too_many_websockets" };

function uuidFrom(text: string): string {
  const digits = createHash("sha256").update(text).digest("hex").slice(0, 32);
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** A ticket stands for its token, so that asking for one writes nothing. Null is any token that is not listed. */
const ticketOf = (token: string | null): string => uuidFrom(`ticket ${token ?? ""}`);

export function socketUrl(token: string | null, appId: string): string {
  return `wss://${HOST}/link/?${new URLSearchParams({ ticket: ticketOf(token), app_id: appId }).toString()}`;
}

export const socketMode: SocketProtocol<SlackTables> = {
  host: HOST,
  mostSockets: 10,

  async admit({ pathname, searchParams }, context) {
    if (!/^\/link\/?$/.test(pathname)) return undefined;
    const listed = await context.db.selectFrom("tokens").select("token").execute();
    const token = [null, ...listed.map((row) => row.token)].find((one) => ticketOf(one) === searchParams.get("ticket"));
    if (token === undefined) return undefined;
    const [{ authorise, openSession }, { SlackError }] = await Promise.all([
      import("../session.js"),
      import("../errors.js"),
    ]);
    try {
      const session = await openSession(context, { token: token ?? undefined, acceptedScopes: ["connections:write"] });
      authorise(session, ["app"]);
      const connection_info = { app_id: appIdOf(session.caller) };
      return {
        userId: session.caller.user_id,
        greeting: (open) =>
          JSON.stringify({ type: "hello", num_connections: open, debug_info: DEBUG_INFO, connection_info }),
      };
    } catch (error) {
      if (error instanceof SlackError) return undefined;
      throw error;
    }
  },

  frame(attempt) {
    const receipt = uuidFrom(`${attempt.eventId} ${attempt.retry}`);
    const type = kindOf(attempt);
    if (type !== "events_api") {
      const { payload } = attempt;
      const accepts_response_payload = !("type" in payload) || ANSWERED.includes(String(payload.type));
      return { receipt, text: JSON.stringify({ envelope_id: receipt, payload, type, accepts_response_payload }) };
    }
    const envelope = {
      envelope_id: receipt,
      payload: callbackOf(attempt),
      type,
      accepts_response_payload: false,
      retry_attempt: attempt.retry,
      retry_reason: attempt.reason ?? "",
    };
    return { receipt, text: JSON.stringify(envelope) };
  },

  receiptIn: (text) => /"envelope_id"\s*:\s*"([^"]*)"/.exec(text)?.[1],

  answerIn(text) {
    try {
      const { payload = null } = JSON.parse(text) as { payload?: unknown };
      return payload === null ? "" : typeof payload === "string" ? payload : JSON.stringify(payload);
    } catch {
      return text;
    }
  },

  farewell: (cause) =>
    JSON.stringify({ type: "disconnect", reason: DISCONNECT_REASONS[cause], debug_info: DEBUG_INFO }),
};
