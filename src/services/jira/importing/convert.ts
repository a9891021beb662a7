import { stat } from "node:fs/promises";
import { DocumentProblems, readBytes } from "../../../files/document.js";
import { readCsv } from "../../kit/importing/csv.js";
import { Draft, type Converted, type ImportOptions } from "../../kit/importing/draft.js";
import { sizeText } from "../../kit/importing/limits.js";
import { groupBy } from "../../kit/lists.js";
import { ID } from "../vocabulary.js";
import { readExportTime } from "./dates.js";
import { Cast } from "./people.js";
import { readRecords, type IssueRecord, type JiraDraft } from "./records.js";
import { addFields, addSprints, addStatuses, readHierarchy, SPRINTS, STORY_POINTS, type Finder } from "./structure.js";

/** Each comment, label and worklog of the busiest issue takes a column. */
const WIDER = 10;

const unique = (items: readonly string[]): string[] => [...new Set(items.map((item) => item.trim()))];

function addActivity(draft: JiraDraft, record: IssueRecord, cast: Cast): void {
  const { key: issue_key, line, dayOrder } = record;
  const authorOf = (named: string | undefined): string | undefined => (named ? cast.idOf(named) : undefined);
  for (const cell of record.all("Comment", "Comments")) {
    const [, date = "", author, body = cell] = /^(\d[^;\n]{5,40});([^;\n]*);(.*)$/s.exec(cell) ?? [];
    const isDated = readExportTime(date, dayOrder ?? "day first") !== undefined || /^\d+\W\d+\W\d+/.test(date);
    const comment = isDated
      ? { body, author_id: authorOf(author), created_at: record.time("Comment", date) }
      : { body: cell };
    draft.add("comments", { issue_key, ...comment }, line);
  }
  for (const cell of record.all("Log Work")) {
    const parts = cell.split(";");
    const [date, author, seconds = ""] = parts.splice(-3);
    if (!/^\d{1,9}$/.test(seconds)) record.report("Log Work", "must be comment;date;author;seconds");
    else {
      const log = { comment: parts.join(";") || undefined, author_id: authorOf(author), seconds: Number(seconds) };
      draft.add("worklogs", { issue_key, ...log, started_at: record.time("Log Work", date) }, line);
    }
  }
  for (const cell of record.all("Attachment")) {
    const [date, author, ...rest] = cell.split(";");
    const details = rest.length > 1 && {
      filename: rest.slice(0, -1).join(";"),
      author_id: authorOf(author),
      created_at: record.time("Attachment", date),
    };
    draft.add("attachments", { issue_key, filename: cell.split("/").at(-1), ...details }, line);
    draft.note("left out", "attachments' contents");
  }
  for (const account_id of cast.inRole(record, "Watchers")) draft.add("watchers", { issue_key, account_id }, line);
}

function addLinks(draft: JiraDraft, records: readonly IssueRecord[], headings: Iterable<string>, find: Finder): void {
  // Both ends of a link list it.
  const seen = new Set<string>();
  for (const heading of headings) {
    const [, direction, type] = /^(in|out)ward (?:issue|work item) link \((.+)\)$/i.exec(heading) ?? [];
    for (const record of type ? records : []) {
      for (const other of record.all(heading).map(find)) {
        if (!other) draft.note("left out", "links to issues that are not in the file");
        const [from_key, to_key] =
          direction!.toLowerCase() === "out" ? [record.key, other?.key] : [other?.key, record.key];
        const link = { type, from_key, to_key };
        if (other && other !== record && !seen.has(JSON.stringify(link))) draft.add("issue_links", link, record.line);
        seen.add(JSON.stringify(link));
      }
    }
  }
}

