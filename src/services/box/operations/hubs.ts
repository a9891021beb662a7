import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { ApiError } from "../../kit/errors.js";
import { parameter } from "../../kit/rest/operation.js";
import { boxError, missingParameter, notFound } from "../errors.js";
import { findHub, hasRightOn, type Hub } from "../hubs.js";
import { newId } from "../ids.js";
import { findItem, visibleAmong } from "../items/find.js";
import { ITEM_TYPES } from "../items/kinds.js";
import { changesTo, isEmpty, operation, reference } from "../operation.js";
import { byMarker, markerPage } from "../paging.js";
import { loadPeople } from "../people.js";
import { keyOf, requireAdmin, type Session } from "../session.js";
import type { BoxRow } from "../tables.js";
import { boxTime } from "../times.js";

const PATH = "/2.0/hubs/{hub_id}";
const title = z.string().trim().min(1).max(50);
const description = z.string().max(1000).optional();
const setting = z.boolean().optional();
const search = {
  ...byMarker,
  query: parameter.text,
  sort: parameter.oneOf("name", "updated_at", "last_accessed_at", "view_count", "relevance"),
  direction: parameter.oneOf("ASC", "DESC"),
};
const itemOperation = z.object({
  action: z.enum(["add", "remove"]),
  item: reference.extend({ type: z.enum(ITEM_TYPES) }),
});

async function show(session: Session, hubs: readonly Hub[]): Promise<JsonObject[]> {
  const person = await loadPeople(
    session,
    hubs.flatMap((hub) => [hub.created_by_id, hub.updated_by_id]),
  );
  return hubs.map(({ created_by_id, updated_by_id, ...hub }) => ({
    ...hub,
    description: hub.description ?? "",
    created_at: boxTime(hub.created_at),
    updated_at: boxTime(hub.updated_at),
    created_by: person(created_by_id),
    updated_by: person(updated_by_id ?? created_by_id),
  }));
}

async function listHubs(
  session: Session,
  query: z.output<z.ZodObject<typeof search>>,
  isWanted: (hub: Hub) => boolean,
): Promise<JsonObject> {
  const words = (query.query ?? "").toLowerCase().split(/\s+/, 32);
  const matches = (hub: Hub): boolean =>
    words.every((word) => `${hub.title} ${hub.description ?? ""}`.toLowerCase().includes(word));
  const all = await session.db.selectFrom("box_hubs").selectAll().execute();
  const sortKey = (hub: Hub): string =>
    query.sort === "view_count"
      ? String(hub.view_count).padStart(16, "0")
      : query.sort?.endsWith("_at")
        ? hub.updated_at
        : hub.title.toLowerCase();
  const page = markerPage(
    all.filter((hub) => isWanted(hub) && matches(hub)),
    query,
    (hub) => `${sortKey(hub)} ${hub.id}`,
    query.direction === "DESC",
  );
  return { ...page, entries: await show(session, page.entries) };
}

async function addHub(session: Session, values: Pick<Hub, "title"> & Partial<Hub>): Promise<JsonObject> {
  const { context, user, now } = session;
  const row = {
    ...values,
    id: newId(context.ids),
    view_count: 0,
    created_by_id: user.id,
    updated_by_id: user.id,
    created_at: now,
    updated_at: now,
  };
  return (
    await show(session, [await session.db.insertInto("box_hubs").values(row).returningAll().executeTakeFirstOrThrow()])
  )[0]!;
}

function entriesOf({ db }: Session, hub: Hub): Promise<BoxRow<"box_hub_items">[]> {
  return db
    .selectFrom("box_hub_items")
    .selectAll()
    .where("hub_id", "=", hub.id)
    .orderBy("position")
    .orderBy("id")
    .execute();
}

async function manage(
  session: Session,
  hub: Hub,
  { action, item: { type, id } }: z.output<typeof itemOperation>,
): Promise<void> {
  const entries = await entriesOf(session, hub);
  const entry = entries.find(({ item_type, item_id }) => item_type === type && item_id === id);
  if (action === "remove") {
    if (!entry) throw notFound("item", id);
    return void (await session.db.deleteFrom("box_hub_items").where("id", "=", entry.id).execute());
  }
  // The hub's collaborators gain a view of the item, so adding it is a way of sharing it.
  const item = await findItem(session, type, id, "edit");
  if (entry) throw boxError(409, "conflict", "The item is already in the hub");
  const position = (entries.at(-1)?.position ?? 0) + 1;
  const row = {
    hub_id: hub.id,
    item_id: id,
    item_type: type,
    item_name: item.name,
    position,
    added_by_id: session.user.id,
    added_at: session.now,
  };
  await session.db
    .insertInto("box_hub_items")
    .values({ id: newId(session.context.ids), ...row })
    .execute();
}

