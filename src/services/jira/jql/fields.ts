// Every field that JQL can search or sort by.
import { sql } from "kysely";
import { notImplemented } from "../../kit/errors.js";
import { optionId } from "../fields/list.js";
import { CUSTOM_TYPES } from "../fields/types.js";
import { priorityId, resolutionId, typeId } from "../render.js";
import { statusesIn, typesAt, type Session } from "../session.js";
import type { CustomField } from "../tables.js";
import { byName, CATEGORIES, sameName } from "../vocabulary.js";
import { byPlace, byWords, failValue, hanging, isReadable, labels, lookUp, ofUsers, scale } from "./kinds.js";
import { several, single, text, user, type Named } from "./kinds.js";
import { epicLink, issueLink, issueLinkType, key, parent, parentEpic, sprint } from "./relations.js";
import type { Choice, FieldMaker, Searchable, Text } from "./searchable.js";
import { among, anyOf, column, type Sql } from "./sql.js";
import { matchesText } from "./words.js";

/** Each part repeats the query's conditions. */
const MOST_PARTS = 10;

/** Fields that Jira has and the replica lacks. */
const LACKING = new Set(
  `lastviewed,level,category,projecttype,workratio,worklogcomment,approvals,organizations,request type,request-channel-type,
  customer request type,epic name,epic status,epic color,team,parent link,development,issue.property,attachment.name,
  issueblocks,issueisblockedby,issuerelatesto,issueduplicates,issueisduplicatedby,issueclones,issueisclonedby`.split(
    /,\s*/,
  ),
);

const nameOrId = (session: Session, names: readonly string[], idOf: typeof typeId): Named[] =>
  names.map((value) => ({ value, names: [value, idOf(session, value)] }));

const history = (fieldId: string, name: string, kept: "id" | "text"): Choice["history"] => ({
  fieldId,
  present: sql`select ${column(name)} as value`,
  side: (side) => sql.ref(`c.${side}_${kept}`),
});

function oneOf(name: string, options: readonly Named[], isNullable: boolean): Choice {
  const order = options.map(({ value }) => value);
  return {
    ...single(column(name), isNullable),
    resolve: (words, field) => lookUp(options, words, field),
    sort: byPlace(column(name), order),
  };
}

/** `options` are lowest first. */
function ranked(name: string, options: readonly Named[]): Choice {
  const order = options.map(({ value }) => value);
  return {
    ...oneOf(name, options, true),
    history: history(name, name, "text"),
    compare(operator, word, field) {
      const place = order.indexOf(lookUp(options, [word], field)[0]!);
      const fits = (_: string, at: number): boolean =>
        at === place ? operator.endsWith("=") : at < place === operator.startsWith("<");
      return among(column(name), order.filter(fits));
    },
  };
}

/** Components and versions are named within a project. */
function ofProjects(session: Session, name: string, table: "components" | "versions"): Choice {
  return {
    ...several(column(name), sql`i.project || ' ' || v`),
    domain: table === "components" ? "component" : "version",
    async resolve(words, field) {
      const rows = (await session[table]()).filter(({ project }) =>
        session.projects.some((one) => one.key === project),
      );
      const options = rows.map((row) => ({ value: `${row.project} ${row.name}`, names: [row.name, row.id] }));
      return lookUp(options, words, field);
    },
    ...(table === "versions" && {
      compare() {
        throw notImplemented("comparing versions by their order in JQL");
      },
    }),
  };
}

function comment(session: Session): Text {
  const { some } = hanging("comments", sql`x.body`, [isReadable(session)]);
  return { kind: "text", matches: (query) => some(matchesText(sql`x.body`, query)) };
}

function allText(session: Session, withComments: boolean): Text {
  const custom = session.customFields.filter(({ type }) => type === "textfield" || type === "textarea");
  const texts = [
    ...["summary", "description", "environment"].map(column),
    ...custom.map(({ name }) => customText(name)),
  ];
  const parts = [...texts.map(text), ...(withComments ? [comment(session)] : [])];
  return { kind: "text", matches: (query) => sql`${anyOf(parts.map((part) => part.matches(query)))} is true` };
}

