import { ApiError, operationMaker, pageSize, parameter, z } from "soundstage/plugin";

/** @type {import("soundstage/plugin").OperationMaker<import("soundstage/plugin").RestSession<typeof import("./tables.js").tables>>} */
const operation = operationMaker();

const itemFields = z.object({ name: z.string().min(1).max(1000) });

/** @type {() => never} */
const notFound = () => {
  throw new ApiError(404, "not_found", "There is no such item");
};

export const operations = [
  operation({
    name: "items.list",
    route: "GET /items",
    query: { limit: parameter.integer, offset: parameter.integer },
    async run({ query }, { db }) {
      const items = await db
        .selectFrom("items")
        .selectAll()
        // Every list needs a total order.
        .orderBy("created_at")
        .orderBy("id")
        .limit(pageSize(query.limit, 100, 1000))
        .offset(Math.max(0, query.offset ?? 0))
        .execute();
      return { items };
    },
  }),

  operation({
    name: "items.create",
    route: "POST /items",
    status: 201,
    body: itemFields,
    // Ids and the time come from the session, so that an episode can be replayed.
    run: ({ body }, { db, ids, now, user }) =>
      db
        .insertInto("items")
        .values({ id: `item_${ids.characters("0123456789abcdef", 12)}`, ...body, created_by: user.id, created_at: now })
        .returningAll()
        .executeTakeFirstOrThrow(),
  }),

  operation({
    name: "items.get",
    route: "GET /items/{id}",
    run: async ({ params }, { db }) =>
      (await db.selectFrom("items").selectAll().where("id", "=", params.id).executeTakeFirst()) ?? notFound(),
  }),

  operation({
    name: "items.update",
    route: "PATCH /items/{id}",
    body: itemFields,
    run: async ({ params, body }, { db }) =>
      (await db.updateTable("items").set(body).where("id", "=", params.id).returningAll().executeTakeFirst()) ??
      notFound(),
  }),

  operation({
    name: "items.delete",
    route: "DELETE /items/{id}",
    async run({ params }, { db }) {
      if (!(await db.deleteFrom("items").where("id", "=", params.id).returning("id").executeTakeFirst())) notFound();
    },
  }),
];
