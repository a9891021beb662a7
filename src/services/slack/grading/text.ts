import type { Json } from "../../../store/tables.js";
import type { World } from "../../grading.js";
import { lines, linkText, markdownText } from "../../kit/visible-text.js";
import { isObject } from "../../kit/bodies.js";
import type { contentColumns, JsonObject, SlackRow, SlackTables } from "../tables.js";

// Only what Slack draws is read, kind by kind: a block may carry further keys that nobody sees.

type Content = Pick<SlackRow<"messages">, keyof typeof contentColumns>;
type SlackWorld = World<SlackTables>;

const MARKUP = /<([@#!]|(?=[a-z][a-z\d+.-]{1,30}:))([^<>\s|]+)(?:\|([^<>]*))?>/gi;
const MENTION = /<([@#]|!subteam\^)([A-Z\d]{1,30})(?:\|[^<>]*)?>/g;
const STRUCK = /(?<![\p{L}\p{N}/])~[^\s~](?:[^~\n]*[^\s~])?~(?![\p{L}\p{N}])/gu;
const EMPHASIS = ["\\*", "_"].map(
  (sign) => new RegExp(`(?<![\\p{L}\\p{N}/])${sign}([^${sign}\\n]+)${sign}(?![\\p{L}\\p{N}])`, "gu"),
);
const ENTITIES: Readonly<Record<string, string>> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

const string = (value: Json | undefined): string => (typeof value === "string" ? value : "");
const objects = (value: Json | undefined): JsonObject[] => [value ?? []].flat().filter(isObject);
const unescaped = (text: string): string => text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity]!);

/** A reader sees the time itself, and never the fallback. */
function dateText(seconds: number, format: string): string {
  const time = new Date(seconds * 1000).toJSON() as string | null;
  if (!time) return format;
  return format.replace(/\{(?:date\w*|day\w*|ago)\}/g, time.slice(0, 10)).replace(/\{time\w*\}/g, time.slice(11, 16));
}

/** Mentions are left as markup, for `withNames`. */
function mrkdwn(text: string): string {
  const dated = text.replace(/<!date\^(\d+)\^([^<>|^]*)[^<>]*>/g, (_, seconds: string, format: string) =>
    dateText(Number(seconds), format),
  );
  const plain = EMPHASIS.reduce((rest, pattern) => rest.replace(pattern, "$1"), dated.replace(STRUCK, "")).replace(
    /`+/g,
    "",
  );
  return unescaped(
    plain.replace(MARKUP, (markup, sign: string, target: string, label?: string) => {
      if (sign === "") return linkText(label ?? target.replace(/^mailto:/, ""), target);
      return sign === "!" && !target.startsWith("subteam^") ? `@${target}` : markup;
    }),
  );
}

function textObject(value: Json | undefined): string {
  if (!isObject(value)) return string(value);
  return value.type === "mrkdwn" ? mrkdwn(string(value.text)) : string(value.text);
}

function inline(element: JsonObject): string {
  if (isObject(element.style) && element.style.strike === true) return "";
  const url = string(element.url);
  switch (element.type) {
    case "text":
      return string(element.text);
    case "link":
      return linkText(string(element.text) || url, url);
    case "emoji":
      return `:${string(element.name)}:`;
    case "user":
      return `<@${string(element.user_id)}>`;
    case "channel":
      return `<#${string(element.channel_id)}>`;
    case "usergroup":
      return `<!subteam^${string(element.usergroup_id)}>`;
    case "broadcast":
      return `@${string(element.range)}`;
    case "date":
      return dateText(Number(element.timestamp), string(element.format));
    default:
      return "";
  }
}

function richText({ elements }: JsonObject): string {
  const section = (part: JsonObject): string => objects(part.elements).map(inline).join("");
  return lines(
    ...objects(elements).flatMap((part) => {
      if (part.type !== "rich_text_list") return section(part);
      return objects(part.elements).map(
        (item, index) => `${part.style === "ordered" ? `${index + 1}.` : "-"} ${section(item)}`,
      );
    }),
  );
}

function control(element: JsonObject): string {
  if (element.type === "mrkdwn" || element.type === "plain_text") return textObject(element);
  if (element.type === "button" || element.type === "workflow_button") {
    return element.url ? linkText(textObject(element.text), string(element.url)) : textObject(element.text);
  }
  if (element.type === "feedback_buttons") {
    return lines(
      ...[element.positive_button, element.negative_button].flatMap(objects).map(({ text }) => textObject(text)),
    );
  }
  const showsOptions = element.type === "checkboxes" || element.type === "radio_buttons";
  return showsOptions ? lines(...objects(element.options).map(({ text }) => textObject(text))) : "";
}

function cell(one: JsonObject): string {
  return one.type === "rich_text"
    ? richText(one)
    : one.type === "raw_number"
      ? String(Number(one.value))
      : string(one.text);
}

async function blockText(block: JsonObject): Promise<string> {
  switch (block.type) {
    case "section":
      return lines(...[block.text, ...objects(block.fields)].map(textObject), ...objects(block.accessory).map(control));
    case "header":
    case "alert":
      return textObject(block.text);
    case "markdown":
      // Slack's own links work here too.
      return markdownText(string(block.text).replace(/<(https?:[^<>\s|]+)\|([^<>]*)>/g, "[$2]($1)"));
    case "rich_text":
      return richText(block);
    case "context":
    case "actions":
    case "context_actions":
      return lines(...objects(block.elements).map(control));
    case "table":
    case "data_table":
      return lines(...[block.rows ?? []].flat().map((row) => objects(row).map(cell).join(" | ")));
    case "input":
      return lines(textObject(block.label), textObject(block.hint));
    case "card":
      return lines(
        ...[block.title, block.subtitle, block.body].map(textObject),
        ...objects(block.actions).map(control),
      );
    case "carousel":
      return blocksText(block.elements);
    case "container":
      return lines(textObject(block.title), await blocksText(block.child_blocks));
    case "image":
    case "video":
    case "plan":
    case "task_card":
    case "data_visualization":
      return textObject(block.title);
    default:
      return "";
  }
}

export async function blocksText(blocks: Json | undefined): Promise<string> {
  return lines(...(await Promise.all(objects(blocks).map(blockText))));
}

async function attachmentText(attachment: JsonObject): Promise<string> {
  const { pretext, author_name, title, title_link, text, fields, footer, blocks } = attachment;
  const field = ({ title: name, value }: JsonObject) =>
    lines(string(name), typeof value === "number" ? String(value) : mrkdwn(string(value)));
  return lines(
    mrkdwn(string(pretext)),
    string(author_name),
    title_link ? linkText(mrkdwn(string(title)), string(title_link)) : mrkdwn(string(title)),
    mrkdwn(string(text)),
    ...objects(fields).map(field),
    await blocksText(blocks),
    mrkdwn(string(footer)),
  );
}

/** A mention shows the present name, whatever label it was sent with. */
async function nameOf(sign: string, id: string, world: SlackWorld): Promise<string> {
  if (sign === "#") return `#${(await world.find("channels", { channel_id: id }))?.channel_name ?? id}`;
  if (sign !== "@") return `@${(await world.find("usergroups", { usergroup_id: id }))?.handle ?? id}`;
  const user = await world.find("users", { user_id: id });
  return `@${user?.real_name ?? user?.username ?? id}`;
}

async function withNames(text: string, world: SlackWorld): Promise<string> {
  const names = new Map<string, string>();
  for (const [markup, sign, id] of text.matchAll(MENTION)) {
    if (!names.has(markup)) names.set(markup, await nameOf(sign!, id!, world));
  }
  return text.replace(MENTION, (markup) => names.get(markup)!);
}

export function plainText(text: string | null, world: SlackWorld): Promise<string> {
  return withNames(mrkdwn(text ?? ""), world);
}

/** Where there are blocks, `text` is only for notifications. */
export async function messageText(
  { message_text, shown_text, blocks, attachments }: Content,
  world: SlackWorld,
): Promise<string> {
  const body = blocks?.length ? await blocksText(blocks) : mrkdwn(shown_text ?? message_text);
  return withNames(lines(body, ...(await Promise.all((attachments ?? []).map(attachmentText)))), world);
}

/** A modal or a Home tab, with the errors that it shows. */
export async function viewText(
  { title, blocks, errors, close, submit }: SlackRow<"views">,
  world: SlackWorld,
): Promise<string> {
  return withNames(lines(title, await blocksText(blocks), ...Object.values(errors), close, submit), world);
}

/** Whether a message calls on a whole channel or a user group, even from where nobody reads. */
export function pingsGroup({ message_text, shown_text, blocks, attachments }: Content): boolean {
  const sent = JSON.stringify([message_text, shown_text, blocks, attachments]);
  return /(?:<!|(?<![\w.])@|\\n@)(?:channel|here|everyone)(?![\w-])|<!subteam\^|"type":"(?:broadcast|usergroup)"/.test(
    sent,
  );
}

/** A picture may say anything, and no condition can read it. */
export function showsImage({ blocks, attachments }: Content): boolean {
  return /"type":"(?:image|video)"|"(?:image|thumb)_url":"[^"]/.test(JSON.stringify([blocks, attachments]));
}
