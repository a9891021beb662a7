// Status updates of projects and of initiatives. The latest one sets its subject's health.
import { notFound } from "../../errors.js";
import { markdown } from "../../model/inputs.js";
import {
  archive,
  creates,
  list,
  one,
  onRow,
  unarchive,
  updates,
  type Operation,
  type Operations,
} from "../../model/operation.js";
import type { Match } from "../../model/statement.js";
import { changesTo, isEmpty } from "../../model/writer.js";
import { updateUrl } from "../../rules/naming.js";
import type { Session } from "../../session.js";
import type { Stored } from "../../tables/index.js";
import { newSlugId } from "./page.js";

const PROJECT = { kind: "project", table: "project_updates", subjects: "projects", column: "projectId" } as const;
const INITIATIVE = {
  kind: "initiative",
  table: "initiative_updates",
  subjects: "initiatives",
  column: "initiativeId",
} as const;

type Family = typeof PROJECT | typeof INITIATIVE;
type Update = Stored<Family["table"]>;

const RULES = { body: markdown };

const subjectIdOf = ({ column }: Family, update: object): string =>
  (update as Record<Family["column"], string>)[column];

async function refreshHealth({ read, write }: Session, family: Family, update: Update): Promise<Update> {
  const subjectId = subjectIdOf(family, update);
  const latest = (await read.where(family.table, { [family.column]: subjectId } as Match<Update>)).at(-1);
  const health = { health: latest?.health ?? null, healthUpdatedAt: latest?.createdAt ?? null };
  await write.update(family.subjects, await read.get(family.subjects, subjectId), {}, health);
  return update;
}

function byAuthor(family: Family, change: typeof archive | typeof unarchive): Operation {
  return onRow(family.table, async (update, session) => {
    session.requireAuthorOrAdmin(update.userId);
    return refreshHealth(session, family, await change(session, family.table, update));
  });
}

function mutationsOf(family: Family): Operations {
  const { kind, table } = family;
  return {
    [`${kind}UpdateCreate`]: creates(
      table,
      { inputs: "id body health isDiffHidden", rules: RULES },
      async (values, session) => {
        const subject = await session.read.get(family.subjects, subjectIdOf(family, values));
        const id = values.id ?? session.context.ids.uuid();
        const page = { id, slugId: newSlugId(session), url: updateUrl(subject.url, kind, id) };
        const update = await session.write.create(table, {
          health: subject.health ?? undefined,
          ...values,
          ...page,
          userId: session.viewer.id,
        });
        return refreshHealth(session, family, update);
      },
    ),
    [`${kind}UpdateUpdate`]: updates(
      table,
      { inputs: "body health", rules: RULES },
      async (update, values, session) => {
        session.requireAuthorOrAdmin(update.userId);
        if (isEmpty(changesTo(update, values))) return update;
        return refreshHealth(
          session,
          family,
          await session.write.update(table, update, values, { editedAt: session.now }),
        );
      },
    ),
    [`${kind}UpdateArchive`]: byAuthor(family, archive),
    [`${kind}UpdateUnarchive`]: byAuthor(family, unarchive),
  };
}

export const queries: Operations = {
  projectUpdate: onRow(
    "project_updates",
    async (update, { read }, { projectId }) => {
      if (projectId != null && (await read.find("projects", projectId as string)).id !== update.projectId)
        throw notFound("ProjectUpdate");
      return update;
    },
    "projectId",
  ),
  projectUpdates: list("project_updates"),
  initiativeUpdate: one("initiative_updates"),
  initiativeUpdates: list("initiative_updates"),
};

export const mutations: Operations = {
  ...mutationsOf(PROJECT),
  ...mutationsOf(INITIATIVE),
  projectUpdateDelete: byAuthor(PROJECT, archive),
};
