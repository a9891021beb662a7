// The events of refs, releases and checks.
import { timeOf, ZERO } from "../git/objects.js";
import { diffTrees } from "../git/trees.js";
import { loginsByEmail, type NamedCommit } from "../model/git-data.js";
import { branchesOf, HEADS, shortName, TAGS } from "../model/refs.js";
import type { Repo } from "../model/repo.js";
import { openWorkflow } from "../model/workflows.js";
import { type Fields, stamp } from "../render/accounts.js";
import { renderCheckRun, renderRelease, renderRun, renderStatus, renderWorkflow } from "../render/automation.js";
import { renderCommit } from "../render/git.js";
import type { Announcement } from "./names.js";
import { editOf, type Sources } from "./sources.js";

/** The newest of a push that its payload lists. */
const MAX_COMMITS = 100;

async function pushedCommit(
  { git, session, html }: Repo,
  { sha, tree, parents, message, author, committer }: NamedCommit,
): Promise<Fields> {
  const changes = await git.run(diffTrees(git.objects, await git.treeOf(parents[0]), tree));
  const loginOf = await loginsByEmail(session);
  const person = ({ name, email }: NamedCommit["author"]): Fields => ({
    name,
    email,
    username: loginOf(email) ?? undefined,
  });
  const paths = (had: boolean, has: boolean): string[] =>
    changes.filter(({ before, after }) => !!before === had && !!after === has).map(({ path }) => path);
  return {
    id: sha,
    tree_id: tree,
    distinct: true,
    message: message.trimEnd(),
    timestamp: stamp(timeOf(committer)),
    url: `${html}/commit/${sha}`,
    author: person(author),
    committer: person(committer),
    added: paths(false, true),
    removed: paths(true, false),
    modified: paths(true, true),
  };
}

interface Tip {
  readonly sha: string;
  readonly commit_sha?: string;
}

async function refEvents(repo: Repo, ref: string, before: Tip | null, after: Tip | null): Promise<Announcement[]> {
  if (before?.sha === after?.sha) return [];
  const { git, session, row } = repo;
  const [graph, isBranch] = [await git.graph(), ref.startsWith(HEADS)];
  const [from, to] = [before, after].map((tip) => tip?.commit_sha ?? tip?.sha);
  const main = ref === HEADS + row.default_branch ? undefined : (await branchesOf(repo)).get(row.default_branch)?.sha;
  const fresh =
    to && isBranch
      ? graph
          .log(to, from ?? main)
          .slice(0, MAX_COMMITS)
          .reverse()
      : [];
  const [old, now] = [before?.sha ?? ZERO, after?.sha ?? ZERO];
  const push = {
    ref,
    before: old,
    after: now,
    created: !before,
    deleted: !after,
    forced: Boolean(from && to && !graph.contains(to, from)),
    base_ref: null,
    compare: `${repo.html}/compare/${before ? `${old.slice(0, 12)}...${now.slice(0, 12)}` : shortName(ref)}`,
    commits: await Promise.all((await git.commits(fresh)).map((commit) => pushedCommit(repo, commit))),
    head_commit: to ? await pushedCommit(repo, await git.commit(to)) : null,
    pusher: { name: session.login, email: session.signature.email },
  };
  const named = { ref: shortName(ref), ref_type: isBranch ? "branch" : "tag", pusher_type: "user" };
  return [
    ...(before
      ? []
      : [["create", { ...named, master_branch: row.default_branch, description: row.description }] as const]),
    ...(after ? [] : [["delete", named] as const]),
    ["push", push],
  ];
}

export const codeEvents: Sources = {
  branches: (repo, before, after) => refEvents(repo, HEADS + (after ?? before)!.name, before, after),
  tags: (repo, before, after) => refEvents(repo, TAGS + (after ?? before)!.name, before, after),
  async releases(repo, before, after) {
    const edit = editOf(before, after, ["name", "body"]);
    const isPublished = after && !after.draft && (before?.draft ?? true);
    const actions = [
      ...(edit ? [edit] : []),
      ...(isPublished ? [{ action: "published" }, { action: after.prerelease ? "prereleased" : "released" }] : []),
      ...(after?.draft && before?.draft === false ? [{ action: "unpublished" }] : []),
    ];
    const release = actions.length > 0 && (await renderRelease(repo, (after ?? before)!));
    return actions.map((action) => ["release", { ...action, release }]);
  },
  async statuses(repo, before, after) {
    if (before || !after) return [];
    const { url, creator, node_id, ...status } = renderStatus(repo, after);
    const branches = [...(await branchesOf(repo)).values()]
      .filter(({ sha }) => sha === after.sha)
      .map(({ name, sha }) => ({ name, commit: { sha, url: `${repo.url}/commits/${sha}` } }));
    return [
      ["status", { ...status, sha: after.sha, name: repo.name, commit: await renderCommit(repo, after.sha), branches }],
    ];
  },
  async check_runs(repo, before, after) {
    const actions = [
      after && !before && "created",
      after?.status === "completed" && before?.status !== "completed" && "completed",
    ].filter(Boolean);
    const check_run = actions.length > 0 && (await renderCheckRun(repo, after!));
    return actions.map((action) => ["check_run", { action, check_run }]);
  },
  async workflow_runs(repo, before, after) {
    if (!after) return [];
    const actions = [
      before?.attempt !== after.attempt && "requested",
      before?.status !== after.status && after.status !== "queued" && after.status,
    ].filter(Boolean);
    const fields = actions.length > 0 && {
      workflow_run: await renderRun(repo, after),
      workflow: renderWorkflow(repo, await openWorkflow(repo, after.path)),
    };
    return actions.map((action) => ["workflow_run", { action, ...fields }]);
  },
};
