import type { Service } from "../contract.js";
import { lazy } from "../kit/lazy.js";
import { restTool } from "../kit/rest/tool.js";
import { events } from "./events/index.js";
import { grading } from "./grading/index.js";
import { HOSTS, vendorUrl } from "./hosts.js";
import { quotas, replies } from "./replies.js";
import { samples } from "./samples.js";
import { completeSeed, summarise } from "./seed/complete.js";
import { setupNeeds } from "./seed/setup.js";
import { seedShorthand } from "./seed/shorthand.js";
import { type GitHubTables, tables } from "./tables/index.js";

const endpoint = lazy(() => import("./endpoint.js"));

export const github: Service<GitHubTables> = {
  name: "github",
  title: "GitHub",
  domains: [],
  hosts: HOSTS,
  // Over HTTP/2, git with libcurl 7.88 (Debian 12) now and then hangs at the end of a push of more than 1 MB.
  http1Hosts: ["github.com"],
  tokenPrefixes: ["ghp_", "github_pat_", "gho_", "ghu_", "ghs_", "ghr_"],
  tokenFields: ["access_token"],
  tokenVariables: ["GH_TOKEN", "GITHUB_TOKEN", "GITHUB_PERSONAL_ACCESS_TOKEN"],
  // gh does not start without a token, and prefers GH_TOKEN, so one that the agent is given still counts.
  variables: { GITHUB_TOKEN: "ghp_soundstage", GH_NO_UPDATE_NOTIFIER: "1", GH_TELEMETRY: "false" },
  tables,
  replies,
  events,
  grading,
  samples,
  tool: restTool(
    "github_api",
    "Sends a request to GitHub's REST API, as in GET /repos/OWNER/REPO/issues or GET /search/issues with the query q. For GraphQL, POST {query, variables} to /graphql.",
  ),
  importer: {
    takes: "a git repository, with its history",
    recognises: ({ entries = [] }) =>
      entries.includes(".git") || ["HEAD", "objects", "refs"].every((name) => entries.includes(name)) ? "surely" : "no",
    convert: async (path, options) => (await import("./importing.js")).convertRepository(path, options),
  },
  seedShorthand,
  vendorUrl,
  completeSeed,
  setupNeeds,
  summarise,
  quotas,
  handle: async (request, context) => (await endpoint()).handle(request, context),
  operationsOf: async (request) => (await endpoint()).operationsOf(request),
  hasOperation: async (name) => (await endpoint()).hasOperation(name),
  coverage: async () => (await endpoint()).coverage(),
};
