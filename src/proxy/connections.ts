import type { Socket } from "node:net";
import { DRAIN_TIMEOUT_MS, MAX_CONNECTIONS, MAX_TUNNELS_PER_ENVIRONMENT } from "../net/limits.js";
import { ProxyRefusal } from "../net/refusal.js";
import type { NodeResponse } from "../net/wire.js";

/** Counts what is open, to bound it and to drain it. */
export class Connections {
  readonly #sockets = new Set<Socket>();
  readonly #tunnels = new Map<string, number>();
  #requests = 0;
  #onQuiet: (() => void) | undefined;
  #draining = false;

  get draining(): boolean {
    return this.#draining;
  }

  add(socket: Socket): void {
    this.#sockets.add(socket);
    socket.once("close", () => this.#sockets.delete(socket));
    // Just past the limit a client is told why. Far past it, even that costs too much.
    if (this.#sockets.size > MAX_CONNECTIONS * 1.25) socket.destroy();
  }

  /** Throws if the proxy cannot take on more work. */
  checkRoom(): void {
    if (this.#draining) throw new ProxyRefusal(503, "The server is shutting down.");
    if (this.#sockets.size > MAX_CONNECTIONS) {
      throw new ProxyRefusal(503, `The proxy is at its limit of ${MAX_CONNECTIONS} connections.`);
    }
  }

  /** Throws if the environment has no tunnel to spare. `socket` must be open. */
  addTunnel(environmentId: string, socket: Socket): void {
    const open = this.#tunnels.get(environmentId) ?? 0;
    if (open >= MAX_TUNNELS_PER_ENVIRONMENT) {
      throw new ProxyRefusal(429, `This environment is at its limit of ${MAX_TUNNELS_PER_ENVIRONMENT} open tunnels.`);
    }
    this.#tunnels.set(environmentId, open + 1);
    socket.once("close", () => {
      const left = this.#tunnels.get(environmentId)! - 1;
      if (left > 0) this.#tunnels.set(environmentId, left);
      else this.#tunnels.delete(environmentId);
    });
  }

  /** Counts a request as in progress until `work` has ended and the reply has been sent or given up. */
  async during(response: NodeResponse, work: () => Promise<void>): Promise<void> {
    this.#requests += 2;
    response.once("close", this.#leave);
    try {
      await work();
    } finally {
      this.#leave();
    }
  }

  readonly #leave = (): void => {
    if (--this.#requests === 0) this.#onQuiet?.();
  };

  /** Waits for the requests in progress, up to a limit, then ends every connection. */
  async drain(): Promise<void> {
    this.#draining = true;
    if (this.#requests > 0) {
      await new Promise<void>((resolve) => {
        const limit = setTimeout(resolve, DRAIN_TIMEOUT_MS);
        this.#onQuiet = () => {
          clearTimeout(limit);
          // HTTP/2 writes its last frames a turn later.
          setImmediate(resolve);
        };
      });
    }
    for (const socket of this.#sockets) socket.destroy();
  }
}
