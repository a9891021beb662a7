import { idOfName, nodeId, sameName } from "../../ids.js";
import {
  findOrganization,
  findUser,
  isIn,
  membersOf,
  type Organization,
  organizationsOf,
  roleIn,
  visibleTeams,
} from "../../model/accounts.js";
import { equals } from "../../model/conversations.js";
import { sortedBy } from "../../model/listing.js";
import { findRepo, type Repo, visibleRepos } from "../../model/repo.js";
import { found } from "../../errors.js";
import { avatarUrl, profileUrl } from "../../render/accounts.js";
import { type Session, WEB } from "../../session.js";
import { ISSUE_TYPES, type Stored } from "../../tables/index.js";
import { Paged } from "../connections.js";
import { conversationLists, pagedRepos, people, REPOSITORY_FILTERS, type RepositoryArguments } from "../lists.js";
import { type IssueTypeNode, issueTypeNode, type TeamNode, teamNode } from "../nodes.js";
import {
  type Account,
  actor,
  always,
  heldRepo,
  includes,
  located,
  type Order,
  organization,
  type Resolvers,
  upper,
} from "../resolvers.js";

const ofUser =
  (column: keyof Stored<"users">) =>
  async ({ login }: Account, _args: unknown, session: Session) =>
    (await findUser(session, login))?.[column];
const ofOrganization =
  (column: keyof Organization) =>
  async ({ login }: Account, _args: unknown, session: Session) =>
    (await findOrganization(session, login))?.[column];

const common: Resolvers<Account> = {
  id: ({ __typename, login }) => nodeId(__typename, login),
  databaseId: ({ login }) => idOfName(login),
  login: ({ login }) => login,
  "avatarUrl(size)": ({ login }) => avatarUrl(login),
  ...located(({ login }) => profileUrl(login)),
};

function isAffiliated(repo: Repo, login: string, ways: readonly (string | null)[]): boolean {
  const has = {
    OWNER: repo.owner === login,
    COLLABORATOR: repo.isThrough(login, "collaborator"),
    ORGANIZATION_MEMBER: repo.isThrough(login, "organization") || repo.isThrough(login, "team"),
  };
  return Object.entries(has).some(([way, holds]) => holds && ways.includes(way));
}

/** Projects are not simulated, so nothing is in one. */
export const noProjects = always([], "projects(orderBy search states)", "projectsV2(minPermissionLevel orderBy query)");

const owner: Resolvers<Account> = {
  ...common,
  ...noProjects,
  ...always(null, "twitterUsername"),
  async [`repositories(affiliations ownerAffiliations ${REPOSITORY_FILTERS})`](
    { login }: Account,
    args: RepositoryArguments & { affiliations?: string[]; ownerAffiliations?: string[] },
    session: Session,
  ) {
    const { affiliations, ownerAffiliations = ["OWNER", "COLLABORATOR"] } = args;
    const own = (await visibleRepos(session)).filter(
      (repo) =>
        isAffiliated(repo, login, ownerAffiliations) &&
        (!affiliations || isAffiliated(repo, session.login, affiliations)),
    );
    return pagedRepos(own, args);
  },
  repository: async ({ login }, { name }: { name: string }, session) =>
    heldRepo(
      found(
        await findRepo(session, `${login}/${name}`),
        `Could not resolve to a Repository with the name '${login}/${name}'.`,
      ),
    ),
};

const User: Resolvers<Account> = {
  ...owner,
  name: ofUser("name"),
  bio: ofUser("bio"),
  company: ofUser("company"),
  location: ofUser("location"),
  websiteUrl: ofUser("blog"),
  createdAt: ofUser("created_at"),
  updatedAt: ofUser("created_at"),
  email: async ({ login }, _args, session) => (await findUser(session, login))?.email ?? "",
  isViewer: ({ login }, _args, session) => login === session.login,
  ...always(false, "isSiteAdmin", "isEmployee", "isHireable", "viewerIsFollowing", "isFollowingViewer"),
  ...always([], "followers", "following", "gists(orderBy privacy)"),
  ...always(null, "status", "pronouns"),
  organizations: async ({ login }, _args, session) =>
    (await organizationsOf(session, login)).map((org) => organization(org.login)),
  organization: async ({ login }, args: { login: string }, session) =>
    (await organizationsOf(session, login))
      .map((org) => organization(org.login))
      .find((org) => sameName(org.login, args.login)),
  starredRepositories: async ({ login }, _args, session) =>
    pagedRepos(
      (await visibleRepos(session)).filter(({ row }) => row.stargazers.includes(login)),
      {},
    ),
  ...conversationLists(async ({ login }: Account, session) => [await visibleRepos(session), equals("author", login)]),
};

