// Commits, comparisons, branches and tags.
import { z } from "zod";
import { groupBy } from "../../kit/lists.js";
import { Reply, textReply } from "../../kit/replies.js";
import { parameter } from "../../kit/rest/operation.js";
import { conflict, found, notFound, unprocessable } from "../errors.js";
import { unifiedDiff } from "../git/patches.js";
import { nodeId } from "../ids.js";
import { historyOf } from "../model/files.js";
import { sortedBy } from "../model/listing.js";
import { mergeInto } from "../model/merging.js";
import { locate } from "../model/pulls.js";
import { updateRef } from "../model/ref-updates.js";
import {
  branchesOf,
  HEADS,
  protectionOf,
  refsBelow,
  requireCommits,
  resolveCommit,
  shortName,
  TAGS,
  tipOf,
} from "../model/refs.js";
import type { Repo } from "../model/repo.js";
import { renameBranch } from "../model/repositories.js";
import { encodePath, type Fields, renderUser } from "../render/accounts.js";
import { mailedPatches, renderCommit, renderCommits, renderFileDiff, totalsOf } from "../render/git.js";
import { parentOf } from "../render/repositories.js";
import { Answer, each, inRepo, mediaOf, optional, pageAsked, paged, timeParameter } from "./operation.js";

const [FILES_TO_A_PAGE, COMMITS_COMPARED] = [300, 250];

/** What `head` has that `base` lacks, if a diff or patches were asked for. */
export async function diffReply(
  repo: Repo,
  media: string | undefined,
  base: string | undefined,
  head: string,
): Promise<Reply | undefined> {
  if (media !== "diff" && media !== "patch") return undefined;
  const { git } = repo;
  const body =
    media === "diff"
      ? unifiedDiff(await (base ? git.diffSince(base, head) : git.diff(undefined, head)))
      : await mailedPatches(repo, (await git.graph()).log(head, base).reverse().slice(0, COMMITS_COMPARED));
  return new Reply(200, { "content-type": `application/vnd.github.${media}; charset=utf-8` }, body);
}

export async function openCommit(repo: Repo, ref: string): Promise<string> {
  await requireCommits(repo);
  const sha = await resolveCommit(repo, ref);
  if (!sha) throw unprocessable(`No commit found for SHA: ${ref}`);
  return sha;
}

export async function endsOf(repo: Repo, range: string): Promise<[string, string]> {
  const ends = range.includes("...") ? range.split("...") : [repo.row.default_branch, range];
  const resolve = async (label = ""): Promise<string> => {
    const { source, name } = await locate(repo, label);
    return found(source && (await resolveCommit(source, name)));
  };
  return [await resolve(ends[0]), await resolve(ends[1])];
}

async function renderBranch(repo: Repo, name: string, sha: string): Promise<Fields> {
  const rule = await protectionOf(repo, name);
  const contexts = rule?.required_checks ?? [];
  const enforcement_level = !rule?.required_checks ? "off" : rule.enforce_admins ? "everyone" : "non_admins";
  return {
    name,
    commit: { sha, url: `${repo.url}/commits/${sha}` },
    protected: rule !== undefined,
    protection: {
      enabled: rule !== undefined,
      required_status_checks: {
        enforcement_level,
        contexts,
        checks: contexts.map((context) => ({ context, app_id: null })),
      },
    },
    protection_url: `${repo.url}/branches/${encodePath(name)}/protection`,
  };
}

async function renderFullBranch(repo: Repo, name: string): Promise<Fields> {
  const sha = found(await tipOf(repo, name), "Branch not found");
  const _links = { self: `${repo.url}/branches/${encodePath(name)}`, html: `${repo.html}/tree/${encodePath(name)}` };
  return { ...(await renderBranch(repo, name, sha)), commit: await renderCommit(repo, sha), _links };
}

const byVersion = new Intl.Collator("en", { numeric: true });

