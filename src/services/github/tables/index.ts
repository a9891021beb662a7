import type { Kysely } from "kysely";
import type { DatabaseOf, RowOf } from "../../../store/tables.js";
import type { ServiceContext } from "../../contract.js";
import { accountTables } from "./accounts.js";
import { automationTables } from "./automation.js";
import { codeTables } from "./code.js";
import { discussionTables } from "./discussion.js";

export const tables = { ...accountTables, ...codeTables, ...discussionTables, ...automationTables };

export type GitHubTables = typeof tables;
export type TableName = keyof GitHubTables;
export type Stored<Name extends TableName> = RowOf<GitHubTables[Name]>;
export type Context = ServiceContext<GitHubTables>;
export type Database = Kysely<DatabaseOf<GitHubTables>>;

export type PlainIssue = Stored<"issues"> & { readonly is_pull: false };
export type Pull = Stored<"pull_requests"> & { readonly is_pull: true };
/** To GitHub every pull request is also an issue. */
export type Issue = PlainIssue | Pull;

/** The tables whose rows belong to one repository. */
export const REPOSITORY_TABLES = (Object.keys(tables) as TableName[]).filter(
  (name) => "repo" in tables[name].columns && name !== "commits",
);

/** Each includes those before it. */
export const PERMISSIONS = ["none", "read", "triage", "write", "maintain", "admin"] as const;
export type Permission = (typeof PERMISSIONS)[number];
export const REACTIONS = ["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"] as const;
export const CONCLUSIONS = [
  "success",
  "failure",
  "neutral",
  "cancelled",
  "skipped",
  "timed_out",
  "action_required",
  "stale",
] as const;
export const MERGE_METHODS = ["merge", "squash", "rebase"] as const;
export type MergeMethod = (typeof MERGE_METHODS)[number];
export const ISSUE_TYPES = ["Task", "Bug", "Feature"] as const;
