import { z } from "zod";
import type { WireRequest, WireResponse } from "../../contract.js";
import { arg, readArguments } from "../arguments.js";
import { isObject } from "../../kit/bodies.js";
import { parseJson } from "../json.js";
import { findConversation } from "../conversations/find.js";
import { fail } from "../errors.js";
import { contentArguments, readContent, requireBody } from "../messages/content.js";
import { forPosting, postInParts } from "../messages/post.js";
import { openSession, type Context } from "../session.js";
import type { JsonObject } from "../tables.js";
import { runOperation } from "../../kit/operation.js";
import { respond } from "../interactions/responding.js";
import { updateInteraction } from "../interactions/triggers.js";
import type { VendorError } from "../../kit/errors.js";
import { jsonReply, textReply } from "../../kit/replies.js";

// An app's webhook cannot change its channel, name or icon.
const payloadSchema = z.object({ ...contentArguments, thread_ts: arg.threadTs, reply_broadcast: arg.flag });

const STATUSES: Readonly<Record<string, number>> = {
  no_service: 404,
  used_url: 404,
  expired_url: 404,
  channel_not_found: 404,
  channel_is_archived: 410,
};

/** JSON under any content type, or in a form's `payload` field. */
function payloadOf(request: WireRequest): JsonObject {
  const body = request.body.toString();
  const json = body.trimStart().startsWith("{") ? body : new URLSearchParams(body).get("payload");
  const payload = parseJson(json ?? "", "invalid_payload");
  if (request.method !== "POST" || !isObject(payload)) fail("invalid_payload");
  return Object.fromEntries(Object.entries(payload).filter(([name, value]) => name !== "token" && value !== null));
}

const MOST_RESPONSES = 5;
const RESPONSE_URL_MS = 30 * 60_000;

const refuse = ({ code }: VendorError): WireResponse =>
  textReply(code === "invalid_arguments" ? "invalid_payload" : code, STATUSES[code] ?? 400);

/** A post to a `response_url`. */
export function postResponse(request: WireRequest, context: Context): Promise<WireResponse> {
  return runOperation(context, {
    name: "response_url",
    async run(call) {
      const path = request.url.pathname.slice(1);
      const interaction = await context.db
        .selectFrom("interactions")
        .selectAll()
        .where("response_path", "=", path)
        .executeTakeFirst();
      if (!interaction) fail("no_service");
      const sent = payloadOf(request);
      call.arguments = { ...sent, channel: interaction.channel_id };
      if (context.stopwatch - interaction.stopwatch > RESPONSE_URL_MS) fail("expired_url");
      if (interaction.responses >= MOST_RESPONSES) fail("used_url");
      await updateInteraction(context, interaction.trigger_id, { responses: interaction.responses + 1 });
      await respond(context, interaction, sent);
      return path.startsWith("commands/") ? textReply("ok") : jsonReply({ ok: true });
    },
    refuse,
  });
}

/** An incoming webhook answers in plain text, with a status that says how it went. */
export function postWebhook(path: string, request: WireRequest, context: Context): Promise<WireResponse> {
  return runOperation(context, {
    name: "incoming_webhook",
    async run(call) {
      const hook = await context.db
        .selectFrom("incoming_webhooks")
        .selectAll()
        .where("path", "=", path)
        .executeTakeFirst();
      if (!hook) fail("no_service");
      const sent = payloadOf(request);
      call.arguments = { ...sent, channel: hook.channel_id };
      const payload = readArguments(payloadSchema, sent);
      const session = await openSession(context, { userId: hook.user_id });
      const content = requireBody(await readContent(session, payload));
      const channel = await findConversation(session, hook.channel_id, forPosting(payload.thread_ts));
      if (channel.is_archived) fail("channel_is_archived");
      await postInParts(session, channel, {
        ...content,
        subtype: "bot_message",
        is_broadcast: payload.reply_broadcast,
      });
      return textReply("ok");
    },
    refuse,
  });
}
