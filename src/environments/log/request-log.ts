import { prepared, type Queryable, type Transaction } from "../../store/database.js";
import type { Span } from "../../store/journal.js";
import type { LoggedRequest, RequestSummary } from "./logged-request.js";

const APPEND = prepared("INSERT INTO soundstage.requests VALUES ($1, $2, $3, $4, $5)");

const SUMMARIES = prepared(`
  SELECT summary FROM soundstage.requests WHERE environment_id = $1 AND number > $2 AND number <= $3 ORDER BY number`);

const TRUNCATE = prepared("DELETE FROM soundstage.requests WHERE environment_id = $1 AND number > $2");

const COPY = prepared(`
  INSERT INTO soundstage.requests SELECT $2, number, summary, detail, reply
  FROM soundstage.requests WHERE environment_id = $1 AND number <= $3`);

interface Line {
  summary: RequestSummary;
  detail: Omit<LoggedRequest, keyof RequestSummary>;
  reply: string | null;
}

/** The summary, which grading reads, and the reply's body, which is large, each have a column of their own. */
export function appendRequest(transaction: Transaction, environmentId: string, entry: LoggedRequest): void {
  const { actorId, durationMs, instruction, request, response, ...summary } = entry;
  const detail = { actorId, durationMs, instruction, request, response: response && { ...response, body: undefined } };
  transaction.dontWait(transaction.query(APPEND, [environmentId, entry.number, summary, detail, response?.body]));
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
    `SELECT summary, detail, reply FROM (
       SELECT *, sum(octet_length(detail::text) + coalesce(octet_length(reply), 0))
         OVER (ORDER BY number ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier
       FROM soundstage.requests WHERE environment_id = $1 AND number > $2 AND number <= $3) lines
     WHERE coalesce(earlier, 0) <= $4 ORDER BY number`,
    [environmentId, span.after, span.upTo, maxBytes],
  );
  return rows.map(({ summary, detail, reply }) => ({
    ...summary,
    ...detail,
    response: detail.response && { ...detail.response, body: reply ?? "" },
  }));
}

export function truncateRequests(transaction: Transaction, environmentId: string, position: number): void {
  transaction.dontWait(transaction.query(TRUNCATE, [environmentId, position]));
}

export function copyRequests(transaction: Transaction, parentId: string, childId: string, position: number): void {
  transaction.dontWait(transaction.query(COPY, [parentId, childId, position]));
}
