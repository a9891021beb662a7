import type { RowOf } from "../../../store/tables.js";
import * as apps from "./apps.js";
import * as discussion from "./discussion.js";
import * as issues from "./issues.js";
import * as planning from "./planning.js";
import * as saved from "./saved.js";
import * as workspace from "./workspace.js";

export const tables = { ...workspace, ...issues, ...discussion, ...planning, ...saved, ...apps };

export type LinearTables = typeof tables;
export type TableName = keyof LinearTables;
export type Stored<Name extends TableName> = RowOf<LinearTables[Name]>;
/** The tables whose rows the API shows as entities. */
export type EntityTable = { [Name in TableName]: "id" extends keyof Stored<Name> ? Name : never }[TableName];
