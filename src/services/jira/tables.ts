// Rows name projects and issues by key, and statuses, types, components and versions by name, as people do.
import { boolean, bytes, date, integer, json, number, text, time, type RowOf } from "../../store/tables.js";

const optional = { nullable: true } as const;
const names = json("textList")({ default: [] });
const user = text({ references: "users" });
const optionalUser = text({ references: "users", nullable: true });
const project = text({ references: "projects" });
const issue = text({ references: "issues" });
/** By field, the wiki markup or the document as it was sent. The field's own column holds what a reader sees. */
const markup = json()({ default: {}, bookkeeping: true });

const authored = {
  id: text(),
  issue_key: issue,
  author_id: user,
  markup,
  /** `group:NAME` or `role:NAME`. */
  restricted_to: text(optional),
  editor_id: text({ references: "users", nullable: true, bookkeeping: true }),
  created_at: time(),
  updated_at: time({ bookkeeping: true }),
};

export const tables = {
  sites: {
    key: ["name"],
    columns: {
      name: text(),
      cloud_id: text(),
      /** `{ name, level }`: 1 for an epic, 0 for a standard type, -1 for a sub-task. */
      issue_types: json("objectList")(),
      /** Highest first. */
      priorities: json("textList")(),
      /** The first is what a workflow sets when none is chosen. */
      resolutions: json("textList")(),
      /** `{ name, inward, outward }`. */
      link_types: json("objectList")(),
    },
  },
  counters: { key: ["name"], bookkeeping: true, columns: { name: text(), value: integer() } },
  users: {
    key: ["account_id"],
    columns: {
      account_id: text(),
      name: text(),
      email: text(optional),
      timezone: text({ default: "UTC" }),
      is_active: boolean({ default: true }),
      is_admin: boolean({ default: false }),
      is_app: boolean({ default: false }),
    },
  },
  tokens: {
    key: ["token"],
    columns: { token: text(), account_id: user, scopes: json("textList")(optional), expires_at: time(optional) },
  },
  groups: { key: ["name"], columns: { name: text(), id: text() } },
  group_members: {
    key: ["account_id", "group"],
    columns: { group: text({ references: "groups" }), account_id: user },
  },
  statuses: { key: ["name"], columns: { name: text(), id: text(), category: text() } },
  fields: {
    key: ["id"],
    columns: {
      id: text(),
      name: text(),
      type: text({ default: "textfield" }),
      description: text(optional),
      options: names,
      /** The keys of the projects whose screens have it; all of them if null. */
      projects: json("textList")(optional),
      /** The issue types that cannot be made without it. */
      required_for: names,
    },
  },
  projects: {
    key: ["key"],
    columns: {
      key: text(),
      id: text(),
      name: text(),
      description: text({ default: "" }),
      type: text({ default: "software" }),
      lead_id: user,
      /** What others than its members may do: anything (`open`), read and comment (`limited`), nothing (`private`). */
      access: text({ default: "open" }),
      /** Account ids and names of groups. */
      members: names,
      admins: names,
      assigns_to_lead: boolean({ default: false }),
      is_archived: boolean({ default: false }),
      issue_types: json("textList")(),
      /** A new issue has the first. */
      statuses: json("textList")(),
      transitions: json("objectList")(),
      /** The highest number of a deleted issue, since a key is never given twice. */
      retired_number: integer({ default: 0, bookkeeping: true }),
    },
  },
  components: {
    key: ["id"],
    columns: {
      id: text(),
      project,
      name: text(),
      description: text(optional),
      lead_id: optionalUser,
      assignee_type: text({ default: "PROJECT_DEFAULT" }),
    },
  },
  versions: {
    key: ["id"],
    columns: {
      id: text(),
      project,
      name: text(),
      description: text(optional),
      start_date: date(optional),
      release_date: date(optional),
      is_released: boolean({ default: false }),
      is_archived: boolean({ default: false }),
    },
  },
  issues: {
    key: ["key"],
    unique: [["id"], ["project", "number"]],
    indexes: [
      ["created_at", "project", "number"],
      ["updated_at", "project", "number"],
      ["rank"],
      ["parent_key"],
      ["assignee_id"],
      ["priority"],
      ["sprint_id"],
    ],
    columns: {
      key: text(),
      id: text(),
      project,
      number: integer(),
      type: text(),
      summary: text(),
      description: text(optional),
      environment: text(optional),
      markup,
      status: text({ references: "statuses" }),
      resolution: text(optional),
      priority: text(optional),
      assignee_id: optionalUser,
      reporter_id: optionalUser,
      creator_id: user,
      parent_key: text({ references: "issues", nullable: true }),
      labels: names,
      components: names,
      fix_versions: names,
      affects_versions: names,
      due_date: date(optional),
      story_points: number(optional),
      original_estimate_seconds: integer(optional),
      remaining_estimate_seconds: integer(optional),
      sprint_id: text({ references: "sprints", nullable: true }),
      /** Closed sprints that it was in before. */
      past_sprint_ids: json("textList")({ default: [], bookkeeping: true }),
      rank: text(),
      /** By the field's name. */
      custom_fields: json()({ default: {} }),
      voter_ids: names,
      properties: json()({ default: {} }),
      created_at: time(),
      updated_at: time({ bookkeeping: true }),
      resolved_at: time({ nullable: true, bookkeeping: true }),
      category_changed_at: time({ bookkeeping: true }),
    },
  },
  comments: { key: ["id"], indexes: [["issue_key"]], columns: { ...authored, body: text() } },
  worklogs: {
    key: ["id"],
    indexes: [["issue_key"]],
    columns: { ...authored, comment: text(optional), seconds: integer(), started_at: time() },
  },
  attachments: {
    key: ["id"],
    indexes: [["issue_key"]],
    columns: {
      id: text(),
      issue_key: issue,
      author_id: user,
      filename: text(),
      mime_type: text(),
      size: integer(),
      content: bytes(),
      /** The start of the content, if that is UTF-8. */
      text: text(optional),
      created_at: time(),
    },
  },
  /** Reads in the type's outward words: `from_key` blocks `to_key`. */
  issue_links: {
    key: ["id"],
    indexes: [["from_key"], ["to_key"]],
    columns: { id: text(), type: text(), from_key: issue, to_key: issue },
  },
  remote_links: {
    key: ["id"],
    columns: {
      id: text(),
      issue_key: issue,
      url: text(),
      title: text(),
      summary: text(optional),
      relationship: text(optional),
      global_id: text(optional),
      /** `application`, `icon` and `status`, as they were sent. */
      details: json()({ default: {} }),
    },
  },
  watchers: { key: ["issue_key", "account_id"], columns: { issue_key: issue, account_id: user } },
  /** One row for each field of a change. The rows of one change share an id. */
  changelog: {
    key: ["issue_key", "id", "position"],
    bookkeeping: true,
    columns: {
      issue_key: issue,
      id: text(),
      position: integer({ default: 0 }),
      author_id: user,
      field: text(),
      field_id: text(optional),
      from_id: text(optional),
      from_text: text(optional),
      to_id: text(optional),
      to_text: text(optional),
      created_at: time(),
    },
  },
  boards: {
    key: ["id"],
    columns: {
      id: text(),
      name: text(),
      type: text({ default: "scrum" }),
      project: text({ references: "projects", nullable: true }),
      filter_id: text({ references: "filters" }),
    },
  },
  sprints: {
    key: ["id"],
    columns: {
      id: text(),
      board_id: text({ references: "boards", nullable: true }),
      name: text(),
      state: text({ default: "future" }),
      goal: text(optional),
      start_at: time(optional),
      end_at: time(optional),
      completed_at: time({ nullable: true, bookkeeping: true }),
      created_at: time(),
    },
  },
  filters: {
    key: ["id"],
    columns: {
      id: text(),
      name: text(),
      description: text(optional),
      jql: text(),
      owner_id: user,
      /** `authenticated`, `project:KEY`, `group:NAME` or `user:ID`. */
      shared_with: names,
      favourite_of: names,
    },
  },
  webhooks: {
    key: ["id"],
    columns: {
      id: text(),
      /** Null for an app's webhook, which also expires. */
      name: text(optional),
      url: text(),
      events: names,
      jql: text(optional),
      /** If not null, an update is announced only when one of these fields changed. */
      field_ids: json("textList")(optional),
      secret: text(optional),
      is_enabled: boolean({ default: true }),
      excludes_body: boolean({ default: false }),
      owner_id: user,
      expires_at: time(optional),
      updated_at: time({ bookkeeping: true }),
    },
  },
} as const;

export type JiraTables = typeof tables;
export type JiraRow<Name extends keyof JiraTables> = RowOf<JiraTables[Name]>;
export type Issue = JiraRow<"issues">;
export type User = JiraRow<"users">;
export type Sprint = JiraRow<"sprints">;
export type CustomField = JiraRow<"fields">;

export type IssueType = { name: string; level: number };
export type LinkType = { name: string; inward: string; outward: string };

export type Transition = {
  id: string;
  name: string;
  to: string;
  /** Open from every status if left out. */
  from?: string[];
  /** The ids of the fields on its screen, and those of them that must end up with a value. */
  fields?: string[];
  required?: string[];
  /** Account ids and groups. If given, it is open to them alone. */
  only?: string[];
  resolution?: string;
};

// The seed's checks make sure of these narrower shapes.
export type Site = Omit<JiraRow<"sites">, "issue_types" | "link_types"> & {
  issue_types: IssueType[];
  link_types: LinkType[];
};
export type Project = Omit<JiraRow<"projects">, "transitions"> & { transitions: Transition[] };
