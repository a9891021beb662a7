import type { ComponentChildren, JSX } from "preact";
import type { Json, Row } from "../../../store/tables.js";
import { day, textOf, timeOfDay } from "../../../inspector/model/format.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { changeTo } from "../../../inspector/model/changes.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { Avatar, Badge, ExternalLink, Section } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import { emojiOf, Markdown } from "../../../inspector/ui/markup.js";
import { fateOf, Labels, PRIORITIES, PriorityMark, StateMark } from "./parts.js";

interface IssueProps {
  issue: Row;
  world: World;
  base: Path;
}

/** Linear keeps what was deleted; it is shown only if that happened here. */
const visible = (world: World, table: string, column: string, id: Json | undefined): Row[] =>
  world.where(table, column, id).filter((row) => !row.archivedAt || world.markOf(table, row));

function Reactions({ world, column, id }: { world: World; column: string; id: Json | undefined }): JSX.Element {
  return (
    <div class="chips">
      {visible(world, "reactions", column, id).map((row) => (
        <span class={`chip ${highlight(world.markOf("reactions", row))}`} title={world.name("users", row.userId)}>
          {emojiOf(textOf(row.emoji))}
        </span>
      ))}
    </div>
  );
}

function Comment({ comment, world }: { comment: Row; world: World }): JSX.Element {
  const change = world.markOf("comments", comment);
  const author = world.name("users", comment.userId) || "Someone";
  return (
    <article class={`message ${comment.parentId ? "reply" : ""} ${highlight(change)}`}>
      <Avatar name={author} />
      <div>
        <header>
          <strong>{author}</strong>
          <time>{`${day(comment.createdAt)}, ${timeOfDay(comment.createdAt)}`}</time>
          {comment.archivedAt && <Badge>Deleted</Badge>}
          {comment.resolvedAt && <Badge>Resolved</Badge>}
          <ChangeTag change={change} />
        </header>
        {change?.columns.includes("body") && <del class="prose was">{textOf(change.before!.body)}</del>}
        <Markdown text={textOf(comment.body)} />
        <Reactions world={world} column="commentId" id={comment.id} />
      </div>
    </article>
  );
}

function Properties({ issue, world }: IssueProps): JSX.Element {
  const change = world.markOf("issues", issue);
  const named = (table: string) => (id: Json | undefined) => world.name(table, id);
  const property = (
    label: string,
    column: string,
    show: (value: Json | undefined) => string,
    mark?: ComponentChildren,
  ) => {
    const changed = changeTo(column, change);
    const shown = (row: Row): string => (row[column] === null ? "None" : show(row[column]));
    return (
      <div class={highlight(changed)}>
        <dt>{label}</dt>
        <dd class={issue[column] === null ? "faint" : undefined}>
          {mark}
          {shown(issue)}
          {changed && <del class="was">{shown(changed.before!)}</del>}
        </dd>
      </div>
    );
  };
  const assignee = issue.assigneeId && <Avatar name={world.name("users", issue.assigneeId)} small />;
  return (
    <dl class="properties">
      {property(
        "Status",
        "stateId",
        named("workflow_states"),
        <StateMark state={world.find("workflow_states", issue.stateId)} />,
      )}
      {property(
        "Priority",
        "priority",
        (level) => PRIORITIES[Number(level)] ?? "",
        <PriorityMark priority={issue.priority} />,
      )}
      {property("Assignee", "assigneeId", named("users"), assignee)}
      {property("Team", "teamId", named("teams"))}
      {property("Project", "projectId", named("projects"))}
      {property("Cycle", "cycleId", named("cycles"))}
      {property("Estimate", "estimate", textOf)}
      {property("Due", "dueDate", day)}
      {property("Creator", "creatorId", named("users"))}
      <div>
        <dt>Labels</dt>
        <dd>
          <Labels issue={issue} world={world} />
        </dd>
      </div>
    </dl>
  );
}

const RELATIONS: Record<string, readonly [string, string]> = {
  blocks: ["Blocks", "Blocked by"],
  duplicate: ["Duplicate of", "Duplicated by"],
};

function Related({ issue, world, base }: IssueProps): JSX.Element | null {
  const line = (label: string, id: Json | undefined, table = "", row: Row = {}): JSX.Element => {
    const other = world.find("issues", id);
    return (
      <li class={highlight(world.markOf(table, row))}>
        <span class="muted">{row.archivedAt ? <s>{label}</s> : label}</span>
        <StateMark state={world.find("workflow_states", other?.stateId)} />
        <a href={href([...base, "issue", textOf(other?.identifier)])}>{world.name("issues", id)}</a>
      </li>
    );
  };
  const relations = (column: string, other: string, side: number): JSX.Element[] =>
    visible(world, "issue_relations", column, issue.id).map((row) =>
      line(RELATIONS[textOf(row.type)]?.[side] ?? "Related to", row[other], "issue_relations", row),
    );
  const lines = [
    ...(issue.parentId ? [line("Parent", issue.parentId)] : []),
    ...visible(world, "issues", "parentId", issue.id).map((row) => line("Sub-issue", row.id, "issues", row)),
    ...relations("issueId", "relatedIssueId", 0),
    ...relations("relatedIssueId", "issueId", 1),
    ...visible(world, "attachments", "issueId", issue.id).map((row) => (
      <li class={highlight(world.markOf("attachments", row))}>
        <span class="muted">{row.archivedAt ? <s>Link</s> : "Link"}</span>
        <ExternalLink url={textOf(row.url)}>{textOf(row.title)}</ExternalLink>
      </li>
    )),
  ];
  return lines.length > 0 ? <ul class="card related">{lines}</ul> : null;
}

export function IssuePage(props: IssueProps): JSX.Element {
  const { issue, world, base } = props;
  const change = world.markOf("issues", issue);
  const was = (column: string) =>
    change?.columns.includes(column) && <del class="prose was">{textOf(change.before![column])}</del>;
  const threadOrder = (row: Row): string =>
    `${textOf((world.find("comments", row.parentId) ?? row).createdAt)} ${textOf(row.parentId ?? row.id)} ${row.parentId ? textOf(row.createdAt) : ""}`;
  const comments = visible(world, "comments", "issueId", issue.id).sort((a, b) =>
    threadOrder(a).localeCompare(threadOrder(b)),
  );
  return (
    <div class="room">
      <header>
        <a class="muted" href={href([...base, "team", textOf(world.find("teams", issue.teamId)?.key)])}>
          {world.name("teams", issue.teamId)}
        </a>
        <Icon name="right" />
        <h2>{textOf(issue.identifier)}</h2>
        {fateOf(issue) && <Badge>{fateOf(issue)}</Badge>}
        <ChangeTag change={change} />
      </header>
      <div class="scroll issue" tabIndex={0}>
        <div class="page">
          <div class="stack">
            {was("title")}
            <h3 class="issue-title wrap">{textOf(issue.title)}</h3>
            {was("description")}
            {issue.description ? <Markdown text={textOf(issue.description)} /> : <p class="faint">No description.</p>}
            <Reactions world={world} column="issueId" id={issue.id} />
          </div>
          <Related {...props} />
          {comments.length > 0 && (
            <Section title="Comments">
              <div class="card comments">
                {comments.map((comment) => (
                  <Comment comment={comment} world={world} />
                ))}
              </div>
            </Section>
          )}
        </div>
        <Properties {...props} />
      </div>
    </div>
  );
}
