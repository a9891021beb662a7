// What an export only implies: the hierarchy of types, statuses, sprints and the types of custom fields.
import type { Json } from "../../../store/tables.js";
import { groupBy } from "../../kit/lists.js";
import { categoryOf } from "../seed/projects.js";
import type { IssueType } from "../tables.js";
import { CATEGORIES, ISSUE_TYPES, LONGEST_NAME, sameName } from "../vocabulary.js";
import { readExportTime } from "./dates.js";
import { numberIn, type IssueRecord, type JiraDraft } from "./records.js";

export type Finder = (keyOrId: string | undefined) => IssueRecord | undefined;

export const STORY_POINTS = [
  "Custom field (Story Points)",
  "Custom field (Story point estimate)",
  "Story Points",
  "Story point estimate",
];
export const SPRINTS = ["Sprint", "Custom field (Sprint)"];
const PARENTS = ["Parent key", "Parent", "Parent id", "Custom field (Epic Link)", "Epic Link"];
const OWN_FIELDS = /^(story points|story point estimate|epic link|sprint|rank|development)$/i;

const typeOf = (record: IssueRecord): string => record.one("Issue Type", "Work type") ?? "Task";

export function readHierarchy(
  draft: JiraDraft,
  records: readonly IssueRecord[],
  find: Finder,
): { types: IssueType[]; placeOf(record: IssueRecord): { type: string; parent_key?: string } } {
  const parentOf = (record: IssueRecord): IssueRecord | undefined =>
    PARENTS.map((heading) => find(record.one(heading))).find(Boolean);
  const levels = new Map(ISSUE_TYPES.map(({ name, level }) => [name, level]));
  const isEpic = (record: IssueRecord | undefined): boolean => !!record && /^epic$/i.test(typeOf(record));
  for (const [name, own] of groupBy(records, typeOf)) {
    const isSubtask = /sub-?task/i.test(name) || own.every((record) => parentOf(record) && !isEpic(parentOf(record)));
    if (!levels.has(name)) levels.set(name, isEpic(own[0]) ? 1 : isSubtask ? -1 : 0);
  }
  function placeOf(record: IssueRecord): { type: string; parent_key?: string } {
    const [type, parent] = [typeOf(record), parentOf(record)];
    if (parent && levels.get(typeOf(parent)) === levels.get(type)! + 1) return { type, parent_key: parent.key };
    if (record.one(...PARENTS)) draft.note("left out", "parents that are not in the file, or not one level up");
    if (levels.get(type)! >= 0) return { type };
    draft.note("changed", "sub-tasks with no parent, which became tasks");
    return { type: "Task" };
  }
  return { types: [...levels].map(([name, level]) => ({ name, level })), placeOf };
}

/** Gives each status's category. */
export function addStatuses(draft: JiraDraft, records: readonly IssueRecord[]): Map<string | undefined, string> {
  const categories = new Map<string | undefined, string>();
  for (const [name, own] of groupBy(records, (record) => record.one("Status"))) {
    if (name === undefined) continue;
    const given = CATEGORIES.slice(1).find((category) => sameName(category.name, own[0]!.one("Status Category") ?? ""));
    const category = given?.key ?? (own.every((record) => record.one("Resolved")) ? "done" : categoryOf(name));
    draft.add("statuses", { name, category }, own[0]!.line);
    categories.set(name, category);
  }
  return categories;
}

/** Gives each sprint's id. One that an issue has moved on from, or whose issues are all done, is closed. */
export function addSprints(
  draft: JiraDraft,
  records: readonly IssueRecord[],
  categories: ReadonlyMap<string | undefined, string>,
): Map<string, string> {
  const places = records.flatMap((record) =>
    record.all(...SPRINTS).map((name, index, all) => ({ name, record, isLast: index === all.length - 1 })),
  );
  const ids = new Map<string, string>();
  for (const [name, own] of groupBy(places, (place) => place.name)) {
    const stages = new Set(own.map(({ record }) => categories.get(record.one("Status")) ?? "new"));
    const isClosed = own.some(({ isLast }) => !isLast) || (stages.size === 1 && stages.has("done"));
    const state = isClosed ? "closed" : stages.size === 1 && stages.has("new") ? "future" : "active";
    const sprint = { id: String(ids.size + 1), name, state, project: own[0]!.record.project };
    draft.add("sprints", sprint);
    ids.set(name, sprint.id);
  }
  draft.note("invented", "sprints' states", ids.size);
  return ids;
}

/** Gives a reader of each issue's values. */
export function addFields(
  draft: JiraDraft,
  records: readonly IssueRecord[],
  headings: Iterable<string>,
): (record: IssueRecord) => Record<string, Json> {
  const values = new Map(records.map((record) => [record, new Map<string, Json>()]));
  for (const heading of headings) {
    const name = /^custom field \((.+)\)$/i.exec(heading)?.[1];
    const own = name && !OWN_FIELDS.test(name) ? records.filter((record) => record.one(heading)) : [];
    if (!name || own.length === 0) continue;
    const options = [...new Set(own.flatMap((record) => record.all(heading)))];
    const timeOf = (text: string): string | undefined => readExportTime(text, own[0]!.dayOrder);
    const readers: [type: string, read: (cells: readonly string[]) => Json | undefined][] = [
      ["float", ([cell, more]) => (more || /^0\d/.test(cell!) ? undefined : numberIn(cell!))],
      ["datepicker", ([cell, more]) => (more ? undefined : /^(.{10})T00:00:00.000Z$/.exec(timeOf(cell!) ?? "")?.[1])],
      ["datetime", ([cell, more]) => (more ? undefined : timeOf(cell!))],
      ["textfield", ([cell, more]) => (more || cell!.length > LONGEST_NAME || cell!.includes("\n") ? undefined : cell)],
      ["textarea", ([cell, more]) => (more ? undefined : cell)],
      ["multiselect", (cells) => [...new Set(cells)]],
    ];
    const [type, read] = readers.find(([, one]) => own.every((record) => one(record.all(heading)) !== undefined))!;
    draft.add("fields", { name, type, options: type === "multiselect" ? options : undefined });
    for (const record of own) values.get(record)!.set(name, read(record.all(heading))!);
  }
  return (record) => Object.fromEntries(values.get(record)!);
}
