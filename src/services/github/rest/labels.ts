// Labels and milestones.
import { sql } from "kysely";
import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { found, notFound } from "../errors.js";
import { numberIn, sameName } from "../ids.js";
import { openIssue, selectConversations } from "../model/conversations.js";
import { triage } from "../model/issues.js";
import {
  addLabel,
  deleteLabel,
  deleteMilestone,
  findLabel,
  findMilestone,
  labelsOf,
  type Milestone,
  milestonesOf,
  saveMilestone,
  updateLabel,
} from "../model/labels.js";
import { sortedBy } from "../model/listing.js";
import type { Repo } from "../model/repo.js";
import { renderLabel, renderLabels, renderMilestone } from "../render/issues.js";
import { labelNames } from "./issues.js";
import { direction, each, inRepo, optional, paged, time } from "./operation.js";

const given = z.union([
  labelNames,
  z.object({ labels: labelNames.default([]) }).transform(({ labels }) => labels),
  z.string().transform((name) => [name]),
]);
const looks = { color: optional(z.string()), description: z.string().nullish() };
const plan = { state: optional(z.enum(["open", "closed"])), description: z.string().nullish(), due_on: time.nullish() };

async function relabel(repo: Repo, number: string, next: (held: string[]) => string[]): Promise<unknown> {
  const issue = await openIssue(repo, number);
  await triage(repo, issue, { labels: next(issue.labels) });
  return renderLabels(repo, issue.labels);
}

const openMilestone = async (repo: Repo, number: string): Promise<Milestone> =>
  found(await findMilestone(repo, { number: numberIn(number) }));

export const labels = [
  inRepo({
    name: "issues/list-labels-for-repo",
    route: "GET /labels",
    run: async (input, repo) =>
      paged(
        input,
        await labelsOf(repo),
        each((label) => renderLabel(repo, label)),
      ),
  }),
  inRepo({
    name: "issues/get-label",
    route: "GET /labels/{+name}",
    run: async ({ params }, repo) => renderLabel(repo, found(await findLabel(repo, params.name))),
  }),
  inRepo({
    name: "issues/create-label",
    route: "POST /labels",
    status: 201,
    body: z.object({ name: z.string(), ...looks }),
    async run({ body }, repo) {
      repo.require("write");
      return renderLabel(repo, await addLabel(repo, body));
    },
  }),
  inRepo({
    name: "issues/update-label",
    route: "PATCH /labels/{+name}",
    body: z.object({ new_name: optional(z.string()), name: optional(z.string()), ...looks }),
    run: async ({ params, body }, repo) =>
      renderLabel(
        repo,
        await updateLabel(repo, found(await findLabel(repo, params.name)), {
          ...body,
          name: body.new_name ?? body.name,
        }),
      ),
  }),
  inRepo({
    name: "issues/delete-label",
    route: "DELETE /labels/{+name}",
    run: async ({ params }, repo) => deleteLabel(repo, found(await findLabel(repo, params.name))),
  }),
  inRepo({
    name: "issues/list-labels-on-issue",
    route: "GET /issues/{issue_number}/labels",
    run: async (input, repo) =>
      paged(input, (await openIssue(repo, input.params.issue_number)).labels, (page) => renderLabels(repo, page)),
  }),
  inRepo({
    name: "issues/add-labels",
    route: "POST /issues/{issue_number}/labels",
    body: given,
    run: ({ params, body }, repo) => relabel(repo, params.issue_number, (held) => [...held, ...body]),
  }),
  inRepo({
    name: "issues/set-labels",
    route: "PUT /issues/{issue_number}/labels",
    body: given,
    run: ({ params, body }, repo) => relabel(repo, params.issue_number, () => body),
  }),
  inRepo({
    name: "issues/remove-all-labels",
    route: "DELETE /issues/{issue_number}/labels",
    run: async ({ params }, repo) => void (await relabel(repo, params.issue_number, () => [])),
  }),
  inRepo({
    name: "issues/remove-label",
    route: "DELETE /issues/{issue_number}/labels/{+name}",
    run: ({ params }, repo) =>
      relabel(repo, params.issue_number, (held) => {
        if (!held.some((name) => sameName(name, params.name))) throw notFound("Label does not exist");
        return held.filter((name) => !sameName(name, params.name));
      }),
  }),

  inRepo({
    name: "issues/list-milestones",
    route: "GET /milestones",
    query: {
      state: parameter.oneOf("open", "closed", "all"),
      sort: parameter.oneOf("due_on", "completeness"),
      direction,
    },
    async run(input, repo) {
      const { state = "open", sort, direction } = input.query;
      const all = (await milestonesOf(repo)).filter((one) => state === "all" || one.state === state);
      const key = (one: Milestone): string | number =>
        sort === "completeness" ? one.closed_issues / (one.closed_issues + one.open_issues || 1) : (one.due_on ?? "");
      return paged(
        input,
        sortedBy(all, key, direction),
        each((one) => renderMilestone(repo, one)),
      );
    },
  }),
  inRepo({
    name: "issues/get-milestone",
    route: "GET /milestones/{milestone_number}",
    run: async ({ params }, repo) => renderMilestone(repo, await openMilestone(repo, params.milestone_number)),
  }),
  inRepo({
    name: "issues/create-milestone",
    route: "POST /milestones",
    status: 201,
    body: z.object({ title: z.string(), ...plan }),
    run: async ({ body }, repo) => renderMilestone(repo, await saveMilestone(repo, body)),
  }),
  inRepo({
    name: "issues/update-milestone",
    route: "PATCH /milestones/{milestone_number}",
    body: z.object({ title: optional(z.string()), ...plan }),
    run: async ({ params, body }, repo) =>
      renderMilestone(repo, await saveMilestone(repo, body, await openMilestone(repo, params.milestone_number))),
  }),
  inRepo({
    name: "issues/delete-milestone",
    route: "DELETE /milestones/{milestone_number}",
    run: async ({ params }, repo) => deleteMilestone(repo, await openMilestone(repo, params.milestone_number)),
  }),
  inRepo({
    name: "issues/list-labels-for-milestone",
    route: "GET /milestones/{milestone_number}/labels",
    async run(input, repo) {
      const { title } = await openMilestone(repo, input.params.milestone_number);
      const issues = await selectConversations(repo.session, sql`i.repo = ${repo.name} and i.milestone = ${title}`);
      return paged(input, [...new Set(issues.flatMap((issue) => issue.labels))].sort(), (page) =>
        renderLabels(repo, page),
      );
    },
  }),
];
