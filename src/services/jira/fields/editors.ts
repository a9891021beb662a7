// How each field that can be written is written.
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { failField } from "../errors.js";
import { findIssue } from "../issues/find.js";
import { may } from "../permissions.js";
import { priorityId, resolutionId, typeId } from "../render.js";
import { levelOf, memberOf, projectOf, type Session } from "../session.js";
import type { CustomField, Issue, Sprint } from "../tables.js";
import { withSource } from "../text/stored.js";
import { readDuration } from "../times.js";
import { EPIC_LINK, LONGEST_NAME, SPRINT, STORY_POINTS } from "../vocabulary.js";
import { optionId, type Field } from "./list.js";
import { propertyOf, readChoice, readDate, readLabel, readNumber, readRichText, readString } from "./values.js";
import { readTime, readUser } from "./values.js";

/** Writes into `issue`, a copy that is saved afterwards. Lists and objects in it are replaced, never changed. */
type Setter = (value: Json, issue: Issue, session: Session) => unknown;

export interface ListEditor {
  item(value: Json, issue: Issue, session: Session): string | Promise<string>;
  get(issue: Issue): readonly string[];
  put(issue: Issue, items: string[]): void;
}

export type Editor = Setter | ListEditor;

const BAD_PARENT = "Given parent work item does not belong to appropriate hierarchy.";

const rich =
  (column: "description" | "environment"): Setter =>
  async (value, issue, session) => {
    const { source, text } = await readRichText(session, column, value);
    issue[column] = text;
    issue.markup = withSource(issue.markup, column, source, text);
  };

const list = (
  column: "labels" | "components" | "fix_versions" | "affects_versions",
  item: ListEditor["item"],
): ListEditor => ({ item, get: (issue) => issue[column], put: (issue, items) => (issue[column] = items) });

const ofProject =
  (field: string, label: string, table: "components" | "versions"): ListEditor["item"] =>
  async (value, issue, session) => {
    const choices = (await session[table]()).filter(({ project }) => project === issue.project);
    return readChoice(field, label, value, choices).name;
  };

const named = (session: Session, names: readonly string[], idOf: typeof typeId): { id: string; name: string }[] =>
  names.map((name) => ({ id: idOf(session, name), name }));

export function readType(session: Session, value: Json | undefined, project: string): string {
  const [id, name] = [propertyOf(value, "id"), propertyOf(value, "name")];
  const types = projectOf(session, project).issue_types;
  const type = types.find((one) => (id === undefined ? one === name : typeId(session, one) === id));
  return type ?? failField("issuetype", value === undefined ? "Specify an issue type" : "Specify a valid issue type");
}

export async function setAssignee(value: Json, issue: Issue, session: Session): Promise<void> {
  const project = projectOf(session, issue.project);
  if ((propertyOf(value, "accountId") ?? propertyOf(value, "id")) === "-1") {
    issue.assignee_id = await defaultAssignee(session, issue);
    return;
  }
  const user = await readUser(session, "assignee", value);
  if (user && user.account_id !== issue.assignee_id) {
    const isAssignable =
      user.is_active && (project.access === "open" || may(await memberOf(session, user), "work", project));
    if (!isAssignable) failField("assignee", `User '${user.account_id}' cannot be assigned issues.`);
  }
  issue.assignee_id = user?.account_id ?? null;
}

export async function defaultAssignee(session: Session, issue: Issue): Promise<string | null> {
  const project = projectOf(session, issue.project);
  const components = issue.components.length > 0 ? await session.components() : [];
  const deciding = components.find(
    (one) =>
      one.project === issue.project && issue.components.includes(one.name) && one.assignee_type !== "PROJECT_DEFAULT",
  );
  if (deciding?.assignee_type === "COMPONENT_LEAD") return deciding.lead_id;
  return (deciding ? deciding.assignee_type === "PROJECT_LEAD" : project.assigns_to_lead) ? project.lead_id : null;
}

export async function setParent(field: string, named: string | null, issue: Issue, session: Session): Promise<void> {
  const level = levelOf(session, issue.type);
  if (named === null && level < 0)
    failField(field, "Issue type is a sub-task but parent issue key or id not specified.");
  const parent =
    named === null
      ? null
      : ((await findIssue(session, named)) ?? failField(field, "Could not find issue by id or key."));
  if (parent && levelOf(session, parent.type) !== level + 1) failField(field, BAD_PARENT);
  if (parent && level < 0 && parent.project !== issue.project) {
    failField(field, `Issue '${parent.key}' must be in the same project as its sub-tasks.`);
  }
  issue.parent_key = parent?.key ?? null;
}

/** A closed sprint is part of the issue's past, and stays on it. */
export async function putInSprint(session: Session, issue: Issue, sprint: Sprint | null): Promise<void> {
  const present = (await session.sprints()).find(({ id }) => id === issue.sprint_id);
  if (present?.state === "closed" && !sprint) return;
  if (present?.state === "closed") issue.past_sprint_ids = [...issue.past_sprint_ids, present.id];
  issue.sprint_id = sprint?.id ?? null;
}

async function setSprint(value: Json, issue: Issue, session: Session): Promise<void> {
  if (value === null) return putInSprint(session, issue, null);
  if (typeof value !== "number") failField(SPRINT, "Number value expected as the Sprint id.");
  if (levelOf(session, issue.type) < 0) {
    failField(SPRINT, "Subtasks cannot be associated to a sprint. It's associated to the same sprint as its parent.");
  }
  const sprint = (await session.sprints()).find(({ id }) => id === String(value));
  if (!sprint) failField(SPRINT, `Sprint with id ${value} does not exist or you do not have permission to view it.`);
  if (sprint.state === "closed") failField(SPRINT, "Issue can be assigned only active or future sprints.");
  return putInSprint(session, issue, sprint);
}

