import { sql } from "kysely";
import { z } from "zod";
import { requireMatch } from "../../google/resources.js";
import { parameter } from "../../kit/rest/operation.js";
import { openCalendar, type Place } from "../access.js";
import { fail, forbidden, invalid, notFound, overLimit, required } from "../errors.js";
import { ruleName } from "../ids.js";
import { field, operation } from "../input.js";
import type { Scope } from "../ownership.js";
import { shortPage } from "../paging.js";
import type { Session } from "../session.js";
import { changeRule, grant, rulesOf } from "../sharing.js";
import type { Rule } from "../tables.js";
import { nextVersion, refuseWithSync, revisionOf } from "../versions.js";
import { isAddress, ROLES, SCOPE_TYPES } from "../vocabulary.js";

const ACL = "/calendar/v3/calendars/{calendarId}/acl";
const MOST_RULES = 6000;

const ruleBody = z.object({
  role: field.oneOf(ROLES),
  scope: field.object({ type: field.oneOf(SCOPE_TYPES), value: field.text }),
});
const writing = { query: { sendNotifications: parameter.flag }, body: ruleBody, ignores: ["kind", "etag", "id"] };

export const listQuery = {
  maxResults: parameter.integer,
  pageToken: parameter.text,
  syncToken: parameter.text,
  showDeleted: parameter.flag,
};

const render = (rule: Rule): { id: string } & Record<string, unknown> => ({
  kind: "calendar#aclRule",
  etag: rule.etag,
  id: ruleName(rule),
  scope: { type: rule.scope_type, value: rule.scope_value ?? undefined },
  role: rule.deleted ? "none" : rule.role,
});

function scopeOf(sent: z.output<typeof ruleBody>["scope"]): Scope {
  const scope_type = sent?.type ?? fail(required("Missing scope type."));
  if (scope_type === "default") return { scope_type, scope_value: null };
  const scope_value = sent!.value?.trim().toLowerCase() || fail(required("Missing scope value."));
  return isAddress(scope_type === "domain" ? `a@${scope_value}` : scope_value)
    ? { scope_type, scope_value }
    : fail(invalid("Invalid scope value."));
}

/** By the API's id, or by its row's. */
async function findRule(session: Session, place: Place, id: string): Promise<Rule> {
  const rules = (await rulesOf(session, place.id)).filter(({ deleted }) => !deleted);
  return (
    rules.find((rule) => ruleName(rule) === id.toLowerCase()) ??
    rules.find((rule) => rule.id === id) ??
    fail(notFound())
  );
}

/** The role `none` deletes the rule. */
async function setRole(session: Session, place: Place, scope: Scope, role: string): Promise<Rule> {
  const { scope_type: type, scope_value: value } = scope;
  if (type === "user" && role !== "owner") {
    if (value === session.user.email) fail(forbidden("cannotChangeOwnAcl", "Cannot change your own access level."));
    if (value === (place.data_owner ?? place.id))
      fail(forbidden("cannotChangeOwnerAcl", "Cannot change the access level of the calendar's owner."));
  }
  if (type === "default" && !["none", "freeBusyReader", "reader"].includes(role))
    fail(invalid("The public can be given read access at most."));
  const rules = await rulesOf(session, place.id);
  const present = rules.find((rule) => ruleName(rule) === ruleName(scope));
  if (!present && rules.length >= MOST_RULES) fail(overLimit());
  if (role !== "none") return grant(session, place.id, scope, role);
  if (!present)
    return {
      ...scope,
      ...(await nextVersion(session, "calendar_acl_rules")),
      id: "",
      calendar_id: place.id,
      role,
      deleted: true,
      created_at: session.now,
    };
  // So that the user's next sync drops the calendar.
  await session.context.bookkeeping
    .updateTable("calendar_list_entries")
    .set(await nextVersion(session, "calendar_list_entries"))
    .where("calendar_id", "=", place.id)
    .where(sql<boolean>`(${type} <> 'user' or user_id = (select id from calendar_users where email = ${value}))`)
    .execute();
  return changeRule(session, present, { deleted: true });
}

const rewriting = (isPatch: boolean): ReturnType<typeof operation> =>
  operation({
    name: isPatch ? "acl.patch" : "acl.update",
    route: `${isPatch ? "PATCH" : "PUT"} ${ACL}/{ruleId}`,
    ...writing,
    async run({ params, body, request }, session) {
      const place = await openCalendar(session, params.calendarId, "owner");
      const rule = await findRule(session, place, params.ruleId);
      requireMatch(request, rule.etag);
      const { scope_type, scope_value } = rule;
      const scope = scopeOf({
        type: body.scope?.type ?? (scope_type as "user"),
        value: body.scope?.value ?? scope_value,
      });
      if (ruleName(scope) !== ruleName(rule)) fail(invalid("The scope of a rule cannot be changed."));
      return render(
        await setRole(session, place, scope, body.role ?? (isPatch ? rule.role : fail(required("Missing role.")))),
      );
    },
  });

export const acl = [
  operation({
    name: "acl.list",
    route: `GET ${ACL}`,
    query: listQuery,
    async run({ params, query }, session) {
      const { syncToken, showDeleted = Boolean(syncToken) } = query;
      refuseWithSync(syncToken, { showDeleted: !showDeleted });
      const place = await openCalendar(session, params.calendarId, "writer");
      const rules = await rulesOf(session, place.id);
      const [list, revision] = [["acl", place.id], rules.reduce((most, rule) => Math.max(most, rule.revision), 0)];
      const seen = syncToken ? revisionOf(session, list, syncToken, revision) : -1;
      const items = rules.filter((rule) => rule.revision > seen && (showDeleted || !rule.deleted)).map(render);
      return shortPage(session, query, { kind: "calendar#acl", list, revision, items });
    },
  }),

  operation({
    name: "acl.get",
    route: `GET ${ACL}/{ruleId}`,
    async run({ params }, session) {
      return render(await findRule(session, await openCalendar(session, params.calendarId, "writer"), params.ruleId));
    },
  }),

  operation({
    name: "acl.insert",
    route: `POST ${ACL}`,
    ...writing,
    async run({ params, body }, session) {
      const place = await openCalendar(session, params.calendarId, "owner");
      return render(await setRole(session, place, scopeOf(body.scope), body.role ?? fail(required("Missing role."))));
    },
  }),

  rewriting(false),
  rewriting(true),

  operation({
    name: "acl.delete",
    route: `DELETE ${ACL}/{ruleId}`,
    async run({ params, request }, session) {
      const place = await openCalendar(session, params.calendarId, "owner");
      const { etag, scope_type, scope_value } = await findRule(session, place, params.ruleId);
      requireMatch(request, etag);
      await setRole(session, place, { scope_type, scope_value }, "none");
    },
  }),
];
