import { sql } from "kysely";
import { nodeId } from "../ids.js";
import { languagesOf } from "../model/files.js";
import { atLeast, findRepo, type Repo } from "../model/repo.js";
import type { Permission } from "../tables/index.js";
import { type Fields, renderUser, stamp, stamps } from "./accounts.js";

const LINKS = Object.entries({
  forks: "forks",
  keys: "keys{/key_id}",
  collaborators: "collaborators{/collaborator}",
  teams: "teams",
  hooks: "hooks",
  issue_events: "issues/events{/number}",
  events: "events",
  assignees: "assignees{/user}",
  branches: "branches{/branch}",
  tags: "tags",
  blobs: "git/blobs{/sha}",
  git_tags: "git/tags{/sha}",
  git_refs: "git/refs{/sha}",
  trees: "git/trees{/sha}",
  statuses: "statuses/{sha}",
  languages: "languages",
  stargazers: "stargazers",
  contributors: "contributors",
  subscribers: "subscribers",
  subscription: "subscription",
  commits: "commits{/sha}",
  git_commits: "git/commits{/sha}",
  comments: "comments{/number}",
  issue_comment: "issues/comments{/number}",
  contents: "contents/{+path}",
  compare: "compare/{base}...{head}",
  merges: "merges",
  archive: "{archive_format}{/ref}",
  downloads: "downloads",
  issues: "issues{/number}",
  pulls: "pulls{/number}",
  milestones: "milestones{/number}",
  notifications: "notifications{?since,all,participating}",
  labels: "labels{/name}",
  releases: "releases{/id}",
  deployments: "deployments",
});

export const repoNodeId = ({ row }: Repo): string => nodeId("Repository", row.id);
export const renderOwner = (repo: Repo): Fields | null =>
  renderUser(repo.session, repo.owner, repo.row.in_organization);

export function renderPermissions(held: Permission): Fields {
  const has = (needed: Permission): boolean => atLeast(held, needed);
  return {
    admin: has("admin"),
    maintain: has("maintain"),
    push: has("write"),
    triage: has("triage"),
    pull: has("read"),
  };
}

export function renderMinimalRepo(repo: Repo): Fields {
  const { row, url } = repo;
  const shown: Fields = {
    id: row.id,
    node_id: repoNodeId(repo),
    name: repo.shortName,
    full_name: repo.name,
    private: row.private,
    owner: renderOwner(repo),
    html_url: repo.html,
    description: row.description,
    fork: row.fork_of !== null,
    url,
  };
  for (const [name, path] of LINKS) shown[`${name}_url`] = `${url}/${path}`;
  return shown;
}

export interface RepoFigures {
  readonly open_issues: number;
  readonly forks: number;
  readonly pushed_at: string;
  /** In kilobytes. */
  readonly size: number;
  readonly language: string | null;
}

export function figuresOf(repo: Repo): Promise<RepoFigures> {
  const { name, row } = repo;
  const query = sql<RepoFigures>`select
    (select count(*) from issues where repo = ${name} and state = 'open') + (select count(*) from pull_requests where repo = ${name} and state = 'open') as open_issues,
    (select count(*) from repositories where fork_of = ${name}) as forks,
    coalesce((select max(c.committed_at) from branches b join commits c on c.network = ${row.network} and c.sha = b.sha where b.repo = ${name}), ${row.created_at}) as pushed_at,
    (select ceil(coalesce(sum(size), 0) / 1024.0) from git_objects where network = ${row.network}) as size`;
  return repo.remember("figures", async () => {
    const [{ rows }, languages] = await Promise.all([query.execute(repo.db), languagesOf(repo)]);
    return { ...rows[0]!, language: languages[0]?.[0] ?? null };
  });
}

export const cloneUrl = (repo: Repo): string => `${repo.session.hostUrl("github.com")}/${repo.name}.git`;

export async function renderRepo(repo: Repo): Promise<Fields> {
  const { row, name } = repo;
  const { open_issues, forks, pushed_at, size, language } = await figuresOf(repo);
  const { homepage, has_issues, has_projects, has_wiki, archived, allow_forking, is_template, topics, default_branch } =
    row;
  const {
    allow_merge_commit,
    allow_squash_merge,
    allow_rebase_merge,
    allow_auto_merge,
    allow_update_branch,
    delete_branch_on_merge,
  } = row;
  const stars = row.stargazers.length;
  return Object.assign(renderMinimalRepo(repo), stamps(row), {
    pushed_at: stamp(pushed_at),
    git_url: `git://github.com/${name}.git`,
    ssh_url: `git@github.com:${name}.git`,
    clone_url: cloneUrl(repo),
    svn_url: repo.html,
    ...{
      homepage,
      size,
      language,
      has_issues,
      has_projects,
      has_wiki,
      archived,
      allow_forking,
      is_template,
      topics,
      default_branch,
    },
    ...{
      stargazers_count: stars,
      watchers_count: stars,
      watchers: stars,
      forks_count: forks,
      forks,
      open_issues_count: open_issues,
      open_issues,
    },
    ...{
      has_downloads: true,
      has_pages: false,
      has_discussions: false,
      mirror_url: null,
      disabled: false,
      license: null,
      web_commit_signoff_required: false,
    },
    visibility: row.private ? "private" : "public",
    permissions: renderPermissions(repo.permissionOf(repo.session.login)),
    ...{
      allow_merge_commit,
      allow_squash_merge,
      allow_rebase_merge,
      allow_auto_merge,
      allow_update_branch,
      delete_branch_on_merge,
    },
  });
}

export const renderRepos = (repos: readonly Repo[]): Promise<Fields[]> => Promise.all(repos.map(renderRepo));

export const parentOf = async ({ session, row }: Repo): Promise<Repo | undefined> =>
  row.fork_of ? findRepo(session, row.fork_of) : undefined;

export async function renderFullRepo(repo: Repo): Promise<Fields> {
  const [shown, parent] = [await renderRepo(repo), await parentOf(repo)];
  return {
    ...shown,
    ...(repo.row.in_organization && { organization: shown.owner }),
    ...(parent && { parent: await renderRepo(parent), source: await renderRepo((await parentOf(parent)) ?? parent) }),
    network_count: shown.forks,
    subscribers_count: 0,
  };
}
