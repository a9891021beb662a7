import { LRUCache } from "lru-cache";
import { codeOf } from "../errors.js";
import type { Database } from "./database.js";

/** Vacuuming a table reads all of its indexes, so it waits for this many dead rows. */
const DEAD_ROWS = 2_000;
const REMEMBERED_TABLES = 50_000;
const DROPPED = ["42P01", "3F000"];

/**
 * Reclaims what undone setups leave behind. Autovacuum may come only once a minute, when thousands of tasks have
 * passed, and PGlite has none.
 */
export class Vacuum {
  private readonly dead = new LRUCache<string, number>({ max: REMEMBERED_TABLES });
  private readonly due = new Set<string>();

  /** `table` is quoted and qualified. */
  note(table: string, rows: number): void {
    const dead = (this.dead.get(table) ?? 0) + rows;
    this.dead.set(table, dead < DEAD_ROWS ? dead : 0);
    if (dead >= DEAD_ROWS) this.due.add(table);
  }

  async run(database: Database): Promise<void> {
    for (const table of [...this.due]) {
      this.due.delete(table);
      // Truncating would take a lock that requests wait for, to free pages that are about to be filled again.
      await database.query(`VACUUM (SKIP_LOCKED, TRUNCATE false) ${table}`).catch((error: unknown) => {
        if (!DROPPED.includes(codeOf(error) ?? "")) throw error;
      });
    }
  }
}
