import { sql } from "kysely";
import { notFound } from "../errors.js";
import { select, withFields } from "../fields.js";
import { favoritesOf } from "../ids.js";
import { isVisible, locate } from "../items/find.js";
import { among } from "../items/list.js";
import { favorites, renderList } from "../items/render.js";
import { selectItems } from "../items/rows.js";
import { operation } from "../operation.js";
import { byOffset, offsetPage } from "../paging.js";
import type { Session } from "../session.js";

function requireFavorites({ user }: Session, id: string): void {
  if (id !== favoritesOf(user.id)) throw notFound("collection", id);
}

export const collectionOperations = [
  operation({
    name: "collections.getCollections",
    route: "GET /2.0/collections",
    query: { ...withFields, ...byOffset },
    run: async ({ query }, { user }) => offsetPage([select(favorites(user.id), query.fields)], query),
  }),
  operation({
    name: "collections.getCollectionById",
    route: "GET /2.0/collections/{collection_id}",
    async run({ params }, session) {
      requireFavorites(session, params.collection_id);
      return favorites(session.user.id);
    },
  }),
  operation({
    name: "collections.getCollectionItems",
    route: "GET /2.0/collections/{collection_id}/items",
    query: { ...withFields, ...byOffset },
    async run({ params, query }, session) {
      requireFavorites(session, params.collection_id);
      const rows = await selectItems(session, () => sql`jsonb_exists(collections, ${params.collection_id})`);
      return renderList(session, among((await locate(session, rows)).filter(isVisible)), query);
    },
  }),
];