const ownText = (name: string) => (): Text => ({ ...text(column(name)), column: name });

const customText = (name: string): Sql => sql`(i.custom_fields ->> ${name}::text)`;

function custom(session: Session, field: CustomField): Searchable {
  const [value, list] = [customText(field.name), sql`(i.custom_fields -> ${field.name}::text)`];
  const { type, items } = CUSTOM_TYPES.get(field.type)!;
  const options = field.options.map((option) => ({ value: option, names: [option, optionId(field, option)] }));
  const resolve: Choice["resolve"] = (words, name) => lookUp(options, words, name);
  if (items) return items === "option" ? { ...several(list), resolve } : labels(list);
  if (type === "option") return { ...single(value), resolve, sort: byPlace(value, field.options) };
  if (type === "user") return user(session, value);
  if (type === "number") return scale("number", sql`${value}::float8`);
  if (type === "date") return scale("date", sql`${value}::date`);
  if (type === "datetime") return scale("time", sql`${value}::timestamptz`);
  return field.type === "url"
    ? { ...single(value), resolve: (words) => [...words], sort: byWords(value) }
    : text(value);
}

function statusesInOrder(session: Session): Named[] {
  const stage = ({ category }: { category: string }): number => CATEGORIES.findIndex((one) => one.key === category);
  const sorted = session.statuses.toSorted((a, b) => stage(a) - stage(b) || byName(a, b));
  return sorted.map(({ name, id }) => ({ value: name, names: [name, id] }));
}

function statusCategory(session: Session): Choice {
  const options = CATEGORIES.map(({ id, key, name }) => ({
    value: key,
    names: [name, key, String(id), ...(key === "done" ? ["Complete"] : [])],
  }));
  const category = sql`(select category from statuses where name = i.status)`;
  return {
    ...single(column("status"), false),
    resolve: (words, field) => lookUp(options, words, field).flatMap((one) => statusesIn(session, one)),
    sort: byPlace(
      category,
      options.map(({ value }) => value),
    ),
  };
}

function priority(session: Session): Choice {
  const { priorities } = session.site;
  const choice = ranked("priority", nameOrId(session, priorities, priorityId).reverse());
  const parts = [choice.isEmpty!, ...[...new Set(priorities)].map((name) => sql`i.priority = ${name}`)];
  const sort = parts.length > MOST_PARTS ? choice.sort : choice.sort!.map((sortKey) => ({ ...sortKey, parts }));
  return { ...choice, sort, sortsDescending: true };
}

function resolution(session: Session): Choice {
  const choice = ranked("resolution", nameOrId(session, session.site.resolutions, resolutionId));
  const resolve: Choice["resolve"] = async (words, field) => {
    const named = words.filter((word) => !sameName(word, "Unresolved"));
    return [...(await choice.resolve(named, field)), ...(named.length < words.length ? [null] : [])];
  };
  return { ...choice, resolve };
}

const person =
  (role: string): FieldMaker =>
  (session) => ({
    ...user(session, column(`${role}_id`)),
    ...(role !== "creator" && { history: history(role, `${role}_id`, "id") }),
  });

const plain =
  (kind: Parameters<typeof scale>[0], name: string, isNullable = true): FieldMaker =>
  () =>
    scale(kind, column(name), isNullable);

