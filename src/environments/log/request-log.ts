import { type Contents, holdBytes, readHeldBytes } from "../../store/bytes.js";
import { prepared, type Queryable, type Transaction } from "../../store/database.js";
import type { Span } from "../../store/journal.js";
import { cutBody, type HeldBody, isLarge, joinBody } from "./held-bodies.js";
import type { LoggedMessage, LoggedRequest, RequestSummary } from "./logged-request.js";

const APPEND = prepared("INSERT INTO soundstage.requests VALUES ($1, $2, $3, $4, $5, $6)");

const SUMMARIES = prepared(`
  SELECT summary FROM soundstage.requests WHERE environment_id = $1 AND number > $2 AND number <= $3 ORDER BY number`);

const TRUNCATE = prepared("DELETE FROM soundstage.requests WHERE environment_id = $1 AND number > $2");

const COPY = prepared(`
  INSERT INTO soundstage.requests SELECT $2, number, summary, detail, reply, held
  FROM soundstage.requests WHERE environment_id = $1 AND number <= $3`);

interface Line {
  summary: RequestSummary;
  detail: Omit<LoggedRequest, keyof RequestSummary>;
  reply: string | null;
  held: { size: number; request?: HeldBody; response?: HeldBody } | null;
}

/** The summary, which grading reads, and the reply's body, which is large, each have a column of their own. */
export function appendRequest(
  transaction: Transaction,
  environmentId: string,
  entry: LoggedRequest,
  files: Contents,
): void {
  const { actorId, durationMs, instruction, request, response, ...summary } = entry;
  const contents = new Map<string, Buffer>();
  let held: Line["held"] = null;
  for (const part of ["request", "response"] as const) {
    const message = entry[part];
    if (!isLarge(message)) continue;
    held ??= { size: 0 };
    held[part] = cutBody(message, files, contents);
    held.size += message.body.length;
  }
  if (held) transaction.dontWait(holdBytes(transaction, { owner: environmentId, request: entry.number }, contents));
  const detail = {
    ...{ actorId, durationMs, instruction },
    request: held?.request ? { ...request, body: "" } : request,
    response: response && { ...response, body: undefined },
  };
  const reply = held?.response ? null : response?.body;
  transaction.dontWait(transaction.query(APPEND, [environmentId, entry.number, summary, detail, reply, held]));
}

export async function readSummaries(source: Queryable, environmentId: string, span: Span): Promise<RequestSummary[]> {
  const { rows } = await source.query<Line>(SUMMARIES, [environmentId, span.after, span.upTo]);
  return rows.map(({ summary }) => summary);
}

/** Stops early once the lines before hold more than `maxBytes`. */
export async function readRequests(
  source: Queryable,
  environmentId: string,
  span: Span,
  maxBytes: number,
): Promise<LoggedRequest[]> {
  const { rows } = await source.query<Line>(
    `SELECT summary, detail, reply, held FROM (
       SELECT *, sum(octet_length(detail::text) + coalesce(octet_length(reply), 0) + coalesce((held ->> 'size')::bigint, 0))
         OVER (ORDER BY number ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier
       FROM soundstage.requests WHERE environment_id = $1 AND number > $2 AND number <= $3) lines
     WHERE coalesce(earlier, 0) <= $4 ORDER BY number`,
    [environmentId, span.after, span.upTo, maxBytes],
  );
  const pieces = rows.flatMap(({ held }) => [...(held?.request ?? []), ...(held?.response ?? [])]);
  const contents = await readHeldBytes(
    source,
    [environmentId],
    pieces.map(({ hash }) => hash),
  );
  const whole = <Message extends LoggedMessage>(message: Message, body: HeldBody | undefined): Message =>
    body ? { ...message, body: joinBody(body, contents, message.encoding) } : message;
  return rows.map(({ summary, detail, reply, held }) => ({
    ...summary,
    ...detail,
    request: detail.request && whole(detail.request, held?.request),
    response: detail.response && whole({ ...detail.response, body: reply ?? "" }, held?.response),
  }));
}

export function truncateRequests(transaction: Transaction, environmentId: string, position: number): void {
  transaction.dontWait(transaction.query(TRUNCATE, [environmentId, position]));
}

export function copyRequests(transaction: Transaction, parentId: string, childId: string, position: number): void {
  transaction.dontWait(transaction.query(COPY, [parentId, childId, position]));
}
