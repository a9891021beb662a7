import type { Service } from "../contract.js";
import { lazy } from "../kit/lazy.js";
import { isMcpUrl } from "../kit/mcp-url.js";
import { isSlackOperation } from "./catalogue.js";
import { events } from "./events/index.js";
import { grading } from "./grading/index.js";
import { quotas } from "./quotas.js";
import { completeSeed } from "./seed/complete.js";
import { setupNeeds } from "./seed/setup.js";
import { summarise } from "./seed/summarise.js";
import { tables, type SlackTables } from "./tables.js";
import { replies } from "./wire/replies.js";
import { operationAt, vendorUrl } from "./wire/urls.js";
import { importer } from "./importing/index.js";
import { tool } from "./tool.js";
import { samples } from "./samples.js";

const app = lazy(() => import("./wire/app.js"));
const mcp = lazy(async () => (await import("./mcp/index.js")).server);

export const slack: Service<SlackTables> = {
  name: "slack",
  // slack-mcp-server takes its proxy from this alone.
  variables: { SLACK_MCP_PROXY: "{{proxyUrl}}" },
  title: "Slack",
  neverForwarded: true,
  // Avatars are on the second; nothing is served there, but nothing may be forwarded either.
  domains: ["slack.com", "slack-edge.com"],
  hosts: ["slack.com", "www.slack.com", "api.slack.com", "files.slack.com", "hooks.slack.com", events.socket!.host],
  tokenPrefixes: ["xoxb-", "xoxp-", "xapp-", "xoxa-", "xoxc-", "xoxd-", "xoxe-", "xoxr-"],
  tokenFields: ["token", "access_token", "refresh_token", "client_secret"],
  tables,
  replies,
  events,
  grading,
  tool,
  importer,
  samples,
  readsArgumentsAnywhere: true,
  vendorUrl,
  completeSeed,
  setupNeeds,
  summarise,
  quotas,
  handle: async (request, context) => (await (isMcpUrl(request.url) ? mcp() : app())).handle(request, context),
  runTimer: async (task, context) => (await import("./timers.js")).runTimer(task, context),
  operationsOf: async (request) =>
    isMcpUrl(request.url) ? (await mcp()).operationsOf(request) : [operationAt(request.url) ?? []].flat(),
  hasOperation: async (name) => isSlackOperation(name),
  actions: async () => (await import("./interactions/index.js")).actions,
  coverage: async () => (await import("./coverage.js")).coverage(),
};
