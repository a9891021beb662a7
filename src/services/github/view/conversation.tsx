// The page of an issue or a pull request.
import type { ComponentChildren, JSX } from "preact";
import { day, groupBy, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { Avatar } from "../../../inspector/ui/basics.js";
import { emojiOf, Markdown } from "../../../inspector/ui/markup.js";
import type { Row } from "../../../store/tables.js";
import { historyOf, inIssue, textsIn } from "./names.js";
import { Commits, Labels, Outcome, State } from "./parts.js";

const VERDICTS: Readonly<Record<string, string>> = {
  APPROVED: "approved these changes",
  CHANGES_REQUESTED: "requested changes",
  PENDING: "started a review",
  DISMISSED: "left a review that was dismissed",
};
const EMOJI: Readonly<Record<string, string>> = { laugh: "smile", hooray: "tada" };

function Post(props: {
  table: string;
  row: Row;
  did: string;
  world: World;
  children?: ComponentChildren;
}): JSX.Element {
  const { table, row, world } = props;
  const isOpening = table === "issues" || table === "pull_requests";
  const mark = world.markOf(table, row);
  const change = isOpening && mark?.type === "changed" && !mark.columns.includes("body") ? undefined : mark;
  const subject = isOpening ? "issue" : table.slice(0, -1);
  const reactions = groupBy(
    world.where("reactions", "subject_id", row.id).filter((one) => one.subject === subject),
    ({ content }) => textOf(content),
  );
  return (
    <article class={`github-post ${highlight(change)}`}>
      <header>
        <Avatar name={world.name("users", row.author)} small />
        <strong>{textOf(row.author)}</strong>
        <span class="muted grow">
          {props.did} on {day(row.created_at)}
        </span>
        <ChangeTag change={change} />
      </header>
      {row.body && (
        <div class="content">
          <Markdown text={textOf(row.body)} />
        </div>
      )}
      {reactions.size > 0 && (
        <span class="chips">
          {[...reactions].map(([content, all]) => (
            <span class={`chip ${highlight(all.map((one) => world.markOf("reactions", one)).find(Boolean))}`}>
              {emojiOf(EMOJI[content] ?? content)} {all.length}
            </span>
          ))}
        </span>
      )}
      {props.children}
    </article>
  );
}

function Thread({ first, world }: { first: Row; world: World }): JSX.Element {
  const lines = textOf(first.diff_hunk).split("\n").slice(-4);
  return (
    <div class="github-thread">
      <div class="mono small">
        {textOf(first.path)} {first.resolved_by && <span class="muted">· resolved by {textOf(first.resolved_by)}</span>}
      </div>
      <pre>
        {lines.map((line) => (
          <div class={{ "+": "github-added", "-": "github-removed" }[line[0] ?? ""]}>{line}</div>
        ))}
      </pre>
      {[first, ...world.where("review_comments", "in_reply_to", first.id)].map((row) => (
        <Post table="review_comments" row={row} did="commented" world={world} />
      ))}
    </div>
  );
}

function Posts({ row, world }: { row: Row; world: World }): JSX.Element {
  const posts = ["comments", "reviews"].flatMap((table) => inIssue(world, table, row).map((post) => ({ table, post })));
  const timeOf = ({ post }: { post: Row }): string => textOf(post.submitted_at ?? post.created_at);
  return (
    <>
      {posts
        .toSorted((a, b) => timeOf(a).localeCompare(timeOf(b)) || Number(a.post.id) - Number(b.post.id))
        .map(({ table, post }) => {
          if (table === "comments") return <Post table={table} row={post} did="commented" world={world} />;
          const threads = world
            .where("review_comments", "review_id", post.id)
            .filter(({ in_reply_to }) => in_reply_to === null);
          // A review that only carries a reply shows in its thread.
          if (post.state === "COMMENTED" && !post.body && threads.length === 0) return null;
          return (
            <Post table={table} row={post} did={VERDICTS[textOf(post.state)] ?? "reviewed"} world={world}>
              {threads.map((first) => (
                <Thread first={first} world={world} />
              ))}
            </Post>
          );
        })}
    </>
  );
}

function Work({ pull, world }: { pull: Row; world: World }): JSX.Element {
  const known = new Set(historyOf(world, pull.base_sha, 1000).map(({ sha }) => sha));
  const commits = historyOf(world, pull.head_sha, 250).filter(({ sha }) => !known.has(sha));
  const checks = ["check_runs", "statuses"].flatMap((table) =>
    world.where(table, "sha", pull.head_sha).map((check) => ({ table, check })),
  );
  return (
    <div class="github-box">
      <Commits commits={commits.reverse()} world={world} />
      {checks.map(({ table, check }) => (
        <div class={`github-line ${highlight(world.markOf(table, check))}`}>
          <span class="grow">{textOf(check.name ?? check.context)}</span>
          <Outcome row={check} />
        </div>
      ))}
    </div>
  );
}

export function Conversation({ table, row, world }: { table: string; row: Row; world: World }): JSX.Element {
  const change = world.markOf(table, row);
  const isPull = table === "pull_requests";
  const fact = (
    title: string,
    columns: string[],
    shown: ComponentChildren = columns
      .flatMap((column) => [row[column] ?? []].flat())
      .map(textOf)
      .join(", "),
  ): JSX.Element => (
    <section class={highlight(columns.some((column) => change?.columns.includes(column)) ? change : undefined)}>
      <h3>{title}</h3>
      {shown || <span class="faint">None</span>}
    </section>
  );
  return (
    <div class="github-page">
      <header>
        <h2>
          {textOf(row.title)} <span class="faint">#{textOf(row.number)}</span>
        </h2>
        <p>
          <State row={row} />
          {isPull && (
            <span class="muted">
              <code>{textOf(row.head)}</code> into <code>{textOf(row.base)}</code>
            </span>
          )}
          <ChangeTag change={change} />
        </p>
      </header>
      <div class="github-posts">
        <Post table={table} row={row} did="opened this" world={world} />
        {isPull && <Work pull={row} world={world} />}
        <Posts row={row} world={world} />
      </div>
      <aside class="github-facts">
        {isPull && fact("Reviewers asked", ["requested_reviewers", "requested_teams"])}
        {fact("Assignees", ["assignees"])}
        {fact("Labels", ["labels"], textsIn(row.labels).length > 0 && <Labels row={row} world={world} />)}
        {fact("Milestone", ["milestone"])}
        {isPull ? fact("Files changed", ["changed_paths"]) : fact("Type", ["type"])}
      </aside>
    </div>
  );
}
