// People, organisations, teams and repositories.
import { SEED_TIME } from "../../contract.js";
import { idOfName, isLogin, isRepositoryName, ownerOf, slugOf } from "../ids.js";
import { REPOSITORY_TABLES } from "../tables/index.js";
import type { Given, SeedWork } from "./work.js";

/** The API's older words. */
const permissionOf = (word: string): string => (word === "pull" ? "read" : word === "push" ? "write" : word);

function completeOrganizations(work: SeedWork): void {
  const { rows } = work;
  const seen = new Set<string>();
  for (const table of ["users", "organizations"] as const) {
    for (const row of rows[table]) {
      if (row.login === undefined) continue;
      if (!isLogin(row.login))
        work.report(table, row, "login", "may hold only letters, digits, hyphens, dots and underscores");
      else if (seen.has(row.login.toLowerCase()))
        work.report(table, row, "login", "is taken by another user or organisation");
      seen.add(row.login.toLowerCase());
    }
  }
  for (const { login: org, admins = [], members = [] } of rows.organizations) {
    for (const user of new Set([...admins, ...members]))
      rows.memberships.push({ org, user, role: admins.includes(user) ? "admin" : "member" });
  }
  const onlyOrg = rows.organizations.length === 1 ? rows.organizations[0]!.login : undefined;
  for (const row of [...rows.memberships, ...rows.teams, ...rows.team_members]) row.org ??= onlyOrg;
  for (const team of rows.teams) {
    team.slug ??= team.name && slugOf(team.name);
    team.name ??= team.slug;
    team.id ??= idOfName(`${team.org}/${team.slug}`);
    const { org, slug, members = [], maintainers = [], repositories = {} } = team;
    for (const user of new Set([...maintainers, ...members]))
      rows.team_members.push({ org, team: slug, user, role: maintainers.includes(user) ? "maintainer" : "member" });
    for (const [repo, permission] of Object.entries(repositories))
      rows.team_repositories.push({ repo, team: slug, permission });
  }
}

function networkOf(work: SeedWork, repository: Given<"repositories">): number | undefined {
  const line = new Set([repository]);
  for (const { network, fork_of, id } of line) {
    const parent = network === undefined && fork_of ? work.repository(fork_of) : undefined;
    if (!parent) return network ?? id;
    line.add(parent);
  }
  return work.report("repositories", repository, "fork_of", "leads round in a circle") ?? repository.id;
}

function completeRepositories(work: SeedWork): void {
  const { rows } = work;
  const owners = new Set([...rows.users, ...rows.organizations].map(({ login }) => login));
  const seen = new Set<string>();
  for (const row of rows.repositories) {
    const { full_name: name, collaborators = {} } = row;
    if (name === undefined) continue;
    const problem = (cause: string): void => work.report("repositories", row, "full_name", cause);
    if (!name.includes("/") || !isRepositoryName(name.slice(name.indexOf("/") + 1)))
      problem("must be as in owner/name");
    else if (!owners.has(ownerOf(name))) problem(`no user or organisation is called ${ownerOf(name)}`);
    else if (seen.has(name.toLowerCase())) problem("is taken; to add to a repository, give rows of commits");
    seen.add(name.toLowerCase());
    row.id ??= idOfName(name);
    row.default_branch ??= "main";
    row.updated_at ??= row.created_at ?? SEED_TIME;
    for (const [user, permission] of Object.entries(collaborators))
      rows.collaborators.push({ repo: name, user, permission });
  }
  for (const row of rows.repositories) row.network ??= networkOf(work, row);
  for (const table of [...REPOSITORY_TABLES, "commits" as const]) {
    for (const row of rows[table] as { repo?: string }[]) {
      if (!row.repo?.includes("/")) row.repo = work.repository(row.repo)?.full_name ?? row.repo;
    }
  }
  for (const row of [...rows.collaborators, ...rows.team_repositories]) row.permission &&= permissionOf(row.permission);
}

export function completeAccounts(work: SeedWork): void {
  completeOrganizations(work);
  completeRepositories(work);
}
