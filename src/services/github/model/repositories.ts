// Making, forking, changing and deleting repositories.
import { sql } from "kysely";
import { forbidden, invalid, notFound, unprocessable } from "../errors.js";
import { EMPTY_TREE } from "../git/objects.js";
import { writeFiles } from "../git/trees.js";
import { isRepositoryName, sameName } from "../ids.js";
import type { Session } from "../session.js";
import { REPOSITORY_TABLES, type Stored } from "../tables/index.js";
import { findOrganization, roleIn } from "./accounts.js";
import { change, selectPulls } from "./conversations.js";
import { setState } from "./issues.js";
import { DEFAULT_LABELS } from "./labels.js";
import { checkNewRef, updateRef } from "./ref-updates.js";
import { branchesOf, HEADS, protectionOf, tipOf } from "./refs.js";
import { anyRepo, type Repo, visibleRepos } from "./repo.js";

export type Settings = Partial<
  Omit<Stored<"repositories">, "full_name" | "id" | "network" | "created_at" | "updated_at">
>;

/** As GitHub does, turns what a name cannot hold into hyphens. */
async function freeName(session: Session, owner: string, wanted: string, own?: Repo): Promise<string> {
  const name = wanted
    .trim()
    .replace(/[^\w.-]+/g, "-")
    .replace(/\.git$/, "");
  const refused = (message: string): Error => invalid("Repository", "name", "custom", message);
  if (!isRepositoryName(name))
    throw refused(name.length > 100 ? "name is too long (maximum is 100 characters)" : "name is invalid");
  const twin = await anyRepo(session, `${owner}/${name}`);
  if (twin && sameName(twin.shortName, name) && twin.row.id !== own?.row.id)
    throw refused("name already exists on this account");
  return `${owner}/${name}`;
}

/** The login of an account in which the caller may make repositories. */
async function homeFor(session: Session, owner: string | undefined): Promise<string> {
  session.requireScope(["repo", "public_repo"]);
  if (owner === undefined || sameName(owner, session.login)) return session.login;
  const org = await findOrganization(session, owner);
  if (!org) throw notFound();
  const role = await roleIn(session, org.login);
  if (role === "admin" || (role && org.members_can_create_repositories)) return org.login;
  throw forbidden("You need admin access to the organization before adding a repository to it.");
}

async function insertRepo(
  session: Session,
  owner: string,
  name: string,
  settings: Settings,
  network?: number,
): Promise<Repo> {
  const [full_name, id] = [await freeName(session, owner, name), await session.nextId("repositories")];
  await session.db
    .insertInto("repositories")
    .values({ ...settings, full_name, id, network: network ?? id, created_at: session.now, updated_at: session.now })
    .execute();
  if (owner !== session.login)
    await session.bookkeeping
      .insertInto("collaborators")
      .values({ repo: full_name, user: session.login, permission: "admin" })
      .execute();
  const first = await session.nextId("labels");
  const labels = DEFAULT_LABELS.map(([label, color, description], index) => ({
    repo: full_name,
    id: first + index,
    name: label,
    color,
    description,
  }));
  await session.bookkeeping.insertInto("labels").values(labels).execute();
  session.forget("repo");
  return (await anyRepo(session, full_name))!;
}

export async function createRepo(
  session: Session,
  owner: string | undefined,
  name: string,
  settings: Settings,
  withReadme = false,
): Promise<Repo> {
  const repo = await insertRepo(session, await homeFor(session, owner), name, settings);
  if (!withReadme) return repo;
  const { git } = repo;
  const readme = Buffer.from(`# ${repo.shortName}${settings.description ? `\n${settings.description}\n` : ""}`);
  const tree = await git.run(writeFiles(git.objects, EMPTY_TREE, [["README.md", readme]]));
  const to = git.objects.writeCommit({
    tree,
    parents: [],
    author: session.signature,
    committer: session.signature,
    message: "Initial commit",
  });
  await updateRef(repo, { ref: HEADS + repo.row.default_branch, to });
  return repo;
}

/** An account has one fork of a repository, and asking again gives that one. */
export async function forkRepo(
  parent: Repo,
  options: { organization?: string; name?: string; default_branch_only?: boolean },
): Promise<Repo> {
  const { session, row } = parent;
  const owner = await homeFor(session, options.organization);
  if (row.private && !row.allow_forking) throw forbidden("The repository exists, but forking is disabled.");
  const branches = [...(await branchesOf(parent)).values()].filter(
    ({ name }) => !options.default_branch_only || name === row.default_branch,
  );
  if (branches.length === 0)
    throw forbidden("The repository exists, but it contains no Git content. Empty repositories cannot be forked.");
  const known = (await visibleRepos(session)).find((repo) => repo.owner === owner && repo.row.network === row.network);
  if (known) return known;
  const { description, homepage, default_branch } = row;
  const settings = {
    description,
    homepage,
    default_branch,
    private: row.private,
    fork_of: parent.name,
    has_issues: false,
  };
  const fork = await insertRepo(session, owner, options.name ?? parent.shortName, settings, row.network);
  await sql`insert into branches (repo, name, sha, changed_paths) select ${fork.name}, name, sha, changed_paths from branches
    where repo = ${parent.name} and (name = ${default_branch} or ${!options.default_branch_only}) order by name`.execute(
    session.bookkeeping,
  );
  if (!options.default_branch_only)
    await sql`insert into tags (repo, name, sha, commit_sha) select ${fork.name}, name, sha, commit_sha from tags
      where repo = ${parent.name} order by name`.execute(session.bookkeeping);
  return fork;
}

