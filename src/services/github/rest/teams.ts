import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { forbidden, found, invalid, unprocessable } from "../errors.js";
import { slugOf } from "../ids.js";
import {
  findUser,
  isIn,
  openTeam,
  organizationsOf,
  requireOwner,
  roleIn,
  type Team,
  teamsOf,
  type TeamWithMembers,
  visibleTeams,
} from "../model/accounts.js";
import { openRepo, visibleRepos } from "../model/repo.js";
import { type Fields, renderFullOrganization, renderTeam, renderUsers, stamps } from "../render/accounts.js";
import { renderPermissions, renderRepo } from "../render/repositories.js";
import type { Session } from "../session.js";
import type { Permission, Stored } from "../tables/index.js";
import { openOrganization, repoCount } from "./accounts.js";
import { each, operation, optional, paged, short } from "./operation.js";
import { permissionWord } from "./repositories.js";

type At = { readonly org: string; readonly team_slug: string };

const ROUTE = "/orgs/{org}/teams/{team_slug}";
const scopes = ["read:org", "write:org", "admin:org"];
const about = { description: short.nullish(), privacy: optional(z.enum(["secret", "closed"])) };

const teamAt = (session: Session, { org, team_slug }: At): Promise<TeamWithMembers> =>
  openTeam(session, org, team_slug);

function grantsOf(session: Session, { org, slug }: Team): Promise<Stored<"team_repositories">[]> {
  return session.db
    .selectFrom("team_repositories")
    .selectAll()
    .where("repo", "^@", `${org}/`)
    .where("team", "=", slug)
    .orderBy("repo")
    .execute();
}

async function renderFullTeam(session: Session, team: TeamWithMembers): Promise<Fields> {
  const organization = renderFullOrganization(
    session,
    await openOrganization(session, team.org),
    await repoCount(session, team.org),
  );
  return {
    ...renderTeam(session, team),
    ...stamps(team),
    members_count: team.members.length,
    repos_count: (await grantsOf(session, team)).length,
    organization,
  };
}

async function reread(session: Session, org: string, slug: string): Promise<Fields> {
  session.forget("teams");
  return renderFullTeam(
    session,
    (await teamsOf(session, org)).find((team) => team.slug === slug)!,
  );
}

/** A team's maintainers and the organisation's owners may change it. */
async function manage(session: Session, params: At): Promise<TeamWithMembers> {
  const team = await teamAt(session, params);
  session.requireScope(["admin:org", "write:org"]);
  if (!team.members.some(({ user, role }) => user === session.login && role === "maintainer"))
    await requireOwner(session, team.org);
  return team;
}

async function freeSlug(session: Session, org: string, name: string, own?: Team): Promise<string> {
  const slug = slugOf(name);
  if (!slug || name.length > 255) throw invalid("Team", "name", "invalid");
  if ((await teamsOf(session, org)).some((team) => team.slug === slug && team.id !== own?.id))
    throw invalid("Team", "data", "unprocessable", "Name must be unique for this org");
  return slug;
}

async function addMember(
  session: Session,
  { org, slug }: Pick<Team, "org" | "slug">,
  username: string,
  role: string,
  db = session.db,
): Promise<string> {
  const { login: user } = found(await findUser(session, username));
  if (!(await roleIn(session, org, user)))
    throw unprocessable("User isn't a member of this organization. Please invite them first.");
  await db
    .insertInto("team_members")
    .values({ org, team: slug, user, role })
    .onConflict((row) => row.columns(["org", "team", "user"]).doUpdateSet({ role }))
    .execute();
  return user;
}

