import { z } from "zod";
import { isAmong } from "../../kit/lists.js";
import { VendorError } from "../../kit/errors.js";
import { blocksText } from "../grading/text.js";
import type { JsonObject } from "../tables.js";
import { timeOfTs } from "../timestamps.js";
import { type Api, tool } from "./api.js";

interface Said {
  ts: string;
  text: string;
  user?: string;
  username?: string;
  blocks?: JsonObject[];
  attachments?: { title?: string; text?: string }[];
  files?: { id: string; name?: string }[];
  reply_count?: number;
  reactions?: { name: string; count: number }[];
  channel?: { id: string; name: string; is_private: boolean };
  permalink?: string;
}
interface Member {
  id: string;
  name: string;
  real_name: string;
  deleted: boolean;
  tz: string;
  profile: { display_name: string; email?: string; title: string; status_text: string };
}
interface Channel {
  id: string;
  name: string;
  is_archived: boolean;
  purpose: { value: string };
  topic: { value: string };
}
type Paged = { response_metadata: { next_cursor: string } };

const SEARCH_PAGE = 20;
const paging = (most: number) => ({ limit: z.int().min(1).max(most).optional(), cursor: z.string().optional() });
const response_format = z.enum(["detailed", "concise"]).optional();
const range = {
  channel_id: z.string().describe("An id, not a name"),
  oldest: z.string().optional(),
  latest: z.string().optional(),
  response_format,
};

const listing = (title: string, items: readonly string[], next?: string): string =>
  [
    `# ${title}`,
    ...(items.length > 0 ? items : ["No results found."]),
    ...(next ? [`For more, use the cursor \`${next}\``] : []),
  ].join("\n\n");

async function describeMessages({ session }: Api, messages: readonly Said[], format?: string): Promise<string[]> {
  const users = await session.db
    .selectFrom("users")
    .selectAll()
    .where(
      isAmong(
        "user_id",
        messages.flatMap(({ user }) => user ?? []),
      ),
    )
    .execute();
  return Promise.all(
    messages.map(
      async ({
        ts,
        text,
        user,
        username,
        blocks,
        attachments = [],
        files = [],
        reply_count,
        reactions,
        channel,
        permalink,
      }) => {
        const author = users.find(({ user_id }) => user_id === user);
        const from = `${author?.real_name ?? author?.username ?? username ?? "Slackbot"}${user ? ` (${user})` : ""}`;
        const said = blocks?.some(({ type }) => type !== "rich_text") ? await blocksText(blocks) : text;
        if (format === "concise") return `${from} [${ts}]: ${said}`;
        return [
          `## Message from ${from} at ${timeOfTs(ts)}`,
          channel && `Channel: #${channel.name} (${channel.id})`,
          `Message TS: ${ts}`,
          permalink && `Permalink: ${permalink}`,
          said,
          ...attachments.flatMap(({ title, text: more }) => [title, more]),
          ...files.map(({ id, name }) => `File: ${name ?? "deleted"} (${id})`),
          reply_count && `Thread: ${reply_count} replies`,
          reactions && `Reactions: ${reactions.map(({ name, count }) => `${name} (${count})`).join(", ")}`,
        ]
          .filter(Boolean)
          .join("\n");
      },
    ),
  );
}

const describeMember = ({ id, name, real_name, tz, deleted, profile }: Member): string =>
  [
    `## ${real_name} (${id})`,
    `Username: ${name}`,
    profile.title && `Title: ${profile.title}`,
    profile.email && `Email: ${profile.email}`,
    `Timezone: ${tz}`,
    profile.status_text && `Status: ${profile.status_text}`,
    deleted && "Deactivated",
  ]
    .filter(Boolean)
    .join("\n");

async function everyPage<Item>(api: Api, method: string, fields: object, member: string): Promise<Item[]> {
  const items: Item[] = [];
  let cursor = "";
  do {
    const reply = await api.call<Paged & Record<string, Item[]>>(method, { ...fields, limit: 999, cursor });
    items.push(...reply[member]!);
    cursor = reply.response_metadata.next_cursor;
  } while (cursor !== "");
  return items;
}

/** The cursor of these searches is an offset. */
function pageOf<Item>(
  items: readonly Item[],
  { limit = SEARCH_PAGE, cursor = "0" }: { limit?: number; cursor?: string },
): [Item[], string | undefined] {
  if (!/^\d*$/.test(cursor)) throw new VendorError("invalid_cursor");
  const end = Number(cursor) + limit;
  return [items.slice(Number(cursor), end), end < items.length ? String(end) : undefined];
}

