import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { indexBy } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { badParameter, denied, missingParameter } from "../errors.js";
import { recordEvent } from "../events.js";
import { select, withFields } from "../fields.js";
import {
  changeCollaboration,
  type Collaboration,
  collaborationsOn,
  collaborationsWhere,
  findCollaboration,
  invite,
  isMine,
  loadInvitees,
  orderOf,
  sentInvitee,
} from "../invitations.js";
import { findItem, isRoot, type Item, lookUp, requireRight } from "../items/find.js";
import { type ItemType, KINDS, miniItem } from "../items/kinds.js";
import { ROLES } from "../items/roles.js";
import { selectReferred } from "../items/rows.js";
import { transferItem } from "../items/transfer.js";
import { changesTo, operation, reference } from "../operation.js";
import { byMarker, byOffset, markerPage, offsetPage } from "../paging.js";
import { findGroup, findUser, loadPeople } from "../people.js";
import { keyOf, requireAdmin, type Session } from "../session.js";
import { boxTime, sentTime } from "../times.js";

const PATH = "/2.0/collaborations/{collaboration_id}";

async function show(
  session: Session,
  rows: readonly Collaboration[],
  fields: readonly string[] = [],
): Promise<JsonObject[]> {
  const invitee = await loadInvitees(session, rows);
  const person = await loadPeople(
    session,
    rows.map(({ created_by_id }) => created_by_id),
  );
  const items = indexBy(await selectReferred(session, rows), keyOf);
  return rows.map((row) => {
    const user = row.accessible_by_type === "user" && session.people.get(row.accessible_by_id ?? "");
    const whole = {
      type: "collaboration",
      id: row.id,
      created_by: person(row.created_by_id),
      created_at: boxTime(row.created_at),
      modified_at: boxTime(row.modified_at),
      expires_at: boxTime(row.expires_at),
      status: row.status,
      accessible_by: user ? { ...invitee(row), is_active: user.status !== "inactive" } : invitee(row),
      invite_email: row.accessible_by_id ? null : row.login,
      role: row.role,
      acknowledged_at: boxTime(row.acknowledged_at),
      // Box names the item only once the invitation is accepted.
      item: row.status === "accepted" ? miniItem(items.get(keyOf({ type: row.item_type, id: row.item_id }))!) : null,
      is_access_only: row.is_access_only,
    };
    return select(whole, fields);
  });
}

const showOne = async (...[session, row, fields]: [Session, Collaboration, string[]?]): Promise<JsonObject> =>
  (await show(session, [row], fields))[0]!;

/** Whether a folder's owner has turned a setting off, on the item or above it. */
const isOff = (item: Item, setting: "can_non_owners_invite" | "can_non_owners_view_collaborators"): boolean =>
  !item.rights.has("manage") && [...item.ancestors, item].some((one) => one[setting] === false);

/** Editors deal with every role but that of co-owner. */
function requireSay(item: Item, ...roles: (string | undefined)[]): void {
  requireRight(item, roles.includes("co-owner") || isOff(item, "can_non_owners_invite") ? "manage" : "edit");
}

const itemOf = (session: Session, row: Collaboration): Promise<Item> =>
  findItem(session, row.item_type as ItemType, row.item_id, "preview");

async function announce(session: Session, type: string, row: Collaboration): Promise<void> {
  await recordEvent(
    session,
    type,
    (await lookUp(session, row.item_type as ItemType, row.item_id))!,
    await showOne(session, row),
  );
}

function requireFuture({ now }: Session, time: string | null | undefined): void {
  if (time && time <= now) throw badParameter("expires_at", "The date must be in the future.");
}

const listings = (["file", "folder"] as const).map((type) =>
  operation({
    name: `listCollaborations.get${type === "file" ? "File" : "Folder"}Collaborations`,
    route: `GET ${KINDS[type].path}/collaborations`,
    query: { ...withFields, ...byMarker },
    async run({ params, query }, session) {
      const item = await findItem(session, type, KINDS[type].idIn(params), "preview");
      const line = [...item.path, item].map((one) => ({ item_type: one.type, item_id: one.id }));
      const all = await collaborationsOn(session, line);
      const rows = isOff(item, "can_non_owners_view_collaborators") ? all.filter((row) => isMine(session, row)) : all;
      const page = markerPage(rows, query, orderOf);
      return { total_count: rows.length, ...page, entries: await show(session, page.entries, query.fields) };
    },
  }),
);