function setEstimates(value: Json, issue: Issue): void {
  if (!isObject(value)) failField("timetracking", "data was not an object");
  const read = (name: string, label: string): number | undefined => {
    const text = propertyOf(value, name);
    if (text === undefined) return undefined;
    return readDuration(text) ?? failField("timetracking", `The ${label} estimate specified is not valid.`);
  };
  const [original, remaining] = [read("originalEstimate", "original"), read("remainingEstimate", "remaining")];
  const isUntouched = issue.remaining_estimate_seconds === issue.original_estimate_seconds;
  issue.remaining_estimate_seconds =
    remaining ?? (isUntouched ? original : undefined) ?? issue.remaining_estimate_seconds;
  issue.original_estimate_seconds = original ?? issue.original_estimate_seconds;
}

const BUILT_IN = new Map<string, Editor>(
  Object.entries({
    summary(value, issue) {
      const summary = readString("summary", value ?? "").trim();
      if (summary === "") failField("summary", "You must specify a summary of the issue.");
      if (summary.length > LONGEST_NAME) failField("summary", "Summary can't exceed 255 characters.");
      if (/[\r\n]/.test(summary))
        failField("summary", "The summary is invalid because it contains newline characters.");
      issue.summary = summary;
    },
    issuetype(value, issue, session) {
      const type = readType(session, value, issue.project);
      if (levelOf(session, type) !== levelOf(session, issue.type)) {
        failField("issuetype", "The issue type selected is invalid.");
      }
      issue.type = type;
    },
    description: rich("description"),
    environment: rich("environment"),
    priority(value, issue, session) {
      issue.priority = readChoice(
        "priority",
        "Priority",
        value,
        named(session, session.site.priorities, priorityId),
      ).name;
    },
    resolution(value, issue, session) {
      const choices = named(session, session.site.resolutions, resolutionId);
      issue.resolution = value === null ? null : readChoice("resolution", "Resolution", value, choices).name;
    },
    assignee: setAssignee,
    async reporter(value, issue, session) {
      const user = (await readUser(session, "reporter", value)) ?? failField("reporter", "Reporter is required.");
      issue.reporter_id = user.account_id;
    },
    parent(value, issue, session) {
      if (value !== null && !isObject(value)) failField("parent", "data was not an object");
      const isNone = value === null || value.none === true || value.key === null;
      return setParent(
        "parent",
        isNone ? null : (propertyOf(value, "key") ?? propertyOf(value, "id") ?? ""),
        issue,
        session,
      );
    },
    labels: list("labels", (value) => readLabel("labels", value)),
    components: list("components", ofProject("components", "Component", "components")),
    fixVersions: list("fix_versions", ofProject("fixVersions", "Version", "versions")),
    versions: list("affects_versions", ofProject("versions", "Version", "versions")),
    duedate: (value, issue) => (issue.due_date = readDate("duedate", value)),
    timetracking: setEstimates,
    [EPIC_LINK](value, issue, session) {
      if (levelOf(session, issue.type) !== 0) failField(EPIC_LINK, BAD_PARENT);
      return setParent(EPIC_LINK, value === null ? null : readString(EPIC_LINK, value), issue, session);
    },
    [STORY_POINTS]: (value, issue) => (issue.story_points = readNumber(STORY_POINTS, value)),
    [SPRINT]: setSprint,
  } satisfies Record<string, Editor>),
);

export function putCustom(issue: Issue, { name }: CustomField, value: Json): void {
  const others = Object.entries(issue.custom_fields).filter(([other]) => other !== name);
  const isEmpty = value === null || value === "" || (Array.isArray(value) && value.length === 0);
  issue.custom_fields = Object.fromEntries(isEmpty ? others : [...others, [name, value]]);
}

export const customValue = (issue: Issue, { name }: CustomField): Json =>
  Object.hasOwn(issue.custom_fields, name) ? issue.custom_fields[name]! : null;

function customEditor({ id, schema }: Field, field: CustomField): Editor {
  const options = field.options.map((name) => ({ id: optionId(field, name), name }));
  const option = (value: Json): string => readChoice(id, "Option", value, options, "value").name;
  if (schema.items) {
    return {
      item: (value) => (schema.items === "option" ? option(value) : readLabel(id, value)),
      get: (issue) => (customValue(issue, field) as string[] | null) ?? [],
      put: (issue, items) => putCustom(issue, field, items),
    };
  }
  async function read(value: Json, issue: Issue, session: Session): Promise<Json> {
    if (field.type === "textarea") {
      const { source, text } = await readRichText(session, id, value);
      issue.markup = withSource(issue.markup, id, source, text);
      return text;
    }
    if (value === null) return null;
    if (schema.type === "number") return readNumber(id, value);
    if (schema.type === "date") return readDate(id, value);
    if (schema.type === "datetime") return readTime(id, value);
    if (schema.type === "option") return option(value);
    if (schema.type === "user") return (await readUser(session, id, value))?.account_id ?? null;
    const text = readString(id, value);
    if (text.length > LONGEST_NAME)
      failField(id, "The entered text is too long. It exceeds the allowed limit of 255 characters.");
    return field.type === "url" && text && !URL.canParse(text) ? failField(id, "Not a valid URL") : text;
  }
  return async (value, issue, session) => putCustom(issue, field, await read(value, issue, session));
}

export const editorOf = (field: Field): Editor | undefined =>
  field.custom ? customEditor(field, field.custom) : BUILT_IN.get(field.id);
