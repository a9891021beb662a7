import { isDeepStrictEqual } from "node:util";
import type { Claim } from "../assertions/assertion.js";
import { ownColumns, type RowChange } from "../row-change.js";

/** In a changed row, these are derived columns that left a fixed default, as when an edit adds a ping. */
function chosenIn({ type, entity, before, after, views }: RowChange): readonly string[] {
  if (type !== "changed") return views.after?.chosen ?? [];
  return Object.entries(entity.grading.defaults ?? {}).flatMap(([column, usual]) => {
    const hasLeft = isDeepStrictEqual(before![column], usual) && !isDeepStrictEqual(after![column], usual);
    return Object.hasOwn(entity.derived, column) && hasLeft ? column : [];
  });
}

/** The changes that are accounted for. */
export class Ledger {
  readonly #claimed = new Map<RowChange, Set<string> | "whole">();
  /** By the row's identity. */
  readonly #asked = new Map<string, Set<string>>();

  add(claims: Iterable<Claim>): void {
    for (const { change, columns, asked = [] } of claims) {
      const earlier = this.#claimed.get(change) ?? [];
      this.#claimed.set(change, !columns || earlier === "whole" ? "whole" : new Set([...earlier, ...columns]));
      this.#asked.set(change.identity, new Set([...(this.#asked.get(change.identity) ?? []), ...asked]));
    }
  }

  get changes(): RowChange[] {
    return [...this.#claimed.keys()];
  }

  hasRow({ identity }: RowChange): boolean {
    return this.#asked.has(identity);
  }

  /** Those of a changed row's `columns` that nothing claims. */
  unclaimed(change: RowChange, columns: readonly string[] = ownColumns(change)): string[] {
    const claimed = this.#claimed.get(change);
    return claimed === "whole" ? [] : columns.filter((column) => !claimed?.has(column));
  }

  /** What was chosen for a row that nothing asked for. */
  extras(change: RowChange): string[] {
    const asked = this.#asked.get(change.identity);
    return chosenIn(change).filter((column) => !asked?.has(column) && !change.entity.ignored.has(column));
  }

  isUnexpected(change: RowChange): boolean {
    if (change.entity.grading.unwatched) return false;
    if (change.type === "changed") return this.unclaimed(change).length > 0;
    return change.bookkeeping !== true && !this.#claimed.has(change);
  }
}
