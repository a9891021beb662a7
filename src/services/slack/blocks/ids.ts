import { isObject } from "../../kit/bodies.js";
import type { Json } from "../../../store/tables.js";
import type { JsonObject } from "../tables.js";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const INERT = new Set<Json | undefined>(["image", "plain_text", "mrkdwn"]);

/** Five characters that follow from `salt`. FNV-1a, since every message of a history needs one. */
export function shortId(salt: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < salt.length; at++) hash = Math.imul(hash ^ salt.charCodeAt(at), 0x01000193);
  return [0, 6, 12, 18, 24].map((shift) => DIGITS[(hash >>> shift) & 63]).join("");
}

export const isControl = (element: Json | undefined): element is JsonObject =>
  isObject(element) && !INERT.has(element.type);

/** The members of a block that hold what a person can work. */
export function controlMembers({ type }: JsonObject): string[] {
  if (type === "actions" || type === "context_actions") return ["elements"];
  return type === "card" ? ["actions"] : type === "section" ? ["accessory"] : type === "input" ? ["element"] : [];
}

/** The member of a block that holds further blocks. */
export const nestedMember = ({ type }: JsonObject): string | undefined =>
  type === "carousel" ? "elements" : type === "container" ? "child_blocks" : undefined;

/** Blocks with the `block_id` and `action_id` that Slack gives to those that came with none. */
export function withIds(blocks: readonly JsonObject[], salt: string): JsonObject[] {
  return blocks.map((given, index) => {
    const place = `${salt}/${index}`;
    const block: JsonObject = { ...given, block_id: given.block_id ?? shortId(place) };
    const named = (element: Json, at: number): Json =>
      isControl(element) ? { ...element, action_id: element.action_id ?? shortId(`${place}/${at}/action`) } : element;
    for (const member of controlMembers(block)) {
      const held = block[member];
      if (held !== undefined) block[member] = Array.isArray(held) ? held.map(named) : named(held, 0);
    }
    const nested = nestedMember(block);
    const inner = nested === undefined ? undefined : block[nested];
    if (Array.isArray(inner)) block[nested!] = withIds(inner.filter(isObject), place);
    return block;
  });
}

/** The same, for the blocks of a message's attachment. */
export const attachmentBlocks = (blocks: readonly JsonObject[], messageId: string, index: number): JsonObject[] =>
  withIds(blocks, `${messageId} ${index}`);