/** By their names, which are parted by commas. */
const BUILT_IN: Readonly<Record<string, FieldMaker>> = {
  "project,space": (session) => ({
    ...oneOf(
      "project",
      session.projects.map(({ key, id, name }) => ({ value: key, names: [key, id, name] })),
      false,
    ),
    domain: "project",
  }),
  "key,issuekey,issue,id,workitem": key,
  "type,issuetype,issue type,worktype": (session) => ({
    ...oneOf(
      "type",
      nameOrId(
        session,
        session.site.issue_types.toSorted(byName).map(({ name }) => name),
        typeId,
      ),
      false,
    ),
    domain: "type",
  }),
  hierarchylevel: (session) => ({
    ...single(column("type"), false),
    resolve: (words, field) =>
      words.flatMap((word) => (/^-?\d$/.test(word) ? typesAt(session, Number(word)) : failValue(word, field))),
  }),
  status: (session) => ({
    ...oneOf("status", statusesInOrder(session), false),
    history: history("status", "status", "text"),
  }),
  "statuscategory,status category": statusCategory,
  priority,
  resolution,
  assignee: person("assignee"),
  reporter: person("reporter"),
  creator: person("creator"),
  watcher: (session) => ofUsers(session, hanging("watchers", sql`x.account_id`)),
  voter: (session) => ofUsers(session, several(column("voter_ids"))),
  worklogauthor: (session) => ofUsers(session, hanging("worklogs", sql`x.author_id`, [isReadable(session)])),
  labels: () => labels(column("labels")),
  component: (session) => ofProjects(session, "components", "components"),
  affectedversion: (session) => ofProjects(session, "affects_versions", "versions"),
  fixversion: (session) => ({
    ...ofProjects(session, "fix_versions", "versions"),
    history: {
      fieldId: "fixVersions",
      present: sql`select i.project || ' ' || v as value from jsonb_array_elements_text(i.fix_versions) v`,
      side: (side) => sql`(i.project || ' ' || ${sql.ref(`c.${side}_text`)})`,
    },
  }),
  parent,
  parentepic: parentEpic,
  "epic link,cf[10014]": epicLink,
  issuelink: issueLink,
  issuelinktype: issueLinkType,
  "sprint,cf[10020]": sprint,
  "rank,cf[10019]": () => ({ kind: "presence", sort: [{ expression: column("rank"), type: "text" }] }),
  "story points,story point estimate,cf[10016]": plain("number", "story_points"),
  summary: ownText("summary"),
  description: ownText("description"),
  environment: ownText("environment"),
  comment,
  text: (session) => allText(session, true),
  textfields: (session) => allText(session, false),
  "created,createddate": plain("time", "created_at", false),
  "updated,updateddate": plain("time", "updated_at", false),
  "resolved,resolutiondate": plain("time", "resolved_at"),
  statuscategorychangeddate: plain("time", "category_changed_at", false),
  "due,duedate,due date": plain("date", "due_date"),
  "originalestimate,timeoriginalestimate": plain("duration", "original_estimate_seconds"),
  "remainingestimate,timeestimate": plain("duration", "remaining_estimate_seconds"),
  timespent: () => scale("duration", sql`(select sum(seconds)::float8 from worklogs where issue_key = i.key)`),
  votes: () => scale("number", sql`jsonb_array_length(i.voter_ids)::float8`, false),
  watchers: () => scale("number", sql`(select count(*)::float8 from watchers where issue_key = i.key)`, false),
  attachments: () => ({ kind: "presence", isEmpty: hanging("attachments", sql`x.id`).isEmpty }),
  subtasks: (session) => ({
    kind: "presence",
    isEmpty: sql`not exists (select from issues x where x.parent_key = i.key and ${among(sql`x.type`, typesAt(session, -1))})`,
  }),
};

const MAKERS = new Map(
  Object.entries(BUILT_IN).flatMap(([names, make]) => names.split(",").map((name) => [name, make] as const)),
);

/** Undefined if Jira has no such field either. */
export function searchable(session: Session, given: string): Searchable | undefined {
  const name = given
    .toLowerCase()
    .replace(/^(?:cf\s*\[\s*(\d+)\s*\]|customfield_(\d+))$/, "cf[$1$2]")
    .replace(/(?<=.{3})\[[a-z -]+(\([a-z ]+\))?\]$/, "");
  const make = MAKERS.get(name);
  if (make) return make(session);
  const field = session.customFields.find(
    (one) => sameName(one.name, name) || name === `cf[${one.id.replace("customfield_", "")}]`,
  );
  if (field) return custom(session, field);
  if (LACKING.has(name.replace(/\[.*/s, ""))) throw notImplemented(`the field ${given} in JQL`);
  return undefined;
}