async function rename(repo: Repo, full_name: string): Promise<void> {
  const { bookkeeping } = repo.session;
  const former_names = [...new Set([...repo.row.former_names, repo.name.toLowerCase()])];
  await repo.db
    .updateTable("repositories")
    .set({ full_name, former_names })
    .where("full_name", "=", repo.name)
    .execute();
  const places = [
    ...REPOSITORY_TABLES.map((table) => [table, "repo"]),
    ["commits", "repo"],
    ["pull_requests", "head_repo"],
    ["repositories", "fork_of"],
  ];
  for (const [table, column] of places) {
    await sql`update ${sql.table(table!)} set ${sql.ref(column!)} = ${full_name} where ${sql.ref(column!)} = ${repo.name}`.execute(
      bookkeeping,
    );
  }
}

/** Every branch's changes are counted from the default branch. */
async function recountBranches(repo: Repo, main: string): Promise<void> {
  const base = await tipOf(repo, main);
  if (!base)
    throw invalid(
      "Repository",
      "default_branch",
      "invalid",
      `The branch ${main} was not found. Please push that ref first or create it via the Git Data API.`,
    );
  for (const { name, sha } of (await branchesOf(repo)).values()) {
    const changed_paths = name === main ? null : await repo.git.changedPaths(base, sha);
    await repo.session.bookkeeping
      .updateTable("branches")
      .set({ changed_paths })
      .where("repo", "=", repo.name)
      .where("name", "=", name)
      .execute();
  }
}

export async function updateRepo(
  repo: Repo,
  { name, ...settings }: Settings & { name?: string | undefined },
): Promise<Repo> {
  const { session, row } = repo;
  const isCosmetic =
    name === undefined &&
    Object.entries(settings).every(
      ([key, value]) => value === undefined || ["description", "homepage", "topics"].includes(key),
    );
  if (!(row.archived && settings.archived === false && repo.can("admin") && session.hasScope("repo", "public_repo")))
    repo.require(isCosmetic ? "maintain" : "admin");
  const next = { ...row, ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)) };
  if (!next.allow_merge_commit && !next.allow_squash_merge && !next.allow_rebase_merge)
    throw invalid(
      "Repository",
      "merge_commit_allowed",
      "invalid",
      "Sorry, you need to allow at least one merge strategy.",
    );
  if (row.fork_of && next.private !== row.private) throw unprocessable("The visibility of a fork cannot be changed.");
  if (next.default_branch !== row.default_branch) await recountBranches(repo, next.default_branch);
  await repo.db
    .updateTable("repositories")
    .set({ ...settings, updated_at: session.now })
    .where("full_name", "=", repo.name)
    .execute();
  const full_name = name === undefined ? repo.name : await freeName(session, repo.owner, name, repo);
  if (full_name !== repo.name) await rename(repo, full_name);
  session.forget();
  return (await anyRepo(session, full_name))!;
}

/** Its git objects stay, since forks and the record of the run may need them. */
export async function deleteRepo(repo: Repo): Promise<void> {
  const { session } = repo;
  const { bookkeeping } = session;
  session.requireScope(["delete_repo"]);
  if (!repo.can("admin")) throw forbidden("Must have admin rights to Repository.");
  for (const pull of await selectPulls(session, sql`i.head_repo = ${repo.name} and i.repo <> ${repo.name}`)) {
    if (pull.state === "open") await setState((await anyRepo(session, pull.repo))!, pull, "closed");
    await change(session, pull, {}, { head_repo: null });
  }
  await repo.db.deleteFrom("repositories").where("full_name", "=", repo.name).execute();
  await bookkeeping.updateTable("repositories").set({ fork_of: null }).where("fork_of", "=", repo.name).execute();
  for (const table of REPOSITORY_TABLES)
    await sql`delete from ${sql.table(table)} where repo = ${repo.name}`.execute(bookkeeping);
}

/** Pull requests, protection and the default branch follow it. */
export async function renameBranch(repo: Repo, from: string, to: string): Promise<void> {
  const { bookkeeping } = repo.session;
  const isDefault = from === repo.row.default_branch;
  repo.require(isDefault || (await protectionOf(repo, from)) ? "admin" : "write");
  if ((await tipOf(repo, to)) || (await protectionOf(repo, to)))
    throw unprocessable("Validation Failed", "New branch already exists");
  await checkNewRef(repo, HEADS + to, HEADS + from);
  await repo.db
    .updateTable("branches")
    .set({ name: to })
    .where("repo", "=", repo.name)
    .where("name", "=", from)
    .execute();
  await bookkeeping
    .updateTable("branch_protections")
    .set({ branch: to })
    .where("repo", "=", repo.name)
    .where("branch", "=", from)
    .execute();
  await bookkeeping
    .updateTable("pull_requests")
    .set({ base: to })
    .where("repo", "=", repo.name)
    .where("base", "=", from)
    .where("state", "=", "open")
    .execute();
  if (isDefault)
    await bookkeeping
      .updateTable("repositories")
      .set({ default_branch: (repo.row.default_branch = to) })
      .where("full_name", "=", repo.name)
      .execute();
  for (const pull of await selectPulls(
    repo.session,
    sql`i.head_repo = ${repo.name} and i.head = ${from} and i.state = 'open'`,
  )) {
    await setState((await anyRepo(repo.session, pull.repo))!, pull, "closed");
  }
  repo.forget("");
}

export async function setStar(repo: Repo, starred: boolean): Promise<void> {
  const { session, row } = repo;
  session.requireScope(["repo", "public_repo"]);
  if (row.stargazers.includes(session.login) === starred) return;
  row.stargazers = starred
    ? [...row.stargazers, session.login]
    : row.stargazers.filter((login) => login !== session.login);
  await repo.db
    .updateTable("repositories")
    .set({ stargazers: row.stargazers })
    .where("full_name", "=", repo.name)
    .execute();
}
