import { refused } from "../../errors.js";
import {
  after,
  archives,
  creates,
  list,
  one,
  trashes,
  unarchives,
  updates,
  type Operations,
} from "../../model/operation.js";
import { changesTo, type Values } from "../../model/writer.js";
import { initiativeStep, progressTimes } from "../../rules/workflow.js";
import type { Session } from "../../session.js";
import { newPage, renamedPage } from "./page.js";
import { EFFORT_RULES } from "./projects.js";

const INPUTS = `
  name description content icon color status priority ownerId leadTeamId targetDate targetDateResolution sortOrder prioritySortOrder`;

/** What entering `status` changes. */
function timesOf(before: Values<"initiatives">, status: string | undefined, now: string): Values<"initiatives"> {
  if (status === undefined) return {};
  const { startedAt, completedAt } = progressTimes(before, initiativeStep(status), now);
  return { startedAt, completedAt };
}

async function checkOwner({ read }: Session, ownerId: string | null | undefined): Promise<void> {
  if (ownerId && (await read.get("users", ownerId)).guest) throw refused("A guest cannot own an initiative.");
}

export const queries: Operations = {
  initiative: one("initiatives"),
  initiatives: list("initiatives"),
  initiativeToProject: one("initiative_to_projects"),
  initiativeToProjects: list("initiative_to_projects"),
};

export const mutations: Operations = {
  initiativeCreate: creates("initiatives", { inputs: `id ${INPUTS}`, rules: EFFORT_RULES }, async (values, session) => {
    await checkOwner(session, values.ownerId);
    return session.write.create("initiatives", {
      ...values,
      ...timesOf({}, values.status, session.now),
      ...newPage(session, "initiative", values.name),
      creatorId: session.viewer.id,
      organizationId: session.viewer.organizationId,
    });
  }),
  initiativeUpdate: updates(
    "initiatives",
    { inputs: `trashed ${INPUTS}`, rules: EFFORT_RULES },
    async (initiative, values, session) => {
      const { name, status, ownerId } = changesTo(initiative, values);
      await checkOwner(session, ownerId);
      const effects = {
        ...renamedPage(session, "initiative", initiative, name),
        ...timesOf(initiative, status, session.now),
      };
      return session.write.update("initiatives", initiative, values, effects);
    },
  ),
  initiativeArchive: archives("initiatives"),
  initiativeDelete: trashes("initiatives"),
  initiativeUnarchive: unarchives("initiatives"),

  initiativeToProjectCreate: creates(
    "initiative_to_projects",
    { inputs: "id sortOrder" },
    async (values, { read, write }) => {
      const others = await read.where("initiative_to_projects", { initiativeId: values.initiativeId });
      if (others.some(({ projectId }) => projectId === values.projectId))
        throw refused("The project is already in the initiative.");
      return write.create("initiative_to_projects", { sortOrder: after(others, "sortOrder"), ...values });
    },
  ),
  initiativeToProjectUpdate: updates("initiative_to_projects", { inputs: "sortOrder" }),
  initiativeToProjectDelete: archives("initiative_to_projects"),
};
