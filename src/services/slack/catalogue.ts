import { readGeneratedJson } from "../kit/generated.js";

/** Documented methods that Slack's Node client has no name for. */
const BEYOND_THE_CLIENT = [
  ...["bulkDelete", "bulkGet", "bulkPut", "count", "delete", "get", "put", "query", "update"].map(
    (verb) => `apps.datastore.${verb}`,
  ),
  ...["add", "list", "remove", "set"].map((verb) => `workflows.triggers.permissions.${verb}`),
  "apps.activities.list",
  "files.upload",
  "users.setActive",
];

/** What a request can ask for that is not a Web API method. */
const OTHER_OPERATIONS = ["file_upload", "file_download", "incoming_webhook"];

let methods: ReadonlySet<string> | undefined;

/** Whether the real Slack has this method. */
export function isSlackMethod(name: string): boolean {
  methods ??= new Set([...readGeneratedJson<{ items: string[] }>("slack", "methods.json").items, ...BEYOND_THE_CLIENT]);
  return methods.has(name);
}

export function isSlackOperation(name: string): boolean {
  return OTHER_OPERATIONS.includes(name) || isSlackMethod(name);
}
