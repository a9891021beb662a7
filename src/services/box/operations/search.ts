import { type RawBuilder, sql } from "kysely";
import { notImplemented } from "../../kit/errors.js";
import { parameter } from "../../kit/rest/operation.js";
import { badParameter, missingParameter } from "../errors.js";
import { withFields } from "../fields.js";
import { findItem, isRoot, type Item, locate } from "../items/find.js";
import { ITEM_TYPES, type ItemRow, type ItemType } from "../items/kinds.js";
import { renderItems } from "../items/render.js";
import { itemsWhere } from "../items/rows.js";
import { LIMITS } from "../limits.js";
import { operation } from "../operation.js";
import { byOffset, windowOf } from "../paging.js";
import { conditionsOf, filters } from "../search/filters.js";
import { parseQuery, roughPattern, scoreOf, type Texts } from "../search/query.js";
import { keyOf } from "../session.js";

/** Box indexes only the start of a file. */
const INDEXED = 10_000;
const MOST_OFFSET = 10_000;
const PARTS = ["name", "description", "tags", "comments", "file_content"] as const;

type Candidate = ItemRow & { content: string | null; comments: string | null };

const commentsOn = (id: string): string =>
  `(select string_agg(message, E'\\n' order by id) from box_comments where file_id = ${id})`;

function mayMatch(type: ItemType, pattern: string): RawBuilder<unknown> {
  const ofFile = type === "file" ? `, left(text, ${INDEXED}), ${commentsOn("box_files.id")}` : "";
  return sql`concat_ws(' ', name, description, tags::text${sql.raw(ofFile)}) ~* ${pattern}`;
}

function textsOf(item: Item & Candidate, parts: readonly string[]): Texts {
  const all = {
    name: item.name,
    description: item.description,
    tags: item.tags?.join("\n"),
    ...(item.rights.has("preview") && {
      comments: item.comments,
      file_content: Buffer.from(item.content ?? "").toString("utf8", 0, INDEXED),
    }),
  };
  return Object.fromEntries(PARTS.map((part) => [part, (parts.includes(part) && all[part]) || ""])) as Texts;
}

function readParts(sent: readonly string[]): readonly string[] {
  const parts = sent.map((part) => (part === "tag" ? "tags" : part));
  const unknown = parts.find((part) => !(PARTS as readonly string[]).includes(part));
  if (unknown) throw badParameter("content_types", `Invalid value '${unknown}'.`);
  return parts.length > 0 ? parts : PARTS;
}

export const searchOperations = [
  operation({
    name: "search.searchForContent",
    route: "GET /2.0/search",
    query: {
      ...withFields,
      ...byOffset,
      ...filters,
      query: parameter.text,
      scope: parameter.oneOf("user_content", "enterprise_content"),
      ancestor_folder_ids: parameter.commaList,
      content_types: parameter.commaList,
      type: parameter.oneOf(...ITEM_TYPES),
      trash_content: parameter.oneOf("non_trashed_only", "trashed_only", "all_items"),
      sort: parameter.oneOf("modified_at", "relevance"),
      direction: parameter.oneOf("ASC", "DESC", "asc", "desc"),
    },
    differences:
      "A change is found at once. `scope=enterprise_content` is a gap, and `recent_updater_user_ids` looks at the last update only",
    async run({ query }, session) {
      if (query.scope === "enterprise_content") throw notImplemented("searching with the scope enterprise_content");
      if (!query.query?.trim() && !query.mdfilters) throw missingParameter("query");
      const { offset, limit } = windowOf(query, 30, 200);
      if (offset > MOST_OFFSET) throw badParameter("offset", `Invalid value '${offset}'.`);
      const words = query.query?.trim() ? parseQuery(query.query) : undefined;
      const parts = readParts(query.content_types);
      const conditions = await conditionsOf(session, query);
      const folders: Item[] = [];
      for (const id of query.ancestor_folder_ids.slice(0, 100)) folders.push(await findItem(session, "folder", id));

      const pattern = words ? roughPattern(words) : "";
      const where = (type: ItemType) =>
        sql.join([sql`parent_id is not null`, ...conditions(type), mayMatch(type, pattern)], sql` and `);
      const { rows } = await sql<Candidate>`
        select items.*,
          (select left(text, ${sql.lit(INDEXED)}) from box_files where id = items.id and items.type = 'file') as content,
          case type when 'file' then ${sql.raw(commentsOn("items.id"))} end as comments
        from (${itemsWhere(where, query.type ? [query.type] : ITEM_TYPES)}) items
        order by name ~* ${pattern} desc, modified_at desc, type, id limit ${sql.lit(LIMITS.searchCandidates)}`.execute(
        session.db,
      );

      const { trash_content: trash = "non_trashed_only" } = query;
      const isInScope = ({ rights, inTrash, ancestors }: Item): boolean =>
        rights.has(query.mdfilters ? "preview" : "see") &&
        (inTrash ? trash !== "non_trashed_only" && rights.has("edit") : trash !== "trashed_only") &&
        (folders.length === 0 ||
          folders.some((folder) => isRoot(folder) || ancestors.some(({ id }) => id === folder.id)));
      const scores = new Map<string, number | undefined>();
      const found = ((await locate(session, rows)) as (Item & Candidate)[]).filter((item) => {
        if (isInScope(item)) scores.set(keyOf(item), words ? scoreOf(words, textsOf(item, parts)) : 0);
        return scores.get(keyOf(item)) !== undefined;
      });
      const sign = query.direction?.toUpperCase() === "ASC" ? 1 : -1;
      const timeOf = ({ modified_at }: Item): number => Date.parse(modified_at ?? "") || 0;
      found.sort((a, b) =>
        query.sort === "modified_at" ? sign * (timeOf(a) - timeOf(b)) : scores.get(keyOf(b))! - scores.get(keyOf(a))!,
      );
      const entries = await renderItems(session, found.slice(offset, offset + limit), query.fields);
      return { type: "search_results_items", total_count: found.length, offset, limit, entries };
    },
  }),
];
