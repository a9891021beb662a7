import { sql } from "kysely";
import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { found, notFound } from "../errors.js";
import { inRepos, listConversations, openPull, selectPulls } from "../model/conversations.js";
import { editWords } from "../model/issues.js";
import { mergePull, updateBranchOf } from "../model/merging.js";
import { baseShaOf } from "../model/protection.js";
import { changeState, commitsOfPull, createPull, editPull } from "../model/pulls.js";
import { resolveCommit } from "../model/refs.js";
import { findRepo, type Repo } from "../model/repo.js";
import { requestReviews } from "../model/reviewers.js";
import { renderUsers } from "../render/accounts.js";
import { renderCommits, renderFileDiff } from "../render/git.js";
import { renderFullPull, renderPull, renderPulls, renderRequestedTeams } from "../render/pulls.js";
import { MERGE_METHODS, type Pull } from "../tables/index.js";
import { diffReply } from "./commits.js";
import { inState } from "./issues.js";
import { direction, each, inRepo, mediaOf, optional, paged } from "./operation.js";

const [text, flag] = [optional(z.string()), optional(z.boolean())];
const reviewers = z.object({
  reviewers: z.array(z.string()).default([]),
  team_reviewers: z.array(z.string()).default([]),
});

async function changeReviewers(
  repo: Repo,
  number: string,
  body: z.output<typeof reviewers>,
  mode: "add" | "remove",
): Promise<unknown> {
  const pull = await openPull(repo, number);
  await requestReviews(repo, pull, { users: body.reviewers, teams: body.team_reviewers }, mode);
  return renderPull(repo, pull);
}

