// The core's own types that the management API sends as they are.
export type { LoggedRequest } from "../environments/log/logged-request.js";
export type { FaultRule, ScriptStep } from "../environments/options.js";
export type { Diff, DiffRow, DiffUpdate } from "../store/changes.js";
export type { Rows } from "../store/tables.js";
