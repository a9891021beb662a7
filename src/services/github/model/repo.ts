// One repository as the caller meets it.
import { sql, type SqlBool, type Expression } from "kysely";
import { forbidden, found } from "../errors.js";
import { ownerOf, sameName } from "../ids.js";
import { type Session, WEB } from "../session.js";
import { type Database, type Permission, PERMISSIONS, type Stored } from "../tables/index.js";
import { GitData } from "./git-data.js";

/** How someone came by a permission. */
type Grant = [login: string, permission: Permission, through: "organization" | "team" | "collaborator"];

type RepoRow = Stored<"repositories"> & { readonly in_organization: boolean; readonly grants: Grant[] };

const SELECT = sql`
  select r.*, o.login is not null as in_organization, coalesce((
    select jsonb_agg(g) from (
      select jsonb_build_array(m."user", case m.role when 'admin' then 'admin' else o.default_permission end, 'organization') as g
        from memberships m where m.org = o.login
      union all select jsonb_build_array(c."user", c.permission, 'collaborator') from collaborators c where c.repo = r.full_name
      union all select jsonb_build_array(m."user", t.permission, 'team')
        from team_repositories t join team_members m on m.org = o.login and m.team = t.team where t.repo = r.full_name
    ) grants), '[]') as grants
  from repositories r left join organizations o on o.login = split_part(r.full_name, '/', 1)`;

const NEEDS: Record<Permission, string> = {
  none: "",
  read: "Must have read access to repository.",
  triage: "Must have triage access to repository.",
  write: "Must have push access to repository.",
  maintain: "Must have maintain access to repository.",
  admin: "Must have admin rights to Repository.",
};

export const atLeast = (held: Permission, needed: Permission): boolean =>
  PERMISSIONS.indexOf(held) >= PERMISSIONS.indexOf(needed);

export class Repo {
  readonly name: string;
  readonly owner: string;
  readonly url: string;
  readonly html: string;

  constructor(
    readonly session: Session,
    readonly row: RepoRow,
    readonly db: Database = session.db,
  ) {
    this.name = row.full_name;
    this.owner = ownerOf(this.name);
    this.url = `${session.api}/repos/${this.name}`;
    this.html = `${WEB}/${this.name}`;
  }

  get shortName(): string {
    return this.name.slice(this.owner.length + 1);
  }

  get git(): GitData {
    return this.session.remember(`git ${this.row.network}`, () => new GitData(this.session, this.row.network));
  }

  /** Everyone who has been given access. */
  get people(): string[] {
    const given = this.row.grants.filter(([, permission]) => permission !== "none").map(([login]) => login);
    return [...new Set([...(this.row.in_organization ? [] : [this.owner]), ...given])].sort();
  }

  permissionOf(login: string): Permission {
    if (login === this.owner) return "admin";
    const least: Permission = this.row.private ? "none" : "read";
    return this.row.grants.reduce<Permission>(
      (best, [user, permission]) => (user === login && atLeast(permission, best) ? permission : best),
      least,
    );
  }

  isThrough(login: string, way: Grant[2]): boolean {
    return this.row.grants.some(([user, , through]) => user === login && through === way);
  }

  associationOf(login: string): string {
    if (login === this.owner) return "OWNER";
    return this.isThrough(login, "organization")
      ? "MEMBER"
      : this.isThrough(login, "collaborator")
        ? "COLLABORATOR"
        : "NONE";
  }

  can(needed: Permission): boolean {
    return (
      (!this.row.private || this.session.hasScope("repo")) && atLeast(this.permissionOf(this.session.login), needed)
    );
  }

  /** For a write. One that anyone may make, such as a comment, needs `read`. */
  require(needed: Permission): void {
    this.session.requireScope(["repo", "public_repo"]);
    if (!this.can(needed)) throw forbidden(NEEDS[needed]);
    if (this.row.archived) throw forbidden("Repository was archived so is read-only.");
  }

  /** What an author may do to their own, others may do with `needed`. */
  requireAuthorOr(author: string, needed: Permission): void {
    this.require(author === this.session.login ? "read" : needed);
  }

  remember<Value>(key: string, read: () => Value): Value {
    return this.session.remember(`in ${this.name} ${key}`, read);
  }

  forget(key: string): void {
    this.session.forget(`in ${this.name} ${key}`);
  }
}

async function select(session: Session, where: Expression<SqlBool>): Promise<Repo[]> {
  const { rows } = await sql<RepoRow>`${SELECT} where ${where} order by r.full_name`.execute(session.db);
  return rows.map((row) => new Repo(session, row));
}

/** Whether or not the caller may see it. A name that it once had will do. */
export function anyRepo(session: Session, name: string): Promise<Repo | undefined> {
  return session.remember(`repo ${name}`, async () => {
    const fitting = await select(
      session,
      sql`lower(r.full_name) = lower(${name}) or r.former_names @> to_jsonb(lower(${name}))`,
    );
    return fitting.find((repo) => sameName(repo.name, name)) ?? fitting[0];
  });
}

const ifVisible = (repo: Repo | undefined): Repo | undefined => (repo?.can("read") ? repo : undefined);

export const findRepo = async (session: Session, name: string): Promise<Repo | undefined> =>
  ifVisible(await anyRepo(session, name));

export const openRepo = async (session: Session, { owner, repo }: { owner: string; repo: string }): Promise<Repo> =>
  found(await findRepo(session, `${owner}/${repo}`));

export function findRepoById(session: Session, id: number): Promise<Repo | undefined> {
  return session.remember(`repo #${id}`, async () => ifVisible((await select(session, sql`r.id = ${id}`))[0]));
}

/** By name. */
export function visibleRepos(session: Session): Promise<Repo[]> {
  return session.remember("repo list", async () =>
    (await select(session, sql`true`)).filter((repo) => repo.can("read")),
  );
}
