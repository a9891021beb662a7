import type { Service } from "../contract.js";
import { lazy } from "../kit/lazy.js";
import { grading } from "./grading.js";
import { quotas } from "./quotas.js";
import { samples } from "./samples.js";
import { completeSeed } from "./seed/complete.js";
import { setupNeeds } from "./seed/setup.js";
import { seedShorthand } from "./seed/shorthand.js";
import { type BoxTables, tables } from "./tables.js";
import { tool } from "./tool.js";
import { replies } from "./wire/replies.js";
import { API_HOST, DOWNLOAD_HOST, TOKEN_FIELDS, UPLOAD_HOST, vendorUrl } from "./wire/urls.js";

const api = lazy(async () => (await import("./wire/api.js")).api);

export const box: Service<BoxTables> = {
  name: "box",
  title: "Box",
  domains: ["box.com", "boxcloud.com"],
  hosts: [API_HOST, UPLOAD_HOST, "upload.app.box.com", DOWNLOAD_HOST, "app.box.com", "account.box.com"],
  // Box's tokens are letters and digits, with nothing to know them by.
  tokenPrefixes: [],
  tokenVariables: ["BOX_DEVELOPER_TOKEN", "BOX_ACCESS_TOKEN", "BOX_TOKEN", "BOX_REFRESH_TOKEN", "BOX_CLIENT_SECRET"],
  tokenFields: TOKEN_FIELDS,
  tables,
  replies,
  grading,
  tool,
  samples,
  importer: {
    takes: "any other folder, as files in Box",
    recognises: ({ entries }) => (entries ? "perhaps" : "no"),
    convert: async (path, options) => (await import("./importing.js")).convertFolder(path, options),
  },
  seedShorthand,
  vendorUrl,
  completeSeed,
  setupNeeds,
  summarise: (rows) => ({
    people: rows.box_users
      .filter(({ status }) => status !== "deleted")
      .map(({ id, login, name }) => ({ id, email: login, name })),
    tokens: rows.box_tokens.map(({ token }) => token),
    timers: [],
  }),
  quotas,
  handle: async (request, context) => (await api()).handle(request, context),
  operationsOf: async (request) => (await api()).operationsOf(request),
  hasOperation: async (name) => (await api()).hasOperation(name),
  coverage: async () => (await import("../kit/rest/coverage.js")).restCoverage(await api()),
};
