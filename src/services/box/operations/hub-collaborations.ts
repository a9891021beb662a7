import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { parameter } from "../../kit/rest/operation.js";
import { missingParameter } from "../errors.js";
import { findHub, type Hub } from "../hubs.js";
import {
  changeCollaboration,
  type Collaboration,
  collaborationsOn,
  findCollaboration,
  invite,
  isMine,
  loadInvitees,
  orderOf,
  sentInvitee,
} from "../invitations.js";
import { HUB_ROLES } from "../items/roles.js";
import { changesTo, operation, reference } from "../operation.js";
import { byMarker, markerPage } from "../paging.js";
import type { Session } from "../session.js";

const PATH = "/2.0/hub_collaborations/{hub_collaboration_id}";
const role = z.enum(HUB_ROLES);

async function show(session: Session, rows: readonly Collaboration[]): Promise<JsonObject[]> {
  const invitee = await loadInvitees(session, rows);
  return rows.map((row) => ({
    type: "hub_collaboration",
    id: row.id,
    hub: { type: "hubs", id: row.item_id },
    accessible_by: invitee(row),
    role: row.role,
    status: row.status,
  }));
}

/** A hub whose collaborators in these roles the caller may add, change and remove. */
async function findHubToShare(session: Session, id: string, ...roles: (string | undefined)[]): Promise<Hub> {
  const hub = await findHub(session, id, "edit");
  return roles.includes("co-owner") || !hub.can_non_owners_invite ? findHub(session, id, "manage") : hub;
}

export const hubCollaborationOperations = [
  operation({
    name: "hubCollaborations.getHubCollaborations",
    route: "GET /2.0/hub_collaborations",
    query: { ...byMarker, hub_id: parameter.text },
    async run({ query }, session) {
      if (!query.hub_id) throw missingParameter("hub_id");
      const hub = await findHub(session, query.hub_id);
      const page = markerPage(
        await collaborationsOn(session, [{ item_type: "hubs", item_id: hub.id }]),
        query,
        orderOf,
      );
      return { ...page, entries: await show(session, page.entries) };
    },
  }),
  operation({
    name: "hubCollaborations.createHubCollaboration",
    route: "POST /2.0/hub_collaborations",
    body: z.object({ hub: reference, accessible_by: sentInvitee, role }),
    status: 201,
    async run({ body }, session) {
      const hub = await findHubToShare(session, body.hub.id, body.role);
      const target = { ownerId: hub.created_by_id, isRestricted: hub.is_collaboration_restricted_to_enterprise };
      const row = await invite(
        session,
        body.accessible_by,
        { item_type: "hubs", item_id: hub.id, role: body.role },
        target,
      );
      return (await show(session, [row]))[0];
    },
  }),
  operation({
    name: "hubCollaborations.getHubCollaborationById",
    route: `GET ${PATH}`,
    async run({ params }, session) {
      const row = await findCollaboration(session, params.hub_collaboration_id, { onHub: true });
      if (!isMine(session, row)) await findHub(session, row.item_id);
      return (await show(session, [row]))[0];
    },
  }),
  operation({
    name: "hubCollaborations.updateHubCollaborationById",
    route: `PUT ${PATH}`,
    body: z.object({ role: role.optional() }),
    async run({ params, body }, session) {
      const row = await findCollaboration(session, params.hub_collaboration_id, { onHub: true });
      await findHubToShare(session, row.item_id, row.role, body.role);
      return (await show(session, [await changeCollaboration(session, row, changesTo(row, body))]))[0];
    },
  }),
  operation({
    name: "hubCollaborations.deleteHubCollaborationById",
    route: `DELETE ${PATH}`,
    async run({ params }, session) {
      const row = await findCollaboration(session, params.hub_collaboration_id, { onHub: true });
      if (!isMine(session, row)) await findHubToShare(session, row.item_id, row.role);
      await session.db.deleteFrom("box_collaborations").where("id", "=", row.id).execute();
    },
  }),
];
