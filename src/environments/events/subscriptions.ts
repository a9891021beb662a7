import { randomBytes, randomUUID } from "node:crypto";
import { Refusal } from "../../errors.js";
import { suggestion } from "../../files/suggestion.js";
import type { Registry } from "../../services/registry.js";
import type { Database, Transaction } from "../../store/database.js";
import { EnvironmentMissing, type Lease } from "../environment.js";
import { LIMITS } from "../limits.js";
import type { Subscription, SubscriptionOptions } from "./subscription.js";

export type { Subscription, SubscriptionOptions };

type Leases = readonly Pick<Lease, "service" | "actorId">[];

/** Checks options against an environment's services. `place` goes before a member's name in a refusal. */
export function subscriptionFrom(
  registry: Registry,
  options: SubscriptionOptions,
  leases: Leases,
  place = "",
): Subscription {
  const refuse = (member: string, cause: string): never => {
    throw new Refusal(400, `${place}${member}: ${cause}`);
  };
  const { service, actorId } =
    leases.find((lease) => (options.service === undefined ? leases.length === 1 : lease.service === options.service)) ??
    refuse("service", `must be one of ${leases.map((lease) => lease.service).join(", ")}`);
  const { names, socket } = registry.get(service).events ?? refuse("service", `${service} sends no events`);
  const { url = null, events = null } = options;
  if (url !== null && registry.at(new URL(url))) {
    refuse("url", `${new URL(url).hostname} is simulated, and cannot receive events`);
  }
  if (url === null && !socket) refuse("url", `${service} needs one`);
  if (url === null && options.secret !== undefined) refuse("secret", "needs a url; a socket's frames are not signed");
  const unknown = events?.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    refuse(
      "events",
      `${service} sends no "${unknown}"${suggestion(unknown, names) || `; it sends ${names.join(", ")}`}`,
    );
  }
  const secret = url === null ? null : (options.secret ?? randomBytes(16).toString("hex"));
  return { id: randomUUID(), service, userId: actorId, url, secret, events, reached: false };
}

export const isSameListener = (one: Subscription, other: Subscription): boolean =>
  one.service === other.service && one.userId === other.userId && one.url === other.url;

/** Subscribing the same listener again changes its secret and events, so that nothing arrives twice. */
export function withSubscription(present: readonly Subscription[], added: Subscription): Subscription[] {
  const same = present.find((other) => isSameListener(other, added));
  if (same) return present.map((other) => (other === same ? { ...added, id: same.id } : other));
  if (present.length < LIMITS.subscriptionsPerEnvironment) return [...present, added];
  throw new Refusal(429, `the environment has reached its limit of ${present.length} subscriptions`);
}

/** The caller holds the environment's lock. */
export async function saveSubscriptions(
  transaction: Transaction,
  environmentId: string,
  subscriptions: readonly Subscription[],
): Promise<void> {
  const update = "UPDATE soundstage.environments SET subscriptions = $2 WHERE id = $1";
  await transaction.query(update, [environmentId, subscriptions]);
}

/** Does not lock the environment, since that first runs the timers that are due, and a new listener would miss what they do. */
export function editSubscriptions(
  database: Database,
  environmentId: string,
  edit: (present: readonly Subscription[]) => readonly Subscription[],
): Promise<readonly Subscription[]> {
  return database.transaction(async (transaction) => {
    const { rows } = await transaction.query<{ subscriptions: Subscription[] }>(
      "SELECT subscriptions FROM soundstage.environments WHERE id = $1 AND expires_at > clock_timestamp() FOR UPDATE",
      [environmentId],
    );
    if (!rows[0]) throw new EnvironmentMissing(environmentId);
    const edited = edit(rows[0].subscriptions);
    await saveSubscriptions(transaction, environmentId, edited);
    return edited;
  });
}
