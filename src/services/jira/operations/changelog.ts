import { z } from "zod";
import { isAmong } from "../../kit/lists.js";
import { decodeCursor, encodeCursor, pageSize } from "../../kit/paging.js";
import { groupBy } from "../../kit/lists.js";
import { fail } from "../errors.js";
import { findIssues, requireIssue } from "../issues/find.js";
import { historiesIn, renderHistory } from "../issues/history.js";
import { paging } from "../paging.js";
import type { Session } from "../session.js";
import type { JiraRow } from "../tables.js";
import { idText, platform, READ, valuesPage, whole } from "./operation.js";

async function changesOf({ db, people }: Session, keys: readonly string[]): Promise<JiraRow<"changelog">[]> {
  const rows = await db.selectFrom("changelog").selectAll().where(isAmong("issue_key", keys)).execute();
  await people.load(rows.map(({ author_id }) => author_id));
  return rows;
}

export const changelogOperations = [
  platform({
    name: "issues.getChangeLogs",
    route: "GET /issue/{issueIdOrKey}/changelog",
    query: paging,
    async run(call, session) {
      const { key } = await requireIssue(session, call.params.issueIdOrKey);
      return valuesPage(
        call,
        historiesIn(await changesOf(session, [key])),
        (rows) => renderHistory(session, rows),
        100,
      );
    },
  }),
  platform({
    name: "issues.getChangeLogsByIds",
    route: "POST /issue/{issueIdOrKey}/changelog/list",
    scopes: READ,
    body: z.object({ changelogIds: z.array(idText).max(1000) }),
    async run({ params, body }, session) {
      const { key } = await requireIssue(session, params.issueIdOrKey);
      const rows = (await changesOf(session, [key])).filter(({ id }) => body.changelogIds.includes(id));
      const histories = historiesIn(rows).map((one) => renderHistory(session, one));
      return { startAt: 0, maxResults: histories.length, total: histories.length, histories };
    },
  }),
  platform({
    name: "issues.getBulkChangelogs",
    route: "POST /changelog/bulkfetch",
    scopes: READ,
    body: z.object({
      issueIdsOrKeys: z.array(idText).min(1).max(1000),
      fieldIds: z.array(z.string()).max(10).nullish(),
      maxResults: whole.nullish(),
      nextPageToken: z.string().nullish(),
    }),
    async run({ body }, session) {
      const ids = new Map(
        (await findIssues(session, body.issueIdsOrKeys)).flatMap((issue) => (issue ? [[issue.key, issue.id]] : [])),
      );
      const rows = await changesOf(session, [...ids.keys()]);
      const all = historiesIn(
        rows.filter(({ field_id }) => !body.fieldIds?.length || body.fieldIds.includes(field_id ?? "")),
      );
      const start = body.nextPageToken ? Number(decodeCursor("changelog", body.nextPageToken)) : 0;
      if (!(start >= 0)) fail(400, "The provided next page token is invalid or expired.");
      const end = start + pageSize(body.maxResults ?? undefined, 1000, 10_000);
      const issueChangeLogs = [...groupBy(all.slice(start, end), ([first]) => first!.issue_key)].map(
        ([key, histories]) => ({
          issueId: ids.get(key),
          changeHistories: histories.map((one) => renderHistory(session, one)),
        }),
      );
      return { issueChangeLogs, nextPageToken: end < all.length ? encodeCursor("changelog", String(end)) : undefined };
    },
  }),
];
