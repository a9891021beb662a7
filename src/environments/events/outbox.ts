// Events wait in a table, so that a rollback takes them back and any node can send them.
import type { FailureReason, Webhook } from "../../services/events.js";
import { prepared, type Queryable, type Transaction } from "../../store/database.js";
import type { Subscription } from "./subscriptions.js";

/** Carries the id of an environment whose sockets have something to send, or must close. */
export const SOCKET_CHANNEL = "soundstage_sockets";

/** How long an event waits for an app that is starting, or has no socket open. */
export const PATIENCE_SECONDS = 5 * 60;

/** Well above any vendor's time limit. After it, another node takes over from one that died. */
const HOLD_SECONDS = 30;

/** One listener's events. They leave in order. */
export interface Queue {
  readonly environmentId: string;
  readonly listenerId: string;
  readonly bySocket: boolean;
}

export interface Parcel {
  readonly service: string;
  readonly eventId: string;
  readonly name: string;
  readonly payload: object;
  /** Set unless the listener is a subscription. */
  readonly webhook?: Webhook;
  /** See `VendorEvent`. */
  readonly question?: string;
}

export interface Delivery extends Queue {
  readonly sequence: number;
  /** The number of the request that caused it. */
  readonly request: number;
  readonly parcel: Parcel;
  readonly retry: number;
  readonly reason: FailureReason | null;
  readonly ageSeconds: number;
  /** The environment's, as they are now. */
  readonly subscriptions: readonly Subscription[];
}

const QUEUE = `environment_id AS "environmentId", listener_id AS "listenerId", by_socket AS "bySocket"`;
const THE_ROW = "environment_id = $1 AND listener_id = $2 AND sequence = $3";

// The parcel is passed as text, since Postgres's JSON operators refuse some escapes that JSON allows.
const ADD = prepared(`
  INSERT INTO soundstage.deliveries (environment_id, request, listener_id, by_socket, parcel)
  SELECT $1, $2, item->>0, (item->>1)::boolean, (item->>2)::json
  FROM json_array_elements($3) WITH ORDINALITY items (item, place) ORDER BY place`);

const CLAIM = prepared(`
  UPDATE soundstage.deliveries d SET held_until = now() + interval '${HOLD_SECONDS} seconds'
  FROM soundstage.environments e
  WHERE e.id = $1 AND e.expires_at > now() AND environment_id = $1 AND listener_id = $2
    AND held_until <= now() AND due_at <= now() AND sequence = (
      SELECT min(sequence) FROM soundstage.deliveries WHERE environment_id = $1 AND listener_id = $2 AND due_at <= now())
  RETURNING ${QUEUE}, sequence, request, parcel, retry, reason, e.subscriptions,
    extract(epoch FROM now() - d.created_at) AS "ageSeconds"`);

const REMOVE = prepared(`DELETE FROM soundstage.deliveries WHERE ${THE_ROW}`);

const FIND = prepared(`SELECT FROM soundstage.deliveries WHERE ${THE_ROW}`);

const RETRY = prepared(`
  UPDATE soundstage.deliveries
  SET retry = retry + 1, reason = $4, due_at = now() + make_interval(secs => $5), held_until = '-infinity'
  WHERE ${THE_ROW}`);

const RELEASE = prepared(`UPDATE soundstage.deliveries SET held_until = '-infinity' WHERE ${THE_ROW}`);

const DUE = prepared(`SELECT DISTINCT ${QUEUE} FROM soundstage.deliveries WHERE due_at <= now()`);

type Place = Pick<Delivery, "environmentId" | "listenerId" | "sequence">;

const keyOf = ({ environmentId, listenerId, sequence }: Place): unknown[] => [environmentId, listenerId, sequence];

/** Postgres sends the notice on commit, and never after a rollback. */
export async function alertSockets(source: Queryable, environmentId: string): Promise<void> {
  await source.query(`SELECT pg_notify('${SOCKET_CHANNEL}', $1)`, [environmentId]);
}

export function enqueue(
  transaction: Transaction,
  cause: { environmentId: string; request: number },
  parcels: readonly (Omit<Queue, "environmentId"> & { parcel: Parcel })[],
): void {
  const items = parcels.map(({ listenerId, bySocket, parcel }) => [listenerId, bySocket, JSON.stringify(parcel)]);
  transaction.dontWait(transaction.query(ADD, [cause.environmentId, cause.request, items]));
  if (parcels.some(({ bySocket }) => bySocket)) transaction.dontWait(alertSockets(transaction, cause.environmentId));
}

/** The first event that is due, unless some node is sending it. `remove`, `retryLater` or `release` must follow. */
export async function claim(source: Queryable, { environmentId, listenerId }: Queue): Promise<Delivery | undefined> {
  return (await source.query<Delivery>(CLAIM, [environmentId, listenerId])).rows[0];
}

export async function remove(source: Queryable, delivery: Place): Promise<void> {
  await source.query(REMOVE, keyOf(delivery));
}

/** False once a restore has taken back the request that caused it. */
export async function isQueued(source: Queryable, delivery: Place): Promise<boolean> {
  return (await source.query(FIND, keyOf(delivery))).rows.length > 0;
}

/** Later events go ahead in the meantime. */
export async function retryLater(
  source: Queryable,
  delivery: Place,
  reason: FailureReason,
  seconds: number,
): Promise<void> {
  await source.query(RETRY, [...keyOf(delivery), reason, seconds]);
}

/** Puts it back at the head of its queue, with no try counted. */
export async function release(source: Queryable, delivery: Place): Promise<void> {
  await source.query(RELEASE, keyOf(delivery));
}

export async function dueQueues(source: Queryable): Promise<Queue[]> {
  return (await source.query<Queue>(DUE)).rows;
}

/** Drops the events of requests numbered above `position`. */
export function cancelAfter(transaction: Transaction, environmentId: string, position: number): void {
  const cancel = "DELETE FROM soundstage.deliveries WHERE environment_id = $1 AND request > $2";
  transaction.dontWait(transaction.query(cancel, [environmentId, position]));
}

/** Drops the events of environments that have ended, and those that no socket came for. Returns the second kind. */
export async function dropUnwanted(source: Queryable): Promise<{ environment: string; events: number }[]> {
  await source.query(`
    DELETE FROM soundstage.deliveries WHERE NOT EXISTS (SELECT FROM soundstage.environments WHERE id = environment_id)`);
  const { rows } = await source.query<{ environment: string; events: number }>(`
    WITH dropped AS (
      DELETE FROM soundstage.deliveries
      WHERE by_socket AND greatest(created_at, due_at) < now() - interval '${PATIENCE_SECONDS} seconds'
      RETURNING environment_id)
    SELECT environment_id AS environment, count(*) AS events FROM dropped GROUP BY 1`);
  return rows;
}
