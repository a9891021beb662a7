import { type Contents, holdBytes, readHeldBytes } from "../../store/bytes.js";
import { prepared, type Queryable, type Transaction } from "../../store/database.js";
import type { Span } from "../../store/journal.js";
import { cutBody, type HeldBody, isLarge, joinBody, writeCalls } from "./held-bodies.js";
import type { LoggedMessage, LoggedRequest, RequestSummary } from "./logged-request.js";

const APPEND = prepared("INSERT INTO soundstage.requests VALUES ($1, $2, $3, $4, $5, $6)");

const SUMMARIES = prepared(`
  SELECT summary, held FROM soundstage.requests WHERE environment_id = $1 AND number > $2 AND number <= $3 ORDER BY number`);

const TRUNCATE = prepared("DELETE FROM soundstage.requests WHERE environment_id = $1 AND number > $2");

const COPY = prepared(`
  INSERT INTO soundstage.requests SELECT $2, number, summary, detail, reply, held
  FROM soundstage.requests WHERE environment_id = $1 AND number <= $3`);

interface Line {
  summary: RequestSummary;
  detail: Omit<LoggedRequest, keyof RequestSummary>;
  reply: string | null;
  held: { size: number; request?: HeldBody; response?: HeldBody; calls?: HeldBody } | null;
}

/** The summary, which grading reads, and the reply's body, which is large, each have a column of their own. */
export type LineValues = readonly [number: number, summary: object, detail: object, reply: unknown, held: unknown];

/** Puts a request's large parts in the store for bytes, and gives what is left for its line. */
export function lineOf(
  transaction: Transaction,
  environmentId: string,
  entry: LoggedRequest,
  files: Contents,
): LineValues {
  const { actorId, durationMs, instruction, request, response, ...summary } = entry;
  const contents = new Map<string, Buffer>();
  // Arguments come from the body, so they are large only if it is.
  const calls = isLarge(request?.body) ? writeCalls(entry.calls) : undefined;
  const known = calls ? new Map([...files, ...calls.texts]) : files;
  let held: Line["held"] = null;
  for (const [part, message] of [
    ["request", request],
    ["response", response],
    ["calls", calls && { body: calls.json }],
  ] as const) {
    if (!message || !isLarge(message.body)) continue;
    held ??= { size: 0 };
    held[part] = cutBody(message, known, contents);
    held.size += message.body.length;
  }
  if (held) transaction.dontWait(holdBytes(transaction, { owner: environmentId, request: entry.number }, contents));
  const detail = {
    actorId,
    durationMs,
    instruction,
    request: held?.request ? { ...request, body: "" } : request,
    response: response && { ...response, body: undefined },
  };
  const reply = held?.response ? null : response?.body;
  return [entry.number, held?.calls ? { ...summary, calls: [] } : summary, detail, reply, held];
}

export function appendLine(transaction: Transaction, environmentId: string, line: LineValues): void {
  transaction.dontWait(transaction.query(APPEND, [environmentId, ...line]));
}

const contentsOf = (source: Queryable, environmentId: string, pieces: HeldBody): Promise<Contents> =>
  readHeldBytes(
    source,
    [environmentId],
    pieces.map(({ hash }) => hash),
  );

function summaryOf({ summary, held }: Pick<Line, "summary" | "held">, contents: Contents): RequestSummary {
  return held?.calls
    ? { ...summary, calls: JSON.parse(joinBody(held.calls, contents)) as RequestSummary["calls"] }
    : summary;
}

export async function readSummaries(source: Queryable, environmentId: string, span: Span): Promise<RequestSummary[]> {
  const { rows } = await source.query<Line>(SUMMARIES, [environmentId, span.after, span.upTo]);
  const contents = await contentsOf(
    source,
    environmentId,
    rows.flatMap(({ held }) => held?.calls ?? []),
  );
  return rows.map((line) => summaryOf(line, contents));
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
  const pieces = rows.flatMap(({ held }) => [held?.request ?? [], held?.response ?? [], held?.calls ?? []].flat());
  const contents = await contentsOf(source, environmentId, pieces);
  const whole = <Message extends LoggedMessage>(message: Message, body: HeldBody | undefined): Message =>
    body ? { ...message, body: joinBody(body, contents, message.encoding) } : message;
  return rows.map(({ summary, detail, reply, held }) => ({
    ...summaryOf({ summary, held }, contents),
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
