import { z } from "zod";
import { notImplemented } from "../../kit/errors.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail, failField } from "../errors.js";
import { removeIssues } from "../issues/write.js";
import { contains, ordered, paging } from "../paging.js";
import { may, requireSiteAdmin, ROLES } from "../permissions.js";
import {
  renderComponent,
  renderProject,
  renderStatus,
  renderType,
  renderVersion,
  userOf,
  type Shown,
} from "../render.js";
import { nextId, requireProject, type Session } from "../session.js";
import type { Project } from "../tables.js";
import { byName, openWorkflow, sameName, STATUSES } from "../vocabulary.js";
import { createBoard, removeBoards } from "../agile/boards.js";
import { given, MANAGE_PROJECT, MANAGE_SITE, name, platform, prose, valuesPage } from "./operation.js";

const { commaList, text } = parameter;
const RIGHTS = { view: "browse", browse: "browse", create: "work", edit: "administer" } as const;
const details = {
  name: name.nullish(),
  key: z.string().nullish(),
  description: prose.nullish(),
  leadAccountId: z.string().nullish(),
  assigneeType: z.enum(["PROJECT_LEAD", "UNASSIGNED"]).nullish(),
};

export function administered(session: Session, idOrKey: string): Project {
  const project = requireProject(session, idOrKey);
  return may(session, "administer", project)
    ? project
    : fail(403, "You cannot edit the configuration of this project.");
}

export const roleUrls = ({ api }: Session, project: Project): Shown =>
  Object.fromEntries(ROLES.map((role) => [role.name, `${api}/project/${project.id}/role/${role.id}`]));

/** The lead must have been loaded. */
function expanded(session: Session, project: Project, expand: readonly string[]): Shown {
  const all = {
    description: project.description,
    lead: userOf(session, project.lead_id),
    issueTypes: project.issue_types.map((type) => renderType(session, type)),
    projectKeys: [project.key],
  };
  return {
    expand: "description,lead,issueTypes,url,projectKeys,permissions,insight",
    ...renderProject(session, project),
    ...Object.fromEntries(Object.entries(all).filter(([part]) => expand.includes(part))),
    style: "classic",
    isPrivate: project.access === "private",
    properties: {},
  };
}

async function inFull(session: Session, project: Project, expand: readonly string[]): Promise<Shown> {
  const [components, versions] = await Promise.all([
    session.components(),
    session.versions(),
    session.people.load([project.lead_id]),
  ]);
  return {
    ...expanded(session, project, ["description", "lead", "issueTypes", ...expand]),
    components: components.flatMap((row) => (row.project === project.key ? renderComponent(session, row) : [])),
    versions: versions.flatMap((row) => (row.project === project.key ? renderVersion(session, row) : [])),
    assigneeType: project.assigns_to_lead ? "PROJECT_LEAD" : "UNASSIGNED",
    roles: roleUrls(session, project),
  };
}

async function checkDetails(session: Session, project: Pick<Project, "key" | "name" | "lead_id">): Promise<void> {
  if (project.name === "") failField("projectName", "You must specify a valid project name.");
  if (session.allProjects.some((other) => other.key !== project.key && sameName(other.name, project.name))) {
    failField("projectName", "A project with that name already exists.");
  }
  if (!(await session.people.find(project.lead_id))?.is_active)
    failField("projectLead", "You must specify a valid project lead.");
}

