import { LRUCache } from "lru-cache";

/** A slot held for longer than this has a slow statement in it, and those who wait for it go elsewhere. */
const PATIENCE_MS = 100;
const REMEMBERED_KEYS = 50_000;

interface Waiter {
  readonly home: number | undefined;
  admit(slot: number): void;
}

/**
 * Shares out a fixed number of connections. Work on one schema goes to the same one each time, where its catalogue
 * entries and plans are cached, so that each backend knows a part of the pool and not all of it.
 */
export class ConnectionSlots {
  /** When each slot was taken; undefined while it is free. */
  private readonly heldSince: (number | undefined)[];
  private readonly homes = new LRUCache<string, number>({ max: REMEMBERED_KEYS });
  private waiters: Waiter[] = [];
  private homesGiven = 0;
  private sparesBarredUntil = 0;
  private reminder: NodeJS.Timeout | undefined;

  /** The spare slots, which are numbered last, are used only while every other has a slow statement in it. */
  constructor(
    private readonly count: number,
    spares = 0,
  ) {
    this.heldSince = Array<undefined>(count + spares).fill(undefined);
  }

  homeOf(key: string): number {
    let home = this.homes.get(key);
    if (home === undefined) this.homes.set(key, (home = this.homesGiven++ % this.count));
    return home;
  }

  /** Without a home, any slot will do. */
  take(home?: number): Promise<number> {
    return new Promise((admit) => {
      this.waiters.push({ home, admit });
      this.dispatch();
    });
  }

  release(slot: number): void {
    this.heldSince[slot] = undefined;
    this.dispatch();
  }

  /** For when Postgres has no room for more connections. */
  barSpares(ms: number): void {
    this.sparesBarredUntil = performance.now() + ms;
  }

  private slotFor({ home }: Waiter, now: number): number {
    const since = home === undefined ? -Infinity : this.heldSince[home];
    if (since === undefined) return home!;
    if (now - since < PATIENCE_MS) return -1;
    const free = this.heldSince.indexOf(undefined);
    const isSlow = (heldSince: number | undefined, slot: number): boolean =>
      slot >= free || now - heldSince! >= PATIENCE_MS;
    return free < this.count || (now >= this.sparesBarredUntil && this.heldSince.every(isSlow)) ? free : -1;
  }

  private dispatch(): void {
    if (this.waiters.length === 0 || !this.heldSince.includes(undefined)) return;
    const now = performance.now();
    this.waiters = this.waiters.filter((waiter) => {
      const slot = this.slotFor(waiter, now);
      if (slot === -1) return true;
      this.heldSince[slot] = now;
      waiter.admit(slot);
      return false;
    });
    if (this.waiters.length === 0) return;
    this.reminder ??= setTimeout(() => {
      this.reminder = undefined;
      this.dispatch();
    }, PATIENCE_MS / 5);
  }
}
