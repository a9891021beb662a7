import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { forbidden, unprocessable } from "../errors.js";
import { editComment } from "../model/comments.js";
import { openPull } from "../model/conversations.js";
import { sortedBy } from "../model/listing.js";
import { type Review, reviewsOf } from "../model/protection.js";
import type { Repo } from "../model/repo.js";
import {
  changeReview,
  createReview,
  deletePendingReview,
  deleteReviewComment,
  dismissReview,
  openReview,
  openReviewComment,
  postReviewComment,
  type ReviewComment,
  reviewCommentsOf,
  submitReview,
} from "../model/reviews.js";
import { renderReview, renderReviewComment, renderReviewComments } from "../render/pulls.js";
import type { Pull } from "../tables/index.js";
import { direction, each, inRepo, optional, paged, timeParameter, whole } from "./operation.js";

const event = z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]);
const [text, side] = [optional(z.string()), optional(z.enum(["LEFT", "RIGHT"]))];
const spot = { position: optional(whole), line: optional(whole), side, start_line: optional(whole), start_side: side };
const words = z.object({ body: z.string() });
const listing = { sort: parameter.oneOf("created", "updated", "created_at"), direction, since: timeParameter };

async function reviewAt(repo: Repo, params: { pull_number: string; review_id: string }): Promise<[Pull, Review]> {
  const pull = await openPull(repo, params.pull_number);
  return [pull, await openReview(repo, pull, params.review_id)];
}

function listComments(
  input: Parameters<typeof paged>[0] & { query: z.output<z.ZodObject<typeof listing>> },
  repo: Repo,
  all: readonly ReviewComment[],
): Promise<unknown> {
  const { sort, since = "", direction } = input.query;
  const sorted = sortedBy(
    all.filter(({ updated_at }) => updated_at >= since),
    (one) => (sort === "updated" ? one.updated_at : one.created_at),
    sort && direction,
  );
  return paged(input, sorted, (page) =>
    renderReviewComments(repo, page, (number) => repo.remember(`pull ${number}`, () => openPull(repo, number))),
  );
}

const renderAlone = async (repo: Repo, comment: ReviewComment): Promise<unknown> =>
  renderReviewComment(repo, await openPull(repo, comment.number), comment);

async function reply(repo: Repo, pull: Pull, id: string | number, body: string): Promise<unknown> {
  const replyTo = await openReviewComment(repo, id);
  if (replyTo.number !== pull.number)
    throw unprocessable("Validation Failed", "in_reply_to must be a comment on this pull request");
  return renderReviewComment(repo, pull, await postReviewComment(repo, pull, { body, replyTo }));
}

