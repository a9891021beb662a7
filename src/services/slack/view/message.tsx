import type { JSX } from "preact";
import type { Row } from "../../../store/tables.js";
import { groupBy, moment, plural, textOf, timeOfDay } from "../../../inspector/model/format.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { Avatar, Badge } from "../../../inspector/ui/basics.js";
import { emojiOf } from "../../../inspector/ui/markup.js";
import { Content } from "./content.js";
import { POST_TABLES } from "./names.js";
import { usePlayer } from "./player.js";

export interface Post {
  readonly table: string;
  readonly row: Row;
}

/** Everything that shows as a message, oldest first; what is scheduled comes last. */
export function postsWhere(world: World, column: string, value: string): Post[] {
  const order = ({ row }: Post): number => Number(row.message_id) || Date.parse(textOf(row.post_at ?? row.created_at));
  return POST_TABLES.flatMap((table) => world.where(table, column, value).map((row) => ({ table, row })))
    .filter(({ row }) => row.subtype !== "tombstone" || !world.find("messages", row.message_id))
    .sort((a, b) => order(a) - order(b));
}

function Reactions({ id, world }: { id: string; world: World }): JSX.Element | null {
  const groups = groupBy(world.where("message_reactions", "message_id", id), (row) => textOf(row.reaction_type));
  if (groups.size === 0) return null;
  return (
    <div class="chips">
      {[...groups].map(([name, rows]) => {
        const present = rows.filter((row) => world.markOf("message_reactions", row)?.type !== "removed");
        const change = rows.map((row) => world.markOf("message_reactions", row)).find(Boolean);
        const people = present.map(({ user_id }) => world.name("users", user_id)).join(", ");
        return (
          <span class={`chip ${highlight(change)}`} title={`:${name}: ${people}`}>
            {emojiOf(name)} {present.length}
          </span>
        );
      })}
    </div>
  );
}

/** `thread` is where its replies can be read; a message that is shown in its thread has none. */
export function Message({
  post: { table, row },
  world,
  thread,
}: {
  post: Post;
  world: World;
  thread?: Path;
}): JSX.Element {
  const id = textOf(row.message_id);
  const change = world.markOf(table, row);
  const author = textOf(row.username) || (row.user_id === "USLACKBOT" ? "Slackbot" : world.name("users", row.user_id));
  const replies = thread && id ? postsWhere(world, "parent_id", id).filter((one) => one.row !== row) : [];
  const touched = replies.filter((reply) => world.markOf(reply.table, reply.row)).length;
  const player = usePlayer();
  const pin = world.find("pins", id);
  if (table === "system_messages" && row.subtype && replies.length === 0) {
    return (
      <div class="message system">
        <Content message={row} world={world} />
      </div>
    );
  }
  return (
    <article class={`message ${highlight(change)}`}>
      <Avatar name={author} />
      <div>
        <header>
          <strong>{author}</strong>
          <time title={moment(row.created_at)}>{timeOfDay(row.created_at)}</time>
          {row.edited_at && <span class="faint">edited</span>}
          {pin && <span class={`chip ${highlight(world.markOf("pins", pin))}`}>Pinned</span>}
          {row.post_at && <Badge>Scheduled for {moment(row.post_at)}</Badge>}
          {row.recipient_id && <Badge>Only for {world.name("users", row.recipient_id)}</Badge>}
          <ChangeTag change={change} />
          {player && thread && table === "messages" && replies.length === 0 && (
            <a class="link small reply-link" href={href([...thread, id])}>
              Reply in thread
            </a>
          )}
        </header>
        {change?.columns.includes("message_text") && <del class="prose was">{textOf(change.before!.message_text)}</del>}
        <Content message={row} world={world} />
        <Reactions id={id} world={world} />
        {replies.length > 0 && (
          <a class="replies link" href={href([...thread!, id])}>
            {plural(replies.length, "reply", "replies")}
            {touched > 0 && <span class="unread">{touched}</span>}
          </a>
        )}
      </div>
    </article>
  );
}
