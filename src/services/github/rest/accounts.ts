// Users and organisations, and what the API says of itself.
import { z } from "zod";
import { Reply } from "../../kit/replies.js";
import { parameter } from "../../kit/rest/operation.js";
import { forbidden, found, notFound } from "../errors.js";
import { idOfName, numberIn, privateEmail } from "../ids.js";
import {
  findOrganization,
  findUser,
  membersOf,
  type Organization,
  organizationsOf,
  requireOwner,
  roleIn,
} from "../model/accounts.js";
import { allUsers } from "../model/git-data.js";
import { visibleRepos } from "../model/repo.js";
import {
  type Fields,
  renderFullOrganization,
  renderOrganization,
  renderProfile,
  renderUser,
  renderUsers,
} from "../render/accounts.js";
import { htmlOf } from "../render/markdown.js";
import { QUOTAS, rateOf } from "../replies.js";
import { type Session, WEB } from "../session.js";
import type { Stored } from "../tables/index.js";
import { each, operation, paged, short } from "./operation.js";

const READS_ORG = ["read:org", "write:org", "admin:org", "repo"];

export const openOrganization = async (session: Session, login: string): Promise<Organization> =>
  found(await findOrganization(session, login));

export async function repoCount(session: Session, owner: string, isPrivate = false): Promise<number> {
  return (await visibleRepos(session)).filter((repo) => repo.owner === owner && repo.row.private === isPrivate).length;
}

const profile = async (session: Session, account: Stored<"users"> | Organization): Promise<Fields> =>
  renderProfile(session, account, await repoCount(session, account.login));

async function ownProfile(session: Session, user: Stored<"users">): Promise<Fields> {
  const hidden = await repoCount(session, user.login, true);
  const figures = {
    private_gists: 0,
    total_private_repos: hidden,
    owned_private_repos: hidden,
    disk_usage: 0,
    collaborators: 0,
  };
  return { ...(await profile(session, user)), user_view_type: "private", ...figures, two_factor_authentication: true };
}

/** Only members see who the members are. */
async function visibleMembers(session: Session, org: string): Promise<Stored<"memberships">[]> {
  const { login } = await openOrganization(session, org);
  return (await roleIn(session, login)) ? membersOf(session, login) : [];
}

async function membership(session: Session, name: string, username: string): Promise<Fields> {
  const [org, { login }] = [await openOrganization(session, name), found(await findUser(session, username))];
  const { role } = found((await visibleMembers(session, name)).find(({ user }) => user === login));
  const organization_url = `${session.api}/orgs/${org.login}`;
  return {
    url: `${organization_url}/memberships/${encodeURIComponent(login)}`,
    state: "active",
    role,
    organization_url,
    user: renderUser(session, login),
    organization: renderOrganization(session, org),
  };
}

async function keepAnOwner(session: Session, org: string, leaving: string): Promise<void> {
  if (!(await membersOf(session, org)).some(({ user, role }) => role === "admin" && user !== leaving))
    throw forbidden("You can't remove the last owner of the organization.");
}

async function removeMember(
  { params }: { params: { org: string; username: string } },
  session: Session,
): Promise<void> {
  const [{ login: org }, { login }] = [
    await openOrganization(session, params.org),
    found(await findUser(session, params.username)),
  ];
  await requireOwner(session, org);
  found(await roleIn(session, org, login));
  await keepAnOwner(session, org, login);
  await session.db.deleteFrom("memberships").where("org", "=", org).where("user", "=", login).execute();
  await session.bookkeeping.deleteFrom("team_members").where("org", "=", org).where("user", "=", login).execute();
  await session.bookkeeping
    .deleteFrom("collaborators")
    .where("repo", "^@", `${org}/`)
    .where("user", "=", login)
    .execute();
}

