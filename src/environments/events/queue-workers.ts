import type { Logger } from "pino";
import { type Database, DatabaseUnavailable } from "../../store/database.js";
import { claim, type Delivery, type Queue } from "./outbox.js";

/** Beyond this, a queue waits for the next round of the chore. */
const MOST_AT_ONCE = 256;

export interface Sender {
  isReady(queue: Queue): boolean;
  /** Settles a claimed delivery. False if the rest of its queue must wait. */
  send(delivery: Delivery): Promise<boolean>;
}

/** Empties queues: each one event at a time, and many side by side. */
export class QueueWorkers {
  private readonly running = new Map<string, { again: boolean; done?: Promise<void> }>();
  private stopped = false;

  constructor(
    private readonly database: Database,
    private readonly logger: Logger,
    private readonly sender: Sender,
  ) {}

  start(queue: Queue): void {
    const key = `${queue.environmentId} ${queue.listenerId}`;
    const present = this.running.get(key);
    // It may have found the queue empty a moment before this event was committed.
    if (present) present.again = true;
    if (present || this.running.size >= MOST_AT_ONCE) return;
    const worker: { again: boolean; done?: Promise<void> } = { again: true };
    this.running.set(key, worker);
    worker.done = (async () => {
      try {
        while (worker.again && !this.stopped && this.sender.isReady(queue)) {
          worker.again = false;
          const delivery = await claim(this.database, queue);
          if (delivery) worker.again = await this.sender.send(delivery);
        }
      } catch (error) {
        const fields = { err: error, environment: queue.environmentId };
        this.logger[error instanceof DatabaseUnavailable ? "debug" : "error"](fields, "Could not deliver events");
      } finally {
        this.running.delete(key);
      }
    })();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([...this.running.values()].map(({ done }) => done));
  }
}
