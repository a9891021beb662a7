import type { JSX } from "preact";
import { day, groupBy, objectsIn, plural, textOf } from "../../../inspector/model/format.js";
import { useOpening } from "../../../inspector/model/kept.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { highlight } from "../../../inspector/recording/links.js";
import { SideLink } from "../../../inspector/services/side-link.js";
import type { ViewProps } from "../../../inspector/services/view.js";
import { Empty, useFirst } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import type { Row } from "../../../store/tables.js";
import { Conversation, Labels } from "./conversation.js";
import { folderOf, FOLDERS, isIn, listOf, nameOf, personIn } from "./names.js";

const oldestFirst = (rows: readonly Row[]): Row[] =>
  rows.toSorted((a, b) => `${textOf(a.date)}${textOf(a.id)}`.localeCompare(`${textOf(b.date)}${textOf(b.id)}`));

const threadOf = (world: World, id: string | undefined): Row[] =>
  oldestFirst(world.where("gmail_messages", "thread_id", id));

function Threads({
  ids,
  world,
  base,
  open,
}: {
  ids: readonly string[];
  world: World;
  base: Path;
  open: string | undefined;
}): JSX.Element {
  const [shown, more] = useFirst(ids, 100);
  return (
    <div class="scroll" tabIndex={0}>
      {shown.map((id) => {
        const messages = threadOf(world, id);
        const last = messages.at(-1)!;
        const senders = new Set(
          messages.map((message) =>
            message.origin === "sent" || message.draft_id ? "me" : personIn(message, textOf(message.from)),
          ),
        );
        const change = messages.map((message) => world.markOf("gmail_messages", message)).find(Boolean);
        const isFresh = messages.some(({ is_unread }) => is_unread);
        return (
          <a
            key={id}
            class={`mail-row ${isFresh ? "fresh" : ""} ${highlight(change)}`}
            href={href([...base, id])}
            aria-current={id === open ? "page" : undefined}
          >
            <span class="star">
              {messages.some(({ label_ids }) => listOf(label_ids).includes("STARRED")) ? "★" : ""}
            </span>
            <span class="senders cut">
              {[...senders].join(", ")} {messages.length > 1 && <span class="faint">{messages.length}</span>}
            </span>
            <Labels messages={messages} world={world} />
            <span class="cut grow">
              {nameOf("gmail_messages", messages[0]!)}{" "}
              <span class="snippet">– {textOf(last.body_text).slice(0, 200)}</span>
            </span>
            {messages.some(({ attachments }) => objectsIn(attachments).length > 0) && <Icon name="download" />}
            <time>{day(last.date)}</time>
          </a>
        );
      })}
      {more}
      {ids.length === 0 && <p class="empty">No mail.</p>}
    </div>
  );
}

export function GmailView({ world, base, path: [chosenUser, chosenFolder, threadId] }: ViewProps): JSX.Element {
  const changed = world.changes
    .filter(({ table, bookkeeping }) => table === "gmail_messages" && !bookkeeping)
    .map(({ row }) => row);
  const mailOf = (id: string): readonly Row[] => world.where("gmail_messages", "user_id", id);
  const owners = new Set([
    ...world.rows("gmail_users").map(({ id }) => textOf(id)),
    ...changed.map(({ user_id }) => textOf(user_id)),
  ]);
  const fullest = [...owners].sort((a, b) => mailOf(b).length - mailOf(a).length)[0];
  const opening = useOpening({ changed, fullest });
  const user = chosenUser ?? (textOf(opening.changed[0]?.user_id) || opening.fullest);
  if (!user) return <Empty title="There are no mailboxes" />;
  const own = changed.filter(({ user_id }) => user_id === user);
  const firstChanged = opening.changed.find(({ user_id }) => user_id === user);
  const folder = chosenFolder ?? (firstChanged ? folderOf(firstChanged) : "INBOX");
  const labels = world
    .where("gmail_labels", "user_id", user)
    .map(({ id, name }) => [textOf(id), textOf(name)] as const);
  const places = new Map([...Object.entries(FOLDERS), ...labels.toSorted((a, b) => a[1].localeCompare(b[1]))]);
  const newestFirst = oldestFirst(mailOf(user).filter((message) => isIn(message, folder))).reverse();
  const ids = [...groupBy(newestFirst, ({ thread_id }) => textOf(thread_id)).keys()];
  const thread = threadOf(world, threadId);
  return (
    <div class="world gmail">
      <nav class="side" aria-label="Mail">
        <h3>{world.name("gmail_users", user)}</h3>
        {[...places].map(([id, name]) => (
          <SideLink
            key={id}
            path={[...base, user, id]}
            current={id === folder}
            changes={own.filter((message) => isIn(message, id)).length}
          >
            <span class="cut">{name}</span>
          </SideLink>
        ))}
        <h3>Other mailboxes</h3>
        {[...owners]
          .filter((id) => id !== user)
          .map((id) => (
            <SideLink
              key={id}
              path={[...base, id]}
              current={false}
              changes={changed.filter(({ user_id }) => user_id === id).length}
            >
              <Icon name="person" />
              <span class="cut">{world.name("gmail_users", id)}</span>
            </SideLink>
          ))}
      </nav>
      <div class="room">
        <header>
          <h2 class="grow">{places.get(folder) ?? folder}</h2>
          <span class="muted">{plural(ids.length, "conversation")}</span>
        </header>
        <Threads key={`${user} ${folder}`} ids={ids} world={world} base={[...base, user, folder]} open={threadId} />
      </div>
      {thread.length > 0 && <Conversation messages={thread} world={world} back={[...base, user, folder]} />}
    </div>
  );
}
