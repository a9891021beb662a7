// The operations that Jira has: those of jira.js, and the deprecated, experimental and internal ones that it leaves out.
import { readGeneratedJson } from "../../kit/generated.js";
import type { DescribedOperation } from "../../kit/rest/api.js";

const PLATFORM = {
  "issues.archiveIssues": "PUT /issue/archive",
  "issues.archiveIssuesAsync": "POST /issue/archive",
  "issues.unarchiveIssues": "PUT /issue/unarchive",
  "issues.getEvents": "GET /events",
  "issueAttachments.expandAttachment": "GET /attachment/{id}/expand/{form}",
  "issueResolutions.createResolution": "POST /resolution",
  "issueWorklogs.bulkDeleteWorklogs": "DELETE /issue/{issueIdOrKey}/worklog",
  "issueWorklogs.bulkMoveWorklogs": "POST /issue/{issueIdOrKey}/worklog/move",
  "filters.changeFilterOwner": "PUT /filter/{id}/owner",
  "dashboards.createDashboard": "POST /dashboard",
  "dashboards.updateDashboard": "PUT /dashboard/{id}",
  "dashboards.deleteDashboard": "DELETE /dashboard/{id}",
  "projects.restore": "POST /project/{projectIdOrKey}/restore",
  "projects.deleteProjectAsynchronously": "POST /project/{projectIdOrKey}/delete",
  "projects.getRecent": "GET /project/recent",
  "workflows.getAllWorkflows": "GET /workflow",
  "workflows.getWorkflowsPaginated": "GET /workflow/search",
  "jql.sanitiseJqlQueries": "POST /jql/sanitize",
  "licenseMetrics.getLicense": "GET /instance/license",
  "webhooks.getFailedWebhooks": "GET /webhook/failed",
};

/** Other products and private APIs on the same hosts. */
const NEIGHBOURS = {
  confluence: ["/wiki/{+path}", "/ex/confluence/{+path}"],
  devStatus: ["/rest/dev-status/{+path}"],
  greenhopper: ["/rest/greenhopper/{+path}"],
  gateway: ["/gateway/api/{+path}", "/graphql", "/admin/{+path}", "/jsm/{+path}", "/jira/forms/{+path}"],
  hostedMcp: ["/v1/mcp", "/v1/sse"],
  pages: ["/browse/{+path}", "/jira/{+path}", "/secure/{+path}", "/authorize"],
};

export const described: readonly DescribedOperation[] = [
  ...readGeneratedJson<{ items: DescribedOperation[] }>("jira", "operations.json").items,
  ...Object.entries(PLATFORM).map(([name, route]) => ({ name, route: route.replace(" ", " /rest/api/3") })),
  ...Object.entries(NEIGHBOURS).flatMap(([name, paths]) =>
    paths.flatMap((path) =>
      ["GET", "POST", "PUT", "DELETE"].map((method) => ({ name: `other.${name}`, route: `${method} ${path}` })),
    ),
  ),
];
