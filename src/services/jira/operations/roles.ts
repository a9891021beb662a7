import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { fail } from "../errors.js";
import { ROLES } from "../permissions.js";
import type { Shown } from "../render.js";
import { requireProject, type Session } from "../session.js";
import type { Project } from "../tables.js";
import { allGroups, requireGroup } from "./groups.js";
import { MANAGE_PROJECT, platform } from "./operation.js";
import { administered, roleUrls } from "./projects.js";
import { requireUser } from "./users.js";

type Role = (typeof ROLES)[number];

const actors = z.array(z.string()).max(100).nullish();

const requireRole = (id: string): Role =>
  ROLES.find((role) => String(role.id) === id) ?? fail(404, `Can not retrieve a role actor for a null project role.`);

async function renderRole(session: Session, project: Project, role: Role): Promise<Shown> {
  const holders = project[role.column];
  const [groups] = await Promise.all([allGroups(session), session.people.load(holders)]);
  const shown = holders.flatMap((holder, id): Shown[] => {
    const [user, group] = [session.people.get(holder), groups.find(({ name }) => name === holder)];
    if (user)
      return [{ id, displayName: user.name, type: "atlassian-user-role-actor", actorUser: { accountId: holder } }];
    const actorGroup = { name: holder, displayName: holder, groupId: group?.id };
    return group ? [{ id, displayName: holder, name: holder, type: "atlassian-group-role-actor", actorGroup }] : [];
  });
  return { self: `${session.api}/project/${project.id}/role/${role.id}`, name: role.name, id: role.id, actors: shown };
}

async function holdersNamed(
  session: Session,
  named: Partial<Record<"user" | "group" | "groupId", readonly string[] | null>>,
): Promise<string[]> {
  const holders: string[] = [];
  for (const id of named.user ?? []) holders.push((await requireUser(session, id)).account_id);
  for (const groupname of named.group ?? []) holders.push((await requireGroup(session, { groupname })).name);
  for (const groupId of named.groupId ?? []) holders.push((await requireGroup(session, { groupId })).name);
  return holders.length > 0 ? holders : fail(400, "One of 'user', 'group' or 'groupId' is required.");
}

async function setHolders({ db }: Session, project: Project, { column }: Role, holders: string[]): Promise<Project> {
  await db
    .updateTable("projects")
    .set({ [column]: holders })
    .where("key", "=", project.key)
    .execute();
  return { ...project, [column]: holders };
}

export const roleOperations = [
  platform({
    name: "projectRoles.getAllProjectRoles",
    route: "GET /role",
    run: async (_, { api }) => ROLES.map(({ id, name }) => ({ self: `${api}/role/${id}`, id, name })),
  }),
  platform({
    name: "projectRoles.getProjectRoles",
    route: "GET /project/{projectIdOrKey}/role",
    run: async ({ params }, session) => roleUrls(session, requireProject(session, params.projectIdOrKey)),
  }),
  platform({
    name: "projectRoles.getProjectRole",
    route: "GET /project/{projectIdOrKey}/role/{id}",
    run: async ({ params }, session) =>
      renderRole(session, requireProject(session, params.projectIdOrKey), requireRole(params.id)),
  }),
  platform({
    name: "projectRoleActors.addActorUsers",
    route: "POST /project/{projectIdOrKey}/role/{id}",
    scopes: MANAGE_PROJECT,
    body: z.object({ user: actors, group: actors, groupId: actors }),
    async run({ params, body }, session) {
      const [project, role] = [administered(session, params.projectIdOrKey), requireRole(params.id)];
      const holders = [...new Set([...project[role.column], ...(await holdersNamed(session, body))])];
      return renderRole(session, await setHolders(session, project, role, holders), role);
    },
  }),
  platform({
    name: "projectRoleActors.deleteActor",
    route: "DELETE /project/{projectIdOrKey}/role/{id}",
    scopes: MANAGE_PROJECT,
    query: { user: parameter.repeated, group: parameter.repeated, groupId: parameter.repeated },
    async run({ params, query }, session) {
      const [project, role] = [administered(session, params.projectIdOrKey), requireRole(params.id)];
      const gone = await holdersNamed(session, query);
      await setHolders(
        session,
        project,
        role,
        project[role.column].filter((holder) => !gone.includes(holder)),
      );
    },
  }),
];
