// What a seed may say besides the tables' own columns. docs/services/github.md has the format.
import { boolean, bytes, integer, json, text, time } from "../../../store/tables.js";

const [words, texts, list] = [json("textList")(), json("textMap")(), json("objectList")()];

const edits = { files: texts, delete: words, executable: words };
const work = { ...edits, from: text(), commits: list };
/** Logins by reaction. */
const reactions = json()();
/** A branch, a tag, a commit's first line or its hash; or the number of a pull request. */
const target = { ref: text(), number: integer() };

export const seedShorthand = {
  organizations: { admins: words, members: words },
  teams: { members: words, maintainers: words, repositories: texts },
  repositories: { ...edits, commits: list, collaborators: texts, pack: bytes() },
  commits: { ...edits, branch: text(), from: text(), date: time() },
  branches: { ...work, message: text(), author: text(), date: time() },
  tags: { ref: text(), message: text(), date: time() },
  issues: { comments: list, reactions },
  pull_requests: {
    ...work,
    comments: list,
    reviews: list,
    checks: list,
    statuses: list,
    reactions,
    delete_branch: boolean(),
  },
  comments: { reactions },
  reviews: { ref: text(), comments: list },
  review_comments: { replies: list },
  statuses: target,
  check_runs: target,
  workflow_runs: { ...target, jobs: list },
  releases: { assets: list },
} as const;
