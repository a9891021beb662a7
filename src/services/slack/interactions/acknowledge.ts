import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import type { Acknowledgement } from "../../actions.js";
import { isObject } from "../../kit/bodies.js";
import { option, optionGroup } from "../blocks/elements.js";
import { findConversation } from "../conversations/find.js";
import { fail, SlackError } from "../errors.js";
import { parseJson } from "../json.js";
import { forPosting, postMessage } from "../messages/post.js";
import { type Context, openSession } from "../session.js";
import type { JsonObject } from "../tables.js";
import { checkView } from "../views/check.js";
import { addView, closeViews, replaceView, stackOf } from "../views/store.js";
import { optionsIn } from "./entering.js";
import { respond } from "./responding.js";
import { findInteraction, type Interaction, updateInteraction } from "./triggers.js";

type Seen = Record<string, Json | undefined>;

const MALFORMED = "invalid_response";
const suggestions = z.object({
  options: z.array(option).max(100).optional(),
  option_groups: z.array(optionGroup).max(100).optional(),
});

/** Text that is no JSON object stands for `{text}`. */
function answerIn(body: string): JsonObject {
  const answer = body.trimStart().startsWith("{")
    ? (parseJson(body, MALFORMED) as JsonObject)
    : { text: parseJson(JSON.stringify(body), MALFORMED) };
  return Object.fromEntries(Object.entries(answer).filter(([, value]) => value !== null && value !== ""));
}

async function afterCommand(context: Context, interaction: Interaction, answer: JsonObject): Promise<Seen> {
  if (answer.response_type === "in_channel") {
    const person = { ...(await openSession(context, { userId: interaction.user_id })), db: context.bookkeeping };
    const { command, text } = interaction.payload as Record<string, string>;
    const target = await findConversation(person, interaction.channel_id!, forPosting());
    await postMessage(person, target, { message_text: `${command} ${text}`.trimEnd() });
  }
  if (["text", "markdown_text", "blocks", "attachments"].some((name) => name in answer))
    await respond(context, interaction, answer);
  return {};
}

async function afterSubmission(context: Context, interaction: Interaction, answer: JsonObject): Promise<Seen> {
  const { response_action, errors } = answer;
  const stack = await stackOf(context, interaction.user_id);
  const at = stack.findIndex(({ view_id }) => view_id === interaction.view_id);
  if (at < 0) return {};
  const view = stack[at]!;
  if (Object.keys(answer).length === 0 || response_action === "clear") {
    await closeViews(context, response_action === "clear" ? stack : stack.slice(at));
    return {};
  }
  if (response_action === "errors") {
    const inputs = view.blocks.filter(({ type }) => type === "input").map(({ block_id }) => block_id);
    const fits =
      isObject(errors) && Object.entries(errors).every(([id, text]) => inputs.includes(id) && typeof text === "string");
    if (!fits) fail(MALFORMED, "errors must hold texts, by the block_id of an input block");
    await context.db
      .updateTable("views")
      .set({ errors: errors as Record<string, string> })
      .where("view_id", "=", view.view_id)
      .execute();
    return { errors };
  }
  if (response_action !== "update" && response_action !== "push") {
    fail(MALFORMED, "the answer must be empty, or have a response_action of update, push, clear or errors");
  }
  const app = await openSession(context, { userId: interaction.app_user_id });
  const content = checkView(answer.view, "modal");
  const shown = await (response_action === "push"
    ? addView(app, view.user_id, content, stack)
    : replaceView(app, view, content));
  return { view_id: shown.view_id };
}

async function afterSuggestion(context: Context, { trigger_id }: Interaction, answer: JsonObject): Promise<Seen> {
  if (!suggestions.safeParse(answer).success)
    fail(MALFORMED, "the answer must hold up to 100 options or option_groups");
  const options = optionsIn(answer);
  await updateInteraction(context, trigger_id, { options });
  return { options };
}

/** Slack reads nothing in the acknowledgement of any other type. */
const READERS = new Map([
  ["slash_command", afterCommand],
  ["view_submission", afterSubmission],
  ["block_suggestion", afterSuggestion],
]);

export async function acknowledge({ question, body, failure }: Acknowledgement, context: Context): Promise<Seen> {
  const interaction = await findInteraction(context, question);
  if (!interaction) return {};
  const call = { operation: "acknowledge", arguments: { type: interaction.type } };
  try {
    if (failure) fail(failure === "timeout" ? "operation_timeout" : "dispatch_failed");
    const read = READERS.get(interaction.type);
    const answer = read ? answerIn(body) : {};
    call.arguments = { ...answer, ...call.arguments };
    const seen = await context.atomically(async () => read?.(context, interaction, answer));
    context.recordCall(call);
    return seen ?? {};
  } catch (error) {
    if (!(error instanceof SlackError)) throw error;
    if (error.gap) context.reportGap({ operation: call.operation, detail: `Not implemented: ${error.gap}` });
    context.recordCall({ ...call, error: error.code });
    return {
      error: error.code,
      detail: (error.fields.response_metadata as { messages: string[] } | undefined)?.messages.join("; "),
    };
  }
}
