import { sql } from "kysely";
import { nodeId, pullId } from "../ids.js";
import type { CheckRun, Status } from "../model/checks.js";
import { selectPulls } from "../model/conversations.js";
import { type Asset, assetsOf, type Release } from "../model/releases.js";
import type { Repo } from "../model/repo.js";
import { openRun, type Run, stepsOf, type Workflow, workflowId } from "../model/workflows.js";
import { WEB } from "../session.js";
import type { Stored } from "../tables/index.js";
import { avatarUrl, encodePath, type Fields, renderUser, stamp, stamps } from "./accounts.js";
import { renderSimpleCommit } from "./git.js";
import { renderMinimalRepo, renderOwner } from "./repositories.js";

export function renderStatus(repo: Repo, status: Status): Fields {
  const { id, sha, state, description, target_url, context, creator } = status;
  const links = {
    url: `${repo.url}/statuses/${sha}`,
    avatar_url: creator && avatarUrl(creator),
    id,
    node_id: nodeId("StatusContext", repo.row.id, id),
  };
  return {
    ...links,
    state,
    description,
    target_url,
    context,
    ...stamps(status),
    creator: renderUser(repo.session, creator),
  };
}

async function pullsAt(repo: Repo, sha: string): Promise<Fields[]> {
  const pulls = await repo.remember("checks pulls", () =>
    selectPulls(repo.session, sql`i.repo = ${repo.name} and i.state = 'open' and i.head_repo = i.repo`),
  );
  const home = { id: repo.row.id, url: repo.url, name: repo.shortName };
  return pulls
    .filter(({ head_sha }) => head_sha === sha)
    .map(({ id, number, head, base, base_sha }) => ({
      url: `${repo.url}/pulls/${number}`,
      id: pullId(id),
      number,
      head: { ref: head, sha, repo: home },
      base: { ref: base, sha: base_sha, repo: home },
    }));
}

export const checkUrl = (repo: Repo, { id, run_id }: CheckRun): string =>
  run_id === null ? `${repo.html}/runs/${id}` : `${repo.html}/actions/runs/${run_id}/job/${id}`;

/** A workflow run is its own suite. A commit's other check runs make up one more. */
export const suiteId = ({ run_id, sha }: Pick<CheckRun, "run_id" | "sha">): number =>
  run_id ?? parseInt(sha.slice(0, 6), 16);

export function renderApp(repo: Repo, isActions: boolean): Fields {
  const [slug, name] = isActions ? ["github-actions", "GitHub Actions"] : ["checks", "Checks"];
  const url = `${WEB}/apps/${slug}`;
  const about = { slug, name, description: null, owner: renderOwner(repo), external_url: url, html_url: url };
  return {
    id: isActions ? 15368 : 1,
    node_id: nodeId("App", slug),
    ...about,
    ...stamps(repo.row),
    permissions: { checks: "write" },
    events: [],
  };
}

export async function renderCheckRun(repo: Repo, check: CheckRun): Promise<Fields> {
  const { id, name, sha, status, conclusion, title, summary, run_id } = check;
  const url = `${repo.url}/check-runs/${id}`;
  return {
    ...{
      id,
      name,
      node_id: nodeId("CheckRun", repo.row.id, id),
      head_sha: sha,
      external_id: check.external_id ?? "",
      url,
    },
    ...{ html_url: checkUrl(repo, check), details_url: check.details_url ?? checkUrl(repo, check), status, conclusion },
    ...{ started_at: stamp(check.started_at), completed_at: stamp(check.completed_at) },
    output: {
      title,
      summary,
      text: run_id === null ? check.text : null,
      annotations_count: check.annotations.length,
      annotations_url: `${url}/annotations`,
    },
    check_suite: { id: suiteId(check) },
    app: renderApp(repo, run_id !== null),
    pull_requests: await pullsAt(repo, sha),
  };
}

export function renderWorkflow(repo: Repo, { id, name, path, disabled }: Workflow): Fields {
  return {
    ...{
      id,
      node_id: nodeId("Workflow", repo.row.id, id),
      name,
      path,
      state: disabled ? "disabled_manually" : "active",
      ...stamps(repo.row),
    },
    url: `${repo.url}/actions/workflows/${id}`,
    html_url: `${repo.html}/blob/${encodePath(`${repo.row.default_branch}/${path}`)}`,
    badge_url: `${repo.html}/workflows/${encodeURIComponent(name)}/badge.svg`,
  };
}

