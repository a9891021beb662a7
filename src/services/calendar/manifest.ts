import type { Service } from "../contract.js";
import { googleService } from "../google/vendor.js";
import { lazy } from "../kit/lazy.js";
import { restTool } from "../kit/rest/tool.js";
import { grading } from "./grading.js";
import { importer } from "./importing/index.js";
import { notifications } from "./notifications/index.js";
import { samples } from "./samples.js";
import { completeSeed, setupNeeds, summarise } from "./seed/complete.js";
import { seedShorthand } from "./seed/shorthand.js";
import { type CalendarTables, tables } from "./tables.js";

/** Paths that a direct URL may give whole. Any other follows `/calendar/v3`. */
const WHOLE_PATH = /^\/(calendar\/v3|batch|discovery|oauth2|token|tokeninfo|revoke|userinfo)([/?]|$)/;

export const calendar: Service<CalendarTables> = {
  name: "calendar",
  title: "Google Calendar",
  ...googleService({
    apiPath: "calendar/v3",
    hosts: [],
    namesStatus: false,
    api: lazy(async () => (await import("./api.js")).api),
  }),
  tables,
  events: notifications,
  grading,
  importer,
  samples,
  seedShorthand,
  completeSeed,
  setupNeeds,
  summarise,
  vendorUrl: (path) => new URL(`https://www.googleapis.com${WHOLE_PATH.test(path) ? "" : "/calendar/v3"}${path}`),
  quotas: () => [{ bucket: "queries", limit: 600, windowSeconds: 60 }],
  tool: restTool(
    "calendar_api",
    "Calls the Google Calendar API v3. Paths follow /calendar/v3, as in /calendars/primary/events, /users/me/calendarList and /freeBusy.",
  ),
};
