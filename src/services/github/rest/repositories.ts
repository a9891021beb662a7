// Repositories, forks, stars and collaborators.
import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { forbidden, found, invalid, notFound } from "../errors.js";
import { findOrganization, findUser, visibleTeams } from "../model/accounts.js";
import { generateRepo } from "../model/copies.js";
import { atLeast, type Repo, visibleRepos } from "../model/repo.js";
import { createRepo, deleteRepo, forkRepo, setStar, type Settings, updateRepo } from "../model/repositories.js";
import { type Fields, renderTeam, renderUser, renderUsers } from "../render/accounts.js";
import { renderFullRepo, renderPermissions, renderRepos } from "../render/repositories.js";
import { sortRepos } from "../search/order.js";
import type { Session } from "../session.js";
import type { Permission } from "../tables/index.js";
import { direction, each, inRepo, operation, optional, paged, short, underRepository } from "./operation.js";

const flag = optional(z.boolean());
const settings = z.object({
  ...{
    description: z.string().max(350).nullish(),
    homepage: short.nullish(),
    private: flag,
    visibility: optional(z.enum(["public", "private"])),
  },
  ...{ has_issues: flag, has_projects: flag, has_wiki: flag, is_template: flag },
  ...{
    allow_squash_merge: flag,
    allow_merge_commit: flag,
    allow_rebase_merge: flag,
    allow_auto_merge: flag,
    delete_branch_on_merge: flag,
  },
});
const creation = {
  status: 201,
  body: settings.extend({ name: z.string(), auto_init: flag }),
  ignores: ["has_downloads"],
};
const order = { sort: parameter.oneOf("created", "updated", "pushed", "full_name"), direction };

export const permissionWord = z
  .enum(["pull", "triage", "push", "maintain", "admin", "read", "write"])
  .transform((word): Permission => (word === "pull" ? "read" : word === "push" ? "write" : word));
export const olderWord = (permission: string): string =>
  permission === "read" ? "pull" : permission === "write" ? "push" : permission;

const settingsOf = <Given extends z.output<typeof settings>>({
  visibility,
  ...rest
}: Given): Omit<Given, "visibility"> & Settings => ({
  ...rest,
  ...(visibility && { private: visibility === "private" }),
});

async function create(
  session: Session,
  owner: string | undefined,
  { name, auto_init, ...rest }: z.output<typeof creation.body>,
): Promise<Fields> {
  return renderFullRepo(await createRepo(session, owner, name, settingsOf(rest), auto_init));
}

async function list(
  input: Parameters<typeof paged>[0] & { query: z.output<z.ZodObject<typeof order>> },
  session: Session,
  wanted: (repo: Repo) => boolean,
  usual = "full_name",
): Promise<unknown> {
  const sort = input.query.sort ?? usual;
  const repos = (await visibleRepos(session)).filter(wanted);
  return paged(
    input,
    await sortRepos(repos, sort, input.query.direction ?? (sort === "full_name" ? "asc" : "desc")),
    renderRepos,
  );
}

function isOfType({ row, owner, people }: Repo, login: string, type = "all"): boolean {
  const kinds = {
    public: !row.private,
    private: row.private,
    forks: row.fork_of !== null,
    sources: row.fork_of === null,
    owner: owner === login,
    member: owner !== login && people.includes(login),
  };
  return kinds[type as keyof typeof kinds] ?? true;
}

export function isAffiliated(repo: Repo, login: string, ways: readonly string[]): boolean {
  const has = {
    owner: repo.owner === login,
    collaborator: repo.isThrough(login, "collaborator"),
    organization_member: repo.isThrough(login, "organization"),
  };
  return ways.some((way) => has[way as keyof typeof has] === true);
}

const accountNamed = async (session: Session, login: string): Promise<string> =>
  found((await findUser(session, login)) ?? (await findOrganization(session, login))).login;

const renderCollaborator = (repo: Repo, login: string): Fields => ({
  ...renderUser(repo.session, login),
  permissions: renderPermissions(repo.permissionOf(login)),
  role_name: repo.permissionOf(login),
});

function requireInsider(repo: Repo): void {
  if (!repo.can("write")) throw forbidden("Must have push access to view repository collaborators.");
}

