import type { Service } from "../contract.js";
import { lazy } from "../kit/lazy.js";
import { restTool } from "../kit/rest/tool.js";
import { events } from "./events/index.js";
import { grading } from "./grading.js";
import { samples } from "./samples.js";
import { completeSeed, summarise } from "./seed/complete.js";
import { setupNeeds } from "./seed/setup.js";
import { seedShorthand } from "./seed/shorthand.js";
import { tables, type JiraTables } from "./tables.js";
import { quotas, replies } from "./wire/replies.js";
import { GATEWAY_HOST, TOKEN_HOST, USUAL_HOST, vendorUrl } from "./wire/urls.js";

const api = lazy(async () => (await import("./wire/api.js")).api);

export const jira: Service<JiraTables> = {
  name: "jira",
  title: "Jira",
  domains: ["atlassian.net"],
  // Nothing is served on the last, but through it an agent would reach a real site.
  hosts: [USUAL_HOST, GATEWAY_HOST, "mcp.atlassian.com"],
  tokenEndpoints: { [TOKEN_HOST]: ["/oauth/token"] },
  tokenPrefixes: ["ATATT", "ATCTT", "ATSTT"],
  tokenVariables: [
    "JIRA_API_TOKEN",
    "JIRA_TOKEN",
    "JIRA_PERSONAL_TOKEN",
    "ATLASSIAN_API_TOKEN",
    "ATLASSIAN_OAUTH_ACCESS_TOKEN",
  ],
  tokenFields: ["access_token", "refresh_token", "client_secret"],
  tables,
  replies,
  events,
  grading,
  samples,
  tool: restTool(
    "jira_api",
    "Calls Jira Cloud's REST API: /rest/api/2 (text is wiki markup), /rest/api/3 (text is ADF) and /rest/agile/1.0. " +
      "Search with GET /rest/api/2/search/jql, giving jql and fields.",
  ),
  importer: {
    takes: "a Jira export (CSV)",
    // NUL is dropped so that UTF-16 reads too.
    recognises: ({ extension, start }) =>
      [".csv", ".tsv", ".txt"].includes(extension) &&
      /(^|[,;\t|"\xbf\xfe\xff]) *issue[ _]?key *["\r\n,;\t|]/im.test(start.toString("latin1").replaceAll("\0", ""))
        ? "surely"
        : "no",
    convert: async (path, options) => (await import("./importing/convert.js")).convertJiraExport(path, options),
  },
  seedShorthand,
  vendorUrl,
  completeSeed,
  setupNeeds,
  summarise,
  quotas,
  handle: async (request, context) => (await api()).handle(request, context),
  operationsOf: async (request) => (await api()).operationsOf(request),
  hasOperation: async (name) => (await api()).hasOperation(name),
  coverage: async () => (await import("../kit/rest/coverage.js")).restCoverage(await api()),
};