/** Null takes it out of every place where it is named. */
async function carrySlug(session: Session, { org, slug }: Team, next: string | null): Promise<void> {
  const { bookkeeping: db } = session;
  const renamed = (slugs: string[]): string[] => slugs.flatMap((one) => (one === slug ? (next ?? []) : one));
  if (next) {
    await db.updateTable("team_members").set({ team: next }).where("org", "=", org).where("team", "=", slug).execute();
    await db
      .updateTable("team_repositories")
      .set({ team: next })
      .where("repo", "^@", `${org}/`)
      .where("team", "=", slug)
      .execute();
  } else {
    await db.deleteFrom("team_members").where("org", "=", org).where("team", "=", slug).execute();
    await db.deleteFrom("team_repositories").where("repo", "^@", `${org}/`).where("team", "=", slug).execute();
  }
  for (const { repo, number, requested_teams } of await db
    .selectFrom("pull_requests")
    .select(["repo", "number", "requested_teams"])
    .where("repo", "^@", `${org}/`)
    .orderBy("repo")
    .orderBy("number")
    .execute()) {
    if (requested_teams.includes(slug))
      await db
        .updateTable("pull_requests")
        .set({ requested_teams: renamed(requested_teams) })
        .where("repo", "=", repo)
        .where("number", "=", number)
        .execute();
  }
}

const renderMembership = (session: Session, team: Team, login: string, role: string): Fields => ({
  url: `${renderTeam(session, team).url}/memberships/${encodeURIComponent(login)}`,
  role,
  state: "active",
});