export const collaborationOperations = [
  ...listings,
  operation({
    name: "listCollaborations.getCollaborations",
    route: "GET /2.0/collaborations",
    query: { ...withFields, ...byOffset, status: parameter.oneOf("pending") },
    async run({ query }, session) {
      if (!query.status) throw missingParameter("status");
      const mine = await collaborationsWhere(session, ["accessible_by_id", [session.user.id]]);
      const page = offsetPage(
        mine.filter((row) => isMine(session, row) && row.status === "pending" && row.item_type !== "hubs"),
        query,
      );
      return { ...page, entries: await show(session, page.entries, query.fields) };
    },
  }),
  operation({
    name: "listCollaborations.getGroupCollaborations",
    route: "GET /2.0/groups/{group_id}/collaborations",
    query: byOffset,
    async run({ params, query }, session) {
      requireAdmin(session);
      const all = await collaborationsWhere(session, [
        "accessible_by_id",
        [(await findGroup(session, params.group_id)).id],
      ]);
      const page = offsetPage(
        all.filter((row) => row.accessible_by_type === "group" && row.item_type !== "hubs"),
        query,
      );
      return { ...page, entries: await show(session, page.entries) };
    },
  }),
  operation({
    name: "userCollaborations.createCollaboration",
    route: "POST /2.0/collaborations",
    query: withFields,
    ignores: ["notify"],
    body: z.object({
      item: reference.extend({ type: z.enum(["file", "folder"]) }),
      accessible_by: sentInvitee,
      role: z.enum(ROLES),
      is_access_only: z.boolean().optional(),
      expires_at: sentTime.nullish(),
    }),
    status: 201,
    async run(
      {
        query,
        body: {
          item: { type, id },
          accessible_by,
          ...terms
        },
      },
      session,
    ) {
      const item = await findItem(session, type, id);
      if (isRoot(item)) throw denied();
      requireSay(item, terms.role);
      requireFuture(session, terms.expires_at);
      if (type === "file" && terms.role.includes("uploader"))
        throw badParameter("role", `Invalid value '${terms.role}' for a file.`);
      const isRestricted = [...item.ancestors, item].some((one) => one.is_collaboration_restricted_to_enterprise);
      const row = await invite(
        session,
        accessible_by,
        { item_type: type, item_id: id, ...terms },
        { ownerId: item.owned_by_id, isRestricted },
      );
      await announce(session, row.status === "pending" ? "COLLAB_INVITE_COLLABORATOR" : "COLLAB_ADD_COLLABORATOR", row);
      return showOne(session, row, query.fields);
    },
  }),
  operation({
    name: "userCollaborations.getCollaborationById",
    route: `GET ${PATH}`,
    query: withFields,
    async run({ params, query }, session) {
      const row = await findCollaboration(session, params.collaboration_id, { onHub: false });
      if (!isMine(session, row) && isOff(await itemOf(session, row), "can_non_owners_view_collaborators"))
        throw denied();
      return showOne(session, row, query.fields);
    },
  }),
  operation({
    name: "userCollaborations.updateCollaborationById",
    route: `PUT ${PATH}`,
    body: z.object({
      role: z.enum([...ROLES, "owner"]).optional(),
      status: z.enum(["pending", "accepted", "rejected"]).optional(),
      expires_at: sentTime.nullish(),
    }),
    async run({ params, body }, session) {
      const row = await findCollaboration(session, params.collaboration_id, { onHub: false });
      const changes = changesTo(row, body);
      if (changes.status) {
        if (!isMine(session, row) || row.status !== "pending") throw denied();
        changes.acknowledged_at = session.now;
      }
      if (!changes.status || changes.role || "expires_at" in changes) {
        const item = await itemOf(session, row);
        requireSay(item, row.role, changes.role);
        requireFuture(session, changes.expires_at);
        if (changes.role === "owner") {
          if (item.owned_by_id !== session.user.id || row.accessible_by_type !== "user" || row.status !== "accepted")
            throw denied();
          await session.db.deleteFrom("box_collaborations").where("id", "=", row.id).execute();
          return transferItem(session, item, await findUser(session, row.accessible_by_id!));
        }
      }
      const changed = await changeCollaboration(session, row, changes);
      if (changes.role) await announce(session, "COLLAB_ROLE_CHANGE", changed);
      if (changes.status === "accepted") await announce(session, "COLLAB_ADD_COLLABORATOR", changed);
      return showOne(session, changed);
    },
  }),
  operation({
    name: "userCollaborations.deleteCollaborationById",
    route: `DELETE ${PATH}`,
    async run({ params }, session) {
      const row = await findCollaboration(session, params.collaboration_id, { onHub: false });
      if (!isMine(session, row)) requireSay(await itemOf(session, row), row.role);
      await session.db.deleteFrom("box_collaborations").where("id", "=", row.id).execute();
      await announce(session, "COLLAB_REMOVE_COLLABORATOR", row);
    },
  }),
];
