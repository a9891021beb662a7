// What describes the site: its address, its lists, its workflows.
import { sql } from "kysely";
import { z } from "zod";
import { credentialOf } from "../../kit/credentials.js";
import { jsonReply } from "../../kit/replies.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail } from "../errors.js";
import { among, column } from "../jql/sql.js";
import { contains, paging } from "../paging.js";
import { priorityId, renderCategory, renderPriority, renderResolution, renderStatus, renderType } from "../render.js";
import { resolutionId, timeOf, typeId } from "../render.js";
import { requireProject, type Session } from "../session.js";
import { CATEGORIES, defaultPriority, sameName } from "../vocabulary.js";
import { operation, platform, valuesPage } from "./operation.js";

const SCOPES = [
  "read:jira-work",
  "write:jira-work",
  "read:jira-user",
  "manage:jira-project",
  "manage:jira-configuration",
  "manage:jira-webhook",
];
const TIME_TRACKING = { workingHoursPerDay: 8, workingDaysPerWeek: 5, timeFormat: "pretty", defaultUnit: "minute" };

const typeNames = ({ site }: Session): string[] => site.issue_types.map(({ name }) => name);

export const siteOperations = [
  platform({
    name: "serverInfo.getServerInfo",
    route: "GET /serverInfo",
    scopes: [],
    run: async (_, session) => ({
      baseUrl: session.web,
      displayUrl: session.web,
      version: "1001.0.0-SNAPSHOT",
      versionNumbers: [1001, 0, 0],
      deploymentType: "Cloud",
      buildNumber: 100290,
      serverTime: timeOf(session, session.now),
      serverTitle: "Jira",
      defaultLocale: { locale: "en_US" },
    }),
  }),
  operation({
    name: "public.getTenantInfo",
    route: "GET /_edge/tenant_info",
    run: async (_, { site }) => ({ cloudId: site.cloud_id }),
  }),
  operation({
    name: "public.getToken",
    route: "POST /oauth/token",
    body: z.object({
      grant_type: z.string().optional(),
      refresh_token: z.string().optional(),
      code: z.string().optional(),
    }),
    differences: "The access token is the refresh token or code that was sent, so a seed lists one token for both",
    async run({ body: { grant_type = "", refresh_token, code }, request }) {
      if (!["refresh_token", "authorization_code", "client_credentials"].includes(grant_type)) {
        return jsonReply(
          { error: "unsupported_grant_type", error_description: "The grant type is not supported." },
          400,
        );
      }
      const token = refresh_token ?? code ?? credentialOf(request)?.token ?? "soundstage-access-token";
      return {
        access_token: token,
        refresh_token: token,
        expires_in: 3600,
        token_type: "Bearer",
        scope: SCOPES.join(" "),
      };
    },
  }),
  operation({
    name: "oauth.getAccessibleResources",
    route: "GET /oauth/token/accessible-resources",
    scopes: [],
    run: async (_, { site, web, token }) => [
      {
        id: site.cloud_id,
        url: web,
        name: site.name,
        scopes: token?.scopes ?? SCOPES,
        avatarUrl: `${web}/images/icons/site.png`,
      },
    ],
  }),
  operation({
    name: "oauth.getMe",
    route: "GET /me",
    scopes: [],
    run: async (_, { user }) => ({
      ...{ account_id: user.account_id, email: user.email, name: user.name },
      ...{ account_type: user.is_app ? "app" : "atlassian", account_status: "active", zoneinfo: user.timezone },
    }),
  }),
  platform({
    name: "jiraSettings.getConfiguration",
    route: "GET /configuration",
    run: async () => ({
      ...{ votingEnabled: true, watchingEnabled: true, unassignedIssuesAllowed: true, subTasksEnabled: true },
      ...{
        issueLinkingEnabled: true,
        timeTrackingEnabled: true,
        attachmentsEnabled: true,
        timeTrackingConfiguration: TIME_TRACKING,
      },
    }),
  }),
  platform({
    name: "timeTracking.getSharedTimeTrackingConfiguration",
    route: "GET /configuration/timetracking/options",
    run: async () => TIME_TRACKING,
  }),
  platform({
    name: "issueTypes.getIssueAllTypes",
    route: "GET /issuetype",
    run: async (_, session) => typeNames(session).map((name) => renderType(session, name)),
  }),
  platform({
    name: "issueTypes.getIssueTypesForProject",
    route: "GET /issuetype/project",
    query: { projectId: parameter.text, level: parameter.integer },
    run: async ({ query: { projectId = "", level } }, session) =>
      requireProject(session, projectId)
        .issue_types.map((name) => renderType(session, name))
        .filter(({ hierarchyLevel }) => level === undefined || hierarchyLevel === level),
  }),
  platform({
    name: "issueTypes.getIssueType",
    route: "GET /issuetype/{id}",
    run: async ({ params }, session) =>
      renderType(
        session,
        typeNames(session).find((name) => typeId(session, name) === params.id) ??
          fail(404, "The issue type does not exist."),
      ),
  }),
  platform({
    name: "issuePriorities.getPriorities",
    route: "GET /priority",
    run: async (_, session) => session.site.priorities.map((name) => renderPriority(session, name, true)),
  }),
  platform({
    name: "issuePriorities.searchPriorities",
    route: "GET /priority/search",
    query: { ...paging, id: parameter.commaList, priorityName: parameter.text, onlyDefault: parameter.flag },
    ignores: ["projectId", "expand"],
    async run(call, session) {
      const { id, priorityName, onlyDefault } = call.query;
      const usual = defaultPriority(session.site.priorities);
      const names = session.site.priorities.filter(
        (name) =>
          (id.length === 0 || id.includes(priorityId(session, name))) &&
          contains(name, priorityName) &&
          (!onlyDefault || name === usual),
      );
      return valuesPage(call, names, (name) => ({ ...renderPriority(session, name, true), isDefault: name === usual }));
    },
  }),
  platform({
    name: "issuePriorities.getPriority",
    route: "GET /priority/{id}",
    async run({ params: { id } }, session) {
      const name = session.site.priorities.find((one) => priorityId(session, one) === id);
      return renderPriority(session, name ?? fail(404, `The priority with id '${id}' does not exist`), true);
    },
  }),
  platform({
    name: "issueResolutions.getResolutions",
    route: "GET /resolution",
    run: async (_, session) => session.site.resolutions.map((name) => renderResolution(session, name)),
  }),
  platform({
    name: "issueResolutions.searchResolutions",
    route: "GET /resolution/search",
    query: paging,
    gaps: ["id", "onlyDefault"],
    run: async (call, session) => valuesPage(call, session.site.resolutions, (name) => renderResolution(session, name)),
  }),
  platform({
    name: "issueResolutions.getResolution",
    route: "GET /resolution/{id}",
    async run({ params: { id } }, session) {
      const name = session.site.resolutions.find((one) => resolutionId(session, one) === id);
      return renderResolution(session, name ?? fail(404, `The resolution with id '${id}' does not exist`));
    },
  }),
  platform({
    name: "workflowStatuses.getStatuses",
    route: "GET /status",
    run: async (_, session) => session.statuses.map(({ name }) => renderStatus(session, name)),
  }),
  platform({
    name: "workflowStatuses.getStatus",
    route: "GET /status/{idOrName}",
    async run({ params: { idOrName } }, session) {
      const status = session.statuses.find(({ id, name }) => id === idOrName || sameName(name, idOrName));
      return renderStatus(session, (status ?? fail(404, `The status with id '${idOrName}' does not exist`)).name);
    },
  }),
  platform({
    name: "workflowStatusCategories.getStatusCategories",
    route: "GET /statuscategory",
    run: async (_, session) => CATEGORIES.map(({ key }) => renderCategory(session, key)),
  }),
  platform({
    name: "workflowStatusCategories.getStatusCategory",
    route: "GET /statuscategory/{idOrKey}",
    async run({ params: { idOrKey } }, session) {
      const category = CATEGORIES.find(({ id, key }) => String(id) === idOrKey || key === idOrKey);
      return renderCategory(
        session,
        (category ?? fail(404, `The status category with id '${idOrKey}' does not exist`)).key,
      );
    },
  }),
  platform({
    name: "labels.getAllLabels",
    route: "GET /label",
    query: paging,
    async run(call, { db, projects }) {
      const isSeen = among(
        column("project"),
        projects.map(({ key }) => key),
      );
      const { rows } = await sql<{ label: string }>`
        select distinct v collate "C" as label from issues i, jsonb_array_elements_text(i.labels) v where ${isSeen} order by 1`.execute(
        db,
      );
      return valuesPage(call, rows, ({ label }) => label, 1000, 1000);
    },
  }),
];