export async function convertJiraExport(file: string, options: ImportOptions): Promise<Converted> {
  const draft: JiraDraft = new Draft(file, options);
  const limits = { ...draft.limits, csvColumns: draft.limits.csvColumns * WIDER };
  if ((await stat(file)).size > limits.fileBytes) {
    throw new DocumentProblems([`${file}: is larger than ${sizeText(limits.fileBytes)}; export less`]);
  }
  const table = readCsv(file, await readBytes(file), ["Summary", "Issue key"], limits, { mayRepeat: true });
  for (const problem of table.problems) draft.problems.push(problem);
  const records = readRecords(table, draft);
  if (records.length + draft.problems.length === 0) draft.problems.push(`${file}: has no issues`);

  const idOf = (record: IssueRecord): string | undefined =>
    ID.exec(record.one("Issue id")?.replace(/\.0+$/, "") ?? "")?.[0];
  const named = new Map(
    records.flatMap((record) => [[record.key, record] as const, [idOf(record) ?? record.key, record] as const]),
  );
  const find: Finder = (given) => named.get(given?.trim().toUpperCase().replace(/\.0+$/, "") ?? "");
  const headings = [...table.headings.values()].map((heading) => heading.replace("（", "(").replace(/）$/, ")"));
  const cast = new Cast(records);
  const { types, placeOf } = readHierarchy(draft, records, find);
  const sprintIds = addSprints(draft, records, addStatuses(draft, records));
  const customFieldsOf = addFields(draft, records, headings);
  draft.add("sites", { name: "imported", issue_types: types });
  for (const [key, [first]] of groupBy(records, ({ project }) => project)) {
    const type = /^(software|business|service_desk)$/.exec(first!.one("Project type") ?? "")?.[0];
    const lead_id = cast.inRole(first!, "Project lead")[0];
    draft.add(
      "projects",
      { key, name: first!.one("Project name"), description: first!.one("Project description"), type, lead_id },
      first!.line,
    );
  }
  for (const record of records) {
    const sprints = unique(record.all(...SPRINTS).map((name) => sprintIds.get(name)!));
    const resolution = record.one("Resolution");
    const issue = {
      ...{ key: record.key, id: idOf(record), summary: record.one("Summary"), ...placeOf(record) },
      ...{ description: record.one("Description"), environment: record.one("Environment") },
      ...{
        status: record.one("Status"),
        priority: record.one("Priority") ?? (table.headings.has("priority") ? null : undefined),
      },
      resolution: resolution === "Unresolved" || (!resolution && table.headings.has("resolution")) ? null : resolution,
      assignee_id: cast.inRole(record, "Assignee")[0],
      reporter_id: cast.inRole(record, "Reporter")[0],
      creator_id: cast.inRole(record, "Creator")[0],
      labels: unique(record.all("Labels").flatMap((cell) => cell.trim().split(/\s+/))),
      components: unique(record.all("Components", "Component/s")),
      fix_versions: unique(record.all("Fix versions", "Fix Version")),
      affects_versions: unique(record.all("Affects versions", "Affects Version")),
      ...{
        created_at: record.time("Created"),
        updated_at: record.time("Updated"),
        resolved_at: record.time("Resolved"),
      },
      ...{
        category_changed_at: record.time("Status Category Changed"),
        due_date: record.time("Due date")?.slice(0, 10),
      },
      ...{
        original_estimate_seconds: record.seconds("Original Estimate"),
        remaining_estimate_seconds: record.seconds("Remaining Estimate"),
      },
      ...{
        story_points: record.number(...STORY_POINTS),
        sprint_id: sprints.at(-1),
        past_sprint_ids: sprints.slice(0, -1),
      },
      custom_fields: customFieldsOf(record),
    };
    draft.add("issues", issue, record.line);
    addActivity(draft, record, cast);
  }
  addLinks(draft, records, headings, find);
  draft.note(
    "invented",
    "workflows, in which any status leads to any other",
    new Set(records.map(({ project }) => project)).size,
  );
  draft.note("left out", "issues' history, which an export does not hold", records.length);
  return draft.finish("Imported from a Jira export", draft.problems.length > 0 ? "" : cast.finish(draft, options.as));
}
