// Gives each terse user a primary calendar, and each terse calendar its rules and its subscribers.
import { SEED_TIME } from "../../contract.js";
import { indexBy } from "../../kit/lists.js";
import { CALENDAR_DOMAIN, digestOf, entryRowId, etagAt, numberFrom, ruleRowId } from "../ids.js";
import { entryRow, ruleRow, type Scope, type Stamp } from "../ownership.js";
import { domainOf } from "../vocabulary.js";
import type { Report, Rows } from "./shorthand.js";

export const foldedId = (id: string): string => (id.includes("@") ? id.toLowerCase() : id);

export function stampOf(row: Partial<Stamp>, id: string | undefined): Stamp {
  const created_at = row.created_at ?? row.updated_at ?? SEED_TIME;
  const updated_at = row.updated_at ?? created_at;
  return {
    etag: row.etag ?? etagAt(updated_at, 1000 + (numberFrom(id) % 1000)),
    revision: row.revision ?? 0,
    created_at,
    updated_at,
  };
}

/** A key of `shared_with`: an address, a domain, `default`, or `group:` and an address. */
function scopeNamed(name: string): Scope {
  if (name === "default") return { scope_type: name, scope_value: null };
  const [, type, value] = /^(?:(user|group|domain):)?(.*)$/s.exec(name.toLowerCase())!;
  return { scope_type: type ?? (name.includes("@") ? "user" : "domain"), scope_value: value! };
}

function addPrimaries(rows: Rows): void {
  const calendars = indexBy(rows.calendars, ({ id }) => id);
  for (const { id, email, self, time_zone, shares = "freeBusyReader", created_at } of rows.calendar_users) {
    if (self !== undefined || email === undefined) continue;
    let primary = calendars.get(email);
    if (!primary) rows.calendars.push((primary = { id: email, created_at }));
    primary.summary ??= email;
    primary.owner_id ??= id;
    primary.time_zone ??= time_zone;
    if (shares !== "none") primary.shared_with = { [domainOf(email)]: shares, ...primary.shared_with };
  }
}

export function completeCalendars(rows: Rows, report: Report): void {
  for (const user of rows.calendar_users) {
    user.email &&= user.email.toLowerCase();
    user.id ??= user.email;
    user.groups &&= user.groups.map((group) => group.toLowerCase());
  }
  const users = new Map(rows.calendar_users.flatMap((user) => [[user.email, user] as const, [user.id, user] as const]));
  const userNamed = (name: string | undefined): Rows["calendar_users"][number] | undefined =>
    users.get(name) ?? users.get(name?.toLowerCase());
  for (const row of [
    ...rows.calendar_list_entries,
    ...rows.calendar_settings,
    ...rows.calendar_channels,
    ...rows.calendar_tokens,
  ]) {
    row.user_id &&= userNamed(row.user_id)?.id ?? row.user_id;
  }
  for (const calendar of rows.calendars) calendar.id &&= foldedId(calendar.id);
  for (const rule of rows.calendar_acl_rules) {
    rule.calendar_id &&= foldedId(rule.calendar_id);
    rule.scope_value = rule.scope_value?.toLowerCase() ?? null;
    rule.scope_type ??= rule.scope_value === null ? "default" : scopeNamed(rule.scope_value).scope_type;
    rule.id ??= ruleRowId(rule.calendar_id ?? "", rule as Scope);
    Object.assign(rule, stampOf(rule, rule.id));
  }
  for (const entry of rows.calendar_list_entries) {
    entry.calendar_id &&= foldedId(entry.calendar_id);
    entry.id ??= entryRowId(entry.user_id ?? "", entry.calendar_id ?? "");
    entry.primary ??= entry.calendar_id === userNamed(entry.user_id)?.email;
    Object.assign(entry, stampOf(entry, entry.id));
  }
  addPrimaries(rows);

  const ruled = new Set(rows.calendar_acl_rules.map((rule) => ruleRowId(rule.calendar_id ?? "", rule as Scope)));
  const listed = new Set(
    rows.calendar_list_entries.map((entry) => entryRowId(entry.user_id ?? "", entry.calendar_id ?? "")),
  );
  rows.calendars.forEach((calendar, index) => {
    const isTerse = calendar.etag === undefined;
    const owner = userNamed(calendar.owner_id ?? calendar.id);
    calendar.owner_id = owner?.id ?? calendar.owner_id;
    const id =
      (calendar.id ??= `c_${digestOf(calendar.owner_id, calendar.summary).toString("hex")}@${CALENDAR_DOMAIN}`);
    Object.assign(calendar, stampOf(calendar, id));
    const stamp = (rowId: string): Stamp => stampOf({ created_at: calendar.created_at }, rowId);
    const owners = isTerse && owner?.email ? [owner.email] : [];
    if (
      owners.length > 0 &&
      id !== owner!.email &&
      !calendar.auto_accept_invitations &&
      calendar.data_owner === undefined
    ) {
      calendar.data_owner = owner!.email;
    }
    if (isTerse) calendar.time_zone ??= rows.calendars.find((other) => other.id === owner?.email)?.time_zone;

    const roles = new Map(
      Object.entries({ ...calendar.shared_with, ...Object.fromEntries(owners.map((email) => [email, "owner"])) }),
    );
    for (const [name, role] of roles) {
      const [scope, rowId] = [scopeNamed(name), ruleRowId(id, scopeNamed(name))];
      if (!ruled.has(rowId)) rows.calendar_acl_rules.push(ruleRow(id, scope, role, stamp(rowId)));
      ruled.add(rowId);
    }
    for (const name of [...(calendar.auto_accept_invitations ? [] : owners), ...(calendar.subscribers ?? [])]) {
      const { id: userId, email } = userNamed(name) ?? {};
      if (!userId || !email) return report("calendars", index, "subscribers", `no user is ${JSON.stringify(name)}`);
      const [role, rowId] = [roles.get(email) ?? roles.get(domainOf(email)) ?? "reader", entryRowId(userId, id)];
      if (!listed.has(rowId)) rows.calendar_list_entries.push(entryRow({ id: userId, email }, id, role, stamp(rowId)));
      listed.add(rowId);
    }
  });
}
