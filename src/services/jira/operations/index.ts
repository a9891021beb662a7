import { agileListOperations } from "./agile-lists.js";
import { attachmentOperations } from "./attachments.js";
import { boardOperations } from "./boards.js";
import { changelogOperations } from "./changelog.js";
import { commentOperations } from "./comments.js";
import { componentOperations } from "./components.js";
import { epicOperations } from "./epics.js";
import { fieldOperations } from "./fields.js";
import { filterOperations } from "./filters.js";
import { groupOperations } from "./groups.js";
import { issueOperations } from "./issues.js";
import { linkOperations } from "./links.js";
import { projectOperations } from "./projects.js";
import { propertyOperations } from "./properties.js";
import { roleOperations } from "./roles.js";
import { searchOperations } from "./search.js";
import { siteOperations } from "./site.js";
import { sprintOperations } from "./sprints.js";
import { userOperations } from "./users.js";
import { versionOperations } from "./versions.js";
import { watcherOperations } from "./watchers.js";
import { webhookOperations } from "./webhooks.js";
import { worklogOperations } from "./worklogs.js";

export const operations = [
  ...agileListOperations,
  ...attachmentOperations,
  ...boardOperations,
  ...changelogOperations,
  ...commentOperations,
  ...componentOperations,
  ...epicOperations,
  ...fieldOperations,
  ...filterOperations,
  ...groupOperations,
  ...issueOperations,
  ...linkOperations,
  ...projectOperations,
  ...propertyOperations,
  ...roleOperations,
  ...searchOperations,
  ...siteOperations,
  ...sprintOperations,
  ...userOperations,
  ...versionOperations,
  ...watcherOperations,
  ...webhookOperations,
  ...worklogOperations,
];
