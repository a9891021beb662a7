// Branch protection.
import { z } from "zod";
import { notImplemented } from "../../kit/errors.js";
import type { RestOperation } from "../../kit/rest/operation.js";
import { forbidden, found, unprocessable } from "../errors.js";
import { teamsOf } from "../model/accounts.js";
import { assignable } from "../model/issues.js";
import type { Protection } from "../model/protection.js";
import { protectionOf, tipOf } from "../model/refs.js";
import type { Repo } from "../model/repo.js";
import { encodePath, type Fields, renderUsers } from "../render/accounts.js";
import { renderRequestedTeams } from "../render/pulls.js";
import { inRepo, optional, short } from "./operation.js";

const ROUTE = "/branches/{+branch}/protection";
const [flag, names] = [optional(z.boolean()), z.array(short).max(100)];
const checks = z.object({
  strict: flag,
  contexts: optional(names),
  checks: optional(z.array(z.object({ context: short })).max(100)),
});
const reviews = z.object({
  dismiss_stale_reviews: flag,
  require_code_owner_reviews: flag,
  required_approving_review_count: optional(z.int().min(0).max(6)),
});

const checkColumns = (given: z.output<typeof checks> | null, old?: Protection): Partial<Protection> => ({
  required_checks:
    given &&
    (given.checks?.length
      ? given.checks.map(({ context }) => context)
      : (given.contexts ?? old?.required_checks ?? [])),
  require_up_to_date: given ? (given.strict ?? old?.require_up_to_date ?? false) : false,
});

const reviewColumns = (given: z.output<typeof reviews> | null, old?: Protection): Partial<Protection> => ({
  required_approvals: given && (given.required_approving_review_count ?? old?.required_approvals ?? 1),
  dismiss_stale_reviews: given ? (given.dismiss_stale_reviews ?? old?.dismiss_stale_reviews ?? false) : false,
  require_code_owner_reviews: given
    ? (given.require_code_owner_reviews ?? old?.require_code_owner_reviews ?? false)
    : false,
});

async function render(repo: Repo, rule: Protection): Promise<Record<string, Fields | string | undefined>> {
  const url = `${repo.url}/branches/${encodePath(rule.branch)}/protection`;
  const {
    required_checks: contexts,
    required_approvals,
    dismiss_stale_reviews,
    require_code_owner_reviews,
    push_users,
  } = rule;
  const switches = {
    required_linear_history: rule.require_linear_history,
    allow_force_pushes: rule.allow_force_pushes,
    allow_deletions: rule.allow_deletions,
    required_conversation_resolution: rule.require_conversation_resolution,
    lock_branch: rule.locked,
    block_creations: false,
    allow_fork_syncing: false,
  };
  const [checksUrl, limitsUrl] = [`${url}/required_status_checks`, `${url}/restrictions`];
  return {
    url,
    ...(contexts && {
      required_status_checks: {
        url: checksUrl,
        strict: rule.require_up_to_date,
        contexts,
        contexts_url: `${checksUrl}/contexts`,
        checks: contexts.map((context) => ({ context, app_id: null })),
      },
    }),
    ...(required_approvals !== null && {
      required_pull_request_reviews: {
        url: `${url}/required_pull_request_reviews`,
        dismiss_stale_reviews,
        require_code_owner_reviews,
        require_last_push_approval: false,
        required_approving_review_count: required_approvals,
      },
    }),
    ...(push_users && {
      restrictions: {
        ...{
          url: limitsUrl,
          users_url: `${limitsUrl}/users`,
          teams_url: `${limitsUrl}/teams`,
          apps_url: `${limitsUrl}/apps`,
        },
        ...{
          users: renderUsers(repo.session, push_users),
          teams: await renderRequestedTeams(repo, rule.push_teams),
          apps: [],
        },
      },
    }),
    enforce_admins: { url: `${url}/enforce_admins`, enabled: rule.enforce_admins },
    ...Object.fromEntries(Object.entries(switches).map(([name, enabled]) => [name, { enabled }])),
  };
}

async function openRule(repo: Repo, branch: string): Promise<Protection> {
  if (!repo.can("admin")) throw forbidden("Must have admin rights to Repository.");
  found(await tipOf(repo, branch), "Branch not found");
  return found(await protectionOf(repo, branch), "Branch not protected");
}

async function save(repo: Repo, branch: string, columns: Partial<Protection>): ReturnType<typeof render> {
  repo.require("admin");
  found(await tipOf(repo, branch), "Branch not found");
  const insert = repo.db.insertInto("branch_protections").values({ repo: repo.name, branch, ...columns });
  return render(
    repo,
    await insert
      .onConflict((row) => row.columns(["repo", "branch"]).doUpdateSet(columns))
      .returningAll()
      .executeTakeFirstOrThrow(),
  );
}

