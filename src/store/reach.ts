import { LRUCache } from "lru-cache";
import type { Tables } from "./tables.js";

/** What a statement may do, judged by its words alone. Any doubt counts against it. */
export interface Reach {
  /** The same for the same text over the same tables, while it is remembered. */
  readonly id: number;
  /** Those that it names, which may be more than it uses. */
  readonly tables: readonly string[];
  readonly mayWrite: boolean;
  /** Its result depends on nothing but its parameters and the rows of those tables. */
  readonly isRepeatable: boolean;
}

const REMEMBERED_CHARACTERS = 4_000_000;
const LONGEST_REMEMBERED = 20_000;

const QUERY = /^(\/\*\w+\*\/)?[\s(]*(select|with)\b/;
const WRITING = /\b(insert|update|delete|merge|into)\b/;
const UNREPEATABLE = new RegExp(
  String.raw`\b(pg_\w+|soundstage|information_schema|\w+_to_xml\w*|set_config|nextval|setval|currval|txid_\w+|` +
    String.raw`now|age|timeofday|current_\w+|localtime\w*|(clock|statement|transaction)_timestamp|` +
    String.raw`\w*random\w*|uuidv\d|tablesample|ctid|xmin|xmax|tableoid)\b`,
);

const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? [];

const remembered = new WeakMap<Tables, LRUCache<string, Reach>>();
let count = 0;

function judge(sql: string, tables: Tables): Reach {
  const text = sql.toLowerCase();
  const words = new Set(wordsOf(text));
  const named = Object.keys(tables).filter((name) => wordsOf(name.toLowerCase()).every((word) => words.has(word)));
  const mayWrite = !QUERY.test(text) || WRITING.test(text);
  const isRepeatable = !mayWrite && sql.length <= LONGEST_REMEMBERED && !UNREPEATABLE.test(text);
  return { id: (count += 1), tables: named, mayWrite, isRepeatable };
}

export function reachOf(sql: string, tables: Tables): Reach {
  let known = remembered.get(tables);
  if (!known) {
    const sizeCalculation = (_: Reach, text: string): number => text.length + 1;
    known = new LRUCache({ maxSize: REMEMBERED_CHARACTERS, maxEntrySize: LONGEST_REMEMBERED + 1, sizeCalculation });
    remembered.set(tables, known);
  }
  let reach = known.get(sql);
  if (!reach) known.set(sql, (reach = judge(sql, tables)));
  return reach;
}
