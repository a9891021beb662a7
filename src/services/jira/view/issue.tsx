import type { ComponentChildren, JSX } from "preact";
import { day, textOf, timeOfDay } from "../../../inspector/model/format.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { changeTo } from "../../../inspector/model/changes.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { Avatar, Badge, ExternalLink, Section } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import type { Json, Row } from "../../../store/tables.js";
import { listOf } from "./names.js";
import { RichText, Status, TypeMark } from "./parts.js";

interface Props {
  issue: Row;
  world: World;
  base: Path;
}

function Details({ issue, world }: Props): JSX.Element {
  const change = world.markOf("issues", issue);
  const named = (table: string) => (id: Json) => world.name(table, id);
  const list = (value: Json): string => listOf(value).join(", ") || "None";
  const pairs = (value: Json): string =>
    Object.entries(value as Row)
      .map(([name, one]) => `${name}: ${[one].flat().map(named("users")).join(", ")}`)
      .join("; ") || "None";
  const details: [string, string, (value: Json) => ComponentChildren][] = [
    ["Status", "status", (name) => <Status name={name} world={world} />],
    ["Resolution", "resolution", textOf],
    ["Assignee", "assignee_id", named("users")],
    ["Reporter", "reporter_id", named("users")],
    ["Priority", "priority", textOf],
    ["Sprint", "sprint_id", named("sprints")],
    ["Story points", "story_points", textOf],
    ["Due date", "due_date", day],
    ["Labels", "labels", list],
    ["Components", "components", list],
    ["Fix versions", "fix_versions", list],
    ["Other fields", "custom_fields", pairs],
  ];
  return (
    <dl class="card jira-details">
      {details.map(([label, column, show]) => {
        const changed = changeTo(column, change);
        const valueIn = (row: Row): ComponentChildren => (row[column] == null ? "None" : show(row[column]));
        return (
          <div class={highlight(changed)}>
            <dt class="muted">{label}</dt>
            <dd class="wrap">
              {valueIn(issue)} {changed && <del class="was">{valueIn(changed.before!)}</del>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function Related({ issue, world, base }: Props): JSX.Element | null {
  const types = (world.rows("sites")[0]?.link_types ?? []) as Row[];
  const line = (label: string, table: string, row: Row, content: ComponentChildren): JSX.Element => (
    <li class={highlight(world.markOf(table, row))}>
      <span class="muted">{label}</span>
      {content}
    </li>
  );
  const other = (key: Json | undefined): ComponentChildren => [
    <TypeMark issue={world.find("issues", key)} />,
    <a class="cut grow" href={href([...base, "issue", textOf(key)])}>
      {world.name("issues", key)}
    </a>,
    <Status name={world.find("issues", key)?.status} world={world} />,
  ];
  const links = (own: string, far: string, words: string): JSX.Element[] =>
    world
      .where("issue_links", own, issue.key)
      .map((row) =>
        line(
          textOf(types.find(({ name }) => name === row.type)?.[words] ?? row.type),
          "issue_links",
          row,
          other(row[far]),
        ),
      );
  const hanging = (table: string, label: string, show: (row: Row) => ComponentChildren): JSX.Element[] =>
    world.where(table, "issue_key", issue.key).map((row) => line(label, table, row, show(row)));
  const lines = [
    ...(issue.parent_key ? [line("parent", "issues", {}, other(issue.parent_key))] : []),
    ...world.where("issues", "parent_key", issue.key).map((row) => line("child", "issues", row, other(row.key))),
    ...links("from_key", "to_key", "outward"),
    ...links("to_key", "from_key", "inward"),
    ...hanging("remote_links", "web link", ({ url, title }) => (
      <ExternalLink url={textOf(url)}>{textOf(title)}</ExternalLink>
    )),
    ...hanging("attachments", "attachment", ({ filename }) => textOf(filename)),
    ...hanging(
      "worklogs",
      "work logged",
      (row) => `${Math.round(Number(row.seconds) / 60)} minutes, by ${world.name("users", row.author_id)}`,
    ),
    ...hanging("watchers", "watcher", (row) => world.name("users", row.account_id)),
  ];
  return lines.length > 0 ? <ul class="card jira-related">{lines}</ul> : null;
}

function Comment({ comment, world }: { comment: Row; world: World }): JSX.Element {
  const change = world.markOf("comments", comment);
  const author = world.name("users", comment.author_id);
  return (
    <article class={`message ${highlight(change)}`}>
      <Avatar name={author} />
      <div>
        <header>
          <strong>{author}</strong>
          <time>{`${day(comment.created_at)}, ${timeOfDay(comment.created_at)}`}</time>
          {comment.restricted_to && <Badge>{textOf(comment.restricted_to)}</Badge>}
          <ChangeTag change={change} />
        </header>
        {change?.columns.includes("body") && <del class="prose was">{textOf(change.before!.body)}</del>}
        <RichText row={comment} column="body" world={world} />
      </div>
    </article>
  );
}

export function IssuePage(props: Props): JSX.Element {
  const { issue, world, base } = props;
  const change = world.markOf("issues", issue);
  const was = (column: string): ComponentChildren =>
    change?.columns.includes(column) && <del class="prose was">{textOf(change.before![column])}</del>;
  const comments = world
    .where("comments", "issue_key", issue.key)
    .toSorted((a, b) => textOf(a.created_at).localeCompare(textOf(b.created_at)) || Number(a.id) - Number(b.id));
  return (
    <div class="room">
      <header>
        <a class="muted" href={href([...base, "project", textOf(issue.project)])}>
          {world.name("projects", issue.project)}
        </a>
        <Icon name="right" />
        <TypeMark issue={issue} />
        <h2>{textOf(issue.key)}</h2>
        <ChangeTag change={change} />
      </header>
      <div class="scroll jira-issue" tabIndex={0}>
        <div class="stack">
          {was("summary")}
          <h3 class="jira-summary wrap">{textOf(issue.summary)}</h3>
          {was("description")}
          {issue.description ? (
            <RichText row={issue} column="description" world={world} />
          ) : (
            <p class="faint">No description.</p>
          )}
          <Related {...props} />
          {comments.length > 0 && (
            <Section title="Comments">
              {comments.map((comment) => (
                <Comment comment={comment} world={world} />
              ))}
            </Section>
          )}
        </div>
        <Details {...props} />
      </div>
    </div>
  );
}
