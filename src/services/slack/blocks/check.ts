import type { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { fail } from "../errors.js";
import type { JsonObject } from "../tables.js";
import { blockList } from "./schema.js";

const MAX_BLOCKS = 50;
const MAX_ATTACHMENTS = 100;
const MAX_JSON_LENGTH = 200_000;
const MAX_PROBLEMS = 10;

function describe(issue: z.core.$ZodIssue, pointer: string): string {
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

function blockProblems(blocks: Json[], pointer: string): string[] {
  if (blocks.length > MAX_BLOCKS) return [`no more than ${MAX_BLOCKS} items allowed [json-pointer:${pointer}]`];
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
  return blocks.length > 0 ? (blocks as JsonObject[]) : null;
}

export function checkAttachments(attachments: Json): JsonObject[] | null {
  if (!Array.isArray(attachments) || !attachments.every(isObject)) fail("invalid_attachments");
  if (attachments.length > MAX_ATTACHMENTS) fail("too_many_attachments");
  if (JSON.stringify(attachments).length > MAX_JSON_LENGTH) fail("attachment_payload_limit_exceeded");
  const problems = attachments.flatMap(({ blocks = [] }, index) => {
    const pointer = `/attachments/${index}/blocks`;
    return Array.isArray(blocks) ? blockProblems(blocks, pointer) : [`must provide an array [json-pointer:${pointer}]`];
  });
  if (problems.length > 0) fail("invalid_attachments", ...problems.slice(0, MAX_PROBLEMS));
  return attachments.length > 0 ? attachments : null;
}
