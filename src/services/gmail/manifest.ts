import { json, text } from "../../store/tables.js";
import type { Service } from "../contract.js";
import { googleService } from "../google/vendor.js";
import { lazy } from "../kit/lazy.js";
import { restTool } from "../kit/rest/tool.js";
import { grading } from "./grading/index.js";
import { importer } from "./importing/recognise.js";
import { quotas } from "./quotas.js";
import { samples } from "./samples.js";
import { completeSeed, setupNeeds, summarise } from "./seed/complete.js";
import { type GmailTables, tables } from "./tables.js";

const HOST = "gmail.googleapis.com";

export const gmail: Service<GmailTables> = {
  name: "gmail",
  title: "Gmail",
  ...googleService({
    apiPath: "gmail/v1",
    hosts: [HOST],
    namesStatus: true,
    api: lazy(async () => (await import("./api.js")).api),
  }),
  tables,
  seedShorthand: { gmail_messages: { body: text(), labels: json("textList")() } },
  tool: restTool(
    "gmail_api",
    "Calls the Gmail API, as in GET /gmail/v1/users/me/messages with the query q. To send mail without base64, POST the " +
      "message as text to /upload/gmail/v1/users/me/messages/send with the header content-type: message/rfc822.",
  ),
  grading,
  importer,
  samples,
  vendorUrl: (directPath) =>
    new URL(`https://${HOST}${directPath.startsWith("/users/") ? "/gmail/v1" : ""}${directPath || "/"}`),
  completeSeed,
  setupNeeds,
  summarise,
  quotas,
};
