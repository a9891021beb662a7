// Who may do what with a calendar.
import { sql } from "kysely";
import type { JsonObject } from "../kit/bodies.js";
import { isAmong } from "../kit/lists.js";
import { fail, forbidden, notFound } from "./errors.js";
import type { Session } from "./session.js";
import { createPrimary } from "./sharing.js";
import type { Calendar, Rule, User } from "./tables.js";
import { domainOf, isAtLeast, type Role } from "./vocabulary.js";

/** A calendar, as one user stands to it. */
export interface Place extends Calendar {
  readonly role: Role;
  readonly isPrimary: boolean;
  readonly defaultReminders: JsonObject[];
}

type Grant = Pick<Rule, "role" | "scope_type" | "scope_value">;

function covers({ scope_type: type, scope_value: value }: Grant, user: User): boolean {
  if (type === "group") return user.groups.includes(value ?? "");
  return type === "default" || value === (type === "user" ? user.email : domainOf(user.email));
}

function roleOf(user: User, calendar: Calendar, grants: readonly Grant[]): Role {
  const own = grants.filter((grant) => covers(grant, user));
  if (calendar.owner_id === user.id && !own.some(({ scope_type }) => scope_type === "user")) return "owner";
  return own.reduce<Role>((best, { role }) => (isAtLeast(role, best) ? (role as Role) : best), "none");
}

/** Those of `ids` that exist, deleted or not, whatever the user's role. */
export async function placesOf({ db, user }: Pick<Session, "db" | "user">, ids: readonly string[]): Promise<Place[]> {
  const rows = await db
    .selectFrom("calendars as c")
    .selectAll()
    .select([
      sql<Grant[] | null>`(
        select json_agg(json_build_object('role', role, 'scope_type', scope_type, 'scope_value', scope_value))
        from calendar_acl_rules where calendar_id = c.id and not deleted)`.as("grants"),
      sql<JsonObject[] | null>`(
        select default_reminders from calendar_list_entries where user_id = ${user.id} and calendar_id = c.id)`.as(
        "reminders",
      ),
      sql<boolean>`(select email = c.id from calendar_users where id = c.owner_id)`.as("isPrimary"),
    ])
    .where(isAmong("c.id", ids))
    .execute();
  return rows.map(({ grants, reminders, ...calendar }) => ({
    ...calendar,
    role: roleOf(user, calendar, grants ?? []),
    defaultReminders: reminders ?? [],
  }));
}

/** An address is the same in any case. */
export function calendarIdOf({ user }: Pick<Session, "user">, given: string): string {
  return given === "primary" ? user.email : given.includes("@") ? given.toLowerCase() : given;
}

export const isOpen = (place: Place | undefined): place is Place =>
  place !== undefined && !place.deleted && place.role !== "none";

export function requireRole(place: Place, least: Role): void {
  if (isAtLeast(place.role, least)) return;
  const wanted = least === "writerWithoutPrivateAccess" ? "writer" : least;
  fail(forbidden("requiredAccessLevel", `You need to have ${wanted} access to this calendar.`));
}

/** A calendar that the user has no access to is not found. */
export async function openCalendar(session: Session, given: string, least: Role = "freeBusyReader"): Promise<Place> {
  const id = calendarIdOf(session, given);
  let [place] = await placesOf(session, [id]);
  if (!place && id === session.user.email) {
    await createPrimary(session);
    [place] = await placesOf(session, [id]);
  }
  if (!isOpen(place)) fail(notFound());
  requireRole(place, least);
  return place;
}

export const openForWriting = (session: Session, given: string): Promise<Place> =>
  openCalendar(session, given, "writerWithoutPrivateAccess");
