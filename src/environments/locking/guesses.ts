import { LRUCache } from "lru-cache";
import type { State } from "../environment.js";
import type { StoredRow } from "./stored-row.js";

const KEPT_CHARACTERS = 32 * 1024 * 1024;
/** What a row takes besides its state and its settings. */
const OVERHEAD = 1_000;

interface Guess {
  readonly row: StoredRow;
  readonly size: number;
  /** False while another process also serves the environment, when guessing would only run each call twice. */
  readonly isLikely: boolean;
}

/** Environments' rows as this process last saw them. They grant nothing: Postgres checks each as it is used. */
export class Guesses {
  private readonly guesses = new LRUCache<string, Guess>({
    maxSize: KEPT_CHARACTERS,
    sizeCalculation: ({ size, row }) => size + row.state.length,
  });

  get(id: string): StoredRow | undefined {
    const guess = this.guesses.get(id);
    return guess?.isLikely ? guess.row : undefined;
  }

  /** The size of its log, journal and files when it was last seen. 0 if it never was. */
  logBytesOf(id: string): number {
    const guess = this.guesses.peek(id);
    return guess ? (JSON.parse(guess.row.state) as State).logBytes : 0;
  }

  /** For a row that was read without the lock, and may have been overtaken since. */
  offer(row: StoredRow): void {
    const known = this.guesses.peek(row.id);
    if (!known || known.row.position < row.position) this.set(row, true);
  }

  /** A transaction found the row as `before`, and left it as `after`. */
  advance(before: StoredRow, after: StoredRow): void {
    this.set(after, (this.guesses.peek(before.id)?.row ?? before).revision === before.revision);
  }

  forget(id: string): void {
    this.guesses.delete(id);
  }

  private set(row: StoredRow, isLikely: boolean): void {
    const size = this.guesses.peek(row.id)?.size ?? OVERHEAD + JSON.stringify(row.settings).length;
    this.guesses.set(row.id, { row, size, isLikely });
  }
}
