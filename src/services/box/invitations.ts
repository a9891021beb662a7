// What collaborations on items and on hubs have in common. One table holds both.
import { sql } from "kysely";
import { z } from "zod";
import type { JsonObject } from "../kit/bodies.js";
import { indexBy, isAmong } from "../kit/lists.js";
import { badParameter, boxError, denied, missingParameter, notFound } from "./errors.js";
import { newId } from "./ids.js";
import type { ItemReference } from "./items/rows.js";
import { sentId } from "./operation.js";
import { findGroup, findUser, loadPeople, meetsLevel, miniGroup, userWithLogin } from "./people.js";
import { hasExpired, type Session } from "./session.js";
import type { BoxRow } from "./tables.js";

export type Collaboration = BoxRow<"box_collaborations">;

export const sentInvitee = z.object({
  type: z.enum(["user", "group"]).default("user"),
  id: sentId.optional(),
  login: z.string().max(255).optional(),
});

export const isAddress = (text: string): boolean => /^[^@\s]+@[^@\s]+$/.test(text);

/** In the order in which they were made. */
export const orderOf = ({ created_at, id }: Collaboration): string => `${created_at} ${id}`;

/** Those that are in force or still open. */
export async function collaborationsWhere(
  { db, now }: Session,
  where: Parameters<typeof isAmong>,
): Promise<Collaboration[]> {
  const rows = await db
    .selectFrom("box_collaborations")
    .selectAll()
    .where(isAmong(...where))
    .orderBy(sql`created_at, id`)
    .execute();
  return rows.filter((row) => row.status !== "rejected" && !hasExpired(row, now));
}

export async function collaborationsOn(session: Session, targets: readonly ItemReference[]): Promise<Collaboration[]> {
  const rows = await collaborationsWhere(session, ["item_id", targets.map(({ item_id }) => item_id)]);
  return rows.filter((row) =>
    targets.some(({ item_id, item_type }) => row.item_id === item_id && row.item_type === item_type),
  );
}

export async function findCollaboration(
  session: Session,
  id: string,
  { onHub }: { onHub: boolean },
): Promise<Collaboration> {
  const [row] = await collaborationsWhere(session, ["id", [id]]);
  if (!row || (row.item_type === "hubs") !== onHub) throw notFound("collaboration", id);
  return row;
}

export const isMine = ({ user }: Session, row: Collaboration): boolean =>
  row.accessible_by_type === "user" && row.accessible_by_id === user.id;

type Invitee = Pick<Collaboration, "accessible_by_type" | "accessible_by_id" | "login"> & { isOutsider: boolean };

async function findInvitee(session: Session, { type, id, login }: z.output<typeof sentInvitee>): Promise<Invitee> {
  if (!id && (type === "group" || !login)) throw missingParameter("accessible_by.id");
  if (type === "group") {
    const group = await findGroup(session, id!);
    if (!(await meetsLevel(session, group.id, group.invitability_level))) throw denied();
    return { accessible_by_type: type, accessible_by_id: group.id, login: null, isOutsider: false };
  }
  if (!id && !isAddress(login!)) throw badParameter("accessible_by.login", `Invalid value '${login}'.`);
  const user = id ? await findUser(session, id) : await userWithLogin(session, login!);
  return {
    accessible_by_type: type,
    accessible_by_id: user?.id ?? null,
    login: user?.login ?? login!.toLowerCase(),
    isOutsider: user?.is_external ?? true,
  };
}

/** A colleague is in at once. An outsider has to accept. */
export async function invite(
  session: Session,
  sent: z.output<typeof sentInvitee>,
  terms: ItemReference & Pick<Collaboration, "role"> & Partial<Pick<Collaboration, "expires_at" | "is_access_only">>,
  target: { ownerId: string; isRestricted: boolean },
): Promise<Collaboration> {
  const { isOutsider, ...invitee } = await findInvitee(session, sent);
  if (isOutsider && target.isRestricted)
    throw boxError(403, "forbidden_by_policy", "Collaboration is restricted to the enterprise");
  const isSame = (row: Collaboration): boolean =>
    row.accessible_by_type === invitee.accessible_by_type &&
    (invitee.accessible_by_id ? row.accessible_by_id === invitee.accessible_by_id : row.login === invitee.login);
  const isOwner = invitee.accessible_by_type === "user" && invitee.accessible_by_id === target.ownerId;
  if (isOwner || (await collaborationsOn(session, [terms])).some(isSame)) {
    throw boxError(400, "user_already_collaborator", "User is already a collaborator");
  }
  const { now, user, context } = session;
  const state = isOutsider ? { status: "pending" } : { status: "accepted", acknowledged_at: now };
  const row = {
    id: newId(context.ids),
    ...terms,
    ...invitee,
    ...state,
    created_by_id: user.id,
    created_at: now,
    modified_at: now,
  };
  return session.db.insertInto("box_collaborations").values(row).returningAll().executeTakeFirstOrThrow();
}

/** Gives the means to show whom each collaboration is for. */
export async function loadInvitees(
  session: Session,
  rows: readonly Collaboration[],
): Promise<(row: Collaboration) => JsonObject | null> {
  const idsOf = (type: string): string[] =>
    rows.flatMap((row) => (row.accessible_by_type === type && row.accessible_by_id) || []);
  const person = await loadPeople(session, idsOf("user"));
  const groups =
    idsOf("group").length === 0
      ? []
      : await session.db
          .selectFrom("box_groups")
          .selectAll()
          .where(isAmong("id", idsOf("group")))
          .execute();
  const byId = indexBy(groups, ({ id }) => id);
  return ({ accessible_by_type: type, accessible_by_id: id }) => {
    if (!id) return null;
    return type === "group" ? miniGroup(byId.get(id)!) : person(id);
  };
}

export async function changeCollaboration(
  { db, now }: Session,
  row: Collaboration,
  changes: Partial<Collaboration>,
): Promise<Collaboration> {
  if (Object.keys(changes).length === 0) return row;
  await db
    .updateTable("box_collaborations")
    .set({ ...changes, modified_at: now })
    .where("id", "=", row.id)
    .execute();
  return { ...row, ...changes, modified_at: now };
}
