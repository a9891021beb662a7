import { groupBy } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail } from "../errors.js";
import { requireIssue } from "../issues/find.js";
import { pageOf, paging, type PageQuery } from "../paging.js";
import { may, PERMISSIONS, type Right } from "../permissions.js";
import { renderGroup, renderUser, type Shown } from "../render.js";
import { memberOf, projectOf, requireProject, type Session } from "../session.js";
import type { Project, User } from "../tables.js";
import { platform, READ_USERS as scopes, valuesPage } from "./operation.js";

const { commaList, text } = parameter;
const finding = { ...paging, query: text, accountId: text };
const GLOBAL_PERMISSIONS = {
  ADMINISTER: true,
  SYSTEM_ADMIN: true,
  CREATE_PROJECT: true,
  USER_PICKER: false,
  BULK_CHANGE: false,
  CREATE_SHARED_OBJECTS: false,
};

interface Finding extends PageQuery {
  readonly query?: string | undefined;
  readonly accountId?: string | undefined;
}

/** A query matches the start of the address, or of any word of the name. */
function fits({ name, email, account_id }: User, { query = "", accountId }: Finding): boolean {
  const start = query.trim().toLowerCase();
  if (accountId) return account_id === accountId;
  return ` ${name}`.toLowerCase().includes(` ${start}`) || (email ?? "").toLowerCase().startsWith(start);
}

const listed = (session: Session, users: readonly User[], query: PageQuery): Shown[] =>
  pageOf(users, query, 50, 1000).values.map((user) => renderUser(session, user));

async function usersWho(
  session: Session,
  right: Right,
  projects: readonly Project[],
  query: Finding,
): Promise<Shown[]> {
  const [users, rows] = await Promise.all([
    session.people.all(),
    session.db.selectFrom("group_members").selectAll().execute(),
  ]);
  const memberships = groupBy(rows, ({ account_id }) => account_id);
  const found = users.filter((user) => {
    const member = { user, groups: (memberships.get(user.account_id) ?? []).map(({ group }) => group) };
    return user.is_active && fits(user, query) && projects.every((project) => may(member, right, project));
  });
  return listed(session, found, query);
}

async function projectNamed(
  session: Session,
  project: string | undefined,
  issue: string | undefined,
): Promise<Project | undefined> {
  if (issue) return projectOf(session, (await requireIssue(session, issue)).project);
  return project ? requireProject(session, project) : undefined;
}

export async function requireUser({ people }: Session, accountId: string | undefined): Promise<User> {
  if (!accountId) fail(400, "The query parameter 'accountId' is required.");
  return (
    (await people.find(accountId)) ?? fail(404, `Specified user does not exist or you do not have required permissions`)
  );
}

async function groupsOf(session: Session, user: User): Promise<Shown[]> {
  const { groups } = await memberOf(session, user);
  const all = await session.db.selectFrom("groups").selectAll().orderBy("name").execute();
  return all.filter(({ name }) => groups.includes(name)).map((group) => renderGroup(session, group));
}

async function inFull(session: Session, user: User, expand: readonly string[]): Promise<Shown> {
  const groups = await groupsOf(session, user);
  return {
    ...renderUser(session, user),
    locale: "en_US",
    groups: { size: groups.length, items: expand.includes("groups") ? groups : [] },
    applicationRoles: {
      size: 1,
      items: expand.includes("applicationRoles") ? [{ key: "jira-software", name: "Jira Software" }] : [],
    },
    expand: "groups,applicationRoles",
  };
}

const everyone = (name: string, route: string): ReturnType<typeof platform> =>
  platform({
    name,
    route,
    scopes,
    query: paging,
    ignores: ["expand"],
    run: async ({ query }, session) => listed(session, await session.people.all(), query),
  });

const rightOf = (key: string): Right | undefined =>
  (Object.keys(PERMISSIONS) as Right[]).find((right) => PERMISSIONS[right].includes(key));

function renderPermission(key: string): Shown {
  const name = key
    .toLowerCase()
    .replaceAll("_", " ")
    .replace(/\b\w/g, (letter) => letter.toUpperCase());
  return { key, name, type: rightOf(key) ? "PROJECT" : "GLOBAL", description: name };
}

