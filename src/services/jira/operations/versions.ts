import { sql } from "kysely";
import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { fail, failField } from "../errors.js";
import { isVisible } from "../issues/find.js";
import { holding, replaceName } from "../issues/rename.js";
import { countIssues } from "../jql/search.js";
import { contains, ordered, paging } from "../paging.js";
import { renderVersion, type Shown } from "../render.js";
import { nextId, projectOf, requireProject, type Session } from "../session.js";
import type { JiraRow } from "../tables.js";
import { isDate } from "../times.js";
import { sameName } from "../vocabulary.js";
import { given, idText, MANAGE_PROJECT as scopes, name, platform, prose, truth, valuesPage } from "./operation.js";
import { administered } from "./projects.js";

type Version = JiraRow<"versions">;

const details = z.object({
  name: name.nullish(),
  description: prose.nullish(),
  startDate: z.string().nullish(),
  releaseDate: z.string().nullish(),
  released: truth.nullish(),
  archived: truth.nullish(),
});

export function versionInFull(session: Session, version: Version): Shown {
  const { is_released, release_date, start_date } = version;
  return {
    ...renderVersion(session, version),
    startDate: start_date ?? undefined,
    overdue: is_released || !release_date ? undefined : release_date < session.now.slice(0, 10),
    projectId: Number(projectOf(session, version.project).id),
  };
}

/** Their sequence is that of their release dates, and those with none come last. */
export async function versionsOf(session: Session, project: string): Promise<Version[]> {
  const { key } = requireProject(session, project);
  const own = (await session.versions()).filter((row) => row.project === key);
  return ordered(own, undefined, { sequence: (row) => row.release_date ?? "9999" });
}

async function requireVersion(session: Session, id: string): Promise<Version> {
  const version = (await session.versions()).find((row) => row.id === id && isVisible(session, row));
  return version ?? fail(404, `Could not find version for id '${id}'`);
}

async function heirOf(
  session: Session,
  version: Version,
  named: string | null | undefined,
): Promise<string | undefined> {
  if (!named) return undefined;
  const heir = await requireVersion(session, named.split("/").at(-1)!);
  if (heir.id === version.id || heir.project !== version.project)
    fail(400, "Issues must move to another version of the same project.");
  return heir.name;
}

async function withDetails(session: Session, before: Version, body: z.output<typeof details>): Promise<Version> {
  const day = (field: "startDate" | "releaseDate"): string | null | undefined => {
    const text = body[field];
    if (!text) return text === "" ? null : text;
    return isDate(text.slice(0, 10))
      ? text.slice(0, 10)
      : failField(field, "Please enter the date in the following format: yyyy-MM-dd");
  };
  const version = {
    ...before,
    ...given({
      name: body.name ?? undefined,
      description: body.description,
      start_date: day("startDate"),
      release_date: day("releaseDate"),
    }),
    ...given({ is_released: body.released ?? undefined, is_archived: body.archived ?? undefined }),
  };
  if (version.name === "") failField("name", "You must specify a valid version name");
  if (
    (await versionsOf(session, version.project)).some(
      (other) => other.id !== version.id && sameName(other.name, version.name),
    )
  ) {
    failField("name", "A version with this name already exists in this project.");
  }
  if (version.start_date && version.release_date && version.start_date > version.release_date) {
    failField("startDate", "The start date must be before the release date.");
  }
  return version;
}

async function remove(session: Session, id: string, fixesTo?: string | null, affectsTo?: string | null): Promise<void> {
  const version = await requireVersion(session, id);
  administered(session, version.project);
  for (const [column, named] of [
    ["fix_versions", fixesTo],
    ["affects_versions", affectsTo],
  ] as const) {
    await replaceName(
      named ? session.db : session.context.bookkeeping,
      column,
      version,
      await heirOf(session, version, named),
    );
  }
  await session.db.deleteFrom("versions").where("id", "=", version.id).execute();
}

