// Comments and reactions.
import { z } from "zod";
import { parameter, type RestOperation } from "../../kit/rest/operation.js";
import { found } from "../errors.js";
import { numberIn } from "../ids.js";
import {
  addComment,
  addReaction,
  commentsOf,
  deleteComment,
  editComment,
  openComment,
  reactionsTo,
  removeReaction,
  type Subject,
} from "../model/comments.js";
import { openIssue } from "../model/conversations.js";
import { queryListing } from "../model/listing.js";
import { openRelease } from "../model/releases.js";
import type { Repo } from "../model/repo.js";
import { openReviewComment } from "../model/reviews.js";
import { renderComment, renderComments, renderReaction } from "../render/issues.js";
import { REACTIONS } from "../tables/index.js";
import { Answer, direction, each, inRepo, paged, timeParameter } from "./operation.js";

const text = z.object({ body: z.string() });

type Finder = (repo: Repo, id: string) => Promise<{ id: number; number?: number }>;

/** `kind` ends the operations' names, and `place` is the route of the thing itself. */
function reactionOperations(
  subject: Subject["subject"],
  kind: string,
  place: string,
  open: Finder,
  deleteKind = kind,
): RestOperation<Repo>[] {
  const parameterName = /\{(\w+)\}/.exec(place)![1]!;
  const subjectOf = async (repo: Repo, params: Readonly<Record<string, string>>): Promise<Subject> => {
    const { id, number } = await open(repo, params[parameterName]!);
    return { subject, id, number };
  };
  return [
    inRepo({
      name: `reactions/list-for-${kind}`,
      route: `GET ${place}/reactions`,
      query: { content: parameter.oneOf(...REACTIONS) },
      async run(input, repo) {
        const all = await reactionsTo(repo, await subjectOf(repo, input.params));
        return paged(
          input,
          all.filter(({ content }) => content === (input.query.content ?? content)),
          each((one) => renderReaction(repo, one)),
        );
      },
    }),
    inRepo({
      name: `reactions/create-for-${kind}`,
      route: `POST ${place}/reactions`,
      body: z.object({ content: z.enum(REACTIONS) }),
      async run({ params, body }, repo) {
        const { reaction, isNew } = await addReaction(repo, await subjectOf(repo, params), body.content);
        return new Answer(renderReaction(repo, reaction), isNew ? 201 : 200);
      },
    }),
    inRepo({
      name: `reactions/delete-for-${deleteKind}`,
      route: `DELETE ${place}/reactions/{reaction_id}`,
      async run({ params }, repo) {
        const all = await reactionsTo(repo, await subjectOf(repo, params));
        await removeReaction(
          repo,
          found(all.find(({ id }) => id === numberIn((params as Record<string, string>).reaction_id!))),
        );
      },
    }),
  ];
}

export const comments = [
  inRepo({
    name: "issues/list-comments",
    route: "GET /issues/{issue_number}/comments",
    query: { since: timeParameter },
    async run(input, repo) {
      const issue = await openIssue(repo, input.params.issue_number);
      return paged(input, commentsOf(repo, issue, input.query.since), (page) =>
        renderComments(repo, page, () => issue.is_pull),
      );
    },
  }),
  inRepo({
    name: "issues/list-comments-for-repo",
    route: "GET /issues/comments",
    query: { sort: parameter.oneOf("created", "updated"), direction, since: timeParameter },
    async run(input, repo) {
      const { sort, since } = input.query;
      const way = (sort && input.query.direction) || "asc";
      const all = repo.db
        .selectFrom("comments")
        .selectAll()
        .where("repo", "=", repo.name)
        .orderBy(`${sort ?? "created"}_at`, way)
        .orderBy("id", way);
      const pulls = new Set(
        (await repo.db.selectFrom("pull_requests").select("number").where("repo", "=", repo.name).execute()).map(
          ({ number }) => number,
        ),
      );
      return paged(input, queryListing(since ? all.where("updated_at", ">=", since) : all), (page) =>
        renderComments(repo, page, (number) => pulls.has(number)),
      );
    },
  }),
  inRepo({
    name: "issues/create-comment",
    route: "POST /issues/{issue_number}/comments",
    status: 201,
    body: text,
    async run({ params, body }, repo) {
      const issue = await openIssue(repo, params.issue_number);
      return renderComment(repo, issue, await addComment(repo, issue, body.body));
    },
  }),
  inRepo({
    name: "issues/get-comment",
    route: "GET /issues/comments/{comment_id}",
    async run({ params }, repo) {
      const comment = await openComment(repo, params.comment_id);
      return renderComment(repo, await openIssue(repo, comment.number), comment);
    },
  }),
  inRepo({
    name: "issues/update-comment",
    route: "PATCH /issues/comments/{comment_id}",
    body: text,
    async run({ params, body }, repo) {
      const comment = await editComment(repo, "comments", await openComment(repo, params.comment_id), body.body);
      return renderComment(repo, await openIssue(repo, comment.number), comment);
    },
  }),
  inRepo({
    name: "issues/delete-comment",
    route: "DELETE /issues/comments/{comment_id}",
    run: async ({ params }, repo) => deleteComment(repo, "comments", await openComment(repo, params.comment_id)),
  }),
  ...reactionOperations("issue", "issue", "/issues/{issue_number}", openIssue),
  ...reactionOperations("comment", "issue-comment", "/issues/comments/{comment_id}", openComment),
  ...reactionOperations(
    "review_comment",
    "pull-request-review-comment",
    "/pulls/comments/{comment_id}",
    openReviewComment,
    "pull-request-comment",
  ),
  ...reactionOperations("release", "release", "/releases/{release_id}", openRelease),
];
