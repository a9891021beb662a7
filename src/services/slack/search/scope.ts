import { sql } from "kysely";
import { selectConversations, type Conversation } from "../conversations/find.js";
import { partnerOf, shownName } from "../conversations/render.js";
import { characterOf } from "../emoji.js";
import type { Session } from "../session.js";
import type { SlackRow } from "../tables.js";
import { referenceIn, type Filter, type Query } from "./query.js";

type Person = Pick<SlackRow<"users">, "user_id" | "username" | "real_name" | "display_name">;

/** What the names in a search can stand for. */
export interface Scope {
  readonly session: Session;
  /** Every public channel, and the caller's private conversations. */
  readonly conversations: readonly Conversation[];
  readonly people: readonly Person[];
}

export async function scopeOf(session: Session): Promise<Scope> {
  return {
    session,
    conversations: await selectConversations(session, sql`true`),
    people: await session.db.selectFrom("users").select(["user_id", "username", "real_name", "display_name"]).execute(),
  };
}

export function peopleNamed({ session, people }: Scope, value: string): string[] {
  const name = referenceIn(value).toLowerCase();
  if (name === "me") return [session.caller.user_id];
  const withAny = (namesOf: (person: Person) => (string | null)[]) =>
    people
      .filter((person) => namesOf(person).some((known) => known?.toLowerCase() === name))
      .map((person) => person.user_id);
  const exact = withAny((person) => [person.user_id, person.username]);
  return exact.length > 0 ? exact : withAny((person) => [person.display_name, person.real_name]);
}

/** A channel by name or id, or the direct message with a person. */
export function conversationsNamed(scope: Scope, value: string): string[] {
  const name = referenceIn(value).toLowerCase();
  const channels = scope.conversations.filter(
    (conversation) =>
      conversation.channel_id.toLowerCase() === name ||
      (!conversation.is_dm && shownName(conversation).toLowerCase() === name),
  );
  const people = /^<?#/.test(value) ? [] : peopleNamed(scope, value);
  const direct = scope.conversations.filter(
    (conversation) => conversation.is_dm && people.includes(partnerOf(conversation, scope.session.caller.user_id)),
  );
  return (channels.length > 0 && !/^<?@/.test(value) ? channels : direct).map(
    (conversation) => conversation.channel_id,
  );
}

function aliasesOf(scope: Scope, text: string): string[] {
  const mentions = (sign: string, ids: string[]) => ids.flatMap((id) => [`<${sign}${id}>`, `<${sign}${id}|`]);
  if (text.startsWith("@")) return mentions("@", peopleNamed(scope, text));
  if (text.startsWith("#")) return mentions("#", conversationsNamed(scope, text));
  const character = /^:.+:$/.test(text) && characterOf(text.slice(1, -1).toLowerCase());
  return character ? [character] : [];
}

/** Lets `@ann` and `#eng` find mentions, which hold an id, and `:tada:` the character that is shown so. */
export function withAliases(scope: Scope, { terms, filters }: Query): Query {
  return { terms: terms.map((term) => ({ ...term, aliases: aliasesOf(scope, term.text) })), filters };
}

/** The direct and group messages that these people are in. */
export function directWith({ conversations }: Scope, userIds: readonly string[]): string[] {
  return conversations
    .filter(({ people }) => people?.some(({ id }) => userIds.includes(id)))
    .map(({ channel_id }) => channel_id);
}

/** Filters of which one must hold, for each thing that must hold: repeating `in:` or `from:` widens a search. */
export function groupFilters(filters: readonly Filter[]): Filter[][] {
  const widens = ({ name, isNegated }: Filter) => !isNegated && (name === "in" || name === "from");
  const widening = ["in", "from"].map((name) => filters.filter((filter) => widens(filter) && filter.name === name));
  return [
    ...widening.filter((group) => group.length > 0),
    ...filters.filter((filter) => !widens(filter)).map((filter) => [filter]),
  ];
}
