import type { Logger } from "pino";
import type { WebSocket } from "ws";
import { Refusal } from "../../errors.js";
import type { Registry } from "../../services/registry.js";
import type { Database } from "../../store/database.js";
import type { Environments } from "../environments.js";
import type { SocketGateway } from "../gateway.js";
import { HttpDelivery } from "./http-delivery.js";
import { alertSockets, dropUnwanted, dueQueues, type Queue, SOCKET_CHANNEL } from "./outbox.js";
import type { Dialler } from "./post.js";
import { Questions } from "./questions.js";
import { QueueWorkers } from "./queue-workers.js";
import { Sockets } from "./sockets.js";
import {
  editSubscriptions,
  isSameListener,
  saveSubscriptions,
  type Subscription,
  subscriptionFrom,
  type SubscriptionOptions,
  withSubscription,
} from "./subscriptions.js";

export interface EventsOptions {
  readonly database: Database;
  readonly environments: Environments;
  readonly dial: Dialler;
  readonly logger: Logger;
}

const serviceAt = ({ all }: Registry, host: string) => all.find(({ events }) => events?.socket?.host === host);

/** One node's part in getting events to their listeners. */
export class Events implements SocketGateway {
  private readonly questions: Questions;
  private readonly httpDelivery: HttpDelivery;
  private readonly sockets: Sockets;
  private readonly toUrls: QueueWorkers;
  private readonly toSockets: QueueWorkers;
  private listening: Promise<void> | undefined;

  constructor(private readonly options: EventsOptions) {
    const { database, environments, dial, logger } = options;
    this.questions = new Questions(database, environments, logger);
    this.httpDelivery = new HttpDelivery(database, environments.registry, dial, this.questions, logger);
    this.sockets = new Sockets(database, environments.registry, this.questions, logger);
    this.toUrls = new QueueWorkers(database, logger, this.httpDelivery);
    this.toSockets = new QueueWorkers(database, logger, this.sockets);
    environments.on("queued", (queue) => this.toUrls.start(queue));
  }

  async subscribe(environmentId: string, options: SubscriptionOptions, verify: boolean): Promise<Subscription> {
    const { database, environments } = this.options;
    const draft = subscriptionFrom(environments.registry, options, (await environments.get(environmentId)).leases);
    const added = { ...draft, reached: verify && (await this.httpDelivery.verify(draft)) };
    const all = await editSubscriptions(database, environmentId, (present) => withSubscription(present, added));
    return all.find((other) => isSameListener(other, added))!;
  }

  /** Its sockets close, and what was on its way to it is dropped. */
  async unsubscribe(environmentId: string, subscriptionId: string): Promise<void> {
    const { database } = this.options;
    await editSubscriptions(database, environmentId, (present) => {
      if (!present.some(({ id }) => id === subscriptionId)) throw new Refusal(404, "subscription not found");
      return present.filter(({ id }) => id !== subscriptionId);
    });
    await alertSockets(database, environmentId);
  }

  servesSockets(host: string): boolean {
    return serviceAt(this.options.environments.registry, host) !== undefined;
  }

  async admitSocket(environmentId: string, url: URL): Promise<(socket: WebSocket) => void> {
    const service = serviceAt(this.options.environments.registry, url.hostname)!;
    const protocol = service.events!.socket!;
    await this.listen();
    const { id, greeting } = await this.options.environments.locks.take(environmentId, async (locked) => {
      const { subscriptions, leases } = locked.environment;
      const lease = locked.leaseOf(service.name);
      if (!lease) throw new Refusal(404, `This environment has no ${service.name} template.`);
      const actor = { origin: "agent", actorId: lease.actorId } as const;
      const { result, failure } = await locked.perform(service, actor, locked.now(), (context) =>
        protocol.admit(url, context),
      );
      if (failure !== undefined) throw failure;
      if (!result) throw new Refusal(401, "This is not a valid socket URL.");
      const draft = { ...subscriptionFrom(locked.registry, { service: service.name }, leases), userId: result.userId };
      const subscription = { ...(subscriptions.find((other) => isSameListener(other, draft)) ?? draft), reached: true };
      await saveSubscriptions(locked.transaction, environmentId, withSubscription(subscriptions, subscription));
      return { id: subscription.id, greeting: result.greeting };
    });
    return (socket) => {
      this.sockets.add({ environmentId, listenerId: id, bySocket: true }, socket, protocol, greeting);
      this.attend(environmentId);
    };
  }

  /** Sends what no commit set going: retries, events that wait for an app, and those of a node that died. */
  async sendDue(): Promise<void> {
    for (const queue of await dueQueues(this.options.database)) this.workersOf(queue).start(queue);
  }

  async tidy(): Promise<void> {
    const { database, logger } = this.options;
    for (const { environment, events } of await dropUnwanted(database)) {
      logger.warn({ environment }, `Dropped events that no socket came for: ${events}`);
    }
    // Notices are lost while the connection that listens is down.
    await this.closeUnwanted(this.sockets.environmentIds);
  }

  async close(): Promise<void> {
    this.httpDelivery.stop();
    await Promise.all([this.toUrls.stop(), this.toSockets.stop()]);
    this.questions.stop();
    for (const environmentId of this.sockets.environmentIds) this.sockets.close(environmentId, "restarting");
  }

  private workersOf({ bySocket }: Queue): QueueWorkers {
    return bySocket ? this.toSockets : this.toUrls;
  }

  /** It takes a connection of its own, so a node listens only once it has had a socket. */
  private listen(): Promise<void> {
    return (this.listening ??= this.options.database
      .listen(SOCKET_CHANNEL, (environmentId) => this.attend(environmentId))
      .catch((error: unknown) => {
        this.listening = undefined;
        throw error;
      }));
  }

  private attend(environmentId: string): void {
    const listenerIds = this.sockets.listenersOf(environmentId);
    for (const listenerId of listenerIds) this.toSockets.start({ environmentId, listenerId, bySocket: true });
    // If this fails, `tidy` does it later.
    if (listenerIds.length > 0) this.closeUnwanted([environmentId]).catch(() => {});
  }

  private async closeUnwanted(environmentIds: readonly string[]): Promise<void> {
    if (environmentIds.length === 0) return;
    const asked = new Map(environmentIds.map((id) => [id, this.sockets.listenersOf(id)]));
    const { rows } = await this.options.database.query<{ id: string; subscriptions: Subscription[] }>(
      `SELECT id, subscriptions FROM soundstage.environments
       WHERE id IN (SELECT json_array_elements_text($1)) AND expires_at > clock_timestamp()`,
      [environmentIds],
    );
    const live = new Set(rows.flatMap(({ subscriptions }) => subscriptions.map(({ id }) => id)));
    for (const [environmentId, listenerIds] of asked) {
      for (const listenerId of listenerIds) {
        if (!live.has(listenerId)) this.sockets.close(environmentId, "ended", listenerId);
      }
    }
  }
}