export const reviews = [
  inRepo({
    name: "pulls/list-reviews",
    route: "GET /pulls/{pull_number}/reviews",
    run: async (input, repo) =>
      paged(
        input,
        await reviewsOf(repo, await openPull(repo, input.params.pull_number)),
        each((review) => renderReview(repo, review)),
      ),
  }),
  inRepo({
    name: "pulls/create-review",
    route: "POST /pulls/{pull_number}/reviews",
    body: z.object({
      commit_id: text,
      body: text,
      event: optional(event),
      comments: optional(z.array(z.object({ path: z.string(), body: z.string(), ...spot }))),
    }),
    run: async ({ params, body }, repo) =>
      renderReview(
        repo,
        await createReview(repo, await openPull(repo, params.pull_number), { ...body, commit: body.commit_id }),
      ),
  }),
  inRepo({
    name: "pulls/get-review",
    route: "GET /pulls/{pull_number}/reviews/{review_id}",
    run: async ({ params }, repo) => renderReview(repo, (await reviewAt(repo, params))[1]),
  }),
  inRepo({
    name: "pulls/update-review",
    route: "PUT /pulls/{pull_number}/reviews/{review_id}",
    body: words,
    async run({ params, body }, repo) {
      const [, review] = await reviewAt(repo, params);
      repo.require("read");
      if (review.author !== repo.session.login) throw forbidden("Only its author can edit a review.");
      return renderReview(repo, await changeReview(repo, review, body));
    },
  }),
  inRepo({
    name: "pulls/delete-pending-review",
    route: "DELETE /pulls/{pull_number}/reviews/{review_id}",
    async run({ params }, repo) {
      const [, review] = await reviewAt(repo, params);
      await deletePendingReview(repo, review);
      return renderReview(repo, review);
    },
  }),
  inRepo({
    name: "pulls/submit-review",
    route: "POST /pulls/{pull_number}/reviews/{review_id}/events",
    body: z.object({ body: text, event }),
    run: async ({ params, body }, repo) =>
      renderReview(repo, await submitReview(repo, ...(await reviewAt(repo, params)), body.event, body.body)),
  }),
  inRepo({
    name: "pulls/dismiss-review",
    route: "PUT /pulls/{pull_number}/reviews/{review_id}/dismissals",
    body: z.object({ message: z.string().max(65_536) }),
    ignores: ["event"],
    run: async ({ params, body }, repo) =>
      renderReview(repo, await dismissReview(repo, ...(await reviewAt(repo, params)), body.message)),
  }),
  inRepo({
    name: "pulls/list-comments-for-review",
    route: "GET /pulls/{pull_number}/reviews/{review_id}/comments",
    async run(input, repo) {
      const [pull, review] = await reviewAt(repo, input.params);
      const own = (await reviewCommentsOf(repo, pull.number)).filter(({ review_id }) => review_id === review.id);
      return paged(input, own, (page) => renderReviewComments(repo, page, () => pull));
    },
  }),
  inRepo({
    name: "pulls/list-review-comments",
    route: "GET /pulls/{pull_number}/comments",
    query: listing,
    run: async (input, repo) =>
      listComments(input, repo, await reviewCommentsOf(repo, (await openPull(repo, input.params.pull_number)).number)),
  }),
  inRepo({
    name: "pulls/list-review-comments-for-repo",
    route: "GET /pulls/comments",
    query: listing,
    run: async (input, repo) => listComments(input, repo, await reviewCommentsOf(repo)),
  }),
  inRepo({
    name: "pulls/create-review-comment",
    route: "POST /pulls/{pull_number}/comments",
    status: 201,
    body: z.object({
      body: z.string(),
      commit_id: text,
      path: text,
      ...spot,
      in_reply_to: optional(whole),
      subject_type: optional(
        z
          .string()
          .toLowerCase()
          .pipe(z.enum(["line", "file"])),
      ),
    }),
    async run({ params, body }, repo) {
      const pull = await openPull(repo, params.pull_number);
      if (body.in_reply_to) return reply(repo, pull, body.in_reply_to, body.body);
      if (!body.commit_id || !body.path)
        throw unprocessable(`Invalid request.\n\n"${body.path ? "commit_id" : "path"}" wasn't supplied.`);
      return renderReviewComment(
        repo,
        pull,
        await postReviewComment(
          repo,
          pull,
          { ...body, path: body.path, onFile: body.subject_type === "file" },
          body.commit_id,
        ),
      );
    },
  }),
  inRepo({
    name: "pulls/create-reply-for-review-comment",
    route: "POST /pulls/{pull_number}/comments/{comment_id}/replies",
    status: 201,
    body: words,
    run: async ({ params, body }, repo) =>
      reply(repo, await openPull(repo, params.pull_number), params.comment_id, body.body),
  }),
  inRepo({
    name: "pulls/get-review-comment",
    route: "GET /pulls/comments/{comment_id}",
    run: async ({ params }, repo) => renderAlone(repo, await openReviewComment(repo, params.comment_id)),
  }),
  inRepo({
    name: "pulls/update-review-comment",
    route: "PATCH /pulls/comments/{comment_id}",
    body: words,
    run: async ({ params, body }, repo) =>
      renderAlone(
        repo,
        await editComment(repo, "review_comments", await openReviewComment(repo, params.comment_id), body.body),
      ),
  }),
  inRepo({
    name: "pulls/delete-review-comment",
    route: "DELETE /pulls/comments/{comment_id}",
    run: async ({ params }, repo) => deleteReviewComment(repo, await openReviewComment(repo, params.comment_id)),
  }),
];