export const teams = [
  operation({
    name: "teams/list",
    route: "GET /orgs/{org}/teams",
    scopes,
    async run(input, session) {
      const { login } = await openOrganization(session, input.params.org);
      if (!(await roleIn(session, login))) throw forbidden("Must be a member of the organization.");
      return paged(
        input,
        await visibleTeams(session, login),
        each((team) => renderTeam(session, team)),
      );
    },
  }),
  operation({
    name: "teams/list-for-authenticated-user",
    route: "GET /user/teams",
    scopes: [...scopes, "user", "repo"],
    async run(input, session) {
      const all = await Promise.all(
        (await organizationsOf(session, session.login)).map(({ login }) => teamsOf(session, login)),
      );
      return paged(
        input,
        all.flat().filter((team) => isIn(team, session.login)),
        each((team) => renderFullTeam(session, team)),
      );
    },
  }),
  operation({
    name: "teams/get-by-name",
    route: `GET ${ROUTE}`,
    scopes,
    run: async ({ params }, session) => renderFullTeam(session, await teamAt(session, params)),
  }),
  operation({
    name: "teams/create",
    route: "POST /orgs/{org}/teams",
    status: 201,
    scopes: ["admin:org", "write:org"],
    body: z.object({ name: z.string(), ...about, maintainers: z.array(z.string()).max(100).default([]) }),
    ignores: ["notification_setting"],
    async run({ params, body: { name, description, privacy = "secret", maintainers } }, session) {
      const { login: org } = await openOrganization(session, params.org);
      if (!(await roleIn(session, org))) throw forbidden("Must be a member of the organization.");
      const slug = await freeSlug(session, org, name);
      await session.db
        .insertInto("teams")
        .values({ org, slug, id: await session.nextId("teams"), name, description, privacy, created_at: session.now })
        .execute();
      await addMember(session, { org, slug }, session.login, "maintainer", session.bookkeeping);
      for (const login of maintainers) await addMember(session, { org, slug }, login, "maintainer");
      return reread(session, org, slug);
    },
  }),
  operation({
    name: "teams/update-in-org",
    route: `PATCH ${ROUTE}`,
    body: z.object({ name: optional(z.string()), ...about }),
    ignores: ["notification_setting"],
    async run({ params, body }, session) {
      const team = await manage(session, params);
      const slug = body.name === undefined ? team.slug : await freeSlug(session, team.org, body.name, team);
      await session.db
        .updateTable("teams")
        .set({ ...body, slug })
        .where("org", "=", team.org)
        .where("slug", "=", team.slug)
        .execute();
      if (slug !== team.slug) await carrySlug(session, team, slug);
      return reread(session, team.org, slug);
    },
  }),
  operation({
    name: "teams/delete-in-org",
    route: `DELETE ${ROUTE}`,
    async run({ params }, session) {
      const team = await manage(session, params);
      await session.db.deleteFrom("teams").where("org", "=", team.org).where("slug", "=", team.slug).execute();
      await carrySlug(session, team, null);
    },
  }),
  operation({
    name: "teams/list-child-in-org",
    route: `GET ${ROUTE}/teams`,
    scopes,
    run: async ({ params }, session) => (await teamAt(session, params)) && [],
  }),
  operation({
    name: "teams/list-members-in-org",
    route: `GET ${ROUTE}/members`,
    scopes,
    query: { role: parameter.oneOf("all", "member", "maintainer") },
    async run(input, session) {
      const { role = "all" } = input.query;
      const members = (await teamAt(session, input.params)).members.filter(
        (one) => role === "all" || one.role === role,
      );
      return paged(
        input,
        members.map(({ user }) => user),
        (page) => renderUsers(session, page),
      );
    },
  }),
  operation({
    name: "teams/get-membership-for-user-in-org",
    route: `GET ${ROUTE}/memberships/{username}`,
    scopes,
    async run({ params }, session) {
      const [team, { login }] = [await teamAt(session, params), found(await findUser(session, params.username))];
      return renderMembership(session, team, login, found(team.members.find(({ user }) => user === login)).role);
    },
  }),
  operation({
    name: "teams/add-or-update-membership-for-user-in-org",
    route: `PUT ${ROUTE}/memberships/{username}`,
    body: z.object({ role: z.enum(["member", "maintainer"]).default("member") }),
    async run({ params, body: { role } }, session) {
      const team = await manage(session, params);
      return renderMembership(session, team, await addMember(session, team, params.username, role), role);
    },
  }),
  operation({
    name: "teams/remove-membership-for-user-in-org",
    route: `DELETE ${ROUTE}/memberships/{username}`,
    async run({ params }, session) {
      const [{ org, slug }, { login }] = [
        await manage(session, params),
        found(await findUser(session, params.username)),
      ];
      await session.db
        .deleteFrom("team_members")
        .where("org", "=", org)
        .where("team", "=", slug)
        .where("user", "=", login)
        .execute();
    },
  }),
  operation({
    name: "teams/list-repos-in-org",
    route: `GET ${ROUTE}/repos`,
    scopes,
    async run(input, session) {
      const held = new Map(
        (await grantsOf(session, await teamAt(session, input.params))).map(({ repo, permission }) => [
          repo,
          permission as Permission,
        ]),
      );
      const repos = (await visibleRepos(session)).filter(({ name }) => held.has(name));
      return paged(
        input,
        repos,
        each(async (repo) => ({
          ...(await renderRepo(repo)),
          permissions: renderPermissions(held.get(repo.name)!),
          role_name: held.get(repo.name),
        })),
      );
    },
  }),
  operation({
    name: "teams/add-or-update-repo-permissions-in-org",
    route: `PUT ${ROUTE}/repos/{owner}/{repo}`,
    body: z.object({ permission: permissionWord.default("read") }),
    async run({ params, body: { permission } }, session) {
      const [team, repo] = [await teamAt(session, params), await openRepo(session, params)];
      repo.require("admin");
      if (repo.owner !== team.org) throw invalid("TeamMember", "repository", "invalid");
      await session.db
        .insertInto("team_repositories")
        .values({ repo: repo.name, team: team.slug, permission })
        .onConflict((row) => row.columns(["repo", "team"]).doUpdateSet({ permission }))
        .execute();
    },
  }),
  operation({
    name: "teams/remove-repo-in-org",
    route: `DELETE ${ROUTE}/repos/{owner}/{repo}`,
    async run({ params }, session) {
      const [team, repo] = [await teamAt(session, params), await openRepo(session, params)];
      if (!repo.can("admin")) await manage(session, params);
      if (repo.owner === team.org)
        await session.db
          .deleteFrom("team_repositories")
          .where("repo", "=", repo.name)
          .where("team", "=", team.slug)
          .execute();
    },
  }),
];