export const versionOperations = [
  platform({
    name: "projectVersions.getProjectVersions",
    route: "GET /project/{projectIdOrKey}/versions",
    run: async ({ params }, session) =>
      (await versionsOf(session, params.projectIdOrKey)).map((row) => versionInFull(session, row)),
  }),
  platform({
    name: "projectVersions.getProjectVersionsPaginated",
    route: "GET /project/{projectIdOrKey}/version",
    query: { ...paging, orderBy: parameter.text, query: parameter.text, status: parameter.commaList },
    async run(call, session) {
      const { orderBy, query, status } = call.query;
      const stateOf = (row: Version): string =>
        row.is_archived ? "archived" : row.is_released ? "released" : "unreleased";
      const found = (await versionsOf(session, call.params.projectIdOrKey)).filter(
        (row) =>
          (contains(row.name, query) || contains(row.description, query)) &&
          (status.length === 0 || status.includes(stateOf(row))),
      );
      const sorted = ordered(found, orderBy, {
        sequence: () => 0,
        name: (row) => row.name.toLowerCase(),
        description: (row) => row.description ?? "",
        releaseDate: (row) => row.release_date ?? "9999",
        startDate: (row) => row.start_date ?? "9999",
      });
      return valuesPage(call, sorted, (row) => versionInFull(session, row));
    },
  }),
  platform({
    name: "projectVersions.getVersion",
    route: "GET /version/{id}",
    run: async ({ params }, session) => versionInFull(session, await requireVersion(session, params.id)),
  }),
  platform({
    name: "projectVersions.createVersion",
    route: "POST /version",
    scopes,
    body: details.extend({ project: idText.nullish(), projectId: idText.nullish() }),
    status: 201,
    async run({ body }, session) {
      const { key } = administered(
        session,
        body.projectId ?? body.project ?? failField("project", "Project must be specified to create a version."),
      );
      const blank = {
        name: "",
        description: null,
        start_date: null,
        release_date: null,
        is_released: false,
        is_archived: false,
      };
      const version = await withDetails(session, { id: await nextId(session), project: key, ...blank }, body);
      await session.db.insertInto("versions").values(version).execute();
      return versionInFull(session, version);
    },
  }),
  platform({
    name: "projectVersions.updateVersion",
    route: "PUT /version/{id}",
    scopes,
    body: details.extend({ moveUnfixedIssuesTo: idText.nullish() }),
    async run({ params, body }, session) {
      const before = await requireVersion(session, params.id);
      administered(session, before.project);
      const version = await withDetails(session, before, body);
      const heir = await heirOf(session, before, body.moveUnfixedIssuesTo);
      if (heir !== undefined) await replaceName(session.db, "fix_versions", before, heir, sql`i.resolution is null`);
      await session.db.updateTable("versions").set(version).where("id", "=", before.id).execute();
      for (const column of version.name === before.name ? [] : (["fix_versions", "affects_versions"] as const)) {
        await replaceName(session.context.bookkeeping, column, before, version.name);
      }
      return versionInFull(session, version);
    },
  }),
  platform({
    name: "projectVersions.deleteVersion",
    route: "DELETE /version/{id}",
    scopes,
    query: { moveFixIssuesTo: parameter.text, moveAffectedIssuesTo: parameter.text },
    run: ({ params, query }, session) => remove(session, params.id, query.moveFixIssuesTo, query.moveAffectedIssuesTo),
  }),
  platform({
    name: "projectVersions.deleteAndReplaceVersion",
    route: "POST /version/{id}/removeAndSwap",
    scopes,
    body: z.object({ moveFixIssuesTo: idText.nullish(), moveAffectedIssuesTo: idText.nullish() }),
    run: ({ params, body }, session) => remove(session, params.id, body.moveFixIssuesTo, body.moveAffectedIssuesTo),
  }),
  platform({
    name: "projectVersions.mergeVersions",
    route: "PUT /version/{id}/mergeto/{moveIssuesTo}",
    scopes,
    run: ({ params }, session) => remove(session, params.id, params.moveIssuesTo, params.moveIssuesTo),
  }),
  platform({
    name: "projectVersions.getVersionRelatedIssues",
    route: "GET /version/{id}/relatedIssueCounts",
    async run({ params }, session) {
      const version = await requireVersion(session, params.id);
      return {
        self: `${session.api}/version/${version.id}`,
        issuesFixedCount: await countIssues(session, { where: holding("fix_versions", version) }),
        issuesAffectedCount: await countIssues(session, { where: holding("affects_versions", version) }),
        issueCountWithCustomFieldsShowingVersion: 0,
      };
    },
  }),
  platform({
    name: "projectVersions.getVersionUnresolvedIssues",
    route: "GET /version/{id}/unresolvedIssueCount",
    async run({ params }, session) {
      const version = await requireVersion(session, params.id);
      const where = holding("fix_versions", version);
      return {
        self: `${session.api}/version/${version.id}`,
        issuesCount: await countIssues(session, { where }),
        issuesUnresolvedCount: await countIssues(session, { where: sql`${where} and i.resolution is null` }),
      };
    },
  }),
];
