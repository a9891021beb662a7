// Searching repositories, code, commits and people, in memory.
import { notImplemented } from "../../kit/errors.js";
import { isBinary } from "../git/lines.js";
import type { PathEntry } from "../git/trees.js";
import { sameName } from "../ids.js";
import type { Organization } from "../model/accounts.js";
import { filesOf, findReadme, languageOf, sizesOf } from "../model/files.js";
import { allUsers } from "../model/git-data.js";
import { resolveCommit } from "../model/refs.js";
import type { Repo } from "../model/repo.js";
import { figuresOf } from "../render/repositories.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";
import { globMatches } from "./glob.js";
import { sortRepos } from "./order.js";
import { fold, parseQuery, type Query, testOf, valuesOf } from "./query.js";
import { isWithin, numberSpan, timeSpan } from "./ranges.js";
import { loginIn, PLACES, placeTest, searchable } from "./scope.js";
import { wordPattern } from "./words.js";

type Qualifiers<Item> = Readonly<Record<string, (value: string) => (item: Item) => boolean>>;

/** GitHub does not index a larger file. */
const MAX_INDEXED_BYTES = 384 * 1024;

const has = (text: string | null | undefined, part: string): boolean =>
  text?.toLowerCase().includes(part.toLowerCase()) ?? false;
const anything = () => (): boolean => true;

function numeric<Item>(read: (item: Item) => number, span = numberSpan): Qualifiers<Item>[string] {
  return (value) => {
    const wanted = span(value);
    return (item) => isWithin(wanted, read(item));
  };
}

const dated = <Item>(read: (item: Item) => string): Qualifiers<Item>[string] =>
  numeric((item) => Date.parse(read(item)), timeSpan);

/** The parsed query, the repositories that it leaves in question, and its test. */
async function prepare<Item extends { repo: Repo }>(
  session: Session,
  text: string,
  qualifiers: Qualifiers<Item>,
  lacking: string[],
  words: (value: string, isQuoted: boolean, query: Query) => (item: Item) => boolean,
) {
  const query = parseQuery(text, { known: [...PLACES, "archived", "is", ...Object.keys(qualifiers)], lacking });
  const test = testOf<Item>(query, (qualifier, value, { isQuoted }) => {
    const place = placeTest(session, qualifier, value);
    if (place) return ({ repo }) => place(repo);
    if (qualifier === "is") throw notImplemented(`the search qualifier is:${value.slice(0, 40)}`);
    return qualifier ? qualifiers[qualifier]!(value) : words(value, isQuoted, query);
  });
  // Undefined is "perhaps".
  const mayFit = (repo: Repo): boolean | undefined =>
    fold<boolean | undefined>(query, {
      term: (qualifier, value) => placeTest(session, qualifier, value)?.(repo),
      not: (result) => (result === undefined ? undefined : !result),
      all: (results) => (results.includes(false) ? false : results.includes(undefined) ? undefined : true),
      any: (results) => (results.includes(true) ? true : results.includes(undefined) ? undefined : false),
    });
  const forks = valuesOf(query, "fork").at(-1);
  const isWanted = ({ row, name }: Repo): boolean =>
    row.fork_of
      ? forks === "true" || forks === "only" || valuesOf(query, "repo").some((one) => sameName(one, name))
      : forks !== "only";
  return {
    query,
    test,
    repos: (await searchable(session, query)).filter((repo) => mayFit(repo) !== false && isWanted(repo)),
  };
}

