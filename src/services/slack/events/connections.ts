import { NotImplemented } from "../errors.js";
import { method, type Methods } from "../method.js";
import { appIdOf } from "./callback.js";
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
};