/** Reads, sets and removes one part of a protection. */
function part<Body extends z.ZodType>(
  field: string,
  [get, set, remove]: [string, string, string],
  method: string,
  body: Body,
  columnsOf: (given: z.output<Body> | null, old: Protection) => Partial<Protection>,
): RestOperation<Repo>[] {
  const change = async (repo: Repo, params: object, given: z.output<Body> | null): Promise<unknown> => {
    const rule = await openRule(repo, (params as { branch: string }).branch);
    return (await save(repo, rule.branch, columnsOf(given, rule)))[field];
  };
  const read = async (repo: Repo, params: object): Promise<unknown> =>
    (await render(repo, await openRule(repo, (params as { branch: string }).branch)))[field];
  return [
    inRepo({
      name: `repos/${get}`,
      route: `GET ${ROUTE}/${field}`,
      run: async ({ params }, repo) => found(await read(repo, params), `${field} not enabled`),
    }),
    inRepo({
      name: `repos/${set}`,
      route: `${method} ${ROUTE}/${field}`,
      body,
      run: (input, repo) => change(repo, input.params, input.body),
    }),
    inRepo({
      name: `repos/${remove}`,
      route: `DELETE ${ROUTE}/${field}`,
      run: async ({ params }, repo) => void (await change(repo, params, null)),
    }),
  ];
}

export const protection = [
  inRepo({
    name: "repos/get-branch-protection",
    route: `GET ${ROUTE}`,
    run: async ({ params }, repo) => render(repo, await openRule(repo, params.branch)),
  }),
  inRepo({
    name: "repos/update-branch-protection",
    route: `PUT ${ROUTE}`,
    body: z.object({
      required_status_checks: checks.nullable(),
      enforce_admins: z.boolean().nullable(),
      required_pull_request_reviews: reviews.loose().nullable(),
      restrictions: z.object({ users: names.default([]), teams: names.default([]) }).nullable(),
      ...{
        required_linear_history: flag,
        allow_force_pushes: flag,
        allow_deletions: flag,
        required_conversation_resolution: flag,
        lock_branch: flag,
      },
    }),
    async run({ params, body }, repo) {
      repo.require("admin");
      const { users = [], teams = [] } = body.restrictions ?? {};
      const [logins, known] = [
        await Promise.all(users.map((login) => assignable(repo, login))),
        await teamsOf(repo.session, repo.owner),
      ];
      if (logins.includes(undefined) || !teams.every((name) => known.some(({ slug }) => slug === name)))
        throw unprocessable("Validation Failed", "Only collaborators and teams can be allowed to push");
      const lacking = Object.entries(body.required_pull_request_reviews ?? {}).find(
        ([name, value]) => !(name in reviews.shape) && /true|\["/.test(JSON.stringify(value)),
      );
      if (lacking)
        throw notImplemented(
          `the field required_pull_request_reviews.${lacking[0].slice(0, 60)} of repos/update-branch-protection`,
        );
      return save(repo, params.branch, {
        ...checkColumns(body.required_status_checks),
        ...reviewColumns(body.required_pull_request_reviews),
        enforce_admins: body.enforce_admins ?? false,
        push_users: body.restrictions && (logins as string[]),
        push_teams: teams,
        require_linear_history: body.required_linear_history ?? false,
        allow_force_pushes: body.allow_force_pushes ?? false,
        allow_deletions: body.allow_deletions ?? false,
        require_conversation_resolution: body.required_conversation_resolution ?? false,
        locked: body.lock_branch ?? false,
      });
    },
  }),
  inRepo({
    name: "repos/delete-branch-protection",
    route: `DELETE ${ROUTE}`,
    async run({ params }, repo) {
      const { branch } = await openRule(repo, params.branch);
      repo.require("admin");
      await repo.db
        .deleteFrom("branch_protections")
        .where("repo", "=", repo.name)
        .where("branch", "=", branch)
        .execute();
    },
  }),
  ...part(
    "required_status_checks",
    ["get-status-checks-protection", "update-status-check-protection", "remove-status-check-protection"],
    "PATCH",
    checks,
    checkColumns,
  ),
  ...part(
    "required_pull_request_reviews",
    [
      "get-pull-request-review-protection",
      "update-pull-request-review-protection",
      "delete-pull-request-review-protection",
    ],
    "PATCH",
    reviews,
    reviewColumns,
  ),
  ...part(
    "enforce_admins",
    ["get-admin-branch-protection", "set-admin-branch-protection", "delete-admin-branch-protection"],
    "POST",
    z.object({}),
    (given) => ({ enforce_admins: given !== null }),
  ),
  // No repository here has a ruleset.
  inRepo({ name: "repos/get-branch-rules", route: "GET /rules/branches/{+branch}", run: async () => [] }),
  inRepo({
    name: "repos/get-repo-rulesets",
    route: "GET /rulesets",
    ignores: ["includes_parents", "targets"],
    run: async () => [],
  }),
];
