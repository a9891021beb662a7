import { sql, type RawBuilder } from "kysely";
import type { Json } from "../../../store/tables.js";
import { namesOfEmoji } from "../emoji.js";
import { NotImplemented } from "../errors.js";
import { mapBounded } from "../../kit/bounded.js";
import { isAmong } from "../../kit/lists.js";
import { tsAt } from "../timestamps.js";
import { spanOf } from "./dates.js";
import type { Filter, Query } from "./query.js";
import { conversationsNamed, directWith, groupFilters, peopleNamed, type Scope } from "./scope.js";
import { hintsOf, mayMatch, scorerOf, textIn } from "./words.js";

export interface Hit {
  /** Orders hits by time. */
  readonly key: string;
  readonly score: number;
}

type Condition = RawBuilder<unknown>;

const NOTHING = sql`false`;
const ALL_TEXT = sql`concat(m.message_text, m.shown_text, m.blocks, m.attachments)`;

function hasReaction(value: string, by: Condition): Condition {
  const name = /^:(.+):$/.exec(value)?.[1];
  const ofKind = name ? isAmong("name", namesOfEmoji(name)) : sql`true`;
  return sql`m.message_id in (select message_id from (select *, split_part(reaction_type, '::', 1) as name from message_reactions) r where ${ofKind} and ${by})`;
}

function has(value: string): Condition {
  if (value === "pin") return sql`m.message_id in (select message_id from pins)`;
  if (value === "link") return sql`${ALL_TEXT} ~* 'https?://'`;
  if (value === "file") return sql`m.file_ids is not null`;
  if (value === "star") throw new NotImplemented("the search modifier has:star");
  return value === "reaction" || /^:.+:$/.test(value) ? hasReaction(value, sql`true`) : NOTHING;
}

function is(scope: Scope, value: string): Condition {
  if (value === "thread")
    return sql`(m.parent_id is not null or m.message_id in (select parent_id from messages where parent_id is not null))`;
  if (value === "dm") return isAmong("m.channel_id", directWith(scope, [scope.session.caller.user_id]));
  if (value === "saved" || value === "starred") throw new NotImplemented(`the search modifier is:${value}`);
  return NOTHING;
}

/** `name` is in lower case. SQL's `lower` knows only ASCII here, so its other letters are mapped one by one. */
function isPostedAs(name: string): Condition {
  const letters = [...name].filter((letter) => letter.toUpperCase().length === letter.length).join("");
  return sql`coalesce(translate(lower(m.username), ${letters.toUpperCase()}, ${letters}) = ${name}, false)`;
}

function conditionOf(scope: Scope, filter: Filter): Condition {
  const { caller, context } = scope.session;
  const value = filter.value.toLowerCase();
  switch (filter.name) {
    case "in":
      return isAmong("m.channel_id", conversationsNamed(scope, value));
    case "from":
    case "creator":
      return sql`(${isAmong("m.user_id", peopleNamed(scope, value))} or ${isPostedAs(value)})`;
    case "to": {
      const people = peopleNamed(scope, value);
      if (people.length === 0) return isAmong("m.channel_id", conversationsNamed(scope, value));
      return sql`(${isAmong("m.channel_id", directWith(scope, people))} and not ${isAmong("m.user_id", people)})`;
    }
    case "with": {
      const people = peopleNamed(scope, value);
      return sql`(${isAmong("m.channel_id", directWith(scope, people))} or (${is(scope, "thread")} and coalesce(m.parent_id, m.message_id)
        in (select coalesce(parent_id, message_id) from messages where ${isAmong("user_id", people)})))`;
    }
    case "is":
      return is(scope, value);
    case "has":
      return has(value);
    case "hasmy":
      return hasReaction(value, sql`user_id = ${caller.user_id}`);
    case "type":
      return NOTHING;
    default: {
      const [start, end] = spanOf(filter, caller.timezone, context.now);
      return sql`(m.message_id >= ${tsAt(new Date(start))} and m.message_id < ${tsAt(new Date(end))})`;
    }
  }
}

/** The messages that match, keyed by their ts, in no order. The database narrows them down and the terms are matched here. */
export async function findMessageHits(scope: Scope, { terms, filters }: Query): Promise<Hit[]> {
  const conditions = groupFilters(filters).map(
    (group) =>
      sql`(${sql.join(
        group.map((filter) => sql`${sql.raw(filter.isNegated ? "not" : "")} (${conditionOf(scope, filter)})`),
        sql` or `,
      )})`,
  );
  const visible = isAmong(
    "m.channel_id",
    scope.conversations.map(({ channel_id }) => channel_id),
  );
  const columns = ["message_text", "shown_text", "blocks", "attachments"];
  const likely = await scope.session.context.likelyRows({
    table: "messages",
    columns,
    pieces: hintsOf(terms),
    need: "every",
  });
  if (likely) conditions.push(isAmong("m.message_id", likely));
  const { rows } = await sql<{
    message_id: string;
    message_text?: string;
    shown_text?: string | null;
    blocks?: Json;
    attachments?: Json;
  }>`
    select message_id ${sql.raw(terms.length > 0 ? ", message_text, shown_text, blocks, attachments" : "")} from messages m
    where ${sql.join([visible, mayMatch(terms, ALL_TEXT), ...conditions], sql` and `)}
  `.execute(scope.session.db);
  const scoreOf = scorerOf(terms);
  const hits = await mapBounded(
    rows,
    ({ message_id, message_text = "", shown_text, blocks = null, attachments = null }) => {
      const more = blocks || attachments ? textIn([blocks, attachments]) : undefined;
      const text = shown_text ?? message_text;
      const score = scoreOf(more ? [...new Set([text, ...more])].join("\n") : text);
      return score === undefined ? [] : { key: message_id, score };
    },
  );
  return hits.flat();
}
