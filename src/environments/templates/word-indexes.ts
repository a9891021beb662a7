// Search indexes that are built once for a template version and shared by its environments. An index in each copy
// would slow every build, write and undo.
import { LRUCache } from "lru-cache";
import type { Database } from "../../store/database.js";
import { type Row, type Table, usualValue } from "../../store/tables.js";

/** A table with fewer chunks of rows is read faster than it is narrowed down. */
const LEAST_CHUNKS = 3;
const CACHED_BYTES = 128 * 1024 * 1024;
const [BYTES_PER_ENTRY, BYTES_PER_WORD] = [8, 80];

/** Which of a table's rows hold which runs of ASCII letters and digits. */
export class WordIndex {
  private readonly keys: string[] = [];
  private readonly rowsByWord = new Map<string, number[]>();
  /** Every word, with a space on either side. */
  private vocabulary: string | undefined;
  size = 1;

  add(key: string, text: string): void {
    const row = this.keys.push(key) - 1;
    this.size += BYTES_PER_WORD;
    for (const word of new Set(
      text
        .replaceAll("İ", "i")
        .toLowerCase()
        .match(/[a-z0-9]+/g),
    )) {
      const rows = this.rowsByWord.get(word);
      if (rows) rows.push(row);
      else this.rowsByWord.set(word, [row]);
      this.size += BYTES_PER_ENTRY + (rows ? 0 : BYTES_PER_WORD + 2 * word.length);
    }
  }

  /** The keys of some rows, among which are all that hold every piece, or any. Undefined if they are over `most`. */
  find(pieces: readonly string[], need: "every" | "any", most: number): string[] | undefined {
    const sets = pieces.map((piece) => this.rowsWith(piece, most));
    const [first, ...others] = sets.filter((set) => set !== undefined);
    if (!first || (need === "any" && sets.includes(undefined))) return undefined;
    const rows =
      need === "every"
        ? [...first].filter((row) => others.every((set) => set.has(row)))
        : [...new Set([first, ...others].flatMap((set) => [...set]))];
    return rows.length > most ? undefined : rows.map((row) => this.keys[row]!);
  }

  private rowsWith(piece: string, most: number): Set<number> | undefined {
    if (!/^[a-z0-9]+$/.test(piece)) return undefined;
    const words = (this.vocabulary ??= ` ${[...this.rowsByWord.keys()].join(" ")} `);
    const found = new Set<number>();
    for (let at = words.indexOf(piece), end; at !== -1; at = words.indexOf(piece, end)) {
      end = words.indexOf(" ", at);
      for (const row of this.rowsByWord.get(words.slice(words.lastIndexOf(" ", at) + 1, end))!) {
        if (found.add(row).size > most) return undefined;
      }
    }
    return found;
  }
}

export interface IndexName {
  readonly versionId: string;
  readonly name: string;
  readonly table: Table;
  readonly columns: readonly string[];
}

export class WordIndexes {
  /** False for one that is being built, or is not worth having. */
  private readonly known = new LRUCache<string, WordIndex | false>({
    maxSize: CACHED_BYTES,
    sizeCalculation: (index) => (index ? index.size : 1_000),
  });

  constructor(private readonly database: Database) {}

  /** The first to ask has it built. Nobody waits for that, since a search gives the same without it. */
  get(wanted: IndexName): WordIndex | undefined {
    const id = [wanted.versionId, wanted.name, ...wanted.columns].join(" ");
    if (!this.known.has(id)) {
      this.known.set(id, false);
      this.build(wanted).then(
        (index) => this.known.set(id, index),
        () => this.known.delete(id),
      );
    }
    return this.known.get(id) || undefined;
  }

  /** A chunk at a time, so that other work goes on. */
  private async build({ versionId, name, table, columns }: IndexName): Promise<WordIndex | false> {
    const from = "FROM soundstage.template_rows WHERE version_id = $1 AND table_name = $2";
    const counted = await this.database.query<{ count: number }>(`SELECT count(*) ${from}`, [versionId, name]);
    const { count } = counted.rows[0]!;
    if (count < LEAST_CHUNKS) return false;
    const index = new WordIndex();
    const textOf = (row: Row, column: string): string => {
      const value = row[column] === undefined ? usualValue(table.columns[column]!) : row[column];
      return typeof value === "string" ? value : JSON.stringify(value ?? "");
    };
    for (let chunk = 0; chunk < count; chunk += 1) {
      const select = `SELECT rows ${from} AND chunk = $3`;
      for (const row of (await this.database.query<{ rows: Row[] }>(select, [versionId, name, chunk])).rows[0]!.rows) {
        index.add(String(row[table.key[0]!]), columns.map((column) => textOf(row, column)).join(" "));
      }
      if (index.size > CACHED_BYTES / 2) return false;
    }
    return index;
  }
}
