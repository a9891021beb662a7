import { boolean, bytes, integer, json, text, time } from "../../../store/tables.js";
import { names, off, on, optional, optionalUser, repo, stamps, user } from "./accounts.js";

export const codeTables = {
  repositories: {
    key: ["full_name"],
    columns: {
      full_name: text(),
      id: integer(),
      /** A repository and its forks share their git objects, under this number. */
      network: integer({ bookkeeping: true }),
      description: optional,
      homepage: optional,
      private: off,
      archived: off,
      default_branch: text({ default: "main" }),
      topics: names,
      fork_of: text({ references: "repositories", nullable: true }),
      is_template: off,
      has_issues: on,
      has_projects: on,
      has_wiki: on,
      allow_forking: on,
      allow_merge_commit: on,
      allow_squash_merge: on,
      allow_rebase_merge: on,
      allow_auto_merge: off,
      allow_update_branch: off,
      delete_branch_on_merge: off,
      stargazers: names,
      /** By path. */
      disabled_workflows: names,
      /** These still lead here. */
      former_names: json("textList")({ default: [], bookkeeping: true }),
      /** The highest number of an issue that has been deleted, which is never given out again. */
      retired_number: integer({ default: 0, bookkeeping: true }),
      ...stamps,
    },
  },
  git_objects: {
    key: ["network", "sha"],
    bookkeeping: true,
    /** `content` is the object's entry in a pack. */
    columns: { network: integer(), sha: text(), type: text(), size: integer(), content: bytes() },
  },
  commits: {
    key: ["network", "sha"],
    bookkeeping: true,
    columns: {
      network: integer(),
      sha: text(),
      /** Where it first arrived. */
      repo: text(),
      message: text(),
      /** The login that has the author's address. */
      author: optional,
      author_name: text(),
      author_email: text(),
      authored_at: time(),
      committed_at: time(),
      parents: names,
      /** What differs from the first parent. */
      paths: names,
    },
  },
  branches: {
    key: ["repo", "name"],
    columns: {
      repo,
      name: text(),
      sha: text(),
      /** What it changes, as a pull request into the default branch would show. Null for the default branch. */
      changed_paths: json("textList")({ nullable: true, bookkeeping: true }),
      force_pushes: integer({ default: 0 }),
      /** Who made it, and at which commit its own work began. Null for a seeded branch. */
      created_by: text({ nullable: true, bookkeeping: true }),
      start_sha: text({ nullable: true, bookkeeping: true }),
    },
  },
  tags: {
    key: ["repo", "name"],
    /** `sha` differs from `commit_sha` for an annotated tag. */
    columns: { repo, name: text(), sha: text(), commit_sha: text() },
  },
  /** Such as `refs/notes/commits`. */
  other_refs: {
    key: ["repo", "name"],
    columns: { repo, name: text(), sha: text() },
  },
  branch_protections: {
    key: ["repo", "branch"],
    columns: {
      repo,
      branch: text(),
      /** Null if changes need not come by a pull request. */
      required_approvals: integer({ nullable: true }),
      require_code_owner_reviews: off,
      dismiss_stale_reviews: off,
      required_checks: json("textList")({ nullable: true }),
      require_up_to_date: off,
      require_linear_history: off,
      require_conversation_resolution: off,
      enforce_admins: off,
      allow_force_pushes: off,
      allow_deletions: off,
      locked: off,
      /** Null if all who may write may push. */
      push_users: json("textList")({ nullable: true }),
      push_teams: names,
    },
  },
  releases: {
    key: ["id"],
    columns: {
      id: integer(),
      repo,
      tag: text(),
      target: text(),
      name: optional,
      body: optional,
      draft: off,
      prerelease: off,
      latest: boolean({ default: false }),
      author: user,
      created_at: time(),
      published_at: time({ nullable: true, bookkeeping: true }),
    },
  },
  release_assets: {
    key: ["id"],
    columns: {
      id: integer(),
      repo,
      release_id: integer({ references: "releases" }),
      name: text(),
      label: optional,
      content_type: text({ default: "application/octet-stream" }),
      size: integer(),
      content: bytes(),
      /** The start of the content, if that is text. */
      text: optional,
      uploader: optionalUser,
      created_at: time(),
    },
  },
} as const;
