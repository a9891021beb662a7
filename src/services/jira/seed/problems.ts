// What keys and references cannot say, and the service relies on.
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { indexBy } from "../../kit/lists.js";
import { CUSTOM_TYPES, suits } from "../fields/types.js";
import { RANK_FORM } from "../rank.js";
import { isDocument } from "../text/check.js";
import { isTimeZone } from "../../kit/zones.js";
import { ID, ISSUE_KEY, PROJECT_KEY } from "../vocabulary.js";
import type { Rows } from "./shorthand.js";

export const NUMBERED = [
  ...["statuses", "projects", "components", "versions", "issues", "comments", "worklogs", "attachments"],
  ...["issue_links", "remote_links", "changelog", "boards", "sprints", "filters", "webhooks"],
] as (keyof Rows)[];

const names = z.array(z.string()).optional();
const issueType = z.strictObject({ name: z.string(), level: z.int().min(-1).max(1) });
const linkType = z.strictObject({ name: z.string(), inward: z.string(), outward: z.string() });
const transition = z.strictObject({
  ...{ id: z.string().regex(ID), name: z.string(), to: z.string(), resolution: z.string().optional() },
  ...{ from: names, fields: names, required: names, only: names },
});

type Report = (column: string, cause: string) => void;

const oneOf = (values: readonly Json[]): string => `must be one of ${values.join(", ")}`;

export function seedProblems(rows: Rows): string[] {
  const problems: string[] = [];
  function each<Name extends keyof Rows>(table: Name, check: (row: Rows[Name][number], report: Report) => void): void {
    let at = 0;
    const report: Report = (column, cause) => problems.push(`${table}[${at}].${column}: ${cause}`);
    for (; at < rows[table].length; at += 1) check(rows[table][at]!, report);
  }
  function among(table: keyof Rows, column: string, values: readonly string[]): void {
    each(table, (row, report) => {
      const value = (row as Record<string, string | null | undefined>)[column];
      if (typeof value === "string" && !values.includes(value)) report(column, oneOf(values));
    });
  }

  const site = rows.sites[0]!;
  if (rows.sites.length > 1) problems.push("sites: a seed holds one site");
  each("sites", (row, report) => {
    if (!/^[a-z0-9][a-z0-9-]{0,62}$/.test(row.name ?? "")) report("name", "must be what precedes .atlassian.net");
    if (!z.array(issueType).safeParse(row.issue_types).success) report("issue_types", "each is { name, level }");
    if (!z.array(linkType).safeParse(row.link_types).success) report("link_types", "each is { name, inward, outward }");
    if (row.resolutions?.length === 0) report("resolutions", "needs one at least");
  });
  for (const table of NUMBERED) {
    each(table, (row, report) => void (ID.test((row as { id: string }).id) || report("id", "must be up to 15 digits")));
  }
  for (const table of ["issues", "comments", "worklogs"] as const) {
    each(table, ({ markup = {} }, report) => {
      const isSound = Object.values(markup).every((source) => typeof source === "string" || isDocument(source));
      if (!isSound) report("markup", "each value must be wiki markup or a valid ADF document");
    });
  }
  each("users", ({ timezone }, report) => void (!timezone || isTimeZone(timezone) || report("timezone", "is unknown")));
  among("statuses", "category", ["new", "indeterminate", "done"]);
  among("projects", "access", ["open", "limited", "private"]);
  among("projects", "type", ["software", "business", "service_desk"]);
  among("components", "assignee_type", ["PROJECT_DEFAULT", "COMPONENT_LEAD", "PROJECT_LEAD", "UNASSIGNED"]);
  among("boards", "type", ["scrum", "kanban"]);
  among("sprints", "state", ["future", "active", "closed"]);
  among("fields", "type", [...CUSTOM_TYPES.keys()]);
  among("issues", "priority", site.priorities!);
  among("issues", "resolution", site.resolutions!);
  among(
    "issue_links",
    "type",
    site.link_types!.map(({ name }) => String(name)),
  );

  const fields = indexBy(rows.fields, ({ name }) => name);
  each("fields", (field, report) => {
    if (!/^customfield_(?!100(14|16|19|20)$)\d{1,15}$/.test(field.id!)) report("id", "must be a free customfield_N");
    if (fields.get(field.name) !== field) report("name", "is also that of another field");
  });

  const levels = new Map(site.issue_types!.map(({ name, level }) => [name, Number(level)]));
  each("projects", (project, report) => {
    if (!PROJECT_KEY.test(project.key ?? "A")) report("key", "must be up to 10 capitals and digits, a letter first");
    if (!project.issue_types!.every((name) => levels.has(name)))
      report("issue_types", oneOf([...levels.keys()] as Json[]));
    if (project.statuses!.length === 0) report("statuses", "needs one at least");
    for (const given of project.transitions!) {
      const { data, error } = transition.safeParse(given);
      const stranger = data && [data.to, ...(data.from ?? [])].find((name) => !project.statuses!.includes(name));
      if (error) report("transitions", `${error.issues[0]!.path.join(".")}: ${error.issues[0]!.message}`);
      else if (stranger !== undefined) report("transitions", `"${stranger}" is not among the project's statuses`);
      else if (data.resolution && !site.resolutions!.includes(data.resolution))
        report("transitions", `a resolution ${oneOf(site.resolutions!)}`);
    }
  });

  const projects = indexBy(rows.projects, ({ key }) => key);
  const issues = indexBy(rows.issues, ({ key }) => key);
  each("issues", (issue, report) => {
    const project = projects.get(issue.project);
    if (!project) return;
    if (issue.key !== `${issue.project}-${issue.number}` || !ISSUE_KEY.test(issue.key))
      return report("key", `must be its project's key and its number, as in ${issue.project}-7`);
    if (!project.issue_types!.includes(issue.type!)) report("type", oneOf(project.issue_types!));
    if (!project.statuses!.includes(issue.status!)) report("status", oneOf(project.statuses!));
    if (!RANK_FORM.test(issue.rank!)) report("rank", "must be as in 0|i0000f:");
    const [level, parent] = [levels.get(issue.type!), issues.get(issue.parent_key ?? "")];
    if (level === -1 && !issue.parent_key) report("parent_key", "a sub-task needs a parent");
    if (parent && level !== undefined && levels.get(parent.type!) !== level + 1)
      report("parent_key", `an issue of type ${issue.type} cannot have a parent of type ${parent.type}`);
    for (const [name, value] of Object.entries(issue.custom_fields ?? {})) {
      const field = fields.get(name);
      if (!field) report("custom_fields", `no row of fields has the name "${name}"`);
      else if (!suits(value, field.type ?? "textfield", field.options))
        report("custom_fields", `${JSON.stringify(value)} is no value of the field "${name}"`);
    }
  });
  return problems;
}
