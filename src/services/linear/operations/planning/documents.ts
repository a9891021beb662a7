import { refused } from "../../errors.js";
import { hexColor, markdown, upTo } from "../../model/inputs.js";
import { creates, list, one, trashes, unarchives, updates, type Operations } from "../../model/operation.js";
import { changesTo, isEmpty, type Values } from "../../model/writer.js";
import type { Session } from "../../session.js";
import { newPage, renamedPage } from "./page.js";

const CONTAINERS = ["projectId", "initiativeId", "teamId", "issueId", "cycleId"] as const;
const INPUTS = `title content icon color ownerId sortOrder ${CONTAINERS.join(" ")}`;
const RULES = { title: upTo(255), content: markdown, color: hexColor };

function requireOneContainer(document: Values<"documents">): void {
  if (CONTAINERS.filter((column) => document[column]).length !== 1) {
    throw refused("A document must be in exactly one project, initiative, team, issue or cycle.");
  }
}

async function checkOwner({ read }: Session, { ownerId }: Values<"documents">): Promise<void> {
  const owner = ownerId ? await read.get("users", ownerId) : undefined;
  if (owner && (owner.app || !owner.active)) throw refused("A document's owner must be an active person.");
}

export const queries: Operations = { document: one("documents"), documents: list("documents") };

export const mutations: Operations = {
  documentCreate: creates(
    "documents",
    { inputs: `id createdAt updatedAt ${INPUTS}`, rules: RULES },
    async (values, session) => {
      requireOneContainer(values);
      await checkOwner(session, values);
      const { id, app } = session.viewer;
      return session.write.create("documents", {
        ownerId: app ? null : id,
        ...values,
        ...newPage(session, "document", values.title),
        creatorId: id,
        updatedById: id,
      });
    },
  ),

  documentUpdate: updates(
    "documents",
    { inputs: `hiddenAt trashed ${INPUTS}`, rules: RULES },
    async (document, values, session) => {
      const asked = changesTo(document, values);
      if (isEmpty(asked)) return document;
      await checkOwner(session, asked);
      const effects: Values<"documents"> = {
        ...renamedPage(session, "document", document, asked.title),
        updatedById: session.viewer.id,
      };
      // Moving to one container leaves the other.
      if (CONTAINERS.some((column) => asked[column]))
        for (const column of CONTAINERS) if (!(column in values)) effects[column] = null;
      if (CONTAINERS.some((column) => column in asked)) requireOneContainer({ ...document, ...asked, ...effects });
      return session.write.update("documents", document, asked, effects);
    },
  ),

  documentDelete: trashes("documents"),
  documentUnarchive: unarchives("documents"),
};
