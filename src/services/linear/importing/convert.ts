import { stat } from "node:fs/promises";
import { DocumentProblems, readBytes } from "../../../files/document.js";
import { seededId } from "../seed/support.js";
import { readCsv } from "../../kit/importing/csv.js";
import { type Converted, Draft, type ImportOptions } from "../../kit/importing/draft.js";
import { sizeText } from "../../kit/importing/limits.js";
import { addPeople, userIdOf } from "./people.js";
import { addCycles, addProjects, cycleIdOf, milestoneIdOf, projectIdOf } from "./planning.js";
import { type IssueRecord, type LinearDraft, readIssues, REQUIRED_COLUMNS } from "./records.js";
import { addTeams, stateIdOf, teamIdOf } from "./teams.js";

type IdOf = (identifier: string) => string | undefined;

const issueIdOf = ({ uuid, identifier }: IssueRecord): string => uuid ?? seededId("issues", identifier);

function addIssues(draft: LinearDraft, issues: readonly IssueRecord[], idOf: IdOf): void {
  const labels = new Set<string>();
  function labelIdOf(name: string): string {
    const id = seededId("issue_labels", name.toLowerCase());
    if (!labels.has(id)) draft.add("issue_labels", { id, name });
    labels.add(id);
    return id;
  }
  for (const issue of issues) {
    const { identifier, title, description, priority, estimate, parent } = issue;
    const parentId = parent && idOf(parent);
    if (parent && !parentId) draft.note("left out", "links to parents that are not in the file");
    const row = {
      id: issueIdOf(issue),
      identifier,
      title,
      description,
      priority,
      estimate,
      parentId,
      teamId: teamIdOf(issue),
      stateId: stateIdOf(issue.key, issue.status),
      creatorId: userIdOf(issue.creator),
      assigneeId: userIdOf(issue.assignee),
      projectId: projectIdOf(issue),
      projectMilestoneId: milestoneIdOf(issue),
      cycleId: cycleIdOf(issue),
      ...issue.times,
    };
    draft.add("issues", row, issue.line);
    for (const issue_label_id of new Set(issue.labels.map(labelIdOf))) {
      draft.add("issue_label_issue_association", { issue_id: row.id, issue_label_id });
    }
  }
}

function addRelations(draft: LinearDraft, issues: readonly IssueRecord[], idOf: IdOf): void {
  const seen = new Set<string>();
  function relate(from: string, type: string, to: string): void {
    const [issueId, relatedIssueId] = [idOf(from), idOf(to)];
    if (!issueId || !relatedIssueId) return draft.note("left out", "relations to issues that are not in the file");
    // Both ends of a relation may list it.
    const id = seededId(type, type === "related" ? [issueId, relatedIssueId].sort() : [issueId, relatedIssueId]);
    if (!seen.has(id) && issueId !== relatedIssueId)
      draft.add("issue_relations", { id, issueId, relatedIssueId, type });
    seen.add(id);
  }
  for (const { identifier, relatedTo, blocks, blockedBy, duplicateOf } of issues) {
    for (const other of relatedTo) relate(identifier, "related", other);
    for (const other of blocks) relate(identifier, "blocks", other);
    for (const other of blockedBy) relate(other, "blocks", identifier);
    for (const other of duplicateOf) relate(identifier, "duplicate", other);
  }
}

export async function convertLinearExport(file: string, options: ImportOptions): Promise<Converted> {
  const draft: LinearDraft = new Draft(file, options);
  const { limits } = draft;
  if ((await stat(file)).size > limits.fileBytes) {
    throw new DocumentProblems([`${file}: is larger than ${sizeText(limits.fileBytes)}; export less`]);
  }
  const table = readCsv(file, await readBytes(file), REQUIRED_COLUMNS, limits);
  for (const problem of table.problems) draft.problems.push(problem);
  const issues = readIssues(table, draft);
  if (issues.length + draft.problems.length === 0) draft.problems.push(`${file}: has no issues`);
  if (draft.problems.length > 0) throw new DocumentProblems(draft.problems);

  const ids = new Map(issues.map((issue) => [issue.identifier, issueIdOf(issue)]));
  const idOf: IdOf = (identifier) => ids.get(identifier.toUpperCase());
  draft.note("invented", 'the workspace\'s name, "Workspace"');
  const agent = addPeople(draft, issues, addTeams(draft, issues), options.as);
  addProjects(draft, issues);
  addCycles(draft, issues);
  addIssues(draft, issues, idOf);
  addRelations(draft, issues, idOf);
  draft.note("left out", "issues' comments, attachments and history, which an export does not hold", issues.length);
  return draft.finish("Imported from a Linear export", agent);
}
