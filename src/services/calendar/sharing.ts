// Writes a calendar's rules and users' entries for it. A row that was deleted is brought back, never repeated.
import { entryRow, ruleRow, type Scope } from "./ownership.js";
import type { Handle, Session } from "./session.js";
import { blankRow, type ListEntry, type Rule } from "./tables.js";
import { differences, freeId, isEmpty, nextVersion } from "./versions.js";

export const rulesOf = ({ db }: Session, calendarId: string): Promise<Rule[]> =>
  db.selectFrom("calendar_acl_rules").selectAll().where("calendar_id", "=", calendarId).orderBy("id").execute();

export async function changeRule(
  session: Session,
  rule: Rule,
  wanted: Partial<Rule>,
  handle = session.db,
): Promise<Rule> {
  const changes = differences(rule, wanted);
  if (isEmpty(changes)) return rule;
  const values = { ...changes, ...(await nextVersion(session, "calendar_acl_rules")) };
  await handle.updateTable("calendar_acl_rules").set(values).where("id", "=", rule.id).execute();
  return { ...rule, ...values };
}

export async function grant(
  session: Session,
  calendarId: string,
  scope: Scope,
  role: string,
  handle = session.db,
): Promise<Rule> {
  const present = (await rulesOf(session, calendarId)).find((rule) => isEmpty(differences(rule, scope)));
  if (present) return changeRule(session, present, { role, deleted: false }, handle);
  const rule = ruleRow(calendarId, scope, role, {
    ...(await nextVersion(session, "calendar_acl_rules")),
    created_at: session.now,
  });
  rule.id = await freeId(session, "calendar_acl_rules", rule.id);
  await handle.insertInto("calendar_acl_rules").values(rule).execute();
  return rule;
}

export function entryOf({ db, user }: Session, calendarId: string): Promise<ListEntry | undefined> {
  return db
    .selectFrom("calendar_list_entries")
    .selectAll()
    .where("user_id", "=", user.id)
    .where("calendar_id", "=", calendarId)
    .executeTakeFirst();
}

export async function changeEntry(session: Session, entry: ListEntry, wanted: Partial<ListEntry>): Promise<ListEntry> {
  const changes = differences(entry, wanted);
  if (isEmpty(changes)) return entry;
  const values = { ...changes, ...(await nextVersion(session, "calendar_list_entries")) };
  await session.db.updateTable("calendar_list_entries").set(values).where("id", "=", entry.id).execute();
  return { ...entry, ...values };
}

export async function subscribe(
  session: Session,
  calendarId: string,
  role: string,
  handle: Handle,
): Promise<ListEntry> {
  const present = await entryOf(session, calendarId);
  if (present) return changeEntry(session, present, { deleted: false, access_role: role });
  const stamp = { ...(await nextVersion(session, "calendar_list_entries")), created_at: session.now };
  const entry = entryRow(session.user, calendarId, role, stamp);
  entry.id = await freeId(session, "calendar_list_entries", entry.id);
  await handle.insertInto("calendar_list_entries").values(entry).execute();
  return entry;
}

/** For a user whose seed gave them none. */
export async function createPrimary(session: Session): Promise<void> {
  const { user, now, context } = session;
  const version = await nextVersion(session, "calendars");
  const calendar = {
    ...blankRow("calendars"),
    ...version,
    id: user.email,
    summary: user.email,
    owner_id: user.id,
    created_at: now,
  };
  await context.bookkeeping.insertInto("calendars").values(calendar).execute();
  await grant(session, user.email, { scope_type: "user", scope_value: user.email }, "owner", context.bookkeeping);
  await subscribe(session, user.email, "owner", context.bookkeeping);
}
