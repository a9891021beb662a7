// What the schema's fields are answered with. A field that has no resolver is a gap.
import type { Repo } from "../model/repo.js";
import { type Session, WEB } from "../session.js";
import type { Issue } from "../tables/index.js";
import { isBot } from "../ids.js";

/**
 * By field. The schema has checked the arguments, so each resolver states their types, and one that is null is left
 * out. A key such as `labels(orderBy query)` names the optional arguments that are taken besides those for paging:
 * any other is a gap if it is given.
 */
export type Resolvers<Source> = Readonly<Record<string, (source: Source, args: never, session: Session) => unknown>>;

/** As resolvers, but the key names the optional fields of `input`, and each gives the payload. */
export type Mutations = Readonly<Record<string, (input: never, session: Session) => Promise<object>>>;

/** Something in a repository. */
export interface Held<Row> {
  readonly __typename: string;
  readonly repo: Repo;
  readonly row: Row;
}

export const held = <Row>(__typename: string, repo: Repo, row: Row): Held<Row> => ({ __typename, repo, row });

export const heldIssue = <Row extends Issue>(repo: Repo, issue: Row): Held<Row> =>
  held(issue.is_pull ? "PullRequest" : "Issue", repo, issue);

export const heldRepo = (repo: Repo): Held<Repo["row"]> => held("Repository", repo, repo.row);

/** Git objects are held by their hash. */
export const heldCommit = (repo: Repo, sha: string | null | undefined): Held<string> | null =>
  sha ? held("Commit", repo, sha) : null;

export interface Account {
  readonly __typename: "User" | "Bot" | "Organization";
  readonly login: string;
}

export const actor = (login: string | null | undefined): Account | null =>
  login ? { __typename: isBot(login) ? "Bot" : "User", login } : null;

export const organization = (login: string): Account => ({ __typename: "Organization", login });

export const ownerOfRepo = ({ owner, row }: Repo): Account | null =>
  row.in_organization ? organization(owner) : actor(owner);

export interface Order {
  readonly orderBy?: { readonly field: string; readonly direction: string };
}

/** Fields that show a column as it is. */
export function columns<Row>(names: Readonly<Record<string, keyof Row>>): Resolvers<Held<Row>> {
  return Object.fromEntries(Object.entries(names).map(([field, name]) => [field, ({ row }: Held<Row>) => row[name]]));
}

/** Fields that are the same everywhere, because nothing in the replica can make them otherwise. */
export function always(value: unknown, ...keys: string[]): Resolvers<unknown> {
  return Object.fromEntries(keys.map((key) => [key, () => value]));
}

export function located<Source>(urlOf: (source: Source) => string): Resolvers<Source> {
  return { url: urlOf, resourcePath: (source) => urlOf(source).slice(WEB.length) };
}

/** As an enum has it: `not_planned`, `off-topic` and `too heated` alike. */
export const upper = (word: string | null | undefined): string | null =>
  word?.toUpperCase().replace(/[ -]/g, "_") ?? null;

export const includes = (query: string | undefined, ...texts: (string | null | undefined)[]): boolean =>
  !query || texts.some((text) => text?.toLowerCase().includes(query.toLowerCase()));
