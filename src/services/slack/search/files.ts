import { sql } from "kysely";
import { NotImplemented } from "../errors.js";
import { isOfKind } from "../file-types.js";
import { selectFiles, type SharedFile } from "../files/select.js";
import { mapBounded } from "../../kit/bounded.js";
import { isAmong } from "../../kit/lists.js";
import { tsAt } from "../timestamps.js";
import { spanOf } from "./dates.js";
import type { Hit } from "./messages.js";
import type { Filter, Query } from "./query.js";
import { conversationsNamed, directWith, groupFilters, peopleNamed, type Scope } from "./scope.js";
import { mayMatch, scorerOf } from "./words.js";

const ALL_TEXT = sql<string>`concat_ws(' ', f.name, f.title, case when f.encoding = 'utf8' then f.content end)`;
const LARGE_TEXT = sql<string | null>`case when f.encoding = 'utf8' then f.content_hash end`;
/** Of large files, a search reads the newest, up to this much. The rest match by name and title. */
const SEARCHED_BYTES = 16 * 1024 * 1024;

function holds(scope: Scope, filter: Filter, file: SharedFile): boolean {
  const { caller, context } = scope.session;
  const value = filter.value.toLowerCase();
  const isSharedIn = (ids: readonly string[]) => file.shares.some(({ channel_id }) => ids.includes(channel_id));
  switch (filter.name) {
    case "in":
      return isSharedIn(conversationsNamed(scope, value));
    case "from":
    case "creator":
      return peopleNamed(scope, value).includes(file.user_id);
    case "to":
    case "with":
      return isSharedIn(directWith(scope, peopleNamed(scope, value)));
    case "type":
      return isOfKind(file, value);
    case "is":
      if (value === "saved" || value === "starred") throw new NotImplemented(`the search modifier is:${value}`);
      return file.shares.some((share) =>
        value === "thread" ? share.parent_id !== null : value === "dm" && share.is_dm,
      );
    case "has":
    case "hasmy":
      return value === "file";
    default: {
      const [start, end] = spanOf(filter, caller.timezone, context.now);
      return Date.parse(file.created_at) >= start && Date.parse(file.created_at) < end;
    }
  }
}

/** The files that match by name, title or text, in no order. */
export async function findFileHits(scope: Scope, { terms, filters }: Query): Promise<(Hit & { file: SharedFile })[]> {
  const groups = groupFilters(filters);
  const channelIds = scope.conversations.map(({ channel_id }) => channel_id);
  const likely = sql`(${mayMatch(terms, ALL_TEXT)}) or ${LARGE_TEXT} is not null`;
  const files = (await selectFiles(scope.session, likely, channelIds)).filter((file) =>
    groups.every((group) => group.some((filter) => holds(scope, filter, file) !== filter.isNegated)),
  );
  const texts = await scope.session.db
    .selectFrom("files as f")
    .select(["file_id", ALL_TEXT.as("text"), LARGE_TEXT.as("hash")])
    .where(isAmong("file_id", terms.length > 0 ? files.map(({ file_id }) => file_id) : []))
    .execute();
  const textById = new Map(texts.map(({ file_id, text }) => [file_id, text]));
  const hashById = new Map(texts.map(({ file_id, hash }) => [file_id, hash]));
  let room = SEARCHED_BYTES;
  const large = files.filter(({ file_id, size }) => hashById.get(file_id) && (room -= size) >= 0);
  const contents = await scope.session.context.bytes.getMany(large.map(({ file_id }) => hashById.get(file_id)!));
  for (const [index, { file_id }] of large.entries()) {
    textById.set(file_id, textById.get(file_id)! + contents[index]!.toString());
  }
  const scoreOf = scorerOf(terms);
  const hits = await mapBounded(files, (file) => {
    const score = scoreOf(textById.get(file.file_id) ?? "");
    return score === undefined ? [] : { key: `${tsAt(file.created_at)} ${file.file_id}`, score, file };
  });
  return hits.flat();
}
