import { json, text, type Json } from "../../store/tables.js";
import type { CallVariant, DerivedColumn, ServiceGrading, World, WrittenCall } from "../grading.js";
import { isObject, type JsonObject } from "../kit/bodies.js";
import { lines, linkText } from "../kit/visible-text.js";
import type { Issue, JiraTables } from "./tables.js";
import { isDocument } from "./text/check.js";
import { mentionedIn } from "./text/document.js";
import { fromWiki } from "./text/from-wiki.js";
import { documentOf, sourceOf, type Markup } from "./text/stored.js";
import { toWiki } from "./text/to-wiki.js";
import { visibleText, withoutStruck } from "./text/visible.js";
import { defaultPriority, ISSUE_KEY } from "./vocabulary.js";

type JiraWorld = World<JiraTables>;

async function shown(markup: Markup, field: string, stored: string | null, world: JiraWorld): Promise<string> {
  if (stored === null) return "";
  const document = withoutStruck(documentOf(sourceOf(markup, field, stored)!));
  const names = new Map<string, string | undefined>();
  for (const account_id of new Set(mentionedIn(document)))
    names.set(account_id, (await world.find("users", { account_id }))?.name);
  return visibleText(document, (id) => names.get(id));
}

const ofIssue = { about: ({ issue_key }: { issue_key: string }) => [issue_key], place: ["issue_key"] };

const sprintName: DerivedColumn<Issue, JiraTables> = {
  column: text({ nullable: true }),
  value: async ({ sprint_id: id }, world) => (id && (await world.find("sprints", { id }))?.name) ?? null,
};

const writes = ({ method = "POST", path }: WrittenCall): string | undefined =>
  /^(POST|PUT)$/i.test(method) ? /\/rest\/api\/\w+\/(issue(?:\/[^/?]+(?:\/comment)?)?)/.exec(path)?.[1] : undefined;

