import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row } from "../../../store/tables.js";
import { groupBy, longDay, plural, textOf } from "../../../inspector/model/format.js";
import { useKept, useOpening } from "../../../inspector/model/kept.js";
import { useRecording } from "../../../inspector/model/recording.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { Badge, Empty, Notice, useFirst } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import { SideLink } from "../../../inspector/services/side-link.js";
import type { ViewProps } from "../../../inspector/services/view.js";
import { Composer } from "./composer.js";
import { Message, type Post, postsWhere } from "./message.js";
import { isDirect, pathOf } from "./names.js";
import { PlayerContext, usePlaying } from "./player.js";
import { AppRoom, OpenModals, ViewRoom } from "./surfaces.js";
import { Mrkdwn } from "./text.js";

function Posts({ posts, world, thread }: { posts: readonly Post[]; world: World; thread?: Path }): JSX.Element {
  const [latest, more] = useFirst(posts.toReversed(), 200);
  const list = useRef<HTMLDivElement>(null);
  // Read before the new posts are drawn. Only someone who is at the end is kept there.
  const wasAtEnd = list.current && list.current.scrollHeight - list.current.scrollTop - list.current.clientHeight < 8;
  useLayoutEffect(() => {
    const element = list.current!;
    const change = [...element.querySelectorAll<HTMLElement>(".touched, .unread")].at(-1);
    element.scrollTop = change ? change.offsetTop - element.clientHeight / 2 : element.scrollHeight;
  }, []);
  useLayoutEffect(() => {
    if (wasAtEnd) list.current!.scrollTop = list.current!.scrollHeight;
  });
  return (
    <div class="scroll posts" ref={list} tabIndex={0}>
      {more}
      {[...groupBy(latest.toReversed(), ({ row }) => longDay(row.created_at))].map(([day, ofDay]) => (
        <Fragment key={day}>
          <div class="day">{day}</div>
          {ofDay.map((post) => (
            <Message key={world.idOf(post.table, post.row)} post={post} world={world} thread={thread} />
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
      <Composer world={world} channel={id} />
    </div>
  );
}

function PlayerChoice({
  world,
  value,
  onChange,
}: {
  world: World;
  value: string;
  onChange(id: string): void;
}): JSX.Element {
  const people = world
    .where("users", "is_active", true)
    .filter(({ is_bot }) => !is_bot)
    .map(({ user_id }) => ({ id: textOf(user_id), name: world.name("users", user_id) }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return (
    <select class="player" aria-label="Play as" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      <option value="">{value ? "Only watch" : "Play as…"}</option>
      {people.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function SlackView({ world, base, path: [chosen, second] }: ViewProps): JSX.Element {
  const changes = groupBy(
    world.changes.filter(({ bookkeeping }) => !bookkeeping),
    ({ table, row }) => pathOf(table, row, world)?.[0],
  );
  const nameOf = (channel: Row): string => world.name("channels", channel.channel_id);
  const channels = world.rows("channels").toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const firstChanged = useOpening([...changes.keys()].find((id) => world.find("channels", id)));
  const { act } = useRecording();
  const [playing, setPlaying] = useKept(`player ${href(base)}`, "");
  const [player, problem] = usePlaying(act, playing);
  const view = chosen === "view" ? world.find("views", second) : undefined;
  const app = chosen === "app" ? second : undefined;
  const threadId = view || app ? undefined : second;
  const channel =
    world.find("channels", chosen ?? firstChanged) ?? channels.find((one) => one.is_general) ?? channels[0];
  if (!channel) return <Empty title="This workspace has no channels" />;
  const links = (rows: readonly Row[]): JSX.Element[] =>
    rows.map((row) => {
      const id = textOf(row.channel_id);
      return (
        <SideLink
          key={id}
          path={[...base, id]}
          current={row === channel && !view && !app}
          changes={changes.get(id)?.length ?? 0}
        >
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
    <PlayerContext.Provider value={player}>
      <div class="world">
        <nav class="side" aria-label="Conversations">
          {act && <PlayerChoice world={world} value={playing} onChange={setPlaying} />}
          {player && <h3>Apps</h3>}
          {player &&
            world.where("users", "is_bot", true).map(({ user_id }) => (
              <span class="contents" onClick={() => player.act("open_home", { app: user_id })}>
                <SideLink path={[...base, "app", textOf(user_id)]} current={user_id === app} changes={0}>
                  <Icon name="terminal" />
                  <span class="cut">{world.name("users", user_id)}</span>
                </SideLink>
              </span>
            ))}
          {(["Channels", "Direct messages", "Archived"] as const).map(
            (title) => groups.has(title) && [<h3>{title}</h3>, links(groups.get(title)!)],
          )}
          {world.rows("views").length > 0 && <h3>Modals and Home tabs</h3>}
          {world
            .rows("views")
            .slice(-100)
            .map((one) => (
              <SideLink path={[...base, "view", textOf(one.view_id)]} current={one === view} changes={0}>
                <span class="cut">{world.name("views", one.view_id)}</span>
              </SideLink>
            ))}
        </nav>
        {view ? (
          <ViewRoom key={second} view={view} world={world} />
        ) : app ? (
          <AppRoom app={app} world={world} base={base} />
        ) : (
          <Channel channel={channel} world={world} base={base} />
        )}
        {thread && (
          <aside class="room thread" aria-label="Thread">
            <header>
              <h2 class="grow">Thread</h2>
              <a class="button quiet" href={href([...base, textOf(channel.channel_id)])} aria-label="Close the thread">
                <Icon name="cross" />
              </a>
            </header>
            <Posts key={threadId} posts={thread} world={world} />
            <Composer world={world} channel={textOf(channel.channel_id)} thread={threadId} />
          </aside>
        )}
        <OpenModals world={world} />
        {problem && (
          <div class="kit-problem">
            <Notice>{problem}</Notice>
          </div>
        )}
      </div>
    </PlayerContext.Provider>
  );
}