export const hubOperations = [
  operation({
    name: "hubs.getHubs",
    route: "GET /2.0/hubs",
    query: { ...search, scope: parameter.oneOf("editable", "view_only", "all") },
    differences: "`relevance` sorts by title, and `last_accessed_at` by the last update",
    run: ({ query: { scope = "all", ...query } }, session) =>
      listHubs(
        session,
        query,
        (hub) =>
          hasRightOn(session, hub, "see") &&
          (scope === "all" || hasRightOn(session, hub, "edit") === (scope === "editable")),
      ),
  }),
  operation({
    name: "hubs.getEnterpriseHubs",
    route: "GET /2.0/enterprise_hubs",
    query: search,
    async run({ query }, session) {
      requireAdmin(session);
      return listHubs(session, query, () => true);
    },
  }),
  operation({
    name: "hubs.createHub",
    route: "POST /2.0/hubs",
    body: z.object({ title, description }),
    status: 201,
    run: ({ body }, session) => addHub(session, body),
  }),
  operation({
    name: "hubs.getHubById",
    route: `GET ${PATH}`,
    run: async ({ params }, session) => (await show(session, [await findHub(session, params.hub_id)]))[0],
  }),
  operation({
    name: "hubs.updateHubById",
    route: `PUT ${PATH}`,
    body: z.object({
      title: title.optional(),
      description,
      is_ai_enabled: setting,
      is_collaboration_restricted_to_enterprise: setting,
      can_non_owners_invite: setting,
      can_shared_link_be_created: setting,
      can_public_shared_link_be_created: setting,
    }),
    async run({ params, body }, session) {
      const hub = await findHub(session, params.hub_id, "edit");
      const changes = changesTo({ ...hub, description: hub.description ?? "" }, body);
      if (Object.keys(changes).some((name) => /^(is|can)_/.test(name))) await findHub(session, hub.id, "manage");
      if (!isEmpty(changes)) {
        Object.assign(changes, { updated_at: session.now, updated_by_id: session.user.id });
        await session.db.updateTable("box_hubs").set(changes).where("id", "=", hub.id).execute();
      }
      return (await show(session, [{ ...hub, ...changes }]))[0];
    },
  }),
  operation({
    name: "hubs.deleteHubById",
    route: `DELETE ${PATH}`,
    async run({ params }, session) {
      const { id } = await findHub(session, params.hub_id, "manage");
      const { bookkeeping } = session.context;
      await bookkeeping.deleteFrom("box_hub_items").where("hub_id", "=", id).execute();
      await bookkeeping
        .deleteFrom("box_collaborations")
        .where("item_type", "=", "hubs")
        .where("item_id", "=", id)
        .execute();
      await session.db.deleteFrom("box_hubs").where("id", "=", id).execute();
    },
  }),
  operation({
    name: "hubs.copyHub",
    route: `POST ${PATH}/copy`,
    body: z.object({ title: title.optional(), description }),
    gaps: ["include_items"],
    status: 201,
    differences: "The copy has the hub's settings and none of its items",
    run: async ({ params, body }, session) => addHub(session, { ...(await findHub(session, params.hub_id)), ...body }),
  }),
  operation({
    name: "hubItems.getHubItems",
    route: "GET /2.0/hub_items",
    query: { ...byMarker, hub_id: parameter.text },
    async run({ query }, session) {
      if (!query.hub_id) throw missingParameter("hub_id");
      const entries = await entriesOf(session, await findHub(session, query.hub_id));
      const items = await visibleAmong(session, entries);
      const shown = entries.flatMap(({ item_type: type, item_id: id, position }) => {
        const name = items.get(keyOf({ type, id }))?.name;
        return name === undefined
          ? []
          : { item: { type, id, name }, key: `${String(position).padStart(16, "0")} ${type} ${id}` };
      });
      const page = markerPage(shown, query, ({ key }) => key);
      return { ...page, entries: page.entries.map(({ item }) => item) };
    },
  }),
  operation({
    name: "hubItems.manageHubItems",
    route: `POST ${PATH}/manage_items`,
    body: z.object({ operations: z.array(itemOperation).max(200) }),
    status: 207,
    async run({ params, body }, session) {
      const hub = await findHub(session, params.hub_id, "edit");
      const operations = [];
      for (const one of body.operations) {
        try {
          await manage(session, hub, one);
          operations.push({ ...one, status: 200 });
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          operations.push({ ...one, status: error.status, error: error.message });
        }
      }
      return { operations };
    },
  }),
];