export const repositoryLists = [
  operation({
    name: "repos/list-for-authenticated-user",
    route: "GET /user/repos",
    query: {
      ...order,
      visibility: parameter.oneOf("all", "public", "private"),
      type: parameter.oneOf("all", "owner", "public", "private", "member"),
      affiliation: parameter.commaList,
    },
    run(input, session) {
      const { visibility, type, affiliation } = input.query;
      const ways = affiliation.length > 0 ? affiliation : ["owner", "collaborator", "organization_member"];
      return list(
        input,
        session,
        (repo) =>
          isAffiliated(repo, session.login, ways) &&
          [visibility, type].every((kind) => isOfType(repo, session.login, kind)),
      );
    },
  }),
  operation({
    name: "repos/list-for-user",
    route: "GET /users/{username}/repos",
    query: { ...order, type: parameter.oneOf("all", "owner", "member") },
    async run(input, session) {
      const login = await accountNamed(session, input.params.username);
      return list(
        input,
        session,
        (repo) =>
          !repo.row.private &&
          isAffiliated(repo, login, ["owner", "collaborator"]) &&
          isOfType(repo, login, input.query.type ?? "owner"),
      );
    },
  }),
  operation({
    name: "repos/list-for-org",
    route: "GET /orgs/{org}/repos",
    query: { ...order, type: parameter.oneOf("all", "public", "private", "forks", "sources", "member") },
    async run(input, session) {
      const { login } = found(await findOrganization(session, input.params.org));
      return list(
        input,
        session,
        (repo) => repo.owner === login && isOfType(repo, session.login, input.query.type),
        "created",
      );
    },
  }),
  operation({
    name: "repos/create-for-authenticated-user",
    route: "POST /user/repos",
    ...creation,
    run: ({ body }, session) => create(session, undefined, body),
  }),
  operation({
    name: "repos/create-in-org",
    route: "POST /orgs/{org}/repos",
    ...creation,
    run: ({ params, body }, session) => create(session, params.org, body),
  }),
  operation({
    name: "activity/list-repos-starred-by-authenticated-user",
    route: "GET /user/starred",
    query: order,
    run: (input, session) => list(input, session, ({ row }) => row.stargazers.includes(session.login), "created"),
  }),
  ...underRepository(
    [
      inRepo({
        name: "activity/star-repo-for-authenticated-user",
        route: "PUT /",
        run: (_input, repo) => setStar(repo, true),
      }),
      inRepo({
        name: "activity/unstar-repo-for-authenticated-user",
        route: "DELETE /",
        run: (_input, repo) => setStar(repo, false),
      }),
      inRepo({
        name: "activity/check-repo-is-starred-by-authenticated-user",
        route: "GET /",
        run: async (_input, { row, session }) => void found(row.stargazers.find((login) => login === session.login)),
      }),
    ],
    "/user/starred",
  ),
];