export const projectOperations = [
  platform({
    name: "projects.getAllProjects",
    route: "GET /project",
    query: { expand: commaList },
    async run({ query }, session) {
      await session.people.load(session.projects.map(({ lead_id }) => lead_id));
      return session.projects.toSorted(byName).map((project) => expanded(session, project, query.expand));
    },
  }),
  platform({
    name: "projects.searchProjects",
    route: "GET /project/search",
    query: {
      ...{ ...paging, orderBy: text, id: commaList, keys: commaList, query: text, typeKey: commaList },
      ...{ action: parameter.oneOf("view", "browse", "edit", "create"), expand: commaList, status: commaList },
    },
    async run(call, session) {
      const { orderBy, id, keys, query, typeKey, action = "view", expand, status } = call.query;
      if (status.some((one) => one !== "live")) throw notImplemented("searching for archived or deleted projects");
      const has = (asked: string[], value: string): boolean => asked.length === 0 || asked.includes(value);
      const found = session.projects.filter(
        (project) =>
          has(id, project.id) &&
          has(keys, project.key) &&
          has(typeKey, project.type) &&
          (contains(project.key, query) || contains(project.name, query)) &&
          may(session, RIGHTS[action], project),
      );
      await session.people.load(found.map(({ lead_id }) => lead_id));
      if (/category|issueCount|lastIssueUpdatedTime|Date/.test(orderBy ?? ""))
        throw notImplemented(`ordering projects by ${orderBy}`);
      const sorted = ordered(found, orderBy, {
        key: (project) => project.key,
        name: (project) => project.name.toLowerCase(),
        owner: (project) => session.people.nameOf(project.lead_id) ?? "",
      });
      return valuesPage(call, sorted, (project) => expanded(session, project, expand));
    },
  }),
  platform({
    name: "projects.getProject",
    route: "GET /project/{projectIdOrKey}",
    query: { expand: commaList },
    run: async ({ params, query }, session) =>
      inFull(session, requireProject(session, params.projectIdOrKey), query.expand),
  }),
  platform({
    name: "projects.getAllStatuses",
    route: "GET /project/{projectIdOrKey}/statuses",
    async run({ params }, session) {
      const project = requireProject(session, params.projectIdOrKey);
      const statuses = project.statuses.map((status) => renderStatus(session, status));
      return project.issue_types
        .map((type) => renderType(session, type))
        .map(({ self, id, name, subtask }) => ({ self, id, name, subtask, statuses }));
    },
  }),
  platform({
    name: "projects.createProject",
    route: "POST /project",
    scopes: MANAGE_SITE,
    body: z.object({
      ...details,
      projectTypeKey: z.enum(["software", "business", "service_desk"]).nullish(),
      projectTemplateKey: z.string().nullish(),
    }),
    ignores: ["avatarId"],
    status: 201,
    differences: "Every template gives the same workflow. One for scrum or kanban also gives a board",
    async run({ body }, session) {
      requireSiteAdmin(session);
      const { db, site, allProjects } = session;
      const key = body.key ?? "";
      if (!/^[A-Z][A-Z0-9]{1,9}$/.test(key)) {
        failField(
          "projectKey",
          "Project keys must start with an uppercase letter, followed by one or more uppercase alphanumeric characters.",
        );
      }
      if (allProjects.some((other) => other.key === key))
        failField("projectKey", "Another project uses this project key.");
      const project = { key, name: body.name ?? "", lead_id: body.leadAccountId ?? "" };
      await checkDetails(session, project);
      const id = await nextId(session);
      const settings = {
        description: body.description ?? "",
        type: body.projectTypeKey ?? "software",
        assigns_to_lead: body.assigneeType === "PROJECT_LEAD",
      };
      const scheme = {
        issue_types: site.issue_types.map((type) => type.name),
        statuses: STATUSES,
        transitions: openWorkflow(STATUSES),
      };
      await db
        .insertInto("projects")
        .values({ ...project, id, ...settings, ...scheme })
        .execute();
      const type = /scrum|kanban/.exec(body.projectTemplateKey ?? "")?.[0];
      if (type) await createBoard(session, key, type);
      return { self: `${session.api}/project/${id}`, id: Number(id), key };
    },
  }),
  platform({
    name: "projects.updateProject",
    route: "PUT /project/{projectIdOrKey}",
    scopes: MANAGE_PROJECT,
    query: { expand: commaList },
    body: z.object(details),
    ignores: ["avatarId"],
    differences: "Changing the key is a gap",
    async run({ params, query, body }, session) {
      const before = administered(session, params.projectIdOrKey);
      if (body.key && body.key !== before.key) throw notImplemented("changing a project's key");
      const changes = {
        name: body.name ?? before.name,
        lead_id: body.leadAccountId ?? before.lead_id,
        ...given({
          description: body.description ?? undefined,
          assigns_to_lead: body.assigneeType ? body.assigneeType === "PROJECT_LEAD" : undefined,
        }),
      };
      await checkDetails(session, { ...before, ...changes });
      await session.db.updateTable("projects").set(changes).where("key", "=", before.key).execute();
      return inFull(session, { ...before, ...changes }, query.expand);
    },
  }),
  platform({
    name: "projects.archiveProject",
    route: "POST /project/{projectIdOrKey}/archive",
    scopes: MANAGE_PROJECT,
    async run({ params }, session) {
      const { key } = requireProject(session, params.projectIdOrKey);
      requireSiteAdmin(session);
      await session.db.updateTable("projects").set({ is_archived: true }).where("key", "=", key).execute();
    },
  }),
  platform({
    name: "projects.deleteProject",
    route: "DELETE /project/{projectIdOrKey}",
    scopes: MANAGE_SITE,
    ignores: ["enableUndo"],
    differences: "There is no trash",
    async run({ params }, session) {
      const { key } = requireProject(session, params.projectIdOrKey);
      requireSiteAdmin(session);
      const {
        db,
        context: { bookkeeping },
      } = session;
      const issues = await db.selectFrom("issues").select("key").where("project", "=", key).execute();
      await removeIssues(
        session,
        issues.map((issue) => issue.key),
      );
      const boards = await db.selectFrom("boards").select("id").where("project", "=", key).execute();
      await removeBoards(
        session,
        boards.map(({ id }) => id),
      );
      for (const table of ["components", "versions"] as const)
        await bookkeeping.deleteFrom(table).where("project", "=", key).execute();
      await db.deleteFrom("projects").where("key", "=", key).execute();
    },
  }),
];
