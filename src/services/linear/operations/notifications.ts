import { invalidArgument } from "../errors.js";
import type { Args } from "../model/entity.js";
import { valuesOf } from "../model/inputs.js";
import {
  archives,
  list,
  names,
  one,
  unarchives,
  updates,
  type Operation,
  type Operations,
} from "../model/operation.js";
import { listCondition } from "../model/pages.js";
import { allOf, type RowSql } from "../model/statement.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";

const inInbox: RowSql = (row, { now }) =>
  `${row}."archivedAt" IS NULL AND (${row}."snoozedUntilAt" > ${now}) IS NOT TRUE`;

/** The inbox shows the latest notification about each issue. */
const inbox =
  ({ unreadOnly }: Args): RowSql =>
  (row, statement) =>
    allOf(
      unreadOnly === true && `${row}."readAt" IS NULL`,
      `${row}.id = (SELECT other.id FROM notifications other
        WHERE other."userId" = ${row}."userId" AND other."issueId" = ${row}."issueId" AND ${inInbox("other", statement)}
        ORDER BY other."createdAt" DESC, other.id DESC LIMIT 1)`,
    );

async function issueIn({ id, issueId }: Args, { read }: Session): Promise<string> {
  if (id != null) return (await read.find("notifications", id as string)).issueId;
  if (issueId == null) throw invalidArgument("input", "must name a notification or an issue");
  return (await read.find("issues", issueId as string)).id;
}

/** Changes the viewer's notifications about one issue. */
function forAllAbout(change: (args: Args, now: string) => Args): Operation {
  return {
    takes: names("id issueId", "input."),
    async run(args, session) {
      const values = await valuesOf(session, "notifications", change(args, session.now));
      const about = { userId: session.viewer.id, issueId: await issueIn(args.input as Args, session) };
      const changed: Stored<"notifications">[] = [];
      for (const row of await session.read.where("notifications", about))
        changed.push(await session.write.update("notifications", row, values));
      return changed;
    },
  };
}

export const queries: Operations = {
  notification: one("notifications"),
  notifications: list("notifications"),
  inboxNotifications: list("notifications", inbox, "unreadOnly"),
  notificationsUnreadCount: {
    async run(_args, { read }) {
      const unread: RowSql = (row, statement) =>
        listCondition({ table: "notifications", args: {}, where: inbox({ unreadOnly: true }) }, row, statement);
      return (await read.where("notifications", unread)).length;
    },
  },
};

export const mutations: Operations = {
  notificationUpdate: updates("notifications", { inputs: "readAt snoozedUntilAt" }),
  notificationArchive: archives("notifications"),
  notificationUnarchive: unarchives("notifications"),
  notificationArchiveAll: forAllAbout((_args, now) => ({ archivedAt: now })),
  notificationMarkReadAll: forAllAbout(({ readAt }) => ({ readAt })),
  notificationMarkUnreadAll: forAllAbout(() => ({ readAt: null })),
  notificationSnoozeAll: forAllAbout(({ snoozedUntilAt }) => ({ snoozedUntilAt })),
  notificationUnsnoozeAll: forAllAbout(({ unsnoozedAt }) => ({ unsnoozedAt, snoozedUntilAt: null })),
};
