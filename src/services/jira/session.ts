import { sql } from "kysely";
import type { ServiceContext } from "../contract.js";
import { lazy } from "../kit/lazy.js";
import { fail } from "./errors.js";
import { People } from "./people.js";
import { may, type Member } from "./permissions.js";
import type { CustomField, JiraRow, JiraTables, Project, Site, Sprint, User } from "./tables.js";
import { byId } from "./vocabulary.js";

export type Context = ServiceContext<JiraTables>;

/** One call: who makes it, and the site's configuration, which nearly every call needs. */
export interface Session extends Member {
  readonly context: Context;
  readonly db: Context["db"];
  /** `context.now`, as it is stored. */
  readonly now: string;
  readonly token: JiraRow<"tokens"> | null;
  readonly site: Site;
  readonly statuses: readonly JiraRow<"statuses">[];
  readonly customFields: readonly CustomField[];
  readonly allProjects: readonly Project[];
  /** Those that the caller may browse. */
  readonly projects: readonly Project[];
  readonly people: People;
  readonly version: 2 | 3;
  /** What the client's URLs begin with, and the same with `/rest/api/N`. */
  readonly base: string;
  readonly api: string;
  /** Where a person would open the site. */
  readonly web: string;
  /** These are read once, so not again after they are written. */
  components(): Promise<JiraRow<"components">[]>;
  versions(): Promise<JiraRow<"versions">[]>;
  sprints(): Promise<Sprint[]>;
}

export interface Opening {
  readonly token?: string | undefined;
  /** Whom to act as when the token is not listed. The impersonated user by default. */
  readonly accountId?: string;
  readonly version?: 2 | 3;
  readonly base?: string;
}

type Loaded = Pick<Session, "user" | "groups" | "token" | "site" | "statuses" | "customFields" | "allProjects">;

export async function openSession(context: Context, opening: Opening): Promise<Session> {
  const { db } = context;
  const { rows } = await sql<Loaded>`
    select to_json(u) as "user", to_json(t) as token, to_json(s) as site,
      array_to_json(array(select "group" from group_members where account_id = u.account_id)) as groups,
      array_to_json(array(select x from statuses x order by name)) as statuses,
      array_to_json(array(select x from fields x order by id)) as "customFields",
      array_to_json(array(select x from projects x order by key)) as "allProjects"
    from (select * from sites limit 1) s
    left join tokens t on t.token = ${opening.token ?? null}
    join users u on u.account_id = coalesce(t.account_id, ${opening.accountId ?? context.actorId})
  `.execute(db);
  const loaded = rows[0] ?? fail(401, "Client must be authenticated to access this resource.");
  const web = `https://${loaded.site.name}.atlassian.net`;
  const { version = 2, base = web } = opening;
  return {
    ...loaded,
    context,
    db,
    now: context.now.toISOString(),
    projects: loaded.allProjects.filter((project) => may(loaded, "browse", project)),
    people: new People(db, loaded.user),
    version,
    base,
    api: `${base}/rest/api/${version}`,
    web: base.endsWith(".atlassian.net") ? base : web,
    components: lazy(async () => (await db.selectFrom("components").selectAll().execute()).sort(byId)),
    versions: lazy(async () => (await db.selectFrom("versions").selectAll().execute()).sort(byId)),
    sprints: lazy(async () => (await db.selectFrom("sprints").selectAll().execute()).sort(byId)),
  };
}

/** Ids rise, so that they order what was made at one instant. */
export async function nextId({ db }: Session): Promise<string> {
  const { value } = await db
    .updateTable("counters")
    .set({ value: sql`value + 1` })
    .where("name", "=", "id")
    .returning("value")
    .executeTakeFirstOrThrow();
  return String(value);
}

export async function memberOf({ db }: Session, user: User): Promise<Member> {
  const rows = await db.selectFrom("group_members").select("group").where("account_id", "=", user.account_id).execute();
  return { user, groups: rows.map(({ group }) => group) };
}

export const projectOf = ({ allProjects }: Session, key: string): Project =>
  allProjects.find((project) => project.key === key)!;

export function findProject({ projects }: Session, idOrKey: string): Project | undefined {
  return projects.find(({ id, key }) => id === idOrKey || key === idOrKey.toUpperCase());
}

export function requireProject(session: Session, idOrKey: string): Project {
  const by = /^\d+$/.test(idOrKey) ? "id" : "key";
  return findProject(session, idOrKey) ?? fail(404, `No project could be found with ${by} '${idOrKey}'.`);
}

export const levelOf = ({ site }: Session, type: string): number =>
  site.issue_types.find(({ name }) => name === type)?.level ?? 0;

export const categoryOf = ({ statuses }: Session, status: string): string =>
  statuses.find(({ name }) => name === status)?.category ?? "undefined";

export const statusesIn = ({ statuses }: Session, category: string): string[] =>
  statuses.flatMap((status) => (status.category === category ? status.name : []));

export const typesAt = ({ site }: Session, level: number): string[] =>
  site.issue_types.flatMap((type) => (type.level === level ? type.name : []));
