// JQL's functions, but for those of time.
import { notImplemented } from "../../kit/errors.js";
import { groupBy } from "../../kit/lists.js";
import { failJql } from "../errors.js";
import { findIssue, findIssues } from "../issues/find.js";
import { typeOfLink } from "../issues/links.js";
import { findProject, typesAt, type Session } from "../session.js";
import type { JiraRow } from "../tables.js";
import { sameName } from "../vocabulary.js";
import { DATE_FUNCTION } from "./dates.js";
import { ofUsers } from "./kinds.js";
import type { Domain } from "./searchable.js";
import type { Call } from "./syntax.js";
import { sql } from "kysely";

interface JqlFunction {
  readonly domain: Domain;
  /** The least and the most. None by default. */
  readonly takes?: readonly [number, number];
  /** Whether it may follow `=`. The others give lists. */
  readonly isSingle?: boolean;
  run(session: Session, given: readonly string[], name: string): string[] | Promise<string[]>;
}

type Version = JiraRow<"versions">;

const LACKING = new Set(
  `currentlogin lastlogin issuehistory workitemhistory updatedby issueswithremotelinksbyglobalid projectswhereuserhaspermission
  projectswhereuserhasrole cascadeoption choiceoption inactiveusers organizationmembers approved approver breached completed
  elapsed everbreached myapproval mypending mypendingapproval paused pending pendingby remaining running
  withincalendarhours`.split(/\s+/),
);

const sprints = (state: string): JqlFunction => ({
  domain: "sprint",
  run: async (session) => (await session.sprints()).flatMap((sprint) => (sprint.state === state ? sprint.id : [])),
});

const versions = (isReleased: boolean, pick?: (all: Version[]) => Version): JqlFunction => ({
  domain: "version",
  takes: [0, 100],
  isSingle: pick !== undefined,
  async run(session, given, name) {
    const refuse = (project: string): never =>
      failJql(`Could not resolve the project '${project}' provided to function '${name}'.`);
    const keys = given.map(
      (one) => (findProject(session, one) ?? session.projects.find((p) => sameName(p.name, one)) ?? refuse(one)).key,
    );
    const all = (await session.versions())
      .filter(({ project, is_released }) => is_released === isReleased && (keys.length === 0 || keys.includes(project)))
      .sort((a, b) => Date.parse(a.release_date ?? "9999-01-01") - Date.parse(b.release_date ?? "9999-01-01"));
    const chosen = pick ? [...groupBy(all, ({ project }) => project).values()].map(pick) : all;
    return chosen.map((version) => `${version.project} ${version.name}`);
  },
});

async function usersNamed(session: Session, given: readonly string[]): Promise<(string | null)[]> {
  if (given.length === 0) return [session.user.account_id];
  return ofUsers(session, { kind: "choice", holdsAny: () => sql`true` }).resolve(given, "user");
}

const linkedIssues: JqlFunction = {
  domain: "issue",
  takes: [1, 100],
  async run(session, [named = "", ...directions], name) {
    const { key } =
      (await findIssue(session, named)) ?? failJql(`Issue '${named}' could not be found in function '${name}'.`);
    const known = session.site.link_types.flatMap(({ inward, outward }) => [inward, outward]);
    const unknown = directions.find((words) => !known.some((one) => sameName(one, words)));
    if (unknown !== undefined) failJql(`Could not find link type '${unknown}' in function '${name}'.`);
    const links = await session.db
      .selectFrom("issue_links")
      .selectAll()
      .where((where) => where.or([where("from_key", "=", key), where("to_key", "=", key)]))
      .execute();
    const others = links.flatMap((link) => {
      const [words, other] =
        link.from_key === key ? (["outward", link.to_key] as const) : (["inward", link.from_key] as const);
      return directions.length === 0 || directions.some((one) => sameName(one, typeOfLink(session, link)[words]))
        ? other
        : [];
    });
    return (await findIssues(session, others)).flatMap((issue) => issue?.key ?? []);
  },
};

const FUNCTIONS: Readonly<Record<string, JqlFunction>> = {
  currentuser: { domain: "user", isSingle: true, run: ({ user }) => [user.account_id] },
  membersof: {
    domain: "user",
    takes: [1, 1],
    async run({ db }, [named = ""], name) {
      const groups = await db.selectFrom("groups").selectAll().orderBy("name").execute();
      const group =
        groups.find((one) => sameName(one.name, named) || one.id === named) ??
        failJql(
          `Function '${name}' can not generate a list of usernames for group '${named}'; the group does not exist.`,
        );
      const members = await db
        .selectFrom("group_members")
        .select("account_id")
        .where("group", "=", group.name)
        .execute();
      return members.map(({ account_id }) => account_id);
    },
  },
  opensprints: sprints("active"),
  futuresprints: sprints("future"),
  closedsprints: sprints("closed"),
  releasedversions: versions(true),
  unreleasedversions: versions(false),
  latestreleasedversion: versions(true, (all) => all.at(-1)!),
  earliestunreleasedversion: versions(false, (all) => all[0]!),
  standardissuetypes: { domain: "type", run: (session) => [...typesAt(session, 0), ...typesAt(session, 1)] },
  subtaskissuetypes: { domain: "type", run: (session) => typesAt(session, -1) },
  linkedissues: linkedIssues,
  watchedissues: {
    domain: "issue",
    async run({ db, user }) {
      const rows = await db
        .selectFrom("watchers")
        .select("issue_key")
        .where("account_id", "=", user.account_id)
        .execute();
      return rows.map(({ issue_key }) => issue_key);
    },
  },
  votedissues: {
    domain: "issue",
    async run({ db, user }) {
      const rows = await db
        .selectFrom("issues")
        .select("key")
        .where(sql<boolean>`voter_ids ? ${user.account_id}`)
        .execute();
      return rows.map(({ key }) => key);
    },
  },
  projectsleadbyuser: {
    domain: "project",
    takes: [0, 1],
    async run(session, given) {
      const leads = await usersNamed(session, given);
      return session.projects.flatMap(({ key, lead_id }) => (leads.includes(lead_id) ? key : []));
    },
  },
  componentsleadbyuser: {
    domain: "component",
    takes: [0, 1],
    async run(session, given) {
      const leads = await usersNamed(session, given);
      return (await session.components()).flatMap(({ project, name, lead_id }) =>
        leads.includes(lead_id) ? `${project} ${name}` : [],
      );
    },
  },
};

/** Jira now calls issues work items, and projects spaces, and takes both names. */
const canonical = (name: string): string =>
  name
    .toLowerCase()
    .replace("workitems", "issues")
    .replace("worktypes", "issuetypes")
    .replace(/^spaces/, "projects");

/** Undefined for a function of time. */
export function functionOf({ name, arguments: given }: Call): JqlFunction | undefined {
  if (DATE_FUNCTION.test(name)) return undefined;
  if (LACKING.has(canonical(name))) throw notImplemented(`the JQL function ${name}`);
  if (!Object.hasOwn(FUNCTIONS, canonical(name)))
    failJql(`Unable to find JQL function '${name}(${given.join(", ")})'.`);
  const found = FUNCTIONS[canonical(name)]!;
  const [least, most] = found.takes ?? [0, 0];
  if (given.length >= least && given.length <= most) return found;
  const wanted = least === most ? `'${least}'` : `between '${least}' and '${most}'`;
  return failJql(`Function '${name}' expected ${wanted} arguments but received '${given.length}'.`);
}
