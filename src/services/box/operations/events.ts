import { sql } from "kysely";
import type { JsonObject } from "../../kit/bodies.js";
import { indexBy } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { badParameter } from "../errors.js";
import { withFields } from "../fields.js";
import { derivedUuid } from "../ids.js";
import { type Item, locate, visibleAmong } from "../items/find.js";
import { miniItem } from "../items/kinds.js";
import { renderItems } from "../items/render.js";
import { selectReferred } from "../items/rows.js";
import { operation } from "../operation.js";
import { byMarker, markerPage, windowOf } from "../paging.js";
import { loadPeople } from "../people.js";
import { keyOf, requireAdmin, type Session } from "../session.js";
import type { BoxRow } from "../tables.js";
import { boxTime, sentTime } from "../times.js";

type Event = BoxRow<"box_events">;

/** How many events one call looks through. The client goes on from `next_stream_position`. */
const MOST_READ = 5000;

/** The enterprise's log has its own names for the same things. */
const ADMIN_NAMES: Readonly<Record<string, string>> = {
  ITEM_CREATE: "UPLOAD",
  ITEM_UPLOAD: "UPLOAD",
  ITEM_MOVE: "MOVE",
  ITEM_COPY: "COPY",
  ITEM_RENAME: "RENAME",
  ITEM_TRASH: "DELETE",
  ITEM_UNDELETE_VIA_TRASH: "UNDELETE",
  ITEM_SHARED_CREATE: "SHARE",
  ITEM_SHARED_UNSHARE: "UNSHARE",
  LOCK_CREATE: "LOCK",
  LOCK_DESTROY: "UNLOCK",
  COLLAB_INVITE_COLLABORATOR: "COLLABORATION_INVITE",
  COLLAB_ADD_COLLABORATOR: "COLLABORATION_ACCEPT",
  COLLAB_ROLE_CHANGE: "COLLABORATION_ROLE_CHANGE",
  COLLAB_REMOVE_COLLABORATOR: "COLLABORATION_REMOVE",
};
const INTERACTIONS: Readonly<Record<string, string>> = { ITEM_UPLOAD: "item_upload", COMMENT_CREATE: "item_comment" };

const itemKey = ({ item_type, item_id }: Event): string => keyOf({ type: item_type, id: item_id });
const adminName = ({ event_type }: Event): string => ADMIN_NAMES[event_type] ?? event_type;

async function startOf({ db }: Session, position = "0"): Promise<number> {
  if (/^\d{0,16}$/.test(position)) return Number(position);
  if (position !== "now") throw badParameter("stream_position", `Invalid value '${position}'.`);
  return (await sql<{ last: number }>`select coalesce(max(position), 0) as last from box_events`.execute(db)).rows[0]!
    .last;
}

function readBound(name: string, text: string | undefined): string | undefined {
  const { data, error } = sentTime.optional().safeParse(text || undefined);
  if (error) throw badParameter(name, `Invalid value '${text}'.`);
  return data;
}

function adminSource({ item_type, item_id, source }: Event, item: Item | undefined): JsonObject {
  const parent = item?.ancestors.at(-1);
  return {
    item_type,
    item_id,
    item_name: item?.name ?? source.name ?? "",
    ...(parent && { parent: miniItem(parent) }),
  };
}

export const eventOperations = [
  operation({
    name: "events.getEvents",
    route: "GET /2.0/events",
    query: {
      stream_type: parameter.oneOf("all", "changes", "sync", "admin_logs", "admin_logs_streaming"),
      stream_position: parameter.text,
      limit: parameter.integer,
      event_type: parameter.commaList,
      created_after: parameter.text,
      created_before: parameter.text,
    },
    differences:
      "Only writes to items, comments, tasks and collaborations are events, and an item is given in its mini form",
    async run({ query }, session) {
      const { stream_type: stream = "all", event_type: types } = query;
      const isLog = stream.startsWith("admin_logs");
      if (isLog) requireAdmin(session);
      const start = await startOf(session, query.stream_position);
      const { limit } = windowOf(query, 100, 500);
      const [after, before] = [
        readBound("created_after", query.created_after),
        readBound("created_before", query.created_before),
      ];
      const read = await session.db
        .selectFrom("box_events")
        .selectAll()
        .where("position", ">", start)
        .orderBy("position")
        .limit(MOST_READ)
        .execute();
      const items = indexBy(await locate(session, await selectReferred(session, read)), keyOf);
      const isWanted = (event: Event): boolean => {
        if (isLog)
          return (
            (types.length === 0 || types.includes(adminName(event))) &&
            event.created_at >= (after ?? "") &&
            (!before || event.created_at <= before)
          );
        const isSeen = event.created_by_id === session.user.id || items.get(itemKey(event))?.rights.has("preview");
        return Boolean(isSeen) && (stream === "all" || /^ITEM_(?!SHARED)/.test(event.event_type));
      };
      const events = read.filter(isWanted).slice(0, limit);
      const person = await loadPeople(
        session,
        events.map(({ created_by_id }) => created_by_id),
      );
      const next = (events.length === limit ? events : read).at(-1)?.position ?? start;
      return {
        chunk_size: events.length,
        next_stream_position: isLog ? String(next) : next,
        entries: events.map((event) => ({
          type: "event",
          event_id: derivedUuid("event", event.position),
          event_type: isLog ? adminName(event) : event.event_type,
          created_by: person(event.created_by_id),
          created_at: boxTime(event.created_at),
          recorded_at: boxTime(event.created_at),
          session_id: null,
          source: isLog ? adminSource(event, items.get(itemKey(event))) : event.source,
        })),
      };
    },
  }),
  operation({
    name: "recentItems.getRecentItems",
    route: "GET /2.0/recent_items",
    query: { ...withFields, ...byMarker },
    differences: "Reading an item does not make it recent",
    async run({ query }, session) {
      const { rows } = await sql<Event>`
        select distinct on (item_id) * from box_events where created_by_id = ${session.user.id} and item_type = 'file'
        order by item_id, position desc`.execute(session.db);
      const items = await visibleAmong(session, rows);
      const page = markerPage(
        rows.filter((event) => items.has(itemKey(event))),
        query,
        ({ position }) => String(position).padStart(16, "0"),
        true,
      );
      const shown = await renderItems(
        session,
        page.entries.map((event) => items.get(itemKey(event))!),
        query.fields,
      );
      const entries = page.entries.map((event, index) => ({
        type: "recent_item",
        item: shown[index],
        interaction_type: INTERACTIONS[event.event_type] ?? "item_modify",
        interacted_at: boxTime(event.created_at),
        interaction_shared_link: null,
      }));
      return { ...page, order: { by: "interacted_at", direction: "DESC" }, entries };
    },
  }),
];