export async function searchRepos(session: Session, text: string): Promise<Repo[]> {
  type Item = { repo: Repo; readme: string } & Awaited<ReturnType<typeof figuresOf>>;
  const qualifiers: Qualifiers<Item> = {
    in: anything,
    fork: anything,
    sort: anything,
    language:
      (value) =>
      ({ language }) =>
        sameName(language ?? "", value),
    topic:
      (value) =>
      ({ repo }) =>
        repo.row.topics.includes(value.toLowerCase()),
    template:
      (value) =>
      ({ repo }) =>
        repo.row.is_template === (value === "true"),
    topics: numeric(({ repo }) => repo.row.topics.length),
    stars: numeric(({ repo }) => repo.row.stargazers.length),
    forks: numeric(({ forks }) => forks),
    size: numeric(({ size }) => size),
    created: dated(({ repo }) => repo.row.created_at),
    pushed: dated(({ pushed_at }) => pushed_at),
  };
  const lacking = ["license", "followers", "mirror", "good-first-issues", "help-wanted-issues", "has"];
  const { query, test, repos } = await prepare(session, text, qualifiers, lacking, (value, _isQuoted, whole) => {
    const fields = valuesOf(whole, "in");
    return ({ repo, readme }) => {
      const texts = { name: repo.name, description: repo.row.description, topics: repo.row.topics.join(" "), readme };
      return Object.entries(texts).some(
        ([field, own]) => (fields.length === 0 || fields.includes(field)) && has(own, value),
      );
    };
  });
  const readmeOf = async (repo: Repo): Promise<string> => {
    const tip = valuesOf(query, "in").includes("readme") && (await resolveCommit(repo));
    const entry = tip && (await findReadme(repo, tip));
    return entry ? (await repo.git.object(entry.sha)).body.toString("utf8", 0, MAX_INDEXED_BYTES) : "";
  };
  const items = await Promise.all(
    repos.map(async (repo) => ({ repo, readme: await readmeOf(repo), ...(await figuresOf(repo)) })),
  );
  const fitting = items.filter(test).map(({ repo }) => repo);
  const [sort, way = "desc"] =
    valuesOf(query, "sort")
      .at(-1)
      ?.split(/-(asc|desc)$/) ?? [];
  if (sort && !["updated", "stars", "forks", "name"].includes(sort))
    throw notImplemented(`sorting by ${sort.slice(0, 40)}`);
  return sort ? sortRepos(fitting, sort === "updated" ? "pushed" : sort, way) : fitting;
}

export interface FoundFile extends PathEntry {
  readonly repo: Repo;
  readonly content: Buffer;
  /** In lower case. */
  readonly text: string;
}

/** The default branches, as on GitHub. A word is found inside a longer one too. */
export async function searchCode(session: Session, text: string): Promise<{ files: FoundFile[]; words: string[] }> {
  const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
  const qualifiers: Qualifiers<FoundFile> = {
    in: anything,
    fork: anything,
    content: (value) => (file) => file.text.includes(value.toLowerCase()),
    filename:
      (value) =>
      ({ path }) =>
        value.includes("*") ? globMatches(value, nameOf(path)) : has(nameOf(path), value),
    extension:
      (value) =>
      ({ path }) =>
        path.toLowerCase().endsWith(`.${value.toLowerCase().replace(/^\./, "")}`),
    language:
      (value) =>
      ({ path }) =>
        sameName(languageOf(path) ?? "", value),
    path:
      (value) =>
      ({ path }) =>
        value === "/"
          ? !path.includes("/")
          : value.includes("*")
            ? globMatches(`**/${value}`, path)
            : has(`/${path}`, value),
    size: numeric(({ content }) => content.length),
  };
  const { query, test, repos } = await prepare(session, text, qualifiers, ["symbol"], (value, _isQuoted, whole) => {
    const [fields, word] = [valuesOf(whole, "in"), value.toLowerCase()];
    return (file) =>
      ((fields.length === 0 || fields.includes("file")) && file.text.includes(word)) ||
      (fields.includes("path") && has(file.path, word));
  });
  const files: FoundFile[] = [];
  for (const repo of repos) {
    const all = await filesOf(repo);
    const sizes = await sizesOf(repo, all);
    const small = all.filter(({ sha }) => sizes.get(sha)! <= MAX_INDEXED_BYTES);
    for (const [index, { body }] of (
      await repo.git.run(repo.git.objects.read(small.map(({ sha }) => sha)))
    ).entries()) {
      const file = { ...small[index]!, repo, content: body, text: body.toString().toLowerCase() };
      if (!isBinary(body) && test(file)) files.push(file);
    }
  }
  return { files, words: [...valuesOf(query, undefined), ...valuesOf(query, "content")] };
}

