// A page of a mailbox, newest first, at a cost that hardly depends on the mailbox's size. What is common is found by
// reading the newest messages in order, and what is rare through the inverted index.
import { sql, type RawBuilder } from "kysely";
import { readPageToken } from "../../google/resources.js";
import { googleError } from "../../google/errors.js";
import { cutPage, encodeCursor, pageSize } from "../../kit/paging.js";
import { parameter } from "../../kit/rest/operation.js";
import { checkLabels, ownLabels } from "../mail/relabel.js";
import type { Mailbox, Session } from "../session.js";
import type { Message } from "../tables.js";
import { type Condition, conditionOf, every, labelled, namesOwnLabels, NOT_HIDDEN } from "./conditions.js";
import { parseQuery } from "./query.js";

const WINDOW = 1000;
/** How many windows are read in the hope of filling the page, before the index is asked. */
const MOST_WINDOWS = 4;
const MOST_LABELS = 100;

export type Found = Pick<Message, "id" | "thread_id" | "draft_id" | "date">;
type Place = Pick<Found, "date" | "id">;
type Sql = RawBuilder<unknown>;

const COLUMNS = sql.raw("id, thread_id, draft_id, date");
const NEWEST_FIRST = sql.raw("order by date desc, id desc");

export const listParameters = {
  q: parameter.text,
  maxResults: parameter.integer,
  pageToken: parameter.text,
  includeSpamTrash: parameter.flag,
};

interface ListQuery {
  readonly q?: string | undefined;
  readonly maxResults?: number | undefined;
  readonly pageToken?: string | undefined;
  readonly includeSpamTrash?: boolean | undefined;
  readonly labelIds: readonly string[];
}

async function find(
  { db, user }: Mailbox,
  condition: Condition,
  start: Place | undefined,
  wanted: number,
  byThread: boolean,
): Promise<Found[]> {
  const { holds, indexed, dates = [] } = condition;
  const from = (place: Place | undefined): Sql => (place ? sql`and (date, id) <= (${place.date}, ${place.id})` : sql``);
  const inOrder = (place: Place | undefined): Sql =>
    sql`from gmail_messages where ${sql.join([sql`user_id = ${user.id}`, ...dates], sql` and `)} ${from(place)} ${NEWEST_FIRST}`;
  // A thread stands where its newest match does. `offset 0` keeps the planner from rearranging a subquery.
  const leads = !byThread
    ? sql`true`
    : sql`not exists (
        select from (select * from gmail_messages where thread_id = m.thread_id offset 0) other
        where (date, id) > (m.date, m.id) and ${holds} offset 0)`;
  const page = async (source: Sql, test: Sql, most: number): Promise<Found[]> =>
    (
      await sql<Found>`select ${COLUMNS} from (${source}) m where case when ${test} then ${leads} end ${NEWEST_FIRST} limit ${most}`.execute(
        db,
      )
    ).rows;

  if (!indexed) return page(sql`select * ${inOrder(start)} offset 0`, holds, wanted);
  const found: Found[] = [];
  let next = start;
  for (let windows = 1; windows <= MOST_WINDOWS; windows++) {
    found.push(...(await page(sql`select * ${inOrder(next)} limit ${sql.lit(WINDOW)}`, holds, wanted - found.length)));
    if (found.length === wanted) return found;
    next = (await sql<Place>`select date, id ${inOrder(next)} offset ${sql.lit(WINDOW)} limit 1`.execute(db)).rows[0];
    if (!next) return found;
    if ((found.length / windows) * MOST_WINDOWS < wanted) break;
  }
  const matches = sql`
    select ${COLUMNS} from (select * from gmail_messages where ${indexed} offset 0) candidates
    where user_id = ${user.id} ${from(next)} and ${holds} ${NEWEST_FIRST} offset 0`;
  return [...found, ...(await page(matches, sql`true`, wanted - found.length))];
}

export async function listPage(
  session: Session,
  list: "messages" | "threads" | "drafts",
  { q, labelIds, maxResults, pageToken, includeSpamTrash }: ListQuery,
): Promise<{ rows: Found[]; paging: { nextPageToken: string | undefined; resultSizeEstimate: number } }> {
  if (q && session.isMetadataOnly) throw googleError(403, "forbidden", "Metadata scope does not support 'q' parameter");
  const ids = [...new Set(labelIds.filter(Boolean))];
  await checkLabels(session, ids, MOST_LABELS);
  const query = parseQuery(q ?? "");
  const labels = namesOwnLabels(query) ? await ownLabels(session) : [];
  const asked = every([
    ...ids.map(labelled),
    conditionOf(query, { email: session.user.email, now: session.context.now, labels }),
  ]);
  const condition = includeSpamTrash || asked.reachesHidden ? asked : every([asked, NOT_HIDDEN]);
  const [time, id] = readPageToken(list, pageToken, /^(-?\d{1,13}|\d{14}|[01]\d{14}) ([0-9a-f]{1,16})$/) ?? [];
  const start = id === undefined ? undefined : { date: new Date(Number(time)).toISOString(), id };
  const size = pageSize(maxResults, 100, 500);
  const found = await find(session, condition, start, size + 1, list === "threads");
  const { rows, next } = cutPage(found, size);
  const nextPageToken = next && encodeCursor(list, `${Date.parse(next.date)} ${next.id}`);
  return { rows, paging: { nextPageToken, resultSizeEstimate: found.length } };
}
