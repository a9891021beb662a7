import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { invalid, missing, unmet } from "../errors.js";
import { criteriaQuery, criteriaShape } from "../mail/criteria.js";
import { askedChange } from "../mail/relabel.js";
import { conditionOf } from "../search/conditions.js";
import { field, operation, type Session, unlessEmpty } from "../session.js";
import type { GmailRow } from "../tables.js";

type Filter = GmailRow<"gmail_filters">;

const LIMITS = { filters: 1000, characters: 1500 };

const filtersOf = ({ db, user }: Session): Promise<Filter[]> =>
  db.selectFrom("gmail_filters").selectAll().where("user_id", "=", user.id).orderBy("id").execute();

const findFilter = async (session: Session, id: string): Promise<Filter> =>
  (await filtersOf(session)).find((filter) => filter.id === id) ?? missing();

const filterOf = ({ id, criteria, add_label_ids, remove_label_ids, forward }: Filter): object => ({
  id,
  criteria,
  action: {
    addLabelIds: unlessEmpty(add_label_ids),
    removeLabelIds: unlessEmpty(remove_label_ids),
    forward: forward ?? undefined,
  },
});

export const filterOperations = [
  operation({
    name: "users.settings.filters.list",
    route: "GET /settings/filters",
    run: async (_, session) => ({ filter: unlessEmpty((await filtersOf(session)).map(filterOf)) }),
  }),
  operation({
    name: "users.settings.filters.get",
    route: "GET /settings/filters/{id}",
    run: async ({ params }, session) => filterOf(await findFilter(session, params.id)),
  }),
  operation({
    name: "users.settings.filters.create",
    route: "POST /settings/filters",
    body: z.object({
      criteria: criteriaShape.nullish(),
      action: z.object({ addLabelIds: field.list, removeLabelIds: field.list, forward: field.text }).nullish(),
    }),
    ignores: ["id"],
    async run({ body }, session) {
      const { context, db, user } = session;
      const criteria = Object.fromEntries(
        Object.entries(body.criteria ?? {}).filter(([, value]) => value),
      ) as JsonObject;
      if (Object.keys(criteria).every((name) => ["excludeChats", "sizeComparison"].includes(name)))
        invalid("Filter doesn't have any criteria");
      if (Object.values(criteria).join("").length > LIMITS.characters) invalid("Filter criteria are too long");
      // An operator that is a gap is reported now, and not when mail arrives.
      conditionOf(criteriaQuery(criteria), { email: user.email, now: context.now, labels: [] });
      const { addLabelIds: add = [], removeLabelIds: remove = [] } = body.action ?? {};
      const forward = body.action?.forward?.toLowerCase() || null;
      if (add.length + remove.length > 0) await askedChange(session, add, remove);
      else if (!forward) invalid("Filter doesn't have any actions");
      if (forward && user.forwarding_addresses[forward] !== "accepted") unmet("Unrecognized forwarding address");
      const columns = {
        user_id: user.id,
        criteria,
        add_label_ids: add.toSorted(),
        remove_label_ids: remove.toSorted(),
        forward,
      };
      const others = await filtersOf(session);
      if (others.length >= LIMITS.filters) unmet("Too many filters");
      if (others.some((other) => isDeepStrictEqual({ ...other }, { ...columns, id: other.id })))
        unmet("Filter already exists");
      const filter = {
        ...columns,
        id: `ANe1Bm${context.ids.characters("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", 32)}`,
      };
      await db.insertInto("gmail_filters").values(filter).execute();
      return filterOf(filter);
    },
  }),
  operation({
    name: "users.settings.filters.delete",
    route: "DELETE /settings/filters/{id}",
    async run({ params }, session) {
      const { id } = await findFilter(session, params.id);
      await session.db.deleteFrom("gmail_filters").where("id", "=", id).execute();
    },
  }),
];
