import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { blockProblems, describe } from "../blocks/check.js";
import { plainText } from "../blocks/parts.js";
import { fail } from "../errors.js";
import { isLongerThan } from "../messages/text.js";
import type { JsonObject, SlackRow } from "../tables.js";

const MAX_BLOCKS = 100;
const MAX_BYTES = 250_000;
const FOR_MESSAGES_ALONE = ["markdown", "file", "context_actions"];

const atMost = (length: number) =>
  z
    .string()
    .refine((text) => !isLongerThan(text, length), `must be less than ${length + 1} characters`)
    .default("");

const shared = {
  blocks: z.array(z.custom<Json>()),
  callback_id: atMost(255),
  external_id: atMost(255),
  private_metadata: atMost(3000),
};

const SCHEMAS = {
  home: z.strictObject({ type: z.literal("home"), ...shared }),
  modal: z.strictObject({
    type: z.literal("modal"),
    ...shared,
    title: plainText(24),
    submit: plainText(24).nullish(),
    close: plainText(24).nullish(),
    clear_on_close: z.boolean().optional(),
    notify_on_close: z.boolean().optional(),
    submit_disabled: z.boolean().optional(),
  }),
};

export type ViewType = keyof typeof SCHEMAS;

/** The columns that an app decides. */
export type ViewContent = Pick<
  SlackRow<"views">,
  keyof typeof shared | "type" | "title" | "submit" | "close" | "clear_on_close" | "notify_on_close"
>;

const labelOf = (text: unknown): string | null => (isObject(text) ? (text.text as string) : null);

function refuse(...problems: string[]): never {
  fail("invalid_arguments", "failed to match all allowed schemas [json-pointer:/view]", ...problems);
}

export function checkView(sent: Json | undefined, type: ViewType): ViewContent {
  if (sent === undefined) fail("invalid_arguments", "missing required field: view");
  if (Buffer.byteLength(JSON.stringify(sent)) > MAX_BYTES) fail("view_too_large");
  const { data, error } = SCHEMAS[type].safeParse(sent, { reportInput: true });
  if (error) refuse(...error.issues.slice(0, 10).map((issue) => describe(issue, "/view")));
  const problems = blockProblems(data.blocks, "/view/blocks", MAX_BLOCKS);
  if (problems.length > 0) refuse(...problems);
  const blocks = data.blocks as JsonObject[];
  const misplaced = blocks.findIndex((block) => FOR_MESSAGES_ALONE.includes(block.type as string));
  if (misplaced >= 0)
    refuse(`unsupported type: ${blocks[misplaced]!.type as string} [json-pointer:/view/blocks/${misplaced}/type]`);
  const modal = data.type === "modal" ? data : undefined;
  if (modal && !modal.submit && blocks.some((block) => block.type === "input")) {
    refuse("must define `submit` to use an input block [json-pointer:/view]");
  }
  const { callback_id, external_id, private_metadata } = data;
  return {
    ...{ type, blocks, callback_id, external_id, private_metadata },
    title: labelOf(modal?.title),
    submit: labelOf(modal?.submit),
    close: labelOf(modal?.close),
    clear_on_close: modal?.clear_on_close ?? false,
    notify_on_close: modal?.notify_on_close ?? false,
  };
}