const ROOT = {
  current_user: "/user",
  authorizations: "/authorizations",
  code_search: "/search/code?q={query}",
  commit_search: "/search/commits?q={query}",
  emails: "/user/emails",
  emojis: "/emojis",
  events: "/events",
  feeds: "/feeds",
  followers: "/user/followers",
  following: "/user/following{/target}",
  gists: "/gists{/gist_id}",
  issue_search: "/search/issues?q={query}",
  issues: "/issues",
  keys: "/user/keys",
  label_search: "/search/labels?q={query}&repository_id={repository_id}",
  notifications: "/notifications",
  organization: "/orgs/{org}",
  organization_repositories: "/orgs/{org}/repos",
  organization_teams: "/orgs/{org}/teams",
  public_gists: "/gists/public",
  rate_limit: "/rate_limit",
  repository: "/repos/{owner}/{repo}",
  repository_search: "/search/repositories?q={query}",
  current_user_repositories: "/user/repos",
  starred: "/user/starred{/owner}{/repo}",
  starred_gists: "/gists/starred",
  user: "/users/{user}",
  user_organizations: "/user/orgs",
  user_repositories: "/users/{user}/repos",
  user_search: "/search/users?q={query}",
};

export const accounts = [
  operation({
    name: "meta/root",
    route: "GET /",
    run: async (_input, { api }) => ({
      ...Object.fromEntries(Object.entries(ROOT).map(([name, path]) => [`${name}_url`, api + path])),
      current_user_authorizations_html_url: `${WEB}/settings/connections/applications{/client_id}`,
    }),
  }),
  operation({ name: "meta/get", route: "GET /meta", run: async () => ({ verifiable_password_authentication: false }) }),
  operation({
    name: "rate-limit/get",
    route: "GET /rate_limit",
    async run(_input, { context }) {
      const resources = Object.fromEntries(
        Object.values(QUOTAS).map((quota) => [quota.bucket, rateOf(quota, context.now)]),
      );
      return { resources, rate: resources.core };
    },
  }),
  operation({
    name: "markdown/render",
    route: "POST /markdown",
    body: z.object({ text: z.string().max(400_000) }),
    ignores: ["mode", "context"],
    differences: "Mentions and references are not linked, and HTML is shown as text",
    run: async ({ body }) => new Reply(200, { "content-type": "text/html;charset=utf-8" }, htmlOf(body.text)),
  }),

  operation({
    name: "users/get-authenticated",
    route: "GET /user",
    run: (_input, session) => ownProfile(session, session.viewer),
  }),
  operation({
    name: "users/update-authenticated",
    route: "PATCH /user",
    scopes: ["user"],
    body: z.object({
      name: short.nullish(),
      blog: short.nullish(),
      company: short.nullish(),
      location: short.nullish(),
      bio: short.nullish(),
    }),
    run: async ({ body }, session) =>
      ownProfile(
        session,
        await session.db
          .updateTable("users")
          .set({ ...body, login: session.login })
          .where("login", "=", session.login)
          .returningAll()
          .executeTakeFirstOrThrow(),
      ),
  }),
  operation({
    name: "users/list-emails-for-authenticated-user",
    route: "GET /user/emails",
    scopes: ["user:email", "user"],
    run: async (_input, { viewer }) => [
      { email: viewer.email ?? privateEmail(viewer.login), primary: true, verified: true, visibility: "public" },
    ],
  }),
  operation({
    name: "users/get-by-username",
    route: "GET /users/{username}",
    run: async ({ params }, session) =>
      profile(
        session,
        (await findUser(session, params.username)) ?? (await openOrganization(session, params.username)),
      ),
  }),
  operation({
    name: "users/get-by-id",
    route: "GET /user/{account_id}",
    run: async ({ params }, session) =>
      profile(
        session,
        found((await allUsers(session)).find(({ login }) => idOfName(login) === numberIn(params.account_id))),
      ),
  }),

  operation({
    name: "orgs/get",
    route: "GET /orgs/{org}",
    async run({ params }, session) {
      const org = await openOrganization(session, params.org);
      return renderFullOrganization(session, org, await repoCount(session, org.login));
    },
  }),
  operation({
    name: "orgs/list-for-authenticated-user",
    route: "GET /user/orgs",
    scopes: [...READS_ORG, "user"],
    run: async (input, session) =>
      paged(
        input,
        await organizationsOf(session, session.login),
        each((org) => renderOrganization(session, org)),
      ),
  }),
  operation({
    name: "activity/list-received-events-for-user",
    route: "GET /users/{username}/received_events",
    differences: "Empty, since nobody can watch a repository or follow a user",
    async run({ params }, session) {
      found(await findUser(session, params.username));
      return [];
    },
  }),
  operation({
    name: "orgs/list-for-user",
    route: "GET /users/{username}/orgs",
    differences: "Gives those that the caller is in too",
    async run(input, session) {
      const own = (await organizationsOf(session, session.login)).map(({ login }) => login);
      const theirs = await organizationsOf(session, found(await findUser(session, input.params.username)).login);
      return paged(
        input,
        theirs.filter(({ login }) => own.includes(login)),
        each((org) => renderOrganization(session, org)),
      );
    },
  }),
  operation({
    name: "orgs/list-members",
    route: "GET /orgs/{org}/members",
    query: {
      role: parameter.oneOf("all", "admin", "member"),
      filter: parameter.oneOf("all", "2fa_disabled", "2fa_insecure"),
    },
    async run(input, session) {
      const { role = "all", filter = "all" } = input.query;
      const members = (await visibleMembers(session, input.params.org)).filter(
        (one) => filter === "all" && (role === "all" || one.role === role),
      );
      return paged(
        input,
        members.map(({ user }) => user),
        (page) => renderUsers(session, page),
      );
    },
  }),
  operation({
    name: "orgs/check-membership-for-user",
    route: "GET /orgs/{org}/members/{username}",
    run: async ({ params }, session) => void (await membership(session, params.org, params.username)),
  }),
  operation({
    name: "orgs/get-membership-for-user",
    route: "GET /orgs/{org}/memberships/{username}",
    scopes: READS_ORG,
    run: ({ params }, session) => membership(session, params.org, params.username),
  }),
  operation({
    name: "orgs/get-membership-for-authenticated-user",
    route: "GET /user/memberships/orgs/{org}",
    scopes: READS_ORG,
    run: ({ params }, session) => membership(session, params.org, session.login),
  }),
  operation({
    name: "orgs/list-memberships-for-authenticated-user",
    route: "GET /user/memberships/orgs",
    scopes: READS_ORG,
    query: { state: parameter.oneOf("active", "pending") },
    run: async (input, session) =>
      paged(
        input,
        input.query.state === "pending" ? [] : await organizationsOf(session, session.login),
        each((org) => membership(session, org.login, session.login)),
      ),
  }),
  operation({
    name: "orgs/set-membership-for-user",
    route: "PUT /orgs/{org}/memberships/{username}",
    body: z.object({ role: z.enum(["admin", "member"]).default("member") }),
    differences: "The user joins at once, with no invitation",
    async run({ params, body: { role } }, session) {
      const [{ login: org }, { login: user }] = [
        await openOrganization(session, params.org),
        found(await findUser(session, params.username)),
      ];
      await requireOwner(session, org);
      if (role !== "admin") await keepAnOwner(session, org, user);
      await session.db
        .insertInto("memberships")
        .values({ org, user, role })
        .onConflict((row) => row.columns(["org", "user"]).doUpdateSet({ role }))
        .execute();
      session.forget("members");
      return membership(session, org, user);
    },
  }),
  operation({ name: "orgs/remove-member", route: "DELETE /orgs/{org}/members/{username}", run: removeMember }),
  operation({
    name: "orgs/remove-membership-for-user",
    route: "DELETE /orgs/{org}/memberships/{username}",
    run: removeMember,
  }),
  operation({
    name: "orgs/list-outside-collaborators",
    route: "GET /orgs/{org}/outside_collaborators",
    scopes: READS_ORG,
    async run(input, session) {
      const { login: org } = await openOrganization(session, input.params.org);
      if (!(await roleIn(session, org))) throw notFound();
      const repos = (await visibleRepos(session)).filter(({ owner }) => owner === org);
      const outsiders = repos.flatMap((repo) => repo.people.filter((login) => !repo.isThrough(login, "organization")));
      return paged(input, [...new Set(outsiders)].sort(), (page) => renderUsers(session, page));
    },
  }),
];
