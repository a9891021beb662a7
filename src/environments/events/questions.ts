import type { Logger } from "pino";
import type { Acknowledgement } from "../../services/actions.js";
import { type Database, DatabaseUnavailable } from "../../store/database.js";
import { acknowledgementRequest } from "../calls/own-requests.js";
import { runAgentCall } from "../calls/run-call.js";
import { EnvironmentMissing } from "../environment.js";
import type { Environments } from "../environments.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";
import { fireTimers } from "../scripts/timers.js";
import { lapse } from "./lapse.js";
import { type Delivery, isQueued, remove, retryLater } from "./outbox.js";

/** After this, any node closes a question that one which died left open. */
const TAKEOVER_SECONDS = 30;

/**
 * Events that a person waits on. Each is sent once. Its row stays queued until its time is up, since a restore drops
 * the row, and what comes for a request that was undone must not touch the one that has taken its ids.
 */
export class Questions {
  private readonly timers = new Set<NodeJS.Timeout>();

  constructor(
    private readonly database: Database,
    private readonly environments: Environments,
    private readonly logger: Logger,
  ) {}

  /** Keeps a question that has gone out from being sent again, and has it lapse in time. */
  async hold(delivery: Delivery, sentAt: number): Promise<void> {
    const { timeLimitSeconds } = this.environments.registry.get(delivery.parcel.service).events!;
    await retryLater(this.database, delivery, "timeout", TAKEOVER_SECONDS);
    const timer = setTimeout(
      () => (this.timers.delete(timer), void this.close(delivery)),
      Math.max(0, sentAt + timeLimitSeconds * 1000 - performance.now()),
    );
    this.timers.add(timer.unref());
  }

  /** Takes its place in the environment's queue at once, and so ahead of whatever the app calls next. */
  answer(delivery: Delivery, outcome: Omit<Acknowledgement, "question">): Promise<void> {
    const { request, parcel } = delivery;
    return this.ifOpen(delivery, async (locked) => {
      const sent = acknowledgementRequest({ request, question: parcel.question!, ...outcome });
      await runAgentCall(locked, locked.registry.get(parcel.service), sent);
      await fireTimers(locked);
    });
  }

  close(delivery: Delivery): Promise<void> {
    return this.ifOpen(delivery, async (locked) => {
      await remove(locked.transaction, delivery);
      await lapse(locked, delivery.parcel.service, delivery.parcel.question!);
    });
  }

  stop(): void {
    this.timers.forEach(clearTimeout);
  }

  private async ifOpen(delivery: Delivery, work: (locked: LockedEnvironment) => Promise<void>): Promise<void> {
    const { environmentId } = delivery;
    try {
      await this.environments.locks.take(environmentId, async (locked) => {
        if (await isQueued(locked.transaction, delivery)) await work(locked);
      });
    } catch (error) {
      if (error instanceof EnvironmentMissing) return;
      const level = error instanceof DatabaseUnavailable ? "debug" : "error";
      this.logger[level]({ err: error, environment: environmentId }, "Could not take an app's answer");
    }
  }
}
