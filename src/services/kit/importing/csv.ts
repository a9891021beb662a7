import { CsvError, type Options, parse } from "csv-parse/sync";
import { DocumentProblems } from "../../../files/document.js";
import { decodeText } from "../../../files/encoding.js";
import type { ImportLimits } from "./limits.js";

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_LINES_ABOVE_HEADER = 20;

export interface CsvRow {
  readonly line: number;
  /** The cells that are not blank, by `columnKey` of their heading. */
  readonly cells: ReadonlyMap<string, string>;
  /** The same cells in order, where headings may repeat. */
  readonly repeated?: readonly (readonly [string, string])[];
}

export interface CsvTable {
  /** Each heading as written, by its `columnKey`. */
  readonly headings: ReadonlyMap<string, string>;
  readonly rows: readonly CsvRow[];
  readonly problems: readonly string[];
}

export const columnKey = (heading: string): string => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Spreadsheets choose their own delimiter, and people put a title on top. */
function findHeader(text: string, required: readonly string[]): { delimiter: string; above: string[] } | undefined {
  const lines = text.split("\n", MOST_LINES_ABOVE_HEADER + 1);
  for (const [index, line] of lines.entries()) {
    const delimiter = DELIMITERS.find((candidate) => {
      const keys = line.split(candidate, 1000).map(columnKey);
      return required.every((heading) => keys.includes(columnKey(heading)));
    });
    if (delimiter) return { delimiter, above: lines.slice(0, index) };
  }
  return undefined;
}

/** Refuses a row of very many cells before the parser has built it. */
function isWiderThan(text: string, delimiter: string, columns: number): boolean {
  let [quoted, cells] = [false, 1];
  for (let index = 0; index < text.length && cells <= columns; index += 1) {
    if (text[index] === '"') quoted = !quoted;
    else if (!quoted && text[index] === "\n") cells = 1;
    else if (!quoted && text[index] === delimiter) cells += 1;
  }
  return cells > columns;
}

/** Reads the table whose header has the `required` headings. */
export function readCsv(
  file: string,
  bytes: Uint8Array,
  required: readonly string[],
  limits: ImportLimits,
  { mayRepeat = false } = {},
): CsvTable {
  const refuse = (cause: string, line?: number): never => {
    throw new DocumentProblems([`${line ? `${file}:${line}` : file}: ${cause}`]);
  };
  const text = (decodeText(bytes) ?? refuse('is neither UTF-8 nor UTF-16; save it as "CSV UTF-8"')).replace(
    /\r\n?/g,
    "\n",
  );
  const { delimiter, above } =
    findHeader(text, required) ?? refuse(`has no header with the columns ${required.join(", ")}`);
  const table = text.slice(above.reduce((length, line) => length + line.length + 1, 0));
  if (isWiderThan(table, delimiter, limits.csvColumns)) refuse(`has a row of more than ${limits.csvColumns} cells`);

  const headings = new Map<string, string>();
  const rows: CsvRow[] = [];
  const problems: string[] = [];
  let keys: string[] | undefined;
  let line = above.length + 1;
  let values = 0;
  function take(record: string[]): void {
    if (!keys) {
      keys = record.map(columnKey);
      for (const [index, key] of keys.entries()) {
        if (key && headings.has(key) && !mayRepeat) refuse(`has two columns called ${record[index]}`, line);
        if (key) headings.set(key, record[index]!.trim());
      }
      return;
    }
    const filled = record.flatMap((cell, index) => (cell.trim() ? [[keys![index] ?? "", cell] as const] : []));
    if (filled.length === 0 || record.every((cell, index) => columnKey(cell) === keys![index])) return;
    if (rows.length + problems.length >= limits.rows) refuse(`has more than ${limits.rows} rows; export less`);
    if ((values += filled.length) > limits.values) refuse(`has more than ${limits.values} values; export less`);
    if (record.slice(keys.length).some((cell) => cell.trim())) {
      problems.push(`${file}:${line}: has ${record.length} cells, and the header has ${keys.length}`);
    } else {
      rows.push({ line, cells: new Map(filled), ...(mayRepeat && { repeated: filled }) });
    }
  }
  const options: Options = {
    delimiter,
    record_delimiter: "\n",
    relax_column_count: true,
    trim: true,
    on_record(record, { lines }) {
      take(record);
      line = above.length + lines + 1;
      return null;
    },
  };
  try {
    parse(table, options);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    refuse(`invalid CSV: ${error.message.split(":")[0]!.toLowerCase()}`, line);
  }
  return { headings, rows, problems };
}
