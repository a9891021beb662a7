// Users, organisations and teams as the REST API and webhooks give them.
import { idOfName, isBot, nodeId } from "../ids.js";
import type { Organization, Team } from "../model/accounts.js";
import { type Session, WEB } from "../session.js";
import type { Stored } from "../tables/index.js";

export type Fields = Record<string, unknown>;

/** GitHub writes no fractions of a second. */
export const stamp = (time: string | null): string | null => time && `${time.slice(0, 19)}Z`;
export const stamps = (row: { created_at: string; updated_at?: string }): Fields => ({
  created_at: stamp(row.created_at),
  updated_at: stamp(row.updated_at ?? row.created_at),
});
export const avatarUrl = (login: string): string => `https://avatars.githubusercontent.com/u/${idOfName(login)}?v=4`;
export const encodePath = (path: string): string => path.split("/").map(encodeURIComponent).join("/");
export const profileUrl = (login: string): string =>
  isBot(login) ? `${WEB}/apps/${login.slice(0, -5)}` : `${WEB}/${login}`;

/** Needs no row, since the id follows from the login. */
export function renderUser(session: Session, login: string | null, isOrganization = false): Fields | null {
  if (login === null) return null;
  return session.remember(`shown ${login}`, () => {
    const url = `${session.api}/users/${encodeURIComponent(login)}`;
    const type = isOrganization ? "Organization" : isBot(login) ? "Bot" : "User";
    return {
      login,
      id: idOfName(login),
      node_id: nodeId(type, login),
      avatar_url: avatarUrl(login),
      gravatar_id: "",
      url,
      html_url: profileUrl(login),
      followers_url: `${url}/followers`,
      following_url: `${url}/following{/other_user}`,
      gists_url: `${url}/gists{/gist_id}`,
      starred_url: `${url}/starred{/owner}{/repo}`,
      subscriptions_url: `${url}/subscriptions`,
      organizations_url: `${url}/orgs`,
      repos_url: `${url}/repos`,
      events_url: `${url}/events{/privacy}`,
      received_events_url: `${url}/received_events`,
      type,
      user_view_type: "public",
      site_admin: false,
    };
  });
}

export const renderUsers = (session: Session, logins: readonly string[]): unknown[] =>
  logins.map((login) => renderUser(session, login));

export function renderProfile(session: Session, account: Stored<"users"> | Organization, public_repos: number): Fields {
  const user = "bio" in account ? account : undefined;
  return {
    ...renderUser(session, account.login, !user),
    name: account.name,
    company: user?.company ?? null,
    blog: user?.blog ?? "",
    location: user?.location ?? null,
    email: account.email,
    hireable: null,
    bio: "bio" in account ? account.bio : account.description,
    twitter_username: null,
    ...{ public_repos, public_gists: 0, followers: 0, following: 0 },
    ...stamps(account),
  };
}

export function renderOrganization(
  session: Session,
  { login, description }: Pick<Organization, "login" | "description">,
): Fields {
  const url = `${session.api}/orgs/${login}`;
  return {
    login,
    id: idOfName(login),
    node_id: nodeId("Organization", login),
    url,
    repos_url: `${url}/repos`,
    events_url: `${url}/events`,
    hooks_url: `${url}/hooks`,
    issues_url: `${url}/issues`,
    members_url: `${url}/members{/member}`,
    public_members_url: `${url}/public_members{/member}`,
    avatar_url: avatarUrl(login),
    description,
  };
}

export function renderFullOrganization(session: Session, org: Organization, public_repos: number): Fields {
  return {
    ...renderOrganization(session, org),
    name: org.name ?? undefined,
    email: org.email ?? undefined,
    html_url: profileUrl(org.login),
    type: "Organization",
    has_organization_projects: true,
    has_repository_projects: true,
    ...{ public_repos, public_gists: 0, followers: 0, following: 0 },
    default_repository_permission: org.default_permission,
    members_can_create_repositories: org.members_can_create_repositories,
    archived_at: null,
    ...stamps(org),
  };
}

export function renderTeam(session: Session, { id, org, slug, name, description, privacy }: Team): Fields {
  const url = `${session.api}/orgs/${org}/teams/${slug}`;
  return {
    ...{ id, node_id: nodeId("Team", org, slug), name, slug, description, privacy, url },
    type: "organization",
    notification_setting: "notifications_enabled",
    html_url: `${WEB}/orgs/${org}/teams/${slug}`,
    members_url: `${url}/members{/member}`,
    repositories_url: `${url}/repos`,
    permission: "pull",
    parent: null,
  };
}
