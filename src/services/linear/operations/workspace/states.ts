// The steps of work: a team's workflow states, and the workspace's project statuses.
import { refused } from "../../errors.js";
import { filled, hexColor, oneOf, upTo } from "../../model/inputs.js";
import {
  after,
  archive,
  creates,
  forAdmins,
  list,
  one,
  onRow,
  requireFreeName,
  unarchives,
  updates,
  type Operations,
} from "../../model/operation.js";
import type { Session } from "../../session.js";
import type { Stored } from "../../tables/index.js";

const RULES = { name: filled(80), color: hexColor, description: upTo(255) };

async function requireEditable(session: Session, { type, teamId }: Stored<"workflow_states">): Promise<void> {
  await session.requireTeamOwner(teamId);
  if (type === "triage" || type === "duplicate")
    throw refused("Triage and duplicate states are reserved, and cannot be changed.");
}

function requireAnother(ofItsType: readonly unknown[]): void {
  if (ofItsType.length < 2) throw refused("The last status of a type cannot be removed.");
}

export const queries: Operations = {
  workflowState: one("workflow_states"),
  workflowStates: list("workflow_states"),
  projectStatus: one("project_statuses"),
  projectStatuses: list("project_statuses"),
};

export const mutations: Operations = {
  workflowStateCreate: creates(
    "workflow_states",
    {
      inputs: "id description position",
      rules: { ...RULES, type: oneOf("backlog", "unstarted", "started", "completed", "canceled") },
    },
    async (values, session) => {
      await session.requireTeamOwner(values.teamId as string);
      const others = await session.read.where("workflow_states", { teamId: values.teamId });
      requireFreeName(
        "workflow_states",
        values,
        others.filter(({ type }) => type === values.type),
      );
      return session.write.create("workflow_states", { position: after(others, "position", 1), ...values });
    },
  ),

  workflowStateUpdate: updates(
    "workflow_states",
    { inputs: "name color description position", rules: RULES },
    async (state, values, session) => {
      await requireEditable(session, state);
      if (values.name)
        requireFreeName(
          "workflow_states",
          { ...state, ...values },
          await session.read.where("workflow_states", { teamId: state.teamId, type: state.type }),
        );
      return session.write.update("workflow_states", state, values);
    },
  ),

  workflowStateArchive: onRow("workflow_states", async (state, session) => {
    if (state.archivedAt) return state;
    await requireEditable(session, state);
    if (await session.read.exists("issues", { stateId: state.id }))
      throw refused("The state has issues. Move or archive them first.");
    requireAnother(await session.read.where("workflow_states", { teamId: state.teamId, type: state.type }));
    return archive(session, "workflow_states", state);
  }),

  projectStatusCreate: forAdmins(
    creates(
      "project_statuses",
      { inputs: "id description indefinite", rules: RULES },
      async (values, { read, write }) => {
        requireFreeName("project_statuses", values, await read.where("project_statuses", {}));
        return write.create("project_statuses", values);
      },
    ),
  ),

  projectStatusUpdate: forAdmins(
    updates(
      "project_statuses",
      { inputs: "name color description indefinite position type", rules: RULES },
      async (status, values, { read, write }) => {
        if (values.name)
          requireFreeName("project_statuses", { ...status, ...values }, await read.where("project_statuses", {}));
        if (values.type && values.type !== status.type)
          requireAnother(await read.where("project_statuses", { type: status.type }));
        return write.update("project_statuses", status, values);
      },
    ),
  ),

  projectStatusArchive: forAdmins(
    onRow("project_statuses", async (status, session) => {
      if (status.archivedAt) return status;
      if (await session.read.exists("projects", { statusId: status.id }))
        throw refused("The status has projects. Move or archive them first.");
      requireAnother(await session.read.where("project_statuses", { type: status.type }));
      return archive(session, "project_statuses", status);
    }),
  ),

  projectStatusUnarchive: forAdmins(unarchives("project_statuses")),
};
