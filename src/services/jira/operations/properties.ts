import type { Json } from "../../../store/tables.js";
import { jsonReply, Reply } from "../../kit/replies.js";
import { fail } from "../errors.js";
import { anyJson } from "../fields/apply.js";
import { requireIssue, requireWork } from "../issues/find.js";
import type { Session } from "../session.js";
import type { Issue } from "../tables.js";
import { LONGEST_NAME, LONGEST_TEXT } from "../vocabulary.js";
import { platform } from "./operation.js";

export function checkProperty(key: string, value: Json | undefined): Json {
  if (key === "" || key.length > LONGEST_NAME) fail(400, "The property key must have from 1 to 255 characters.");
  if (value === undefined || value === null) fail(400, "The property value must be valid, non-empty JSON.");
  if (JSON.stringify(value).length > LONGEST_TEXT) fail(400, "The property value is too long.");
  return value;
}

function requireProperty({ properties }: Issue, key: string): Json {
  return Object.hasOwn(properties, key)
    ? properties[key]!
    : fail(404, `The property with key '${key}' does not exist.`);
}

async function store(session: Session, issue: Issue, key: string, value?: Json): Promise<void> {
  requireWork(session, issue, "edit issues");
  const others = Object.entries(issue.properties).filter(([name]) => name !== key);
  const properties = Object.fromEntries(value === undefined ? others : [...others, [key, value]]);
  await session.db.updateTable("issues").set({ properties }).where("key", "=", issue.key).execute();
}

export const propertyOperations = [
  platform({
    name: "issueProperties.getIssuePropertyKeys",
    route: "GET /issue/{issueIdOrKey}/properties",
    async run({ params }, session) {
      const { id, properties } = await requireIssue(session, params.issueIdOrKey);
      const at = `${session.api}/issue/${id}/properties`;
      return { keys: Object.keys(properties).map((key) => ({ self: `${at}/${encodeURIComponent(key)}`, key })) };
    },
  }),
  platform({
    name: "issueProperties.getIssueProperty",
    route: "GET /issue/{issueIdOrKey}/properties/{propertyKey}",
    run: async ({ params: { issueIdOrKey, propertyKey } }, session) =>
      jsonReply({ key: propertyKey, value: requireProperty(await requireIssue(session, issueIdOrKey), propertyKey) }),
  }),
  platform({
    name: "issueProperties.setIssueProperty",
    route: "PUT /issue/{issueIdOrKey}/properties/{propertyKey}",
    body: anyJson,
    async run({ params: { issueIdOrKey, propertyKey }, body, request }, session) {
      const issue = await requireIssue(session, issueIdOrKey);
      await store(session, issue, propertyKey, checkProperty(propertyKey, request.body.length > 0 ? body : undefined));
      return new Reply(Object.hasOwn(issue.properties, propertyKey) ? 200 : 201, {}, "");
    },
  }),
  platform({
    name: "issueProperties.deleteIssueProperty",
    route: "DELETE /issue/{issueIdOrKey}/properties/{propertyKey}",
    async run({ params: { issueIdOrKey, propertyKey } }, session) {
      const issue = await requireIssue(session, issueIdOrKey);
      requireProperty(issue, propertyKey);
      await store(session, issue, propertyKey);
    },
  }),
];
