import type { EntityTable } from "../tables/index.js";

/** The tables whose changes are sent, each with its resource type. */
export const RESOURCES: ReadonlyMap<string, string> = new Map<EntityTable, string>([
  ["attachments", "Attachment"],
  ["comments", "Comment"],
  ["cycles", "Cycle"],
  ["documents", "Document"],
  ["initiatives", "Initiative"],
  ["initiative_updates", "InitiativeUpdate"],
  ["issues", "Issue"],
  ["issue_labels", "IssueLabel"],
  ["projects", "Project"],
  ["project_labels", "ProjectLabel"],
  ["project_updates", "ProjectUpdate"],
  ["reactions", "Reaction"],
  ["users", "User"],
]);