export type FoundCommit = Omit<Stored<"commits">, "repo" | "paths"> & { readonly repo: Repo };

/** The default branches, as on GitHub. */
export async function searchCommits(session: Session, text: string): Promise<FoundCommit[]> {
  const qualifiers: Qualifiers<FoundCommit> = {
    author:
      (value) =>
      ({ author }) =>
        sameName(author ?? "", loginIn(session, value)),
    "author-name":
      (value) =>
      ({ author_name }) =>
        has(author_name, value),
    "author-email":
      (value) =>
      ({ author_email }) =>
        sameName(author_email, value),
    "author-date": dated(({ authored_at }) => authored_at),
    "committer-date": dated(({ committed_at }) => committed_at),
    merge:
      (value) =>
      ({ parents }) =>
        parents.length > 1 === (value === "true"),
    hash:
      (value) =>
      ({ sha }) =>
        sha.startsWith(value),
    parent:
      (value) =>
      ({ parents }) =>
        parents.some((sha) => sha.startsWith(value)),
  };
  const { test, repos } = await prepare(
    session,
    text,
    qualifiers,
    ["committer", "committer-name", "committer-email", "tree", "sort"],
    (value, isQuoted) => {
      const pattern = new RegExp(wordPattern(value, isQuoted), "u");
      return ({ message, sha }) => pattern.test(message) || (value.length >= 7 && sha.startsWith(value));
    },
  );
  const found: FoundCommit[][] = [];
  for (const repo of repos) {
    const history = (await repo.git.graph()).historyOf((await resolveCommit(repo)) ?? "");
    const columns = [
      "network",
      "sha",
      "message",
      "author",
      "author_name",
      "author_email",
      "authored_at",
      "committed_at",
      "parents",
    ] as const;
    const rows = await repo.db
      .selectFrom("commits")
      .select(columns)
      .where("network", "=", repo.row.network)
      .orderBy("sha")
      .execute();
    found.push(
      rows
        .filter(({ sha }) => history.has(sha))
        .map((row) => ({ ...row, repo }))
        .filter(test),
    );
  }
  return found.flat();
}

export type Account = Stored<"users"> | Organization;

export async function searchAccounts(session: Session, text: string): Promise<Account[]> {
  const qualifiers: Qualifiers<Account> = {
    in: anything,
    type: (value) => (account) => "bio" in account === (value.toLowerCase() === "user"),
    user:
      (value) =>
      ({ login }) =>
        sameName(login, loginIn(session, value)),
    org:
      (value) =>
      ({ login }) =>
        sameName(login, value),
    fullname:
      (value) =>
      ({ name }) =>
        has(name, value),
    location: (value) => (account) => "location" in account && has(account.location, value),
    created: dated(({ created_at }) => created_at),
  };
  const query = parseQuery(text, {
    known: Object.keys(qualifiers),
    lacking: ["repos", "followers", "language", "is", "sort"],
  });
  const fields = valuesOf(query, "in");
  const words = (value: string) => (account: Account) =>
    (["login", "name", "email"] as const).some(
      (field) => (fields.length === 0 || fields.includes(field)) && has(account[field], value),
    );
  const all = [
    ...(await allUsers(session)).filter(({ suspended }) => !suspended),
    ...(await session.db.selectFrom("organizations").selectAll().orderBy("login").execute()),
  ];
  return all.filter(testOf<Account>(query, (qualifier, value) => (qualifier ? qualifiers[qualifier]! : words)(value)));
}
