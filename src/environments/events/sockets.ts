import type { Logger } from "pino";
import type { WebSocket } from "ws";
import type { SocketProtocol } from "../../services/events.js";
import type { Registry } from "../../services/registry.js";
import type { Database } from "../../store/database.js";
import { type Delivery, type Queue, release, remove, retryLater } from "./outbox.js";
import type { Questions } from "./questions.js";
import type { Sender } from "./queue-workers.js";

/** A client may reconnect after 30 seconds without one. */
const PING_EVERY_MS = 10_000;
const NORMAL_CLOSURE = 1000;
/** An app that has stopped reading gets no more until it catches up. */
const MOST_BUFFERED_BYTES = 4 * 1024 * 1024;

interface Line {
  readonly socket: WebSocket;
  readonly protocol: SocketProtocol;
  readonly listenerId: string;
  /** What to do when each receipt comes. */
  readonly awaited: Map<string, (frame: string) => void>;
}

/** The sockets that this node holds. Each event goes to one of its listener's, in turn. */
export class Sockets implements Sender {
  private readonly lines = new Map<string, Line[]>();

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    private readonly questions: Questions,
    private readonly logger: Logger,
  ) {}

  get environmentIds(): string[] {
    return [...this.lines.keys()];
  }

  listenersOf(environmentId: string): string[] {
    return [...new Set(this.lines.get(environmentId)?.map(({ listenerId }) => listenerId))];
  }

  add(queue: Queue, socket: WebSocket, protocol: SocketProtocol, greeting: (open: number) => string): void {
    const { environmentId, listenerId } = queue;
    const line: Line = { socket, protocol, listenerId, awaited: new Map() };
    const others = this.lines.get(environmentId) ?? [];
    const open = others.filter((other) => other.listenerId === listenerId).length;
    if (open >= protocol.mostSockets) return hangUp(line, "full");
    this.lines.set(environmentId, [...others, line]);
    const pings = setInterval(() => socket.ping(), PING_EVERY_MS).unref();
    socket.on("message", (data) => line.awaited.get(protocol.receiptIn(String(data)) ?? "")?.(String(data)));
    socket.once("close", () => {
      clearInterval(pings);
      const left = this.lines.get(environmentId)!.filter((other) => other !== line);
      if (left.length > 0) this.lines.set(environmentId, left);
      else this.lines.delete(environmentId);
    });
    socket.send(greeting(open + 1));
  }

  isReady(queue: Queue): boolean {
    return this.lineFor(queue) !== undefined;
  }

  /** Does not wait for the receipt: the retry is booked first, and the receipt cancels it. */
  async send(delivery: Delivery): Promise<boolean> {
    const { database, logger } = this;
    const { environmentId, listenerId, parcel, retry, reason } = delivery;
    if (parcel.question !== undefined && retry > 0) return this.questions.close(delivery).then(() => true);
    const line = this.lineFor(delivery);
    if (!line) return release(database, delivery).then(() => false);
    const lines = this.lines.get(environmentId)!;
    lines.push(...lines.splice(lines.indexOf(line), 1));

    const { timeLimitSeconds, retrySeconds } = this.registry.get(parcel.service).events!;
    const { eventId, payload } = parcel;
    const { text, receipt } = line.protocol.frame({ eventId, listenerId, payload, retry, reason });
    if (parcel.question !== undefined) return this.ask(line, delivery, { text, receipt }, timeLimitSeconds);
    const wait = retrySeconds[retry];
    const limit = setTimeout(() => {
      if (!line.awaited.delete(receipt) || line.socket.readyState !== line.socket.OPEN) return;
      const next = wait === undefined ? "Giving up" : `Trying again in ${wait} s`;
      logger.warn({ environment: environmentId }, `${parcel.service}'s ${parcel.name} was not acknowledged. ${next}`);
    }, timeLimitSeconds * 1000).unref();
    // Sent while the row is still held, so that no other node can get ahead with the next event.
    line.socket.send(text);
    const booked =
      wait === undefined
        ? remove(database, delivery)
        : retryLater(database, delivery, "timeout", timeLimitSeconds + wait);
    line.awaited.set(receipt, () => {
      clearTimeout(limit);
      line.awaited.delete(receipt);
      // If this fails the event is sent again, which an app must bear anyway.
      booked.then(() => remove(database, delivery)).catch(() => {});
    });
    await booked;
    return true;
  }

  /** Closes an environment's sockets, or one listener's. */
  close(environmentId: string, cause: "restarting" | "ended", listenerId?: string): void {
    for (const line of this.lines.get(environmentId) ?? []) {
      if (listenerId === undefined || line.listenerId === listenerId) hangUp(line, cause);
    }
  }

  private async ask(
    { socket, protocol, awaited }: Line,
    delivery: Delivery,
    { text, receipt }: ReturnType<SocketProtocol["frame"]>,
    seconds: number,
  ): Promise<boolean> {
    const limit = setTimeout(() => {
      awaited.delete(receipt);
      void this.questions.answer(delivery, { body: "", failure: "timeout" });
    }, seconds * 1000).unref();
    awaited.set(receipt, (frame) => {
      clearTimeout(limit);
      awaited.delete(receipt);
      void this.questions.answer(delivery, { body: protocol.answerIn?.(frame) ?? "", failure: null });
    });
    socket.send(text);
    // A moment later than the limit, so that a missing answer is logged while the question is open.
    await this.questions.hold(delivery, performance.now() + 5);
    return true;
  }

  private lineFor({ environmentId, listenerId }: Queue): Line | undefined {
    const isFree = ({ socket }: Line): boolean =>
      socket.readyState === socket.OPEN && socket.bufferedAmount < MOST_BUFFERED_BYTES;
    return this.lines.get(environmentId)?.find((line) => line.listenerId === listenerId && isFree(line));
  }
}

function hangUp({ socket, protocol }: Line, cause: Parameters<SocketProtocol["farewell"]>[0]): void {
  if (socket.readyState !== socket.OPEN) return;
  socket.send(protocol.farewell(cause));
  socket.close(NORMAL_CLOSURE);
}
