import { parameter } from "../../kit/rest/operation.js";
import { openCalendar } from "../access.js";
import { CALENDAR_COLORS, EVENT_COLORS } from "../colors.js";
import { fail, notFound } from "../errors.js";
import { etagFrom } from "../ids.js";
import { operation } from "../input.js";
import { shortPage } from "../paging.js";
import type { Session } from "../session.js";
import { revisionOf } from "../versions.js";

const DEFAULTS = {
  autoAddHangouts: "false",
  dateFieldOrder: "MDY",
  defaultEventLength: "60",
  format24HourTime: "false",
  hideInvitations: "false",
  hideWeekends: "false",
  locale: "en",
  remindOnRespondedEventsOnly: "false",
  showDeclinedEvents: "true",
  useKeyboardShortcuts: "true",
  weekStart: "0",
};

export const listQuery = { maxResults: parameter.integer, pageToken: parameter.text, syncToken: parameter.text };

/** The zone is the primary calendar's, unless the seed sets another. */
async function settingsOf(session: Session): Promise<{ items: { id: string }[]; revision: number }> {
  const { time_zone, revision } = await openCalendar(session, "primary");
  const rows = await session.db
    .selectFrom("calendar_settings")
    .selectAll()
    .where("user_id", "=", session.user.id)
    .execute();
  const values = new Map([
    ...Object.entries({ ...DEFAULTS, timezone: time_zone }),
    ...rows.map((row) => [row.setting_id, row.value] as const),
  ]);
  return {
    revision,
    items: [...values].map(([id, value]) => ({ kind: "calendar#setting", etag: etagFrom(id, value), id, value })),
  };
}

export const settings = [
  operation({
    name: "settings.list",
    route: "GET /calendar/v3/users/me/settings",
    query: listQuery,
    async run({ query }, session) {
      const { items, revision } = await settingsOf(session);
      const list = ["settings"];
      const seen = query.syncToken ? revisionOf(session, list, query.syncToken, revision) : undefined;
      const changed = seen === undefined ? items : items.filter(({ id }) => id === "timezone" && revision > seen);
      return shortPage(session, query, { kind: "calendar#settings", list, revision, items: changed });
    },
  }),

  operation({
    name: "settings.get",
    route: "GET /calendar/v3/users/me/settings/{setting}",
    run: async ({ params }, session) =>
      (await settingsOf(session)).items.find(({ id }) => id === params.setting) ?? fail(notFound()),
  }),

  operation({
    name: "colors.get",
    route: "GET /calendar/v3/colors",
    run: async () => ({
      kind: "calendar#colors",
      updated: "2012-02-14T00:00:00.000Z",
      calendar: Object.fromEntries(CALENDAR_COLORS),
      event: Object.fromEntries(EVENT_COLORS),
    }),
  }),
];
