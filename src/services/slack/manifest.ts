import type { Service } from "../contract.js";
import { completeSeed } from "./seed/complete.js";
import { summarise } from "./seed/summarise.js";
import { tables, type SlackTables } from "./tables.js";
import { jsonReply, replies } from "./wire/replies.js";
import { operationAt, vendorUrl } from "./wire/urls.js";

export const slack: Service<SlackTables> = {
  name: "slack",
  domains: ["slack.com"],
  hosts: ["slack.com", "www.slack.com", "api.slack.com", "files.slack.com", "hooks.slack.com"],
  tokenPrefixes: ["xoxb-", "xoxp-", "xapp-"],
  tokenFields: ["token"],
  tables,
  replies,
  vendorUrl,
  completeSeed,
  summarise,
  handle: async () => jsonReply({ ok: false, error: "unknown_method" }),
  operationsOf: async ({ url }) => [operationAt(url) ?? []].flat(),
  hasOperation: async () => false,
  quotas: () => [],
};
