import { sql, type RawBuilder } from "kysely";
import { arg, cursorArguments, type ArgumentsOf } from "../arguments.js";
import { findReadable, HISTORY_SCOPES } from "../conversations/find.js";
import { fail } from "../errors.js";
import { renderMessage } from "../messages/render.js";
import { findMessage, selectMessages } from "../messages/select.js";
import { method, type Methods } from "../method.js";
import { pageSize } from "../../kit/paging.js";
import { cutPage, decodeCursor } from "../paging.js";
import { isTs, parseTs } from "../timestamps.js";

const timeline = {
  channel: arg.required,
  oldest: arg.text,
  latest: arg.text,
  inclusive: arg.flag,
  include_all_metadata: arg.flag,
  ...cursorArguments,
};

/** Zero means no bound. Given more than six decimals, Slack moves the point to leave six. */
function bound(value: string | undefined, code: string): string | undefined {
  const ts = value ? (parseTs(value.replace(/\.(\d{1,10})(\d{6})$/, "$1.$2")) ?? fail(code)) : undefined;
  return ts && Number(ts) > 0 ? ts : undefined;
}

function readRange(args: ArgumentsOf<typeof timeline>): { conditions: RawBuilder<unknown>[]; startsAtOldEnd: boolean } {
  const oldest = bound(args.oldest, "invalid_ts_oldest");
  const latest = bound(args.latest, "invalid_ts_latest");
  const conditions = [];
  if (oldest) conditions.push(args.inclusive ? sql`message_id >= ${oldest}` : sql`message_id > ${oldest}`);
  if (latest) conditions.push(args.inclusive ? sql`message_id <= ${latest}` : sql`message_id < ${latest}`);
  return { conditions, startsAtOldEnd: oldest !== undefined && latest === undefined };
}

export const history: Methods = {
  "conversations.history": method({
    scopes: HISTORY_SCOPES,
    arguments: timeline,
    async run(args, session) {
      const { pin_count } = await findReadable(session, args.channel, {
        pin_count: sql<number>`(select count(*)::int from pins p where p.channel_id = c.channel_id)`,
      });
      // Given `oldest` alone, Slack pages forwards from there, though each page is still newest first.
      const { conditions, startsAtOldEnd } = readRange(args);
      const from = decodeCursor("next_ts", args.cursor, isTs);
      if (from) conditions.push(startsAtOldEnd ? sql`message_id >= ${from}` : sql`message_id <= ${from}`);
      const size = pageSize(args.limit, 100, 999);
      const found = await selectMessages(session.db, {
        where: sql.join([sql`true`, ...conditions], sql` and `),
        historyOf: args.channel,
        order: startsAtOldEnd ? "asc" : "desc",
        limit: size + 1,
      });
      const { rows, response_metadata } = cutPage(found, size, "next_ts", (message) => message.message_id);
      const withMetadata = args.include_all_metadata === true;
      return {
        messages: (startsAtOldEnd ? rows.reverse() : rows).map((message) =>
          renderMessage(message, session, { withMetadata }),
        ),
        has_more: found.length > size,
        pin_count,
        channel_actions_ts: null,
        channel_actions_count: 0,
        response_metadata,
      };
    },
  }),

  "conversations.replies": method({
    scopes: HISTORY_SCOPES,
    arguments: { ...timeline, ts: arg.required },
    async run(args, session) {
      await findReadable(session, args.channel);
      const { conditions } = readRange(args);
      const from = decodeCursor("next_ts", args.cursor, isTs);
      if (from) conditions.push(sql`message_id >= ${from}`);
      const first = (await findMessage(session.db, args.channel, args.ts)) ?? fail("thread_not_found");
      // The first message opens the first page whatever the bounds, and counts towards its size.
      const opening = from ? [] : [first];
      const size = pageSize(args.limit, 1000, 1000);
      const where = sql.join([sql`parent_id = ${args.ts}`, ...conditions], sql` and `);
      const found = [
        ...opening,
        ...(first.repliers ? await selectMessages(session.db, { where, limit: size + 1 }) : []),
      ];
      const { rows, response_metadata } = cutPage(found, size, "next_ts", (message) => message.message_id);
      const withMetadata = args.include_all_metadata === true;
      return {
        messages: rows.map((message) => renderMessage(message, session, { withMetadata })),
        has_more: found.length > size,
        response_metadata,
      };
    },
  }),
};