const Bot: Resolvers<Account> = {
  ...common,
  login: ({ login }) => login.replace(/\[bot\]$/, ""),
  createdAt: ofUser("created_at"),
  updatedAt: ofUser("created_at"),
};

const isAdmin = async ({ login }: Account, _args: unknown, session: Session): Promise<boolean> =>
  (await roleIn(session, login)) === "admin";

const OrganizationType: Resolvers<Account> = {
  ...owner,
  name: ofOrganization("name"),
  description: ofOrganization("description"),
  email: ofOrganization("email"),
  createdAt: ofOrganization("created_at"),
  updatedAt: ofOrganization("created_at"),
  ...always(null, "location", "websiteUrl", "archivedAt"),
  ...always(false, "isVerified"),
  ...always([], "issueFields(orderBy)"),
  issueTypes: () => ISSUE_TYPES.map(issueTypeNode),
  viewerCanAdminister: isAdmin,
  viewerCanCreateTeams: isAdmin,
  viewerIsAMember: async ({ login }, _args, session) => (await roleIn(session, login)) !== undefined,
  async viewerCanCreateRepositories({ login }, _args, session) {
    const role = await roleIn(session, login);
    return (
      role === "admin" ||
      (role !== undefined && (await findOrganization(session, login))!.members_can_create_repositories)
    );
  },
  async membersWithRole({ login }, _args, session) {
    const members = (await roleIn(session, login)) ? await membersOf(session, login) : [];
    return new Paged(members, ({ user }) => actor(user), { edge: ({ role }) => ({ role: upper(role) }) });
  },
  team: async ({ login }, { slug }: { slug: string }, session) =>
    (await visibleTeams(session, login)).map(teamNode).find((team) => sameName(team.slug, slug)),
  async "teams(orderBy query rootTeamsOnly userLogins)"(
    { login },
    { query, userLogins, orderBy }: Order & { query?: string; userLogins?: string[] },
    session,
  ) {
    const teams = (await visibleTeams(session, login)).filter(
      (team) => includes(query, team.name, team.slug) && (userLogins?.some((user) => isIn(team, user)) ?? true),
    );
    return sortedBy(teams, ({ name }) => name.toLowerCase(), orderBy?.direction).map(teamNode);
  },
};

const Team: Resolvers<TeamNode> = {
  id: ({ org, slug }) => nodeId("Team", org, slug),
  databaseId: ({ id }) => id,
  name: ({ name }) => name,
  slug: ({ slug }) => slug,
  combinedSlug: ({ org, slug }) => `${org}/${slug}`,
  description: ({ description }) => description,
  privacy: ({ privacy }) => (privacy === "secret" ? "SECRET" : "VISIBLE"),
  organization: ({ org }) => organization(org),
  createdAt: ({ created_at }) => created_at,
  updatedAt: ({ created_at }) => created_at,
  ...located(({ org, slug }) => `${WEB}/orgs/${org}/teams/${slug}`),
  ...always(null, "parentTeam"),
  ...always([], "ancestors", "childTeams(immediateOnly orderBy userLogins)"),
  async "members(membership query)"(
    { members },
    { query, membership }: { query?: string; membership?: string },
    session,
  ) {
    const logins = membership === "CHILD_TEAM" ? [] : members.map(({ user }) => user);
    return new Paged(await people(session, logins, query), (user) => user, {
      edge: ({ login }) => ({ role: upper(members.find(({ user }) => user === login)!.role) }),
    });
  },
};

const IssueType: Resolvers<IssueTypeNode> = {
  id: ({ name }) => nodeId("IssueType", name),
  name: ({ name }) => name,
  color: ({ name }) => ({ Bug: "RED", Feature: "BLUE" })[name] ?? "YELLOW",
  ...always(null, "description"),
  ...always(true, "isEnabled"),
  ...always(false, "isPrivate"),
};

export const accountTypes = { User, Bot, Organization: OrganizationType, Team, IssueType };
