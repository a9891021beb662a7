import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row } from "../../../store/tables.js";
import { groupBy, longDay, plural, textOf } from "../../../inspector/model/format.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { Badge, Empty, useFirst } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import { SideLink } from "../../../inspector/services/side-link.js";
import type { ViewProps } from "../../../inspector/services/view.js";
import { Mrkdwn } from "./content.js";
import { Message, type Post, postsWhere } from "./message.js";
import { isDirect, pathOf } from "./names.js";

function Posts({ posts, world, thread }: { posts: readonly Post[]; world: World; thread?: Path }): JSX.Element {
  const [latest, more] = useFirst(posts.toReversed(), 200);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = list.current!;
    const change = [...element.querySelectorAll<HTMLElement>(".touched, .unread")].at(-1);
    element.scrollTop = change ? change.offsetTop - element.clientHeight / 2 : element.scrollHeight;
  }, [posts.length]);
  return (
    <div class="scroll posts" ref={list} tabIndex={0}>
      {more}
      {[...groupBy(latest.toReversed(), ({ row }) => longDay(row.created_at))].map(([day, ofDay]) => (
        <Fragment key={day}>
          <div class="day">{day}</div>
          {ofDay.map((post) => (
            <Message post={post} world={world} thread={thread} />
          ))}
        </Fragment>
      ))}
      {posts.length === 0 && <p class="empty">No messages.</p>}
    </div>
  );
}

function Channel({ channel, world, base }: { channel: Row; world: World; base: Path }): JSX.Element {
  const id = textOf(channel.channel_id);
  const posts = postsWhere(world, "channel_id", id).filter(
    ({ row }) => row.parent_id === null || row.parent_id === row.message_id || row.is_broadcast,
  );
  const members = world
    .where("channel_members", "channel_id", id)
    .filter((row) => world.markOf("channel_members", row)?.type !== "removed");
  const moves = world.changes.filter(
    ({ table, type, row }) => table === "channel_members" && type !== "changed" && row.channel_id === id,
  );
  return (
    <div class="room">
      <header>
        <h2>{world.name("channels", id)}</h2>
        {channel.is_archived && <Badge>Archived</Badge>}
        <ChangeTag change={world.markOf("channels", channel)} />
        <span class="muted cut grow">
          <Mrkdwn text={channel.topic_text || channel.purpose_text} world={world} />
        </span>
        {moves.slice(0, 3).map((move) => (
          <span class={`chip ${highlight(move)}`}>
            {move.type === "added" && "+ "}
            {world.name("users", move.row.user_id)}
          </span>
        ))}
        <span class="muted" title={members.map(({ user_id }) => world.name("users", user_id)).join(", ")}>
          {plural(members.length, "member")}
        </span>
      </header>
      <Posts key={id} posts={posts} world={world} thread={[...base, id]} />
    </div>
  );
}

export function SlackView({ world, base, path: [chosen, threadId] }: ViewProps): JSX.Element {
  const changes = groupBy(
    world.changes.filter(({ bookkeeping }) => !bookkeeping),
    ({ table, row }) => pathOf(table, row, world)?.[0],
  );
  const nameOf = (channel: Row): string => world.name("channels", channel.channel_id);
  const channels = world.rows("channels").toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const firstChanged = [...changes.keys()].find(Boolean);
  const channel =
    world.find("channels", chosen ?? firstChanged) ?? channels.find((one) => one.is_general) ?? channels[0];
  if (!channel) return <Empty title="This workspace has no channels" />;
  const links = (rows: readonly Row[]): JSX.Element[] =>
    rows.map((row) => {
      const id = textOf(row.channel_id);
      return (
        <SideLink key={id} path={[...base, id]} current={row === channel} changes={changes.get(id)?.length ?? 0}>
          <Icon name={isDirect(row) ? "person" : row.is_private ? "lock" : "hash"} />
          <span class="cut">{nameOf(row).replace(/^#/, "")}</span>
        </SideLink>
      );
    });
  const groups = groupBy(channels, (row) =>
    isDirect(row) ? "Direct messages" : row.is_archived ? "Archived" : "Channels",
  );
  const thread = threadId && [
    ...postsWhere(world, "message_id", threadId),
    ...postsWhere(world, "parent_id", threadId),
  ];
  return (
    <div class="world">
      <nav class="side" aria-label="Conversations">
        {(["Channels", "Direct messages", "Archived"] as const).map(
          (title) => groups.has(title) && [<h3>{title}</h3>, links(groups.get(title)!)],
        )}
      </nav>
      <Channel channel={channel} world={world} base={base} />
      {thread && (
        <aside class="room thread" aria-label="Thread">
          <header>
            <h2 class="grow">Thread</h2>
            <a class="button quiet" href={href([...base, textOf(channel.channel_id)])} aria-label="Close the thread">
              <Icon name="cross" />
            </a>
          </header>
          <Posts key={threadId} posts={thread} world={world} />
        </aside>
      )}
    </div>
  );
}
