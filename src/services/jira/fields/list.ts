// The fields of an issue, as `/field` lists them.
import type { Session } from "../session.js";
import type { CustomField } from "../tables.js";
import { EPIC_LINK, RANK, SPRINT, STORY_POINTS } from "../vocabulary.js";
import { CUSTOM_TYPE_PREFIX, CUSTOM_TYPES } from "./types.js";

export interface Field {
  readonly id: string;
  readonly name: string;
  readonly schema: { type: string; items?: string; system?: string; custom?: string; customId?: number };
  /** Its names in JQL. */
  readonly clauseNames: readonly string[];
  readonly custom?: CustomField;
}

/** `type` is as in `array of string`. */
function schemaOf(type: string): { type: string; items?: string } {
  const [outer = "", items] = type.split(" of ");
  return { type: outer, ...(items && { items }) };
}

const system = (id: string, name: string, type: string, clauseNames = [id]): Field => ({
  id,
  name,
  schema: { ...schemaOf(type), system: id },
  clauseNames,
});

function custom(id: string, name: string, schema: { type: string; items?: string }, key: string): Field {
  const customId = Number(id.replace("customfield_", ""));
  return { id, name, schema: { ...schema, custom: key, customId }, clauseNames: [`cf[${customId}]`, name] };
}

const agile = (id: string, name: string, type: string, key: string): Field =>
  custom(id, name, schemaOf(type), `com.pyxis.greenhopper.jira:${key}`);

const BUILT_IN: readonly Field[] = [
  system("summary", "Summary", "string"),
  system("issuetype", "Issue Type", "issuetype", ["issuetype", "type"]),
  system("project", "Project", "project"),
  system("parent", "Parent", "issuelink"),
  system("description", "Description", "string"),
  system("environment", "Environment", "string"),
  system("status", "Status", "status"),
  system("statusCategory", "Status Category", "statusCategory"),
  system("statuscategorychangedate", "Status Category Changed", "datetime", ["statusCategoryChangedDate"]),
  system("resolution", "Resolution", "resolution"),
  system("resolutiondate", "Resolved", "datetime", ["resolutiondate", "resolved"]),
  system("priority", "Priority", "priority"),
  system("assignee", "Assignee", "user"),
  system("reporter", "Reporter", "user"),
  system("creator", "Creator", "user"),
  system("labels", "Labels", "array of string"),
  system("components", "Components", "array of component", ["component"]),
  system("fixVersions", "Fix versions", "array of version", ["fixVersion"]),
  system("versions", "Affects versions", "array of version", ["affectedVersion"]),
  system("created", "Created", "datetime", ["created", "createdDate"]),
  system("updated", "Updated", "datetime", ["updated", "updatedDate"]),
  system("duedate", "Due date", "date", ["due", "duedate"]),
  system("timetracking", "Time tracking", "timetracking", []),
  system("timeoriginalestimate", "Original estimate", "number", ["originalEstimate", "timeoriginalestimate"]),
  system("timeestimate", "Remaining Estimate", "number", ["remainingEstimate", "timeestimate"]),
  system("timespent", "Time Spent", "number"),
  system("subtasks", "Sub-tasks", "array of issuelinks"),
  system("issuelinks", "Linked Issues", "array of issuelinks", ["issueLink"]),
  system("attachment", "Attachment", "array of attachment", ["attachments"]),
  system("comment", "Comment", "comments-page"),
  system("worklog", "Log Work", "array of worklog", []),
  system("watches", "Watchers", "watches", ["watchers"]),
  system("votes", "Votes", "votes"),
  agile(EPIC_LINK, "Epic Link", "any", "gh-epic-link"),
  agile(STORY_POINTS, "Story Points", "number", "jsw-story-points"),
  agile(RANK, "Rank", "any", "gh-lexo-rank"),
  agile(SPRINT, "Sprint", "array of json", "gh-sprint"),
];

export const NOT_NAVIGABLE = ["attachment", "comment", "worklog", "timetracking"];

export const fieldOf = (row: CustomField): Field => ({
  ...custom(row.id, row.name, CUSTOM_TYPES.get(row.type)!, CUSTOM_TYPE_PREFIX + row.type),
  custom: row,
});

export const fieldsOf = ({ customFields }: Session): Field[] => [...BUILT_IN, ...customFields.map(fieldOf)];

export const appliesTo = ({ custom: row }: Field, project: string): boolean => row?.projects?.includes(project) ?? true;

export const optionId = ({ id, options }: CustomField, option: string): string =>
  `${id.replace("customfield_", "")}${String(options.indexOf(option)).padStart(2, "0")}`;

export function renderOption({ api }: Session, field: CustomField, value: string): object {
  const id = optionId(field, value);
  return { self: `${api}/customFieldOption/${id}`, value, id };
}

export function renderField({ id, name, schema, clauseNames }: Field): Record<string, unknown> {
  const traits = { orderable: true, navigable: !NOT_NAVIGABLE.includes(id), searchable: clauseNames.length > 0 };
  return { id, key: id, name, custom: schema.custom !== undefined, ...traits, clauseNames, schema };
}

/** The fields that a list such as `*navigable,-comment,summary` asks for. Unknown names ask for nothing. */
export function selectFields(session: Session, asked: readonly string[], usual: "*all" | "*navigable" | "id"): Field[] {
  const names = asked.flatMap((name) => name.split(",").map((part) => part.trim())).filter(Boolean);
  if (names.every((name) => name.startsWith("-")))
    names.push(names.length > 0 && usual === "id" ? "*navigable" : usual);
  const wanted = new Set(names);
  return fieldsOf(session).filter(
    ({ id }) =>
      !wanted.has(`-${id}`) &&
      (wanted.has(id) || wanted.has("*all") || (wanted.has("*navigable") && !NOT_NAVIGABLE.includes(id))),
  );
}
