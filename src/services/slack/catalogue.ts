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
const OTHER_OPERATIONS = [
  "file_upload",
  "file_download",
  "incoming_webhook",
  "response_url",
  "acknowledge",
  "oauth_authorize",
  "message_draft",
];

let methods: ReadonlySet<string> | undefined;

/** Whether the real Slack has this method. */
export function isSlackMethod(name: string): boolean {
  methods ??= new Set([...readGeneratedJson<{ items: string[] }>("slack", "methods.json").items, ...BEYOND_THE_CLIENT]);
  return methods.has(name);
}

/** Of the methods that are served, those that take no JSON body, by Slack's reference. */
const FORM_ONLY = new Set(
  `auth.revoke auth.teams.list bots.info chat.getPermalink conversations.info conversations.list conversations.members
  conversations.replies dnd.info dnd.teamInfo emoji.list files.getUploadURLExternal files.info files.list
  oauth.v2.access oauth.v2.user.access pins.list reactions.get reactions.list reminders.info reminders.list search.all
  search.files search.messages team.billableInfo team.info usergroups.list usergroups.users.list users.conversations users.getPresence users.identity
  users.info users.list users.lookupByEmail users.profile.get`.split(/\s+/),
);

export const takesJson = (name: string): boolean => !FORM_ONLY.has(name);

export function isSlackOperation(name: string): boolean {
  return OTHER_OPERATIONS.includes(name) || isSlackMethod(name);
}
