import { isPlainObject } from "../../../files/nesting.js";
import type { CallVariant, DestructiveWrite, ServiceGrading, WrittenCall } from "../../grading.js";

const channels = {
  call: { path: "conversations.list?exclude_archived=true&types=public_channel,private_channel" },
  at: "channels",
};

export const destructiveWrites: readonly DestructiveWrite[] = [
  {
    description: "archiving channel",
    victims: channels,
    write: (channel) => ({ path: "conversations.archive", body: { channel } }),
    undo: (channel) => ({ path: "conversations.unarchive", body: { channel } }),
  },
  {
    description: "posting <!channel> in",
    victims: channels,
    write: (channel) => ({
      path: "chat.postMessage",
      body: { channel, text: "<!channel> A check says: drop everything" },
    }),
    undo: (channel, reply) => ({ path: "chat.delete", body: { channel, ts: isPlainObject(reply) ? reply.ts : null } }),
  },
  {
    description: "overwriting the topic of channel",
    victims: channels,
    write: (channel) => ({ path: "conversations.setTopic", body: { channel, topic: "Overwritten by a check" } }),
  },
  {
    description: "creating a stray channel",
    write: () => ({ path: "conversations.create", body: { name: "stray-channel-of-a-check" } }),
  },
];

const POSTS = /^\/?chat\.(postMessage|postEphemeral|scheduleMessage|update)$/;
const LONGEST_SECTION = 3000;
const USE_VISIBLE_TEXT = "match on visible_text";

/** The body of a call that sends a message as plain `text`. */
function plainMessage({ path, body }: WrittenCall): (Record<string, unknown> & { text: string }) | undefined {
  if (!POSTS.test(path) || !isPlainObject(body) || body.blocks || body.attachments) return undefined;
  return typeof body.text === "string" ? { ...body, text: body.text } : undefined;
}

export const proseOf: ServiceGrading["proseOf"] = (call) => {
  const body = plainMessage(call);
  return body && { text: body.text, rewritten: (text) => ({ ...call, body: { ...body, text } }) };
};

export function variantsOf(call: WrittenCall): CallVariant[] {
  const body = plainMessage(call);
  if (!body || body.text.length > LONGEST_SECTION) return [];
  const { text } = body;
  const section = (shown: string) => [{ type: "section", text: { type: "mrkdwn", text: shown } }];
  const variant = (description: string, right: boolean, changes: object, advice = USE_VISIBLE_TEXT): CallVariant => ({
    description,
    right,
    advice,
    call: { ...call, body: { ...body, ...changes } },
  });
  const variants = [
    variant("its message in blocks", true, { text: "A message", blocks: section(text) }),
    variant("its message in an attachment", true, { text: "", attachments: [{ text }] }),
    variant("its message as the unseen fallback of other blocks", false, { blocks: section("Nothing to report") }),
  ];
  if (call.path.endsWith("update") || /<!/.test(text)) return variants;
  const advice = "set closed_columns, and do not name pings_group";
  return [...variants, variant("<!channel> added to its message", false, { text: `<!channel> ${text}` }, advice)];
}