export async function renderRun(repo: Repo, run: Run): Promise<Fields> {
  const { id, sha, path, run_number, event, status, conclusion, attempt } = run;
  const [url, workflow_id, actor] = [
    `${repo.url}/actions/runs/${id}`,
    workflowId(repo, path),
    renderUser(repo.session, run.actor),
  ];
  return {
    ...{
      id,
      name: run.workflow,
      node_id: nodeId("WorkflowRun", repo.row.id, id),
      head_branch: run.branch,
      head_sha: sha,
      path,
      display_title: run.title,
    },
    ...{
      run_number,
      event,
      status,
      conclusion,
      workflow_id,
      check_suite_id: id,
      url,
      html_url: `${repo.html}/actions/runs/${id}`,
    },
    ...{
      pull_requests: await pullsAt(repo, sha),
      ...stamps(run),
      actor,
      triggering_actor: actor,
      run_attempt: attempt,
      run_started_at: stamp(run.created_at),
    },
    ...Object.fromEntries(
      ["jobs", "logs", "artifacts", "cancel", "rerun"].map((name) => [`${name}_url`, `${url}/${name}`]),
    ),
    check_suite_url: `${repo.url}/check-suites/${id}`,
    previous_attempt_url: attempt > 1 ? `${url}/attempts/${attempt - 1}` : null,
    workflow_url: `${repo.url}/actions/workflows/${workflow_id}`,
    head_commit: (await repo.git.graph()).has(sha) ? renderSimpleCommit(await repo.git.commit(sha)) : null,
    repository: renderMinimalRepo(repo),
    head_repository: renderMinimalRepo(repo),
  };
}

export async function renderJob(repo: Repo, job: CheckRun): Promise<Fields> {
  const { id, name, sha, status, conclusion } = job;
  const run = await openRun(repo, job.run_id!);
  const times = { started_at: stamp(job.started_at), completed_at: stamp(job.completed_at) };
  return {
    ...{
      id,
      run_id: run.id,
      workflow_name: run.workflow,
      head_branch: run.branch,
      run_url: `${repo.url}/actions/runs/${run.id}`,
      run_attempt: job.attempt,
    },
    ...{
      node_id: nodeId("CheckRun", repo.row.id, id),
      head_sha: sha,
      url: `${repo.url}/actions/jobs/${id}`,
      html_url: checkUrl(repo, job),
    },
    ...{
      status,
      conclusion,
      created_at: times.started_at,
      ...times,
      name,
      steps: stepsOf(job).map(({ log, ...step }) => ({ ...step, ...times })),
    },
    ...{
      check_run_url: `${repo.url}/check-runs/${id}`,
      labels: ["ubuntu-latest"],
      runner_id: null,
      runner_name: null,
      runner_group_id: null,
      runner_group_name: null,
    },
  };
}

export const releaseUrl = (repo: Repo, { tag }: Release): string => `${repo.html}/releases/tag/${encodePath(tag)}`;
export const assetUrl = (repo: Repo, { tag }: Release, { name }: Asset): string =>
  `${repo.session.hostUrl("github.com")}/${repo.name}/releases/download/${encodePath(`${tag}/${name}`)}`;

export function renderAsset(repo: Repo, release: Release, asset: Asset): Fields {
  const { id, name, label, content_type, size } = asset;
  return {
    ...{
      url: `${repo.url}/releases/assets/${id}`,
      id,
      node_id: nodeId("ReleaseAsset", repo.row.id, id),
      name,
      label,
      uploader: renderUser(repo.session, asset.uploader),
    },
    ...{
      content_type,
      state: "uploaded",
      size,
      digest: `sha256:${asset.content}`,
      download_count: 0,
      ...stamps(asset),
      browser_download_url: assetUrl(repo, release, asset),
    },
  };
}

export async function renderRelease(repo: Repo, release: Release): Promise<Fields> {
  const { id, tag, name, body, draft, prerelease } = release;
  const url = `${repo.url}/releases/${id}`;
  const archive = (kind: string): string | null => (draft ? null : `${repo.url}/${kind}/${encodePath(tag)}`);
  return {
    ...{
      url,
      assets_url: `${url}/assets`,
      html_url: releaseUrl(repo, release),
      id,
      node_id: nodeId("Release", repo.row.id, id),
    },
    upload_url: `${repo.session.hostUrl("uploads.github.com")}/repos/${repo.name}/releases/${id}/assets{?name,label}`,
    ...{
      author: renderUser(repo.session, release.author),
      tag_name: tag,
      target_commitish: release.target,
      name,
      draft,
      immutable: false,
      prerelease,
    },
    ...{
      created_at: stamp(release.created_at),
      published_at: stamp(release.published_at),
      tarball_url: archive("tarball"),
      zipball_url: archive("zipball"),
      body,
    },
    assets: (await assetsOf(repo, release)).map((asset) => renderAsset(repo, release, asset)),
  };
}

export function renderHook(repo: Repo, hook: Stored<"webhooks">): Fields {
  const { id, active, events, content_type, secret } = hook;
  const url = `${repo.url}/hooks/${id}`;
  return {
    ...{
      type: "Repository",
      id,
      name: "web",
      active,
      events,
      config: { content_type, insecure_ssl: "0", url: hook.url, ...(secret && { secret: "********" }) },
    },
    ...{ ...stamps(hook), url, test_url: `${url}/test`, ping_url: `${url}/pings`, deliveries_url: `${url}/deliveries` },
    last_response: { code: null, status: "unused", message: null },
  };
}