export const repositories = [
  inRepo({
    name: "repos/get",
    route: "GET /",
    differences: "A former name is answered, not redirected",
    run: (_input, repo) => renderFullRepo(repo),
  }),
  inRepo({
    name: "repos/update",
    route: "PATCH /",
    body: settings.extend({
      name: optional(z.string()),
      default_branch: optional(z.string()),
      allow_update_branch: flag,
      archived: flag,
      allow_forking: flag,
    }),
    run: async ({ body }, repo) => renderFullRepo(await updateRepo(repo, settingsOf(body))),
  }),
  inRepo({ name: "repos/delete", route: "DELETE /", run: (_input, repo) => deleteRepo(repo) }),
  inRepo({
    name: "repos/get-all-topics",
    route: "GET /topics",
    run: async (_input, { row }) => ({ names: row.topics }),
  }),
  inRepo({
    name: "repos/replace-all-topics",
    route: "PUT /topics",
    body: z.object({ names: z.array(z.string().toLowerCase()) }),
    async run({ body: { names } }, repo) {
      if (names.length > 20 || !names.every((name) => /^[a-z\d][a-z\d-]{0,49}$/.test(name)))
        throw invalid("Repository", "topics", "invalid");
      return { names: (await updateRepo(repo, { topics: [...new Set(names)] })).row.topics };
    },
  }),
  inRepo({
    name: "repos/create-using-template",
    route: "POST /generate",
    status: 201,
    body: z.object({
      owner: optional(z.string()),
      name: z.string(),
      description: settings.shape.description,
      include_all_branches: flag,
      private: flag,
    }),
    run: async ({ body: { owner, name, include_all_branches, ...rest } }, repo) =>
      renderFullRepo(await generateRepo(repo, owner || undefined, name, rest, include_all_branches)),
  }),
  inRepo({
    name: "repos/create-fork",
    route: "POST /forks",
    status: 202,
    query: { organization: parameter.text },
    body: z.object({ organization: optional(z.string()), name: optional(z.string()), default_branch_only: flag }),
    run: async ({ query, body }, repo) =>
      renderFullRepo(
        await forkRepo(repo, {
          ...body,
          name: body.name || undefined,
          organization: body.organization || query.organization || undefined,
        }),
      ),
  }),
  inRepo({
    name: "repos/list-forks",
    route: "GET /forks",
    query: { sort: parameter.oneOf("newest", "oldest", "stargazers", "watchers") },
    async run(input, repo) {
      const { sort = "newest" } = input.query;
      const forks = (await visibleRepos(repo.session)).filter(({ row }) => row.fork_of === repo.name);
      return paged(
        input,
        await sortRepos(forks, sort.endsWith("est") ? "created" : "stars", sort === "oldest" ? "asc" : "desc"),
        renderRepos,
      );
    },
  }),
  inRepo({
    name: "activity/list-stargazers-for-repo",
    route: "GET /stargazers",
    run: (input, repo) => paged(input, repo.row.stargazers, (page) => renderUsers(repo.session, page)),
  }),
  inRepo({
    name: "repos/list-teams",
    route: "GET /teams",
    async run(input, repo) {
      const grants = await repo.db.selectFrom("team_repositories").selectAll().where("repo", "=", repo.name).execute();
      const teams = (await visibleTeams(repo.session, repo.owner)).flatMap((team) =>
        grants.filter((grant) => grant.team === team.slug).map(({ permission }) => ({ team, permission })),
      );
      return paged(
        input,
        teams,
        each(({ team, permission }) => ({ ...renderTeam(repo.session, team), permission: olderWord(permission) })),
      );
    },
  }),
  inRepo({
    name: "repos/list-collaborators",
    route: "GET /collaborators",
    query: {
      affiliation: parameter.oneOf("outside", "direct", "all"),
      permission: parameter.text.pipe(permissionWord.optional()).optional(),
    },
    async run(input, repo) {
      const { affiliation = "all", permission = "read" } = input.query;
      requireInsider(repo);
      const fits = (login: string): boolean =>
        affiliation === "all" ||
        ((repo.isThrough(login, "collaborator") || login === repo.owner) &&
          (affiliation === "direct" || !repo.isThrough(login, "organization")));
      return paged(
        input,
        repo.people.filter((login) => fits(login) && atLeast(repo.permissionOf(login), permission)),
        each((login) => renderCollaborator(repo, login)),
      );
    },
  }),
  inRepo({
    name: "repos/check-collaborator",
    route: "GET /collaborators/{username}",
    async run({ params }, repo) {
      requireInsider(repo);
      if (!repo.people.includes(found(await findUser(repo.session, params.username)).login)) throw notFound();
    },
  }),
  inRepo({
    name: "repos/get-collaborator-permission-level",
    route: "GET /collaborators/{username}/permission",
    async run({ params }, repo) {
      const { login } = found(await findUser(repo.session, params.username), `${params.username} is not a user`);
      if (login !== repo.session.login) requireInsider(repo);
      const held = repo.permissionOf(login);
      return {
        permission: held === "maintain" ? "write" : held === "triage" ? "read" : held,
        role_name: held,
        user: renderCollaborator(repo, login),
      };
    },
  }),
  inRepo({
    name: "repos/add-collaborator",
    route: "PUT /collaborators/{username}",
    body: z.object({ permission: permissionWord.default("write") }),
    differences: "Access is given at once, with no invitation",
    async run({ params, body: { permission } }, repo) {
      repo.require("admin");
      const { login: user } = found(await findUser(repo.session, params.username));
      if (user === repo.owner) throw invalid("Repository", null, "custom", "Repository owner cannot be a collaborator");
      await repo.db
        .insertInto("collaborators")
        .values({ repo: repo.name, user, permission })
        .onConflict((row) => row.columns(["repo", "user"]).doUpdateSet({ permission }))
        .execute();
    },
  }),
  inRepo({
    name: "repos/remove-collaborator",
    route: "DELETE /collaborators/{username}",
    async run({ params }, repo) {
      const { login } = found(await findUser(repo.session, params.username));
      repo.requireAuthorOr(login, "admin");
      await repo.db.deleteFrom("collaborators").where("repo", "=", repo.name).where("user", "=", login).execute();
    },
  }),
  inRepo({ name: "repos/list-invitations", route: "GET /invitations", run: async () => [] }),
];
