// A project's milestones, and the dependencies between projects that may be anchored on them.
import { refused } from "../../errors.js";
import { filled, markdown, oneOf } from "../../model/inputs.js";
import {
  after,
  archive,
  archives,
  creates,
  list,
  one,
  onRow,
  requireFreeName,
  updates,
  type Operations,
} from "../../model/operation.js";
import type { Values } from "../../model/writer.js";
import type { Session } from "../../session.js";

const MILESTONE = {
  inputs: "name description targetDate sortOrder projectId",
  rules: { name: filled(80), description: markdown },
};

const ANCHOR = oneOf("start", "end", "milestone");
const RELATION = {
  inputs: "type projectId anchorType projectMilestoneId relatedProjectId relatedAnchorType relatedProjectMilestoneId",
  rules: { type: oneOf("dependency"), anchorType: ANCHOR, relatedAnchorType: ANCHOR },
};

/** Takes a milestone off its issues, and drops the dependencies that are anchored on it. */
async function detach({ write, now }: Session, id: string): Promise<void> {
  await write.updateAll("issues", { projectMilestoneId: id }, { projectMilestoneId: null });
  await write.updateAll("project_relations", { projectMilestoneId: id, archivedAt: null }, { archivedAt: now });
  await write.updateAll("project_relations", { relatedProjectMilestoneId: id, archivedAt: null }, { archivedAt: now });
}

async function checkRelation({ read }: Session, relation: Values<"project_relations">): Promise<void> {
  const { id, projectId, relatedProjectId } = relation;
  if (projectId === relatedProjectId) throw refused("A project cannot depend on itself.");
  const ends = [
    [projectId, relation.anchorType, relation.projectMilestoneId],
    [relatedProjectId, relation.relatedAnchorType, relation.relatedProjectMilestoneId],
  ];
  for (const [project, anchor, milestoneId] of ends) {
    if ((anchor === "milestone") !== Boolean(milestoneId))
      throw refused("A milestone must be given for a milestone anchor, and for no other.");
    if (milestoneId && (await read.get("project_milestones", milestoneId)).projectId !== project)
      throw refused("The milestone belongs to another project.");
  }
  const { projectMilestoneId = null, relatedProjectMilestoneId = null } = relation;
  const same = await read.where("project_relations", {
    projectId,
    relatedProjectId,
    projectMilestoneId,
    relatedProjectMilestoneId,
  });
  if (same.some((other) => other.id !== id)) throw refused("The dependency already exists.");
}

export const queries: Operations = {
  projectMilestone: one("project_milestones"),
  projectMilestones: list("project_milestones"),
  projectRelation: one("project_relations"),
  projectRelations: list("project_relations"),
};

export const mutations: Operations = {
  projectMilestoneCreate: creates(
    "project_milestones",
    { ...MILESTONE, inputs: `id ${MILESTONE.inputs}` },
    async (values, { read, write }) => {
      const others = await read.where("project_milestones", { projectId: values.projectId });
      requireFreeName("project_milestones", values, others);
      return write.create("project_milestones", { sortOrder: after(others, "sortOrder"), ...values });
    },
  ),
  projectMilestoneUpdate: updates("project_milestones", MILESTONE, async (milestone, values, session) => {
    const next = { ...milestone, ...values };
    requireFreeName(
      "project_milestones",
      next,
      await session.read.where("project_milestones", { projectId: next.projectId }),
    );
    if (next.projectId !== milestone.projectId) await detach(session, milestone.id);
    return session.write.update("project_milestones", milestone, values);
  }),
  projectMilestoneDelete: onRow("project_milestones", async (milestone, session) => {
    await detach(session, milestone.id);
    return archive(session, "project_milestones", milestone);
  }),

  projectRelationCreate: creates(
    "project_relations",
    { ...RELATION, inputs: `id ${RELATION.inputs}` },
    async (values, session) => {
      await checkRelation(session, values);
      return session.write.create("project_relations", { ...values, userId: session.viewer.id });
    },
  ),
  projectRelationUpdate: updates("project_relations", RELATION, async (relation, values, session) => {
    await checkRelation(session, { ...relation, ...values });
    return session.write.update("project_relations", relation, values);
  }),
  projectRelationDelete: archives("project_relations"),
};
