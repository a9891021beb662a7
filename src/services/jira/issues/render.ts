import { notImplemented } from "../../kit/errors.js";
import type { Field } from "../fields/list.js";
import { editScreen, renderScreen, transitionScreen } from "../fields/screens.js";
import { may } from "../permissions.js";
import { htmlOf, renderStatus, type Shown } from "../render.js";
import { projectOf, type Session } from "../session.js";
import type { Issue } from "../tables.js";
import { sourceOf } from "../text/stored.js";
import { readable, renderComment } from "./comments.js";
import { historiesIn, renderHistory } from "./history.js";
import { loadRelated, type Related } from "./related.js";
import { renderValue, sourceOfField } from "./render-fields.js";
import { openTransitions } from "./write.js";

export interface Showing {
  readonly fields: readonly Field[];
  readonly expand?: readonly string[];
  readonly properties?: readonly string[];
  /** Further values for `fields`. */
  more?(issue: Issue, related: Related): Shown;
}

const EXPANDABLE = "renderedFields,names,schema,operations,editmeta,changelog,versionedRepresentations";
const HISTORIES_SHOWN = 100;

export async function renderTransitions(session: Session, issue: Issue, withFields: boolean): Promise<Shown[]> {
  const shown: Shown[] = [];
  for (const transition of openTransitions(session, issue)) {
    const screen = transitionScreen(session, transition);
    shown.push({
      id: transition.id,
      name: transition.name,
      to: renderStatus(session, transition.to),
      hasScreen: screen.fields.length > 0,
      isGlobal: transition.from === undefined,
      isInitial: false,
      isAvailable: true,
      isConditional: transition.only !== undefined,
      isLooped: false,
      fields: withFields
        ? await renderScreen(session, screen, projectOf(session, issue.project), issue.type)
        : undefined,
    });
  }
  return shown;
}

export async function renderEditMeta(session: Session, issue: Issue): Promise<Shown> {
  const project = projectOf(session, issue.project);
  if (!may(session, "work", project)) return { fields: {} };
  return { fields: await renderScreen(session, editScreen(session, project, issue.type), project, issue.type) };
}

function renderedField(session: Session, issue: Issue, field: Field, related: Related): unknown {
  if (field.id !== "comment") {
    const source = sourceOfField(issue, field);
    return source === undefined ? null : htmlOf(session, source);
  }
  const comments = readable(session, issue, related.of("comments", issue)).map((comment) => ({
    ...renderComment(session, issue, comment),
    body: htmlOf(session, sourceOf(comment.markup, "body", comment.body)),
  }));
  return { comments, maxResults: comments.length, total: comments.length, startAt: 0 };
}

const byField = (fields: readonly Field[], valueOf: (field: Field) => unknown): Shown =>
  Object.fromEntries(fields.map((field) => [field.id, valueOf(field)]));

/** The expansions that describe fields, which a search gives once for all its issues. */
export const describeFields = ({ fields, expand = [] }: Showing): Shown => ({
  names: expand.includes("names") ? byField(fields, ({ name }) => name) : undefined,
  schema: expand.includes("schema") ? byField(fields, ({ schema }) => schema) : undefined,
});

export async function renderIssues(session: Session, issues: readonly Issue[], showing: Showing): Promise<Shown[]> {
  const { fields, expand = [], properties = [] } = showing;
  const lacking = ["operations", "versionedRepresentations"].find((name) => expand.includes(name));
  if (lacking) throw notImplemented(`expand=${lacking}`);
  const related = await loadRelated(session, issues, fields, expand.includes("changelog"));
  const all: Shown[] = [];
  for (const issue of issues) {
    const shown: Shown = { expand: EXPANDABLE, id: issue.id, self: `${session.api}/issue/${issue.id}`, key: issue.key };
    const values = {
      ...byField(fields, (field) => renderValue(session, issue, field, related)),
      ...showing.more?.(issue, related),
    };
    if (fields.length > 0 || showing.more) shown.fields = values;
    if (expand.includes("renderedFields")) {
      shown.renderedFields = byField(fields, (field) => renderedField(session, issue, field, related));
    }
    if (expand.some((name) => name.startsWith("transitions"))) {
      shown.transitions = await renderTransitions(session, issue, expand.includes("transitions.fields"));
    }
    if (expand.includes("editmeta")) shown.editmeta = await renderEditMeta(session, issue);
    if (expand.includes("changelog")) {
      const newest = historiesIn(related.of("changelog", issue)).reverse();
      const histories = newest.slice(0, HISTORIES_SHOWN).map((rows) => renderHistory(session, rows));
      shown.changelog = { startAt: 0, maxResults: histories.length, total: newest.length, histories };
    }
    if (properties.length > 0) {
      const isWanted = (key: string): boolean =>
        !properties.includes(`-${key}`) && (properties.includes(key) || properties.includes("*all"));
      shown.properties = Object.fromEntries(Object.entries(issue.properties).filter(([key]) => isWanted(key)));
    }
    all.push(shown);
  }
  return all;
}

export async function renderIssue(session: Session, issue: Issue, showing: Showing): Promise<Shown> {
  return { ...(await renderIssues(session, [issue], showing))[0], ...describeFields(showing) };
}
