import { isObject } from "../../kit/bodies.js";
import { arg } from "../arguments.js";
import { fail, NotImplemented } from "../errors.js";
import { parseJson } from "../json.js";
import { method, type Methods } from "../method.js";
import { appIdOf, eventContext } from "./callback.js";
import { socketUrl } from "./socket-mode.js";

export const connections: Methods = {
  "apps.connections.open": method({
    scopes: ["connections:write"],
    tokens: ["app"],
    differences: "Needs the proxy. The URL can be used again, and does not expire",
    async run(_, { token, caller, directBase }) {
      // A client with no proxy would take the URL to the real Slack.
      if (directBase !== undefined) throw new NotImplemented("Socket Mode through a direct URL");
      return { url: socketUrl(token?.token ?? null, appIdOf(caller)) };
    },
  }),

  "apps.event.authorizations.list": method({
    scopes: ["authorizations:read"],
    tokens: ["app"],
    differences: "An app has one installation",
    arguments: { event_context: arg.required },
    async run({ event_context }, { team: { team_id }, caller: { user_id, is_bot } }) {
      const decoded = parseJson(Buffer.from(event_context.slice(2), "base64url").toString(), "invalid_event_context");
      const channelId = isObject(decoded) && typeof decoded.cid === "string" ? decoded.cid : "";
      if (event_context !== eventContext(team_id, user_id, channelId)) fail("invalid_event_context");
      return { authorizations: [{ enterprise_id: null, team_id, user_id, is_bot, is_enterprise_install: false }] };
    },
  }),
};
