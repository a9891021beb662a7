import { createHash } from "node:crypto";
import { messageOf } from "../../errors.js";
import type { Service } from "../../services/contract.js";
import type { VendorEvent } from "../../services/events.js";
import type { Change } from "../../store/changes.js";
import { gapOf } from "../calls/excess.js";
import { LIMITS } from "../limits.js";
import type { LoggedRequest } from "../log/logged-request.js";
import { maskToken } from "../log/masked-tokens.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";
import { enqueue, type Parcel, type Queue } from "./outbox.js";
import type { Subscription } from "./subscriptions.js";
import { credentialOf } from "../../services/kit/credentials.js";

const filled = new WeakMap<LockedEnvironment, Queue[]>();

const sent = new WeakMap<LoggedRequest, Parcel[]>();

/** What was queued because of a request that has just run. */
export const parcelsOf = (entry: LoggedRequest): readonly Parcel[] => sent.get(entry) ?? [];

/** The queues to URLs that were added to under one hold of the lock. */
export const queuesFilledBy = (locked: LockedEnvironment): readonly Queue[] => filled.get(locked) ?? [];

/** Whether anything may want to hear of a request's writes. Asks the database nothing. */
export function isHeard(
  { environment, state, registry }: LockedEnvironment,
  { service, calls }: LoggedRequest,
): boolean {
  if (service === null || environment.settings.replaying) return false;
  if (state.webhooks?.[service] || environment.subscriptions.some((other) => other.service === service)) return true;
  const operations = registry.get(service).events?.webhooks?.operations;
  return operations !== undefined && calls.some(({ operation }) => operations.includes(operation));
}

/** A template's own webhooks stay silent until they are written to: thousands of environments may share them. */
function liveWebhooks(
  { state }: LockedEnvironment,
  { name, events, tables }: Service,
  changes: readonly Change[],
): readonly string[] {
  const written = changes.filter(({ table }) => table === events!.webhooks?.table);
  const known = state.webhooks?.[name] ?? [];
  if (written.length === 0) return known;
  const keys = written.map(({ table, before, after }) => (after ?? before)![tables[table]!.key[0]!] as string);
  const live = [...new Set([...known.filter((key) => !keys.includes(key)), ...keys])];
  state.webhooks = { ...state.webhooks, [name]: live.slice(-LIMITS.webhooksPerEnvironment) };
  return state.webhooks[name]!;
}

const wants = ({ userId, events }: Subscription, { userIds, names }: VendorEvent): boolean =>
  userIds.includes(userId) && (events?.some((name) => names.includes(name)) ?? true);

/** As in an app's settings, where questions have a URL of their own: one that names the kind is asked before any other. */
function askedFor(subscriptions: readonly Subscription[], { userIds, names }: VendorEvent): Subscription[] {
  const rank = ({ events, reached }: Subscription): number =>
    (events === null ? 2 : events.some((name) => names.includes(name)) ? 4 : 0) + Number(reached);
  const own = subscriptions.filter(({ userId }) => userIds.includes(userId));
  return own.toSorted((one, other) => rank(one) - rank(other)).slice(-1);
}

/** Turns a request's writes into the vendor's events, and queues them for those who listen. */
export async function queueEvents(
  locked: LockedEnvironment,
  entry: LoggedRequest,
  changes: readonly Change[],
): Promise<void> {
  const { id: environmentId, settings } = locked.environment;
  const service = locked.registry.get(entry.service!);
  const subscriptions = locked.environment.subscriptions.filter((other) => other.service === service.name);
  const audience = {
    userIds: [...new Set(subscriptions.map(({ userId }) => userId))],
    webhookIds: liveWebhooks(locked, service, changes),
  };
  const sentToken = entry.request && credentialOf(entry.request)?.token;
  const write = { changes, carriedToken: (token: string) => maskToken(token, service) === sentToken };
  const actor = { origin: "script", actorId: entry.actorId! } as const;
  const {
    result: events,
    failure,
    excess,
  } = await locked.perform(service, actor, new Date(entry.at), (context) =>
    service.events!.derive(write, audience, context),
  );
  if (excess) {
    const gaps = [gapOf(`the events of request ${entry.number}`, excess)];
    locked.log({ kind: "timer", origin: "agent", service: service.name, at: entry.at, gaps });
    return;
  }
  if (!events) {
    // The app was not told what it should have been, so the run cannot be graded.
    const error = `Could not derive the events of request ${entry.number}: ${messageOf(failure)}`;
    locked.log({ kind: "timer", origin: "script", service: service.name, at: entry.at, error }, failure);
    return;
  }

  const parcels = events.flatMap((event, index) => {
    const { names, payload, question, webhooks = [] } = event;
    const identity = JSON.stringify([settings.randomSeed, entry.number, index, payload]);
    const eventId = createHash("sha256").update(identity).digest("hex");
    const parcel: Parcel = { service: service.name, eventId, name: names[0]!, payload, question };
    const listeners =
      question === undefined ? subscriptions.filter((one) => wants(one, event)) : askedFor(subscriptions, event);
    return [
      ...listeners.map(({ id, url }) => ({ listenerId: id, bySocket: url === null, parcel })),
      ...webhooks.map((webhook) => ({
        listenerId: `${service.name} ${webhook.id}`,
        bySocket: false,
        parcel: { ...parcel, webhook },
      })),
    ];
  });
  if (parcels.length === 0) return;
  enqueue(locked.transaction, { environmentId, request: entry.number }, parcels);
  sent.set(
    entry,
    parcels.map(({ parcel }) => parcel),
  );
  const listenerIds = new Set(parcels.filter(({ bySocket }) => !bySocket).map(({ listenerId }) => listenerId));
  const queues = [...listenerIds].map((listenerId) => ({ environmentId, listenerId, bySocket: false }));
  filled.set(locked, [...queuesFilledBy(locked), ...queues]);
}
