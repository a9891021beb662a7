import { MAX_BODIES_PER_ENVIRONMENT, MAX_REQUESTS_PER_ENVIRONMENT } from "../net/limits.js";
import { ProxyRefusal } from "../net/refusal.js";
import type { Charge } from "../net/wire.js";

/** One request's hold on its environment's share. */
export interface Claim {
  readonly charge: Charge;
  release(): void;
}

/** Bounds the memory that one environment's requests hold while they wait their turn. */
export class MemoryBudgets {
  readonly #used = new Map<string, { requests: number; bytes: number }>();
  readonly #maxBytes: number;

  constructor(maxBodyBytes: number) {
    this.#maxBytes = MAX_BODIES_PER_ENVIRONMENT * maxBodyBytes;
  }

  /** Throws if the environment has too many requests in progress. */
  claim(environmentId: string): Claim {
    const used = this.#used.get(environmentId) ?? { requests: 0, bytes: 0 };
    if (used.requests >= MAX_REQUESTS_PER_ENVIRONMENT) {
      throw new ProxyRefusal(429, `This environment is at its limit of ${MAX_REQUESTS_PER_ENVIRONMENT} calls at once.`);
    }
    if (used.requests++ === 0) this.#used.set(environmentId, used);
    let held = 0;
    return {
      charge: (bytes) => {
        held += bytes;
        return (used.bytes += bytes) <= this.#maxBytes;
      },
      release: () => {
        used.bytes -= held;
        if (--used.requests === 0) this.#used.delete(environmentId);
      },
    };
  }
}
