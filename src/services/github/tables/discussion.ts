import { integer, json, text, time } from "../../../store/tables.js";
import { names, off, on, optional, optionalUser, repo, stamps, user } from "./accounts.js";

const optionalNumber = integer({ nullable: true });
const closedAt = time({ nullable: true, bookkeeping: true });

/** Issues and pull requests share a repository's numbers, and these columns. */
const conversation = {
  repo,
  number: integer(),
  id: integer(),
  title: text(),
  body: optional,
  /** `open` or `closed`, and for a pull request, `merged`. */
  state: text({ default: "open" }),
  author: user,
  labels: names,
  assignees: names,
  /** Its title. */
  milestone: optional,
  locked: off,
  lock_reason: optional,
  closed_by: text({ references: "users", nullable: true, bookkeeping: true }),
  closed_at: closedAt,
  ...stamps,
};

/** `number` is that of an issue or a pull request. */
const remark = { id: integer(), repo, number: integer(), author: user, body: text({ default: "" }) };

export const discussionTables = {
  labels: {
    key: ["repo", "name"],
    columns: { repo, name: text(), id: integer(), color: text({ default: "ededed" }), description: optional },
  },
  milestones: {
    key: ["repo", "number"],
    columns: {
      repo,
      number: integer(),
      id: integer(),
      title: text(),
      description: optional,
      state: text({ default: "open" }),
      due_on: time({ nullable: true }),
      creator: optionalUser,
      closed_at: closedAt,
      ...stamps,
    },
  },
  issues: {
    key: ["repo", "number"],
    indexes: [["id"]],
    columns: {
      ...conversation,
      state_reason: optional,
      type: optional,
      pinned: off,
      /** The number of the issue that it is a sub-issue of. */
      parent: optionalNumber,
      position: integer({ default: 0, bookkeeping: true }),
    },
  },
  pull_requests: {
    key: ["repo", "number"],
    columns: {
      ...conversation,
      draft: off,
      /** Null once the fork has been deleted. */
      head_repo: text({ references: "repositories", nullable: true }),
      head: text(),
      base: text(),
      head_sha: text({ bookkeeping: true }),
      /** Where the base was when the pull request was opened or closed. While it is open, the branch itself counts. */
      base_sha: text({ bookkeeping: true }),
      changed_paths: json("textList")({ default: [], bookkeeping: true }),
      requested_reviewers: names,
      requested_teams: names,
      maintainer_can_modify: on,
      /** How it is to be merged once it may be, and on whose behalf. */
      auto_merge: json("textMap")({ nullable: true }),
      merge_method: text({ nullable: true, bookkeeping: true }),
      merge_commit_sha: text({ nullable: true, bookkeeping: true }),
    },
  },
  comments: {
    key: ["id"],
    indexes: [["repo", "number"]],
    columns: { ...remark, ...stamps },
  },
  reviews: {
    key: ["id"],
    columns: {
      ...remark,
      /** `PENDING`, `COMMENTED`, `APPROVED`, `CHANGES_REQUESTED` or `DISMISSED`. */
      state: text({ default: "COMMENTED" }),
      commit_sha: text(),
      created_at: time(),
      submitted_at: time({ nullable: true, bookkeeping: true }),
    },
  },
  review_comments: {
    key: ["id"],
    columns: {
      ...remark,
      review_id: integer({ references: "reviews" }),
      path: text(),
      /** Null for a comment on the whole file. */
      line: optionalNumber,
      side: text({ default: "RIGHT" }),
      start_line: optionalNumber,
      start_side: optional,
      commit_sha: text(),
      position: integer({ default: 1 }),
      diff_hunk: text({ default: "" }),
      in_reply_to: optionalNumber,
      /** On the first comment of a thread. */
      resolved_by: optionalUser,
      ...stamps,
    },
  },
  reactions: {
    key: ["id"],
    indexes: [["subject_id"]],
    columns: {
      id: integer(),
      repo,
      /** `issue` (or pull request), `comment`, `review_comment` or `release`. */
      subject: text({ default: "issue" }),
      subject_id: integer(),
      /** Of the issue or pull request where it is. */
      number: optionalNumber,
      user,
      content: text(),
      created_at: time(),
    },
  },
  issue_events: {
    key: ["id"],
    bookkeeping: true,
    columns: {
      id: integer(),
      repo,
      number: integer(),
      event: text(),
      actor: user,
      details: json("textMap")({ default: {} }),
      created_at: time(),
    },
  },
  notifications: {
    key: ["user", "repo", "number"],
    columns: {
      user,
      repo,
      number: integer(),
      reason: text({ default: "subscribed" }),
      unread: on,
      done: off,
      updated_at: time({ bookkeeping: true }),
      last_read_at: time({ nullable: true, bookkeeping: true }),
    },
  },
} as const;