export const pulls = [
  inRepo({
    name: "pulls/list",
    route: "GET /pulls",
    query: {
      state: parameter.oneOf("open", "closed", "all"),
      head: parameter.text,
      base: parameter.text,
      sort: parameter.oneOf("created", "updated", "popularity", "long-running"),
      direction,
    },
    run(input, repo) {
      const { state, head = "", base, sort = "created" } = input.query;
      const conditions = [inRepos([repo]), sql<boolean>`i.is_pull`, inState(state)];
      // GitHub takes no notice of a head that lacks its owner.
      const [owner = "", branch] = head.split(":");
      if (branch)
        conditions.push(
          sql`i.head = ${branch} and lower(split_part(i.head_repo, '/', 1)) = lower(${owner.split("/")[0]})`,
        );
      if (base) conditions.push(sql`i.base = ${base}`);
      const order = { created: "created", updated: "updated", popularity: "comments", "long-running": "created" }[sort];
      const way = input.query.direction ?? (sort === "created" ? "desc" : "asc");
      return paged(input, listConversations(repo.session, conditions, order, way), (page) =>
        renderPulls(repo, page as Pull[]),
      );
    },
  }),
  inRepo({
    name: "pulls/create",
    route: "POST /pulls",
    status: 201,
    body: z.object({
      title: z.string().default(""),
      head: z.string(),
      head_repo: text,
      base: z.string(),
      body: text,
      draft: flag,
      maintainer_can_modify: flag,
    }),
    async run({ body }, repo) {
      const { head_repo, head } = body;
      const fork =
        head_repo &&
        (head_repo.includes("/") ? head_repo : `${head.includes(":") ? head.split(":")[0] : repo.owner}/${head_repo}`);
      return renderFullPull(
        repo,
        await createPull(repo, { ...body, headRepo: fork ? found(await findRepo(repo.session, fork)) : undefined }),
      );
    },
  }),
  inRepo({
    name: "pulls/get",
    route: "GET /pulls/{pull_number}",
    differences: "`mergeable` is known at once, and `merge_commit_sha` is null until the merge",
    async run({ params, request }, repo) {
      const pull = await openPull(repo, params.pull_number);
      return (
        (await diffReply(repo, mediaOf(request), await baseShaOf(repo, pull), pull.head_sha)) ??
        renderFullPull(repo, pull)
      );
    },
  }),
  inRepo({
    name: "pulls/update",
    route: "PATCH /pulls/{pull_number}",
    body: z.object({
      title: text,
      body: z.string().nullish(),
      state: optional(z.enum(["open", "closed"])),
      base: text,
      maintainer_can_modify: flag,
    }),
    async run({ params, body }, repo) {
      const pull = await openPull(repo, params.pull_number);
      await editWords(repo, pull, body);
      if (body.state === "open") await changeState(repo, pull, "open");
      await editPull(repo, pull, body);
      if (body.state === "closed") await changeState(repo, pull, "closed");
      return renderFullPull(repo, pull);
    },
  }),
  inRepo({
    name: "pulls/list-commits",
    route: "GET /pulls/{pull_number}/commits",
    run: async (input, repo) =>
      paged(input, await commitsOfPull(repo, await openPull(repo, input.params.pull_number)), (page) =>
        renderCommits(repo, page),
      ),
  }),
  inRepo({
    name: "pulls/list-files",
    route: "GET /pulls/{pull_number}/files",
    async run(input, repo) {
      const pull = await openPull(repo, input.params.pull_number);
      return paged(
        input,
        await repo.git.diffSince(await baseShaOf(repo, pull), pull.head_sha),
        each((file) => renderFileDiff(repo, pull.head_sha, file)),
      );
    },
  }),
  inRepo({
    name: "pulls/check-if-merged",
    route: "GET /pulls/{pull_number}/merge",
    async run({ params }, repo) {
      if ((await openPull(repo, params.pull_number)).state !== "merged") throw notFound();
    },
  }),
  inRepo({
    name: "pulls/merge",
    route: "PUT /pulls/{pull_number}/merge",
    body: z.object({
      commit_title: text,
      commit_message: text,
      sha: text,
      merge_method: optional(z.enum(MERGE_METHODS)),
    }),
    async run({ params, body }, repo) {
      const input = {
        method: body.merge_method,
        title: body.commit_title,
        message: body.commit_message,
        expectedHead: body.sha,
      };
      return {
        sha: await mergePull(repo, await openPull(repo, params.pull_number), input),
        merged: true,
        message: "Pull Request successfully merged",
      };
    },
  }),
  inRepo({
    name: "pulls/update-branch",
    route: "PUT /pulls/{pull_number}/update-branch",
    status: 202,
    body: z.object({ expected_head_sha: text }),
    async run({ params, body }, repo) {
      const pull = await openPull(repo, params.pull_number);
      await updateBranchOf(repo, pull, { expectedHead: body.expected_head_sha });
      return { message: "Updating pull request branch.", url: `${repo.html}/pull/${pull.number}` };
    },
  }),
  inRepo({
    name: "pulls/list-requested-reviewers",
    route: "GET /pulls/{pull_number}/requested_reviewers",
    async run({ params }, repo) {
      const pull = await openPull(repo, params.pull_number);
      return {
        users: renderUsers(repo.session, pull.requested_reviewers),
        teams: await renderRequestedTeams(repo, pull.requested_teams),
      };
    },
  }),
  inRepo({
    name: "pulls/request-reviewers",
    route: "POST /pulls/{pull_number}/requested_reviewers",
    status: 201,
    body: reviewers,
    run: ({ params, body }, repo) => changeReviewers(repo, params.pull_number, body, "add"),
  }),
  inRepo({
    name: "pulls/remove-requested-reviewers",
    route: "DELETE /pulls/{pull_number}/requested_reviewers",
    body: reviewers,
    run: ({ params, body }, repo) => changeReviewers(repo, params.pull_number, body, "remove"),
  }),
  inRepo({
    name: "repos/list-pull-requests-associated-with-commit",
    route: "GET /commits/{commit_sha}/pulls",
    async run(input, repo) {
      const [sha, graph] = [found(await resolveCommit(repo, input.params.commit_sha)), await repo.git.graph()];
      const all = await selectPulls(repo.session, sql`i.repo = ${repo.name} and i.state <> 'closed'`);
      const own = all.filter(
        (pull) =>
          pull.merge_commit_sha === sha || (graph.contains(pull.head_sha, sha) && !graph.contains(pull.base_sha, sha)),
      );
      return paged(input, own, (page) => renderPulls(repo, page));
    },
  }),
];
