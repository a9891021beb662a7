import { integer, json, text, time } from "../../../store/tables.js";
import { on, optional, optionalUser, repo, stamps, user } from "./accounts.js";

/** `queued`, `in_progress` or `completed`, and then the conclusion. */
const progress = { status: text({ default: "completed" }), conclusion: optional };

export const automationTables = {
  statuses: {
    key: ["id"],
    columns: {
      id: integer(),
      repo,
      sha: text(),
      context: text({ default: "default" }),
      state: text(),
      description: optional,
      target_url: optional,
      creator: optionalUser,
      created_at: time(),
    },
  },
  /** With a `run_id`, a check run is also a job of that workflow run. */
  check_runs: {
    key: ["id"],
    indexes: [["sha"]],
    columns: {
      id: integer(),
      repo,
      sha: text(),
      name: text(),
      ...progress,
      title: optional,
      summary: optional,
      /** A job's log. */
      text: optional,
      details_url: optional,
      external_id: optional,
      annotations: json("objectList")({ default: [] }),
      run_id: integer({ references: "workflow_runs", nullable: true }),
      attempt: integer({ default: 1 }),
      steps: json("objectList")({ default: [] }),
      started_at: time(),
      completed_at: time({ nullable: true, bookkeeping: true }),
    },
  },
  workflow_runs: {
    key: ["id"],
    columns: {
      id: integer(),
      repo,
      /** The workflow's name and file. */
      workflow: text(),
      path: text(),
      run_number: integer(),
      attempt: integer({ default: 1 }),
      title: text(),
      event: text({ default: "push" }),
      branch: text(),
      sha: text(),
      inputs: json("textMap")({ default: {} }),
      status: text({ default: "completed" }),
      conclusion: optional,
      actor: user,
      ...stamps,
    },
  },
  webhooks: {
    key: ["id"],
    columns: {
      id: integer(),
      repo,
      url: text(),
      secret: optional,
      events: json("textList")({ default: ["push"] }),
      /** `json` or `form`. */
      content_type: text({ default: "json" }),
      active: on,
      pings: integer({ default: 0, bookkeeping: true }),
      ...stamps,
    },
  },
} as const;
