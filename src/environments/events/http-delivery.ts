import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { Logger } from "pino";
import { Refusal } from "../../errors.js";
import type { Registry } from "../../services/registry.js";
import type { Database } from "../../store/database.js";
import { EnvironmentMissing } from "../environment.js";
import { type Delivery, PATIENCE_SECONDS, release, remove, retryLater } from "./outbox.js";
import { type Dialler, post } from "./post.js";
import type { Questions } from "./questions.js";
import type { Sender } from "./queue-workers.js";
import { editSubscriptions, type Subscription } from "./subscriptions.js";

/** Posts events to URLs, as their vendor would. */
export class HttpDelivery implements Sender {
  private readonly stopping = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    private readonly dial: Dialler,
    private readonly questions: Questions,
    private readonly logger: Logger,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  isReady(): boolean {
    return true;
  }

  /** Runs the vendor's test of a new URL. False if it has none; throws if the URL fails it. */
  async verify({ service, url, secret }: Subscription): Promise<boolean> {
    const events = this.registry.get(service).events!;
    if (url === null || !events.handshake) return false;
    const challenge = randomBytes(24).toString("hex");
    const receipt = await post(
      this.dial,
      { url: new URL(url), chooser: "operator", seconds: events.timeLimitSeconds, stop: this.stopping.signal },
      events.handshake(challenge, { secret: secret!, wallTime: new Date() }),
    );
    const refuse = (cause: string): never => {
      throw new Refusal(400, `url: it failed ${service}'s verification: ${cause}`);
    };
    if ("failure" in receipt) {
      return refuse(`${receipt.detail.replace(/\.$/, "")}; for an app that starts later, set verify to false`);
    }
    if (!events.isAccepted(receipt.status)) refuse(`it answered ${receipt.status}; does it have the same secret?`);
    return receipt.body.includes(challenge) || refuse("its reply did not hold the challenge");
  }

  async send(delivery: Delivery): Promise<boolean> {
    const { database, stopping } = this;
    const { environmentId, parcel, retry, reason } = delivery;
    const subscription = delivery.subscriptions.find(({ id }) => id === delivery.listenerId);
    const listener = parcel.webhook ?? subscription;
    if (!listener) return remove(database, delivery).then(() => true);
    const isQuestion = parcel.question !== undefined;
    if (isQuestion && retry > 0) return this.questions.close(delivery).then(() => true);

    const sentAt = performance.now();
    const events = this.registry.get(parcel.service).events!;
    const url = new URL(listener.url!);
    const receipt = await post(
      this.dial,
      { url, chooser: subscription ? "operator" : "agent", seconds: events.timeLimitSeconds, stop: stopping.signal },
      events.post(
        { eventId: parcel.eventId, listenerId: listener.id, payload: parcel.payload, retry, reason },
        { secret: listener.secret!, wallTime: new Date() },
      ),
    );
    const failure = "failure" in receipt ? receipt.failure : undefined;
    const isNew = subscription?.reached === false;
    const isStarting = isNew && failure === "connection" && delivery.ageSeconds < PATIENCE_SECONDS;
    if (isStarting || (failure && stopping.signal.aborted)) return release(database, delivery).then(() => false);
    const isAccepted = "status" in receipt && events.isAccepted(receipt.status);
    if (isQuestion) {
      const cause = failure === "barred" ? "connection" : (failure ?? "status");
      await this.questions.answer(
        delivery,
        isAccepted ? { body: receipt.body, failure: null } : { body: "", failure: cause },
      );
      await this.questions.hold(delivery, sentAt);
    }
    if (isNew && !failure) await this.markReached(delivery);
    if (isQuestion) return true;
    if (isAccepted) return remove(database, delivery).then(() => true);

    const isFinal = failure === "barred" || ("status" in receipt && events.declinesRetry?.(receipt.headers));
    const wait = isFinal ? undefined : events.retrySeconds[retry];
    const cause = "status" in receipt ? `it answered ${receipt.status}` : receipt.detail.replace(/\.$/, "");
    // A URL's path and query may hold a secret.
    this.logger.warn(
      { environment: environmentId, target: url.host },
      `Could not deliver ${parcel.service}'s ${parcel.name} event: ${cause}. ` +
        (wait === undefined ? "Giving up" : `Trying again in ${wait} s`),
    );
    if (wait === undefined || failure === "barred") await remove(database, delivery);
    else await retryLater(database, delivery, failure ?? "status", wait);
    return true;
  }

  /** Cuts short the posts under way. They stay queued, for another node or the next start. */
  stop(): void {
    this.stopping.abort();
  }

  private async markReached({ environmentId, listenerId }: Delivery): Promise<void> {
    await editSubscriptions(this.database, environmentId, (all) =>
      all.map((other) => (other.id === listenerId ? { ...other, reached: true } : other)),
    ).catch((error: unknown) => (error instanceof EnvironmentMissing ? undefined : Promise.reject(error)));
  }
}
