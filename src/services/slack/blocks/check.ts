import type { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { fail } from "../errors.js";
import { isLongerThan } from "../messages/text.js";
import type { JsonObject } from "../tables.js";
import { blockList } from "./schema.js";

const MAX_BLOCKS = 50;
const MAX_ATTACHMENTS = 100;
const MAX_JSON_LENGTH = 200_000;
const MAX_PROBLEMS = 10;
/** Of all of a message's `markdown` blocks. Slack's manual says 12,000, and it refuses from about here. */
const MAX_MARKDOWN = 13_200;
/** What an attachment cannot have beside `blocks`. */
const OLDER_CONTENT = "text pretext title title_link fields author_name footer image_url thumb_url actions".split(" ");

export function describe(issue: z.core.$ZodIssue, pointer: string): string {
  const at = (path: PropertyKey[]) => `[json-pointer:${[pointer, ...path].join("/")}]`;
  const { path, input } = issue;
  if (issue.code === "unrecognized_keys") return `invalid additional property: ${issue.keys[0]} ${at(path)}`;
  if (input === undefined) return `missing required field: ${String(path.at(-1))} ${at(path.slice(0, -1))}`;
  if (issue.code === "invalid_type")
    return `must provide ${/^[aeiou]/.test(issue.expected) ? "an" : "a"} ${issue.expected} ${at(path)}`;
  if (issue.code === "invalid_value") return `must be a valid enum value ${at(path)}`;
  if (issue.code !== "invalid_union") return `${issue.message} ${at(path)}`;
  const type = isObject(input) ? input.type : undefined;
  return typeof type === "string"
    ? `unsupported type: ${type} ${at(path)}`
    : `missing required field: type ${at(path.slice(0, -1))}`;
}

function repeated(items: readonly Json[], field: string, pointer: string): string[] {
  const ids = items.map((item) => (isObject(item) ? item[field] : undefined));
  return ids.flatMap((id, index) =>
    id !== undefined && ids.indexOf(id) < index
      ? [`\`${field}\` ${JSON.stringify(id)} already exists [json-pointer:${pointer}/${index}/${field}]`]
      : [],
  );
}

export function blockProblems(blocks: Json[], pointer: string, most = MAX_BLOCKS): string[] {
  if (blocks.length > most) return [`no more than ${most} items allowed [json-pointer:${pointer}]`];
  const issues = blockList.safeParse(blocks, { reportInput: true }).error?.issues;
  if (issues) return issues.slice(0, MAX_PROBLEMS).map((issue) => describe(issue, pointer));
  const actionIds = (blocks as JsonObject[]).flatMap(({ type, elements }, index) =>
    type === "actions" ? repeated(elements as Json[], "action_id", `${pointer}/${index}/elements`) : [],
  );
  return [...repeated(blocks, "block_id", pointer), ...actionIds];
}

/** Returns the blocks as they were sent, or null for none. */
export function checkBlocks(blocks: Json): JsonObject[] | null {
  if (!Array.isArray(blocks)) fail("invalid_blocks_format");
  if (JSON.stringify(blocks).length > MAX_JSON_LENGTH) fail("msg_blocks_too_long");
  const problems = blockProblems(blocks, "/blocks");
  if (problems.length > 0) fail("invalid_blocks", ...problems);
  const markdown = (blocks as JsonObject[]).flatMap(({ type, text }) => (type === "markdown" ? (text as string) : []));
  if (isLongerThan(markdown.join(""), MAX_MARKDOWN)) fail("msg_blocks_too_long");
  return blocks.length > 0 ? (blocks as JsonObject[]) : null;
}

export function checkAttachments(sent: Json): JsonObject[] | null {
  if (!Array.isArray(sent) || !sent.every(isObject)) fail("invalid_attachments");
  // Some clients cannot leave a member out. Within a block, Slack does refuse a null.
  const attachments = sent.map((one) => Object.fromEntries(Object.entries(one).filter(([, value]) => value !== null)));
  if (attachments.length > MAX_ATTACHMENTS) fail("too_many_attachments");
  if (JSON.stringify(attachments).length > MAX_JSON_LENGTH) fail("attachment_payload_limit_exceeded");
  const problems = attachments.flatMap(({ blocks = [], ...others }, index) => {
    const pointer = `/attachments/${index}/blocks`;
    const mixed = OLDER_CONTENT.find((name) => [others[name] ?? ""].flat().some((value) => value !== ""));
    if (mixed && Array.isArray(blocks) && blocks.length > 0) {
      return [`invalid_keys: ${mixed} cannot be used with blocks [json-pointer:/attachments/${index}]`];
    }
    return Array.isArray(blocks) ? blockProblems(blocks, pointer) : [`must provide an array [json-pointer:${pointer}]`];
  });
  if (problems.length > 0) fail("invalid_attachments", ...problems.slice(0, MAX_PROBLEMS));
  return attachments.length > 0 ? attachments : null;
}