function hasEveryWord(query: string, ...texts: (string | undefined)[]): boolean {
  const text = texts.join(" ").toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word.replace(/^[@#]/, "")));
}

const search = (description: string, withPrivate: boolean) =>
  tool({
    description,
    operation: "search.all",
    input: {
      query: z.string().describe("Words, and modifiers such as in:, from:, before: and after:"),
      content_types: z.string().optional().describe("messages, files, or both with a comma"),
      sort: z.enum(["score", "timestamp"]).optional(),
      sort_dir: z.enum(["asc", "desc"]).optional(),
      ...paging(SEARCH_PAGE),
      response_format,
    },
    async run({ query, content_types = "messages", sort, sort_dir, response_format: format, ...page }, api) {
      type Found<Match> = { matches: Match[]; paging: { pages: number } };
      type File = { id: string; title: string; permalink: string; is_public: boolean };
      const [messages, files]: [Said[], File[]] = [[], []];
      const needed = Number(page.cursor ?? 0) + (page.limit ?? SEARCH_PAGE);
      for (
        let number = 1, pages = 1;
        number <= Math.min(pages, 100) && messages.length + files.length <= needed;
        number++
      ) {
        const reply = await api.call<{ messages: Found<Said>; files: Found<File> }>("search.all", {
          query,
          sort,
          sort_dir,
          count: 100,
          page: number,
        });
        if (content_types.includes("messages"))
          messages.push(...reply.messages.matches.filter(({ channel }) => withPrivate || !channel!.is_private));
        if (content_types.includes("files"))
          files.push(...reply.files.matches.filter(({ is_public }) => withPrivate || is_public));
        pages = Math.max(reply.messages.paging.pages, reply.files.paging.pages);
      }
      const found = [
        ...(await describeMessages(api, messages, format)),
        ...files.map(({ id, title, permalink }) => `## File: ${title} (${id})\nPermalink: ${permalink}`),
      ];
      return listing(`Search results for: ${query}`, ...pageOf(found, page));
    },
  });

export const readingTools = {
  slack_search_public: search("Searches messages and files in public channels.", false),
  slack_search_public_and_private: search(
    "Searches messages and files in all that you can read, direct messages included.",
    true,
  ),

  slack_search_channels: tool({
    description: "Finds channels by name, topic or purpose.",
    operation: "conversations.list",
    input: { query: z.string(), ...paging(SEARCH_PAGE), response_format },
    async run({ query, ...page }, api) {
      const all = await everyPage<Channel>(
        api,
        "conversations.list",
        { types: "public_channel,private_channel" },
        "channels",
      );
      const found = all
        .filter(({ name, purpose, topic }) => hasEveryWord(query, name, purpose.value, topic.value))
        .map(
          ({ id, name, purpose, topic, is_archived }) =>
            `## #${name} (${id})${is_archived ? ", archived" : ""}\nPurpose: ${purpose.value}\nTopic: ${topic.value}`,
        );
      return listing(`Channels for: ${query}`, ...pageOf(found, page));
    },
  }),

  slack_search_users: tool({
    description: "Finds people by name, email or title.",
    operation: "users.list",
    input: { query: z.string(), ...paging(SEARCH_PAGE), response_format },
    async run({ query, ...page }, api) {
      const all = await everyPage<Member>(api, "users.list", {}, "members");
      const found = all.filter(({ name, real_name, profile }) =>
        hasEveryWord(query, name, real_name, profile.display_name, profile.email, profile.title),
      );
      return listing(`People for: ${query}`, ...pageOf(found.map(describeMember), page));
    },
  }),

  slack_read_channel: tool({
    description: "Reads a conversation's messages, newest first, without replies.",
    operation: "conversations.history",
    input: { ...range, ...paging(100) },
    async run({ channel_id: channel, response_format: format, ...rest }, api) {
      const { messages, response_metadata } = await api.call<Paged & { messages: Said[] }>("conversations.history", {
        channel,
        ...rest,
      });
      return listing(
        `Messages in ${channel}`,
        await describeMessages(api, messages, format),
        response_metadata.next_cursor,
      );
    },
  }),

  slack_read_thread: tool({
    description: "Reads a message and its replies.",
    operation: "conversations.replies",
    input: { ...range, message_ts: z.string(), ...paging(1000) },
    async run({ channel_id: channel, message_ts: ts, response_format: format, ...rest }, api) {
      const { messages, response_metadata } = await api.call<Paged & { messages: Said[] }>("conversations.replies", {
        channel,
        ts,
        ...rest,
      });
      return listing(`Thread ${ts}`, await describeMessages(api, messages, format), response_metadata.next_cursor);
    },
  }),

  slack_read_user_profile: tool({
    description: "Reads a person's profile; by default your own.",
    operation: "users.info",
    input: { user_id: z.string().optional(), response_format },
    run: async ({ user_id }, api) =>
      describeMember(
        (await api.call<{ user: Member }>("users.info", { user: user_id ?? api.session.caller.user_id })).user,
      ),
  }),

  slack_read_canvas: tool({
    description: "Reads a canvas as Markdown.",
    operation: "canvases.getContent",
    input: { canvas_id: z.string() },
    run: async ({ canvas_id }, api) =>
      (await api.call<{ content: string }>("canvases.getContent", { canvas_id })).content,
  }),
};
