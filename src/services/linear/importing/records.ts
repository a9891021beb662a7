// The rows of Linear's CSV export. Its columns have come and gone over the years, so they are found by name.
import { suggestion } from "../../../files/suggestion.js";
import { parseDate, parseTime, timeProblem } from "../../../files/times.js";
import { parseIdentifier, PRIORITY_LABELS } from "../rules/naming.js";
import type { LinearTables } from "../tables/index.js";
import { columnKey, type CsvRow, type CsvTable } from "../../kit/importing/csv.js";
import type { Draft } from "../../kit/importing/draft.js";

export type LinearDraft = Draft<LinearTables>;
export type IssueRecord = NonNullable<ReturnType<typeof readIssue>>;

export const REQUIRED_COLUMNS = ["ID", "Title"];

/** Linear puts an apostrophe before text that a spreadsheet would take for a formula. */
const FORMULA_GUARD = /^'(?=[-+=@>∑√∏<＜＞≤≥＝≠±÷×])/;

/** Reads a row's cells by heading, and reports those that make no sense. */
class Cells {
  constructor(
    private readonly row: CsvRow,
    private readonly draft: LinearDraft,
    private readonly used: Set<string>,
  ) {}

  report(heading: string, cause: string): undefined {
    this.draft.problems.push(`${this.draft.file}:${this.row.line}: ${heading}: ${cause}`);
  }

  text(heading: string): string | undefined {
    this.used.add(columnKey(heading));
    return this.row.cells.get(columnKey(heading))?.trim().replace(FORMULA_GUARD, "");
  }

  list(heading: string): string[] {
    const items = this.text(heading)?.split(/,\s+|,(?=[A-Z][A-Z\d]*-\d+(?:,|$))/) ?? [];
    return [...new Set(items.filter(Boolean))];
  }

  time(heading: string): string | undefined {
    return this.read(heading, (text) => parseTime(text)?.toISOString(), timeProblem);
  }

  date(heading: string): string | undefined {
    return this.read(heading, parseDate, timeProblem);
  }

  /** A comma may be the decimal mark, unless it could as well mark thousands. */
  number(heading: string): number | undefined {
    const parse = (text: string) =>
      /^\d{1,9}(\.\d+|,\d\d?)?(e[+-]?\d\d?)?$/i.test(text) ? Number(text.replace(",", ".")) : undefined;
    return this.read(heading, parse, (text) => `${JSON.stringify(text.slice(0, 60))} is not a number such as 3 or 0.5`);
  }

  priority(): number | undefined {
    const parse = (text: string) =>
      [...PRIORITY_LABELS.keys()].find((index) =>
        [String(index), columnKey(PRIORITY_LABELS[index]!)].includes(text.toLowerCase().replace(/\s/g, "")),
      );
    const hint = (text: string) =>
      suggestion(text, PRIORITY_LABELS) || `; expected one of ${PRIORITY_LABELS.join(", ")}`;
    return this.read(
      "Priority",
      parse,
      (text) => `${JSON.stringify(text.slice(0, 60))} is not a priority${hint(text)}`,
    );
  }

  private read<Value>(
    heading: string,
    parse: (text: string) => Value | undefined,
    why: (text: string) => string,
  ): Value | undefined {
    const text = this.text(heading);
    return text === undefined ? undefined : (parse(text) ?? this.report(heading, why(text)));
  }
}

function readIssue(cells: Cells, line: number) {
  const id = cells.text("ID");
  const identifier =
    parseIdentifier(id ?? "") ??
    cells.report("ID", id ? `${JSON.stringify(id.slice(0, 60))} is not an identifier such as ENG-12` : "is required");
  const issue = {
    line,
    uuid: cells.text("UUID"),
    team: cells.text("Team"),
    title: cells.text("Title") ?? cells.report("Title", "is required"),
    description: cells.text("Description"),
    status: cells.text("Status") ?? "Backlog",
    estimate: cells.number("Estimate"),
    priority: cells.priority(),
    creator: cells.text("Creator"),
    assignee: cells.text("Assignee"),
    labels: cells.list("Labels"),
    project: { id: cells.text("Project ID"), name: cells.text("Project") },
    milestone: { id: cells.text("Project Milestone ID"), name: cells.text("Project Milestone") },
    initiatives: cells.list("Initiatives"),
    cycle: {
      number: cells.number("Cycle Number"),
      name: cells.text("Cycle Name"),
      startsAt: cells.time("Cycle Start"),
      endsAt: cells.time("Cycle End"),
    },
    times: {
      createdAt: cells.time("Created"),
      updatedAt: cells.time("Updated"),
      startedAt: cells.time("Started"),
      triagedAt: cells.time("Triaged"),
      completedAt: cells.time("Completed"),
      canceledAt: cells.time("Canceled"),
      archivedAt: cells.time("Archived"),
      dueDate: cells.date("Due Date"),
    },
    parent: cells.text("Parent issue"),
    relatedTo: cells.list("Related to"),
    blocks: cells.list("Blocks"),
    blockedBy: cells.list("Blocked by"),
    duplicateOf: cells.list("Duplicate of"),
  };
  return identifier && { ...issue, ...identifier, identifier: `${identifier.key}-${identifier.number}` };
}

/** In the order of their identifiers, whatever the file's. */
export function readIssues({ rows, headings }: CsvTable, draft: LinearDraft): IssueRecord[] {
  const used = new Set<string>();
  const issues = new Map<string, IssueRecord>();
  for (const row of rows) {
    const cells = new Cells(row, draft, used);
    const issue = readIssue(cells, row.line);
    const twin = issue && issues.get(issue.identifier);
    if (twin) cells.report("ID", `${twin.identifier} is also on line ${twin.line}`);
    else if (issue) issues.set(issue.identifier, issue);
    for (const key of row.cells.keys()) {
      if (!used.has(key)) draft.note("left out", `values in the column ${JSON.stringify(headings.get(key) ?? "")}`);
    }
  }
  return [...issues.values()].sort((a, b) => (a.key === b.key ? a.number - b.number : a.key < b.key ? -1 : 1));
}
