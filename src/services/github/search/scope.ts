import type { Session } from "../session.js";
import { sameName } from "../ids.js";
import { findOrganization, findUser } from "../model/accounts.js";
import { findRepo, type Repo, visibleRepos } from "../model/repo.js";
import { badQuery, type Query, valuesOf } from "./query.js";

/** What says where to search, in every kind of search. */
export const PLACES = ["repo", "org", "user", "owner"];

export const loginIn = (session: Session, value: string): string =>
  value === "@me" ? session.login : value.replace(/^@/, "").replace(/^app\/(.+)/, "$1[bot]");

/** The repositories that the caller can see. As on GitHub, naming only places that they cannot is an error. */
export async function searchable(session: Session, query: Query): Promise<Repo[]> {
  const owners = PLACES.slice(1)
    .flatMap((name) => valuesOf(query, name))
    .map((value) => loginIn(session, value));
  const named = await Promise.all([
    ...valuesOf(query, "repo").map((name) => findRepo(session, name)),
    ...owners.map(async (login) => (await findUser(session, login)) ?? findOrganization(session, login)),
  ]);
  if (named.length > 0 && !named.some(Boolean)) {
    throw badQuery(
      "The listed users and repositories cannot be searched either because the resources do not exist or you do not have permission to view them.",
    );
  }
  return visibleRepos(session);
}

/** The test of a term that is about the repository alone, if it is one. */
export function placeTest(
  session: Session,
  qualifier: string | undefined,
  value: string,
): ((repo: Repo) => boolean) | undefined {
  const word = value.toLowerCase();
  if (qualifier === "repo") return ({ name, row }) => sameName(name, value) || row.former_names.includes(word);
  if (PLACES.includes(qualifier!)) return ({ owner }) => sameName(owner, loginIn(session, value));
  if (qualifier === "archived") return ({ row }) => row.archived === (word === "true");
  if (qualifier === "is" && ["public", "private", "internal"].includes(word))
    return ({ row }) => word === (row.private ? "private" : "public");
  return undefined;
}