export const commits = [
  inRepo({
    name: "repos/list-commits",
    route: "GET /commits",
    query: {
      sha: parameter.text,
      path: parameter.text,
      author: parameter.text,
      since: timeParameter,
      until: timeParameter,
    },
    async run(input, repo) {
      await requireCommits(repo);
      const tip = found(await resolveCommit(repo, input.query.sha || undefined));
      return paged(input, await historyOf(repo, tip, input.query), (page) => renderCommits(repo, page));
    },
  }),
  inRepo({
    name: "repos/get-commit",
    route: "GET /commits/{+ref}",
    async run(input, repo) {
      const [sha, media] = [await openCommit(repo, input.params.ref), mediaOf(input.request)];
      if (media === "sha") return textReply(sha);
      const [parent] = (await repo.git.commit(sha)).parents;
      const text = await diffReply(repo, media, parent, sha);
      if (text) return text;
      const [commit, all] = [await renderCommit(repo, sha), await repo.git.diff(parent, sha)];
      const { additions, deletions } = totalsOf(all);
      const wrap = (files: unknown[]): Fields => ({
        ...commit,
        stats: { total: additions + deletions, additions, deletions },
        files,
      });
      return paged(
        input,
        all,
        each((file) => renderFileDiff(repo, sha, file)),
        { wrap, usualSize: FILES_TO_A_PAGE },
      );
    },
  }),
  inRepo({
    name: "repos/compare-commits-with-basehead",
    route: "GET /compare/{+basehead}",
    async run(input, repo) {
      const { basehead } = input.params;
      const [[base, head], graph] = [await endsOf(repo, basehead), await repo.git.graph()];
      const common = found(
        graph.mergeBases([base], head)[0],
        `No common ancestor between ${basehead.replace("...", " and ")}.`,
      );
      const text = await diffReply(repo, mediaOf(input.request), base, head);
      if (text) return text;
      const [ahead, behind_by] = [graph.log(head, base).reverse(), graph.log(base, head).length];
      const html_url = `${repo.html}/compare/${encodePath(basehead)}`;
      const files =
        pageAsked(input.request).page === 1 ? (await repo.git.diff(common, head)).slice(0, FILES_TO_A_PAGE) : [];
      const summary = {
        ...{
          url: `${repo.url}/compare/${encodePath(basehead)}`,
          html_url,
          diff_url: `${html_url}.diff`,
          patch_url: `${html_url}.patch`,
        },
        permalink_url: `${repo.html}/compare/${repo.owner}:${base.slice(0, 7)}...${repo.owner}:${head.slice(0, 7)}`,
        ...{ base_commit: await renderCommit(repo, base), merge_base_commit: await renderCommit(repo, common) },
        status: ahead.length > 0 ? (behind_by > 0 ? "diverged" : "ahead") : behind_by > 0 ? "behind" : "identical",
        ...{
          ahead_by: ahead.length,
          behind_by,
          total_commits: ahead.length,
          files: files.map((file) => renderFileDiff(repo, head, file)),
        },
      };
      return paged(input, ahead, (page) => renderCommits(repo, page), {
        wrap: (shown) => ({ ...summary, commits: shown }),
        usualSize: COMMITS_COMPARED,
      });
    },
  }),
  inRepo({
    name: "repos/list-contributors",
    route: "GET /contributors",
    async run(input, repo) {
      const tip = await resolveCommit(repo);
      if (!tip) return undefined;
      const history = (await repo.git.graph()).historyOf(tip);
      const rows = await repo.db
        .selectFrom("commits")
        .select(["sha", "author"])
        .where("network", "=", repo.row.network)
        .where("author", "is not", null)
        .orderBy("author")
        .execute();
      const authors = sortedBy(
        [
          ...groupBy(
            rows.filter(({ sha }) => history.has(sha)),
            ({ author }) => author,
          ),
        ],
        ([, own]) => -own.length,
      );
      return paged(
        input,
        authors,
        each(([login, own]) => ({ ...renderUser(repo.session, login), contributions: own.length })),
      );
    },
  }),

  inRepo({
    name: "repos/list-branches",
    route: "GET /branches",
    query: { protected: parameter.flag },
    async run(input, repo) {
      const all = await Promise.all(
        [...(await branchesOf(repo)).values()].map(({ name, sha }) => renderBranch(repo, name, sha)),
      );
      return paged(
        input,
        all.filter((branch) => branch.protected === (input.query.protected ?? branch.protected)),
        (page) => page,
      );
    },
  }),
  inRepo({
    name: "repos/get-branch",
    route: "GET /branches/{+branch}",
    run: ({ params }, repo) => renderFullBranch(repo, shortName(params.branch)),
  }),
  inRepo({
    name: "repos/list-branches-for-head-commit",
    route: "GET /commits/{commit_sha}/branches-where-head",
    async run({ params }, repo) {
      const sha = await openCommit(repo, params.commit_sha);
      return Promise.all(
        [...(await branchesOf(repo)).values()]
          .filter((branch) => branch.sha === sha)
          .map(({ name }) => renderBranch(repo, name, sha)),
      );
    },
  }),
  inRepo({
    name: "repos/rename-branch",
    route: "POST /branches/{+branch}/rename",
    status: 201,
    body: z.object({ new_name: z.string() }),
    async run({ params, body }, repo) {
      found(await tipOf(repo, params.branch), "Branch not found");
      await renameBranch(repo, params.branch, body.new_name);
      return renderFullBranch(repo, body.new_name);
    },
  }),
  inRepo({
    name: "repos/merge",
    route: "POST /merges",
    body: z.object({ base: z.string(), head: z.string(), commit_message: optional(z.string()) }),
    async run({ body }, repo) {
      repo.require("write");
      const base = shortName(body.base);
      found(await tipOf(repo, base), "Base does not exist");
      const head = found(await resolveCommit(repo, body.head), "Head does not exist");
      const sha = await mergeInto(
        repo,
        base,
        head,
        body.commit_message || `Merge ${body.head} into ${base}`,
        conflict("Merge conflict"),
      );
      return sha && new Answer(await renderCommit(repo, sha), 201);
    },
  }),
  inRepo({
    name: "repos/merge-upstream",
    route: "POST /merge-upstream",
    body: z.object({ branch: z.string() }),
    async run({ body: { branch } }, repo) {
      repo.require("write");
      const [parent, own] = [await parentOf(repo), await tipOf(repo, branch)];
      if (!parent) throw unprocessable("This repository is not a fork");
      const theirs = await tipOf(parent, branch);
      if (!own || !theirs) throw notFound("Branch not found");
      const [graph, base_branch] = [await repo.git.graph(), `${parent.owner}:${branch}`];
      const merge_type = graph.contains(own, theirs) ? "none" : graph.contains(theirs, own) ? "fast-forward" : "merge";
      if (merge_type === "fast-forward") await updateRef(repo, { ref: HEADS + branch, to: theirs });
      else
        await mergeInto(
          repo,
          branch,
          theirs,
          `Merge branch '${base_branch}' into ${branch}`,
          conflict("There are merge conflicts"),
        );
      const done = {
        none: "This branch is not behind the",
        "fast-forward": "Successfully fetched and fast-forwarded from",
        merge: "Successfully fetched and merged from",
      };
      return { message: `${done[merge_type]} upstream ${base_branch}.`, merge_type, base_branch };
    },
  }),
  inRepo({
    name: "repos/list-tags",
    route: "GET /tags",
    async run(input, repo) {
      const tags = (await refsBelow(repo, TAGS)).sort((a, b) => byVersion.compare(b.name, a.name));
      const links = (name: string): Fields => ({
        zipball_url: `${repo.url}/zipball/${encodePath(name)}`,
        tarball_url: `${repo.url}/tarball/${encodePath(name)}`,
      });
      return paged(
        input,
        tags,
        each(({ name, commit }) => ({
          name: shortName(name),
          ...links(name),
          commit: { sha: commit, url: `${repo.url}/commits/${commit}` },
          node_id: nodeId("Ref", repo.row.id, name),
        })),
      );
    },
  }),
];