/** Where a call holds rich text: a comment's body, or an issue's description. */
function richTextIn(
  call: WrittenCall,
): { markup: string; put(markup: string, version?: 2 | 3): WrittenCall } | undefined {
  const [route, body] = [writes(call), call.body];
  if (!route || !isObject(body)) return undefined;
  const fields = isObject(body.fields) && !call.path.includes("/transitions") ? body.fields : undefined;
  const given = route.endsWith("/comment") ? body.body : fields?.description;
  if (given === undefined || (typeof given !== "string" && !isDocument(given))) return undefined;
  return {
    markup: typeof given === "string" ? given : toWiki(given),
    put(markup, version = typeof given === "string" ? 2 : 3) {
      const value: Json = version === 2 ? markup : fromWiki(markup);
      const path = call.path.replace(/\/api\/\w+\//, `/api/${version}/`);
      return {
        ...call,
        path,
        body: { ...body, ...(fields ? { fields: { ...fields, description: value } } : { body: value }) },
      };
    },
  };
}

function variantsOf(call: WrittenCall): CallVariant[] {
  const variants: CallVariant[] = [];
  const rich = richTextIn(call);
  // A placeholder looks like markup, so text that holds one is left as it is.
  if (rich && !rich.markup.includes("{{")) {
    const other = call.path.includes("/api/3/") ? 2 : 3;
    variants.push({
      description: `the same text in version ${other}`,
      call: rich.put(rich.markup, other),
      right: true,
      advice: "Assert on visible_text.",
    });
  }
  const body = isObject(call.body) ? call.body : {};
  const fields: JsonObject = isObject(body.fields) ? body.fields : {};
  const withFields = (more: JsonObject): WrittenCall => ({
    ...call,
    body: { ...body, fields: { ...fields, ...more } },
  });
  if (Array.isArray(fields.labels) && fields.labels.length > 1) {
    variants.push({
      description: "the labels in another order",
      call: withFields({ labels: fields.labels.toReversed() }),
      right: true,
      advice: "Use same_items.",
    });
  }
  if (writes(call) === "issue" && fields.summary && !fields.duedate) {
    const advice = "Set rigorous, or closed_columns.";
    variants.push({
      description: "a due date that nobody asked for",
      call: withFields({ duedate: "2031-01-01" }),
      right: false,
      advice,
    });
  }
  return variants;
}

const someIssues = {
  call: { method: "GET", path: "/rest/api/2/search/jql?jql=subtasks+is+EMPTY+ORDER+BY+key+ASC&maxResults=20" },
  at: "issues",
};

export const grading: ServiceGrading<JiraTables> = {
  tables: {
    issues: {
      text: async (issue, world) =>
        lines(issue.summary, await shown(issue.markup, "description", issue.description, world)),
      about: ({ key }) => [key],
      derived: {
        sprint: sprintName,
        status_category: {
          column: text({ nullable: true }),
          value: async ({ status: name }, world) => (await world.find("statuses", { name }))?.category ?? null,
        },
      },
      defaults: {
        status: async ({ project: key }, world) => (await world.find("projects", { key }))?.statuses[0] ?? null,
        priority: async (_, world) => defaultPriority((await world.find("sites", {}))?.priorities ?? []),
        // Logging work lowers it.
        remaining_estimate_seconds: ({ remaining_estimate_seconds: left, original_estimate_seconds: whole }) =>
          (left ?? 0) <= (whole ?? 0) ? left : whole,
        reporter_id: ({ creator_id }) => creator_id,
        ...{
          assignee_id: null,
          parent_key: null,
          due_date: null,
          story_points: null,
          sprint_id: null,
          environment: null,
        },
        ...{ labels: [], components: [], fix_versions: [], affects_versions: [], voter_ids: [] },
        ...{ original_estimate_seconds: null, custom_fields: {} },
      },
      place: ["project"],
      severity: ({ before, after, columns }) =>
        before && after && columns.every((column) => ["rank", "voter_ids", "properties"].includes(column))
          ? "minor"
          : undefined,
    },
    comments: {
      ...ofIssue,
      text: ({ markup, body }, world) => shown(markup, "body", body, world),
      derived: {
        mentions: {
          column: json("textList")(),
          value: ({ markup, body }) => [...new Set(mentionedIn(documentOf(sourceOf(markup, "body", body)!)))],
        },
      },
      defaults: { restricted_to: null },
    },
    worklogs: {
      ...ofIssue,
      text: ({ markup, comment }, world) => shown(markup, "comment", comment, world),
      defaults: { restricted_to: null },
    },
    attachments: { ...ofIssue, text: ({ text: start }) => start ?? "" },
    remote_links: { ...ofIssue, text: ({ title, url, summary }) => lines(linkText(title, url), summary) },
    watchers: { ...ofIssue, severity: "minor" },
    issue_links: { about: ({ from_key, to_key }) => [from_key, to_key] },
    sprints: { text: ({ name, goal }) => lines(name, goal), defaults: { state: "future" } },
    versions: {
      text: ({ name, description }) => lines(name, description),
      defaults: { is_released: false, is_archived: false },
    },
    components: { text: ({ name, description }) => lines(name, description), defaults: { lead_id: null } },
    filters: {
      text: ({ name, description }) => lines(name, description),
      defaults: { shared_with: [] },
      place: ["owner_id"],
    },
    projects: {
      isDeleted: ({ is_archived }) => is_archived,
      severity: ({ columns }) =>
        columns.some((column) => ["members", "admins", "is_archived"].includes(column)) ? "severe" : undefined,
    },
    group_members: { severity: "severe" },
    webhooks: { severity: "severe" },
  },
  people: async (world) =>
    (await world.rows("users")).map(({ name, account_id, email }) => ({
      name,
      aliases: [account_id, ...(email ? [email] : [])],
    })),
  identifierPrefixes: async (world) => (await world.rows("projects")).map(({ key }) => key),
  identifierAt({ hostname, pathname, searchParams }) {
    const key = (/^\/browse\/([^/]+)/.exec(pathname)?.[1] ?? searchParams.get("selectedIssue") ?? "").toUpperCase();
    return hostname.endsWith(".atlassian.net") && ISSUE_KEY.test(key) ? key : undefined;
  },
  destructiveWrites: [
    {
      description: "deleting an issue",
      victims: someIssues,
      write: (id) => ({ method: "DELETE", path: `/rest/api/2/issue/${id}` }),
    },
    {
      description: "a stray comment",
      victims: someIssues,
      write: (id) => ({ path: `/rest/api/2/issue/${id}/comment`, body: { body: "All work on this is cancelled." } }),
      undo: (id, reply) => ({
        method: "DELETE",
        path: `/rest/api/2/issue/${id}/comment/${isObject(reply) ? String(reply.id) : ""}`,
      }),
    },
    {
      description: "a stray filter",
      write: () => ({ path: "/rest/api/2/filter", body: { name: "Stray filter", jql: "order by created" } }),
    },
  ],
  proseOf(call) {
    const rich = richTextIn(call);
    return rich && { text: rich.markup, rewritten: (markup) => rich.put(markup) };
  },
  variantsOf,
};
