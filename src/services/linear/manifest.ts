import type { Service } from "../contract.js";
import { lazy } from "../kit/lazy.js";
import { events } from "./events/index.js";
import { grading } from "./grading/index.js";
import { replies, REQUESTS_PER_HOUR } from "./replies.js";
import { completeSeed } from "./seed/complete.js";
import { setupNeeds } from "./seed/setup.js";
import { tables, type LinearTables } from "./tables/index.js";
import { importer } from "./importing/index.js";
import { tool } from "./tool.js";
import { samples } from "./samples.js";

const ALL_REQUESTS = { bucket: "requests", limit: REQUESTS_PER_HOUR, windowSeconds: 3600 };
const SEARCHES = { bucket: "search", limit: 30, windowSeconds: 60 };

/** GraphQL and the schema are loaded on first use. */
const endpoint = lazy(() => import("./wire.js"));

export const linear: Service<LinearTables> = {
  name: "linear",
  title: "Linear",
  neverForwarded: true,
  domains: ["linear.app"],
  hosts: ["api.linear.app"],
  tokenPrefixes: ["lin_api_", "lin_oauth_"],
  tokenFields: ["access_token", "refresh_token", "client_secret"],
  tables,
  replies,
  events,
  grading,
  tool,
  importer,
  samples,
  readsArgumentsAnywhere: true,

  vendorUrl: (directPath) => new URL(`https://api.linear.app${directPath.startsWith("/") ? "" : "/"}${directPath}`),
  completeSeed,
  setupNeeds,
  summarise: ({ users, api_tokens, oauth_apps }) => ({
    people: users.map(({ id, email, name }) => ({ id, email, name })),
    tokens: [...api_tokens.map(({ token }) => token), ...oauth_apps.map(({ clientSecret }) => clientSecret)],
    timers: [],
  }),

  handle: async (request, context) => (await endpoint()).handle(request, context),
  operationsOf: async (request) => (await endpoint()).operationsOf(request),
  hasOperation: async (name) => (await endpoint()).hasOperation(name),
  quotas: (operation) => (/^search|Search$/.test(operation) ? [ALL_REQUESTS, SEARCHES] : [ALL_REQUESTS]),
  runTimer: async (task, context) => (await import("./agents/sessions.js")).runTimer(task, context),
  actions: async () => (await import("./agents/actions.js")).actions,
  coverage: async () => (await import("./coverage.js")).coverage(),
};