export const userOperations = [
  platform({
    name: "myself.getCurrentUser",
    route: "GET /myself",
    scopes,
    query: { expand: commaList },
    run: ({ query }, session) => inFull(session, session.user, query.expand),
  }),
  platform({
    name: "users.getUser",
    route: "GET /user",
    scopes,
    query: { accountId: text, expand: commaList },
    run: async ({ query }, session) => inFull(session, await requireUser(session, query.accountId), query.expand),
  }),
  platform({
    name: "users.bulkGetUsers",
    route: "GET /user/bulk",
    scopes,
    query: { ...paging, accountId: commaList },
    async run(call, session) {
      await session.people.load(call.query.accountId);
      const users = call.query.accountId.flatMap((id) => session.people.get(id) ?? []);
      return valuesPage(call, users, (user) => renderUser(session, user), 10);
    },
  }),
  platform({
    name: "users.getUserGroups",
    route: "GET /user/groups",
    scopes,
    query: { accountId: text },
    run: async ({ query }, session) => groupsOf(session, await requireUser(session, query.accountId)),
  }),
  everyone("users.getAllUsersDefault", "GET /users"),
  everyone("users.getAllUsers", "GET /users/search"),
  platform({
    name: "userSearch.findUsers",
    route: "GET /user/search",
    scopes,
    query: { ...finding, username: text },
    async run({ query }, session) {
      if (query.query === undefined && !query.accountId) {
        fail(
          400,
          query.username
            ? "The query parameter 'username' is not supported in GDPR strict mode."
            : "One of 'query' or 'accountId' is required.",
        );
      }
      return listed(
        session,
        (await session.people.all()).filter((user) => fits(user, query)),
        query,
      );
    },
  }),
  platform({
    name: "userSearch.findUsersForPicker",
    route: "GET /user/picker",
    scopes,
    query: { query: text, maxResults: parameter.integer, excludeAccountIds: commaList },
    ignores: ["showAvatar", "avatarSize", "excludeConnectUsers"],
    async run({ query }, session) {
      const all = (await session.people.all()).filter(
        (user) => user.is_active && fits(user, query) && !query.excludeAccountIds.includes(user.account_id),
      );
      const users = listed(session, all, query).map(({ accountId, accountType, displayName }) => ({
        accountId,
        accountType,
        displayName,
      }));
      return { users, total: all.length, header: `Showing ${users.length} of ${all.length} matching users` };
    },
  }),
  platform({
    name: "userSearch.findAssignableUsers",
    route: "GET /user/assignable/search",
    scopes,
    query: { ...finding, project: text, issueKey: text, issueId: text },
    ignores: ["sessionId", "actionDescriptorId", "recommend"],
    async run({ query }, session) {
      const project = await projectNamed(session, query.project, query.issueKey ?? query.issueId);
      return usersWho(session, "work", [project ?? fail(400, "No project or issue key was given.")], query);
    },
  }),
  platform({
    name: "userSearch.findBulkAssignableUsers",
    route: "GET /user/assignable/multiProjectSearch",
    scopes,
    query: { ...finding, projectKeys: commaList },
    run: async ({ query }, session) =>
      usersWho(
        session,
        "work",
        query.projectKeys.map((key) => requireProject(session, key)),
        query,
      ),
  }),
  platform({
    name: "userSearch.findUsersWithBrowsePermission",
    route: "GET /user/viewissue/search",
    scopes,
    query: { ...finding, projectKey: text, issueKey: text },
    async run({ query }, session) {
      const project = await projectNamed(session, query.projectKey, query.issueKey);
      return usersWho(session, "browse", [project ?? fail(400, "No project or issue key was given.")], query);
    },
  }),
  platform({
    name: "permissions.getAllPermissions",
    route: "GET /permissions",
    async run() {
      const keys = [...Object.values(PERMISSIONS).flat(), ...Object.keys(GLOBAL_PERMISSIONS)];
      return { permissions: Object.fromEntries(keys.map((key) => [key, renderPermission(key)])) };
    },
  }),
  platform({
    name: "permissions.getMyPermissions",
    route: "GET /mypermissions",
    query: { permissions: commaList, projectKey: text, projectId: text, issueKey: text, issueId: text },
    async run({ query }, session) {
      if (query.permissions.length === 0) fail(400, "The 'permissions' query parameter is required.");
      const project = await projectNamed(session, query.projectKey ?? query.projectId, query.issueKey ?? query.issueId);
      const has = (key: string): boolean => {
        const right = rightOf(key);
        if (right) return (project ? [project] : session.projects).some((one) => may(session, right, one));
        if (!Object.hasOwn(GLOBAL_PERMISSIONS, key)) fail(400, `Unrecognized permission: ${key}`);
        const needsAdmin = GLOBAL_PERMISSIONS[key as keyof typeof GLOBAL_PERMISSIONS];
        return !needsAdmin || session.user.is_admin;
      };
      return {
        permissions: Object.fromEntries(
          query.permissions.map((key) => [key, { ...renderPermission(key), havePermission: has(key) }]),
        ),
      };
    },
  }),
];
