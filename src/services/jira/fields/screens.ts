// Which fields can be written where, and the metadata that tells a client so.
import { renderComponent, renderPriority, renderProject, renderResolution, renderType } from "../render.js";
import { renderVersion, type Shown } from "../render.js";
import { levelOf, type Session } from "../session.js";
import type { Project, Transition } from "../tables.js";
import { defaultPriority, EPIC_LINK, SPRINT } from "../vocabulary.js";
import { editorOf } from "./editors.js";
import { appliesTo, fieldsOf, renderOption, type Field } from "./list.js";

export interface Screen {
  readonly fields: readonly Field[];
  readonly required: readonly string[];
}

const ADDED_ONLY = ["comment", "issuelinks", "worklog"];

/** The screen on which an issue is edited. A resolution is set by a transition alone. */
export function editScreen(session: Session, project: Project, type: string): Screen {
  const level = levelOf(session, type);
  const hidden = ["resolution", ...(level === 0 ? [] : [EPIC_LINK]), ...(project.type === "software" ? [] : [SPRINT])];
  const fields = fieldsOf(session).filter(
    (field) =>
      (editorOf(field) ?? ADDED_ONLY.includes(field.id)) && appliesTo(field, project.key) && !hidden.includes(field.id),
  );
  const custom = fields.flatMap((field) => (field.custom?.required_for.includes(type) ? field.id : []));
  return { fields, required: ["summary", "issuetype", ...(level < 0 ? ["parent"] : []), ...custom] };
}

export function createScreen(session: Session, project: Project, type: string): Screen {
  const { fields, required } = editScreen(session, project, type);
  const first = fieldsOf(session).filter(({ id }) => id === "project");
  return { fields: [...first, ...fields.filter(({ id }) => id !== "comment")], required: ["project", ...required] };
}

export function transitionScreen(session: Session, { fields = [], required = [] }: Transition): Screen {
  return { fields: fieldsOf(session).filter(({ id }) => fields.includes(id) || required.includes(id)), required };
}

async function allowedValues(
  session: Session,
  field: Field,
  project: Project,
  type: string,
): Promise<object[] | undefined> {
  const { site } = session;
  const own = <Row extends { project: string }>(rows: Row[]): Row[] =>
    rows.filter((row) => row.project === project.key);
  const { custom, schema } = field;
  switch (schema.items ?? schema.type) {
    case "project":
      return [renderProject(session, project)];
    case "issuetype":
      return project.issue_types
        .filter((name) => levelOf(session, name) === levelOf(session, type))
        .map((name) => renderType(session, name));
    case "priority":
      return site.priorities.map((name) => renderPriority(session, name));
    case "resolution":
      return site.resolutions.map((name) => renderResolution(session, name));
    case "component":
      return own(await session.components()).map((row) => renderComponent(session, row));
    case "version":
      return own(await session.versions()).map((row) => renderVersion(session, row));
    case "option":
      return custom!.options.map((option) => renderOption(session, custom!, option));
    default:
      return undefined;
  }
}

export function operationsOn(field: Field): string[] {
  if (ADDED_ONLY.includes(field.id)) return ["add"];
  if (field.id === "timetracking") return ["set", "edit"];
  return typeof editorOf(field) === "object" ? ["add", "set", "remove"] : ["set"];
}

/** By field id. */
export async function renderScreen(
  session: Session,
  { fields, required }: Screen,
  project: Project,
  type: string,
): Promise<Record<string, Shown>> {
  const shown: Record<string, Shown> = {};
  const usual = defaultPriority(session.site.priorities);
  for (const field of fields) {
    const defaultValue = field.id === "priority" && usual ? renderPriority(session, usual) : undefined;
    shown[field.id] = {
      required: required.includes(field.id),
      schema: field.schema,
      name: field.name,
      key: field.id,
      hasDefaultValue: defaultValue !== undefined || field.id === "reporter",
      operations: operationsOn(field),
      allowedValues: await allowedValues(session, field, project, type),
      defaultValue,
    };
  }
  return shown;
}
