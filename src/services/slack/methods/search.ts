import { arg, pageArguments, type ArgumentsOf } from "../arguments.js";
import { partnerOf, shownName } from "../conversations/render.js";
import { fail } from "../errors.js";
import { renderSharedFile } from "../files/select.js";
import { permalink, renderMessage } from "../messages/render.js";
import { messagesById, type Message } from "../messages/select.js";
import { method, type Method, type Methods } from "../method.js";
import { mapBounded } from "../../kit/bounded.js";
import { pageSize } from "../../kit/paging.js";
import { decodeCursor, encodeCursor, numberedPage } from "../paging.js";
import { findFileHits } from "../search/files.js";
import { findMessageHits, type Hit } from "../search/messages.js";
import { parseQuery, type Query } from "../search/query.js";
import { scopeOf, withAliases, type Scope } from "../search/scope.js";
import { highlight } from "../search/words.js";

const MAX_QUERY_LENGTH = 2000;
const MAX_PARTS = 50;
const MAX_PAGE = 100;

const searchArguments = {
  query: arg.text,
  sort: arg.oneOf("score", "timestamp"),
  sort_dir: arg.oneOf("asc", "desc"),
  highlight: arg.flag,
  cursor: arg.text,
  ...pageArguments,
};

type Args = ArgumentsOf<typeof searchArguments>;
type Section = (scope: Scope, query: Query, args: Args) => Promise<object>;

function pageOf<Found extends Hit>(hits: Found[], args: Args): { rows: Found[]; summary: object } {
  const direction = args.sort_dir === "asc" ? 1 : -1;
  hits.sort((a, b) => direction * ((args.sort === "timestamp" ? 0 : a.score - b.score) || (a.key < b.key ? -1 : 1)));
  const count = pageSize(args.count, 20, 100);
  // `*` asks for cursors in place of page numbers.
  const fromCursor = args.cursor === "*" ? "1" : decodeCursor("page", args.cursor, (key) => /^\d{1,6}$/.test(key));
  const { rows, paging } = numberedPage(
    hits,
    count,
    fromCursor ? Number(fromCursor) : Math.min(args.page ?? 1, MAX_PAGE),
  );
  const { total, page, pages } = paging;
  const next = fromCursor && { next_cursor: page < pages ? encodeCursor("page", String(page + 1)) : "" };
  const first = (page - 1) * count + 1;
  const pagination = {
    total_count: total,
    page,
    per_page: count,
    page_count: pages,
    first,
    last: Math.min(first + count - 1, total),
    ...next,
  };
  return { rows, summary: { total, pagination, paging: { ...paging, ...next } } };
}

function renderMatch({ session, conversations, people }: Scope, message: Message): Record<string, unknown> {
  const conversation = conversations.find(({ channel_id }) => channel_id === message.channel_id)!;
  const { is_dm, is_gc, is_private } = conversation;
  const partner = is_dm ? partnerOf(conversation, session.caller.user_id) : undefined;
  const { ts, text, blocks, attachments, files } = renderMessage(message, session);
  return {
    type: is_dm ? "im" : "message",
    team: session.team.team_id,
    channel: {
      id: conversation.channel_id,
      name: partner ?? shownName(conversation),
      user: partner,
      is_channel: !is_dm && !is_gc,
      is_group: false,
      is_im: is_dm,
      is_mpim: is_gc,
      is_private,
      is_shared: false,
      is_ext_shared: false,
      is_org_shared: false,
    },
    user: message.user_id,
    username: message.username ?? people.find(({ user_id }) => user_id === message.user_id)?.username,
    ts,
    text,
    blocks,
    attachments,
    files,
    permalink: permalink(session, message),
    no_reactions: message.reactions ? undefined : true,
  };
}

const messages: Section = async (scope, query, args) => {
  const { rows, summary } = pageOf(await findMessageHits(scope, query), args);
  const found = await messagesById(
    scope.session.db,
    rows.map(({ key }) => key),
  );
  const matches = await mapBounded(rows, ({ key, score }) => {
    const match = renderMatch(scope, found.get(key)!);
    return { ...match, score, text: args.highlight ? highlight(match.text as string, query.terms) : match.text };
  });
  return { ...summary, matches };
};

const files: Section = async (scope, query, args) => {
  const { rows, summary } = pageOf(await findFileHits(scope, query), args);
  const matches = rows.map(({ file }) => ({
    ...renderSharedFile(file, scope.session),
    title: args.highlight ? highlight(file.title, query.terms) : file.title,
  }));
  return { ...summary, matches };
};

function searchIn(sections: Record<string, Section>): Method {
  return method({
    scopes: ["search:read"],
    tokens: ["user"],
    differences: "The score is the number of hits; see Search",
    arguments: searchArguments,
    async run(args, session) {
      if (!args.query?.trim()) fail("no_query");
      if (args.query.length > MAX_QUERY_LENGTH) fail("query_too_long");
      const parsed = parseQuery(args.query);
      if (parsed.terms.length + parsed.filters.length > MAX_PARTS) fail("query_too_long");
      const scope = await scopeOf(session);
      const query = withAliases(scope, parsed);
      const result: Record<string, unknown> = { query: args.query };
      for (const [name, section] of Object.entries(sections)) result[name] = await section(scope, query, args);
      return result;
    },
  });
}

export const search: Methods = {
  "search.messages": searchIn({ messages }),
  "search.files": searchIn({ files }),
  "search.all": searchIn({ messages, files }),
};
