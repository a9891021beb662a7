import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { fail, failField } from "../errors.js";
import { isVisible } from "../issues/find.js";
import { holding, replaceName } from "../issues/rename.js";
import { countIssues } from "../jql/search.js";
import { contains, ordered, paging } from "../paging.js";
import { renderComponent, userOf, type Shown } from "../render.js";
import { nextId, projectOf, requireProject, type Session } from "../session.js";
import type { JiraRow } from "../tables.js";
import { byName, sameName } from "../vocabulary.js";
import { given, idText, MANAGE_PROJECT as scopes, name, platform, prose, valuesPage } from "./operation.js";
import { administered } from "./projects.js";

type Component = JiraRow<"components">;

const details = z.object({
  name: name.nullish(),
  description: prose.nullish(),
  leadAccountId: z.string().nullish(),
  assigneeType: z.enum(["PROJECT_DEFAULT", "COMPONENT_LEAD", "PROJECT_LEAD", "UNASSIGNED"]).nullish(),
});
const listing = { ...paging, orderBy: parameter.text, query: parameter.text };

function inFull(session: Session, component: Component): Shown {
  const { key, id } = projectOf(session, component.project);
  const lead = userOf(session, component.lead_id) ?? undefined;
  return {
    ...renderComponent(session, component),
    lead,
    assigneeType: component.assignee_type,
    project: key,
    projectId: Number(id),
  };
}

async function componentsOf(
  session: Session,
  projects: readonly string[],
  query: { orderBy?: string | undefined; query?: string | undefined } = {},
): Promise<Component[]> {
  const keys = projects.map((project) => requireProject(session, project).key);
  const found = (await session.components())
    .filter((row) => (keys.length > 0 ? keys.includes(row.project) : isVisible(session, row)))
    .filter((row) => contains(row.name, query.query) || contains(row.description, query.query));
  await session.people.load(found.map(({ lead_id }) => lead_id));
  return ordered(found.sort(byName), query.orderBy, {
    name: (row) => row.name.toLowerCase(),
    description: (row) => row.description ?? "",
    lead: (row) => session.people.get(row.lead_id)?.name ?? "",
  });
}

async function requireComponent(session: Session, id: string): Promise<Component> {
  return (
    (await componentsOf(session, [])).find((row) => row.id === id) ??
    fail(404, `The component with id ${id} does not exist.`)
  );
}

async function withDetails(session: Session, before: Component, body: z.output<typeof details>): Promise<Component> {
  const component = {
    ...before,
    ...given({
      name: body.name ?? undefined,
      description: body.description,
      assignee_type: body.assigneeType ?? undefined,
    }),
    ...(body.leadAccountId !== undefined && { lead_id: body.leadAccountId || null }),
  };
  if (component.name === "") failField("name", "The component name specified is invalid - cannot be an empty string.");
  const siblings = await componentsOf(session, [component.project]);
  if (siblings.some((other) => other.id !== component.id && sameName(other.name, component.name))) {
    failField("name", `A component with the name ${component.name} already exists in this project.`);
  }
  if (component.lead_id && !(await session.people.find(component.lead_id)))
    failField("componentLead", "The user does not exist.");
  return component;
}

export const componentOperations = [
  platform({
    name: "projectComponents.getProjectComponents",
    route: "GET /project/{projectIdOrKey}/components",
    run: async ({ params }, session) =>
      (await componentsOf(session, [params.projectIdOrKey])).map((row) => inFull(session, row)),
  }),
  platform({
    name: "projectComponents.getProjectComponentsPaginated",
    route: "GET /project/{projectIdOrKey}/component",
    query: listing,
    run: async (call, session) =>
      valuesPage(call, await componentsOf(session, [call.params.projectIdOrKey], call.query), (row) =>
        inFull(session, row),
      ),
  }),
  platform({
    name: "projectComponents.findComponentsForProjects",
    route: "GET /component",
    query: { ...listing, projectIdsOrKeys: parameter.commaList },
    run: async (call, session) =>
      valuesPage(call, await componentsOf(session, call.query.projectIdsOrKeys, call.query), (row) =>
        inFull(session, row),
      ),
  }),
  platform({
    name: "projectComponents.getComponent",
    route: "GET /component/{id}",
    run: async ({ params }, session) => inFull(session, await requireComponent(session, params.id)),
  }),
  platform({
    name: "projectComponents.getComponentRelatedIssues",
    route: "GET /component/{id}/relatedIssueCounts",
    async run({ params }, session) {
      const component = await requireComponent(session, params.id);
      return {
        self: `${session.api}/component/${component.id}`,
        issueCount: await countIssues(session, { where: holding("components", component) }),
      };
    },
  }),
  platform({
    name: "projectComponents.createComponent",
    route: "POST /component",
    scopes,
    body: details.extend({ project: idText.nullish(), projectId: idText.nullish() }),
    ignores: ["isAssigneeTypeValid"],
    status: 201,
    async run({ body }, session) {
      const { key } = administered(
        session,
        body.project ?? body.projectId ?? failField("project", "The project key must be specified."),
      );
      const blank = {
        id: await nextId(session),
        project: key,
        name: "",
        description: null,
        lead_id: null,
        assignee_type: "PROJECT_DEFAULT",
      };
      const component = await withDetails(session, blank, body);
      await session.db.insertInto("components").values(component).execute();
      return inFull(session, component);
    },
  }),
  platform({
    name: "projectComponents.updateComponent",
    route: "PUT /component/{id}",
    scopes,
    body: details,
    async run({ params, body }, session) {
      const before = await requireComponent(session, params.id);
      administered(session, before.project);
      const component = await withDetails(session, before, body);
      await session.db.updateTable("components").set(component).where("id", "=", before.id).execute();
      if (component.name !== before.name)
        await replaceName(session.context.bookkeeping, "components", before, component.name);
      return inFull(session, component);
    },
  }),
  platform({
    name: "projectComponents.deleteComponent",
    route: "DELETE /component/{id}",
    scopes,
    query: { moveIssuesTo: parameter.text },
    async run({ params, query }, session) {
      const component = await requireComponent(session, params.id);
      administered(session, component.project);
      const heir = query.moveIssuesTo ? await requireComponent(session, query.moveIssuesTo) : undefined;
      if (heir && (heir.id === component.id || heir.project !== component.project))
        fail(400, "Issues must move to another component of the same project.");
      await replaceName(heir ? session.db : session.context.bookkeeping, "components", component, heir?.name);
      await session.db.deleteFrom("components").where("id", "=", component.id).execute();
    },
  }),
];
