// The rows of an export, with readers that report a bad cell by its line and heading.
import { timeProblem } from "../../../files/times.js";
import { columnKey, type CsvTable } from "../../kit/importing/csv.js";
import type { Draft } from "../../kit/importing/draft.js";
import { groupBy } from "../../kit/lists.js";
import type { JiraTables } from "../tables.js";
import { readDuration } from "../times.js";
import { ISSUE_KEY } from "../vocabulary.js";
import { dayOrderOf, readExportTime, type DayOrder } from "./dates.js";

export type JiraDraft = Draft<JiraTables>;

const DATED = ["created", "updated", "resolved", "duedate", "lastviewed", "statuscategorychanged"];

export function numberIn(text: string): number | undefined {
  // A comma before three digits may part thousands or decimals.
  return /^[-+]?\d{1,15}(\.\d+|,(\d\d?|\d{4,}))?(e[-+]\d\d?)?$/i.test(text.trim())
    ? Number(text.replace(",", "."))
    : undefined;
}

export class IssueRecord {
  readonly key: string;
  readonly project: string;

  constructor(
    readonly line: number,
    private readonly cells: ReadonlyMap<string, readonly string[]>,
    private readonly draft: JiraDraft,
    readonly dayOrder: DayOrder,
  ) {
    this.key = this.one("Issue key")?.toUpperCase() ?? "";
    this.project = ISSUE_KEY.exec(this.key)?.[1] ?? "";
  }

  /** The cells under the first of these headings that has any. */
  all(...headings: string[]): readonly string[] {
    return headings.map((heading) => this.cells.get(columnKey(heading))).find(Boolean) ?? [];
  }

  one(...headings: string[]): string | undefined {
    return this.all(...headings)[0]?.trim();
  }

  report(heading: string, cause: string): undefined {
    this.draft.problems.push(`${this.draft.file}:${this.line}: ${heading}: ${cause}`);
  }

  time(heading: string, text = this.one(heading)): string | undefined {
    return text && (readExportTime(text, this.dayOrder) ?? this.report(heading, timeProblem(text)));
  }

  number(...headings: string[]): number | undefined {
    const text = this.one(...headings);
    return text === undefined
      ? undefined
      : (numberIn(text) ?? this.report(headings[0]!, `"${text}" is not a plain number, such as 2.5`));
  }

  seconds(heading: string): number | undefined {
    const text = this.one(heading);
    if (text === undefined) return undefined;
    const seconds = /[wdhm]/i.test(text)
      ? readDuration(text)
      : /^\d{1,10}([.,]00?)?$/.test(text)
        ? parseInt(text)
        : undefined;
    return seconds ?? this.report(heading, `"${text}" is neither a whole number of seconds nor a time such as 1h 30m`);
  }
}

export function readRecords({ rows }: CsvTable, draft: JiraDraft): IssueRecord[] {
  const order = dayOrderOf(rows.flatMap(({ cells }) => DATED.flatMap((key) => cells.get(key) ?? [])));
  if (order) draft.note("changed", `dates in digits, which were read ${order}`);
  const lines = new Map<string, number>();
  return rows.flatMap(({ line, repeated = [] }) => {
    const groups = [...groupBy(repeated, ([key]) => key)];
    const record = new IssueRecord(
      line,
      new Map(groups.map(([key, all]) => [key, all.map(([, cell]) => cell)])),
      draft,
      order,
    );
    if (!record.project) return record.report("Issue key", `"${record.key}" is not a key such as ABC-12`) ?? [];
    if (lines.has(record.key))
      return record.report("Issue key", `${record.key} is also on line ${lines.get(record.key)}`) ?? [];
    if (!record.one("Summary")) record.report("Summary", "is empty");
    lines.set(record.key, line);
    return record;
  });
}
