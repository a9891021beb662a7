// Reads a request's writes as the things that Jira announces.
import type { Change } from "../../../store/changes.js";
import { groupBy } from "../../kit/lists.js";
import { selectFields } from "../fields/list.js";
import { peopleIn, renderComment, type Authored, type Comment } from "../issues/comments.js";
import { renderHistory } from "../issues/history.js";
import { typeOfLink, type Link } from "../issues/links.js";
import { renderAttachment } from "../issues/render-fields.js";
import { renderIssue } from "../issues/render.js";
import { renderWorklog, type Worklog } from "../issues/worklogs.js";
import { linkTypeId, renderProject, renderSprint, renderVersion, userOf, type Shown } from "../render.js";
import type { Session } from "../session.js";
import type { Issue, JiraRow, Project, Sprint } from "../tables.js";

export interface Happening {
  readonly name: string;
  /** Whoever hears of it must be able to see these. */
  readonly issues?: readonly Issue[];
  readonly project?: string | null;
  readonly restriction?: Authored;
  readonly changedFields?: readonly string[];
  /** As a listener's user sees it. */
  payload(session: Session): Promise<Shown>;
}

const COMMENTED_FIELDS = ["summary", "issuetype", "project", "assignee", "priority", "status"];
/** These tell of themselves in events of their own. */
const OWN_EVENTS = ["WorklogId"];

const verbOf = ({ before, after }: Change): string => (!before ? "created" : after ? "updated" : "deleted");
const rowOf = <Row>({ before, after }: Change): Row => (after ?? before) as Row;

function issueEvent(
  issue: Issue,
  verb: string,
  actor: string,
  history: readonly JiraRow<"changelog">[] = [],
): Happening {
  const has = (field: string): boolean => history.some((row) => row.field === field);
  const kind = has("status") ? "generic" : has("assignee") && history.length === 1 ? "assigned" : verb;
  return {
    name: `jira:issue_${verb}`,
    issues: [issue],
    changedFields: verb === "updated" ? history.map(({ field, field_id }) => field_id ?? field) : undefined,
    async payload(session) {
      await session.people.load([actor]);
      const { id, items } = history.length > 0 ? renderHistory(session, history) : ({} as Shown);
      return {
        issue_event_type_name: `issue_${kind}`,
        user: userOf(session, actor),
        issue: await renderIssue(session, issue, { fields: selectFields(session, ["-comment", "-worklog"], "*all") }),
        changelog: id && { id, items },
      };
    },
  };
}

function ofIssue(change: Change, issueOf: (key: string) => Issue): Happening[] {
  const verb = verbOf(change);
  if (change.table === "issue_links") {
    const link = rowOf<Link>(change);
    const [from, to] = [issueOf(link.from_key), issueOf(link.to_key)];
    const payload = async (session: Session): Promise<Shown> => {
      const type = typeOfLink(session, link);
      const issueLinkType = {
        id: Number(linkTypeId(session, type)),
        name: type.name,
        outwardName: type.outward,
        inwardName: type.inward,
      };
      return {
        issueLink: {
          id: Number(link.id),
          sourceIssueId: Number(from.id),
          destinationIssueId: Number(to.id),
          issueLinkType,
        },
      };
    };
    return [{ name: `issuelink_${verb}`, issues: [from, to], payload }];
  }
  const row = rowOf<Comment & Worklog & JiraRow<"attachments">>(change);
  const issue = issueOf(row.issue_key);
  const isFile = change.table === "attachments";
  async function payload(session: Session): Promise<Shown> {
    await session.people.load(isFile ? [row.author_id] : peopleIn(row));
    if (isFile) return { attachment: renderAttachment(session, row) };
    if (change.table === "worklogs") return { worklog: renderWorklog(session, issue, row) };
    const fields = selectFields(session, COMMENTED_FIELDS, "id");
    return { comment: renderComment(session, issue, row), issue: await renderIssue(session, issue, { fields }) };
  }
  return [
    { name: `${change.table.slice(0, -1)}_${verb}`, issues: [issue], restriction: isFile ? undefined : row, payload },
  ];
}

async function ofPlanning(change: Change, { db }: Session): Promise<Happening[]> {
  const { table, before, after } = change;
  const verb = verbOf(change);
  const became = (column: string): unknown =>
    verb === "updated" && before![column] !== after![column] ? after![column] : undefined;
  if (table === "sprints") {
    const sprint = rowOf<Sprint>(change);
    const board = await db
      .selectFrom("boards")
      .select("project")
      .where("id", "=", sprint.board_id ?? "")
      .executeTakeFirst();
    const name = `sprint_${became("state") === "active" ? "started" : became("state") ? "closed" : verb}`;
    return [{ name, project: board?.project, payload: async (session) => ({ sprint: renderSprint(session, sprint) }) }];
  }
  if (table === "versions") {
    const version = rowOf<JiraRow<"versions">>(change);
    const name = `jira:version_${became("is_released") === undefined ? verb : version.is_released ? "released" : "unreleased"}`;
    return [
      { name, project: version.project, payload: async (session) => ({ version: renderVersion(session, version) }) },
    ];
  }
  const project = rowOf<Project>(change);
  if (became("retired_number") !== undefined) return [];
  const payload = async (session: Session): Promise<Shown> => ({
    project: { ...renderProject(session, project), id: Number(project.id) },
  });
  return [{ name: `project_${verb}`, project: after || project.access === "private" ? project.key : null, payload }];
}

/** `issues` holds every issue that the changes name, as the request left it or as it was when deleted. */
export async function happeningsIn(
  changes: readonly Change[],
  issues: ReadonlyMap<string, Issue>,
  actor: Session,
): Promise<Happening[]> {
  const issueOf = (key: string): Issue => issues.get(key)!;
  const logged = changes.flatMap((change) =>
    change.table === "changelog" && change.after ? [rowOf<JiraRow<"changelog">>(change)] : [],
  );
  const histories = groupBy(
    logged.filter(({ field }) => !OWN_EVENTS.includes(field)),
    ({ id }) => id,
  );
  const found: Happening[] = [];
  for (const change of changes) {
    const { table, bookkeeping } = change;
    if (table === "changelog") {
      const { id, issue_key, author_id } = rowOf<JiraRow<"changelog">>(change);
      if (histories.has(id)) found.push(issueEvent(issueOf(issue_key), "updated", author_id, histories.get(id)));
      histories.delete(id);
    } else if (table === "issues" && verbOf(change) !== "updated") {
      const issue = issueOf(rowOf<Issue>(change).key);
      found.push(issueEvent(issue, verbOf(change), change.after ? issue.creator_id : actor.user.account_id));
    } else if (bookkeeping === true) continue;
    else if (["comments", "worklogs", "attachments", "issue_links"].includes(table))
      found.push(...ofIssue(change, issueOf));
    else if (["sprints", "versions", "projects"].includes(table)) found.push(...(await ofPlanning(change, actor)));
  }
  return found;
}
