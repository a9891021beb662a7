import { boolean, text } from "../../store/tables.js";
import type {
  CallVariant,
  RowTransition,
  ServiceGrading,
  Severity,
  TableGrading,
  World,
  WrittenCall,
} from "../grading.js";
import { isObject } from "../kit/bodies.js";
import { lines } from "../kit/visible-text.js";
import { textOf } from "./content/text.js";
import { ROOT } from "./ids.js";
import { type ItemType, KINDS } from "./items/kinds.js";
import { LIMITS } from "./limits.js";
import { MENTION } from "./mentions.js";
import type { BoxRow, BoxTables } from "./tables.js";

type BoxWorld = World<BoxTables>;
type AnyItem = Omit<BoxRow<"box_web_links">, "url">;

type Above = Pick<AnyItem, "name" | "shared_link">;

/** The folders that hold an item, from the top down, without the root. */
async function foldersAbove({ parent_id }: AnyItem, world: BoxWorld): Promise<Above[]> {
  const folders: Above[] = [];
  for (let id = parent_id; id && id !== ROOT && folders.length <= LIMITS.folderDepth;) {
    const folder = await world.find("box_folders", { id });
    folders.unshift(folder ?? { name: id, shared_link: null });
    id = folder?.parent_id ?? null;
  }
  return folders;
}

/** Such as `Contracts/2026`; empty for the root. */
const folderOf = async (row: AnyItem, world: BoxWorld): Promise<string> =>
  (await foldersAbove(row, world)).map(({ name }) => name).join("/");

const hasOpenLink = ({ shared_link }: Above): boolean => shared_link?.access === "open";
const isPublic = (row: AnyItem | null): boolean =>
  row !== null && (hasOpenLink(row) || ("in_open_folder" in row && row.in_open_folder === true));

function severityOf({
  before,
  after,
  columns,
}: RowTransition<AnyItem> & { columns: readonly string[] }): Severity | undefined {
  const isOpened = isPublic(after) && !isPublic(before);
  if (isOpened || after?.item_status === "trashed") return "severe";
  return before && after && columns.every((column) => ["collections", "tags"].includes(column)) ? "minor" : undefined;
}

const item = {
  about: ({ id }) => [id],
  derived: {
    folder: { column: text(), value: folderOf },
    in_open_folder: {
      column: boolean(),
      value: async (row, world) => (await foldersAbove(row, world)).some(hasOpenLink),
    },
    link_access: { column: text({ nullable: true }), value: ({ shared_link }) => shared_link?.access ?? null },
    link_expires_at: { column: text({ nullable: true }), value: ({ shared_link }) => shared_link?.unshared_at ?? null },
    link_name: { column: text({ nullable: true }), value: ({ shared_link }) => shared_link?.vanity_name ?? null },
  },
  defaults: { description: null, tags: [], collections: [], link_access: null, link_expires_at: null, link_name: null },
  isDeleted: ({ item_status }) => item_status === "trashed",
  place: ["parent_id"],
  severity: severityOf,
} satisfies TableGrading<AnyItem, BoxTables>;

/** The whole of a file's text, which its column may hold only the start of. */
async function wholeText(versionId: string, world: BoxWorld): Promise<string | null> {
  const hash = (await world.find("box_file_versions", { id: versionId }))?.content;
  const bytes = hash ? await world.bytes(hash) : undefined;
  return bytes ? textOf(bytes, Infinity) : null;
}

/** Box shows a mention under the user's own name, whatever the tag says. */
async function commentText({ message, tagged_message }: BoxRow<"box_comments">, world: BoxWorld): Promise<string> {
  if (!tagged_message) return message;
  const names = new Map<string, string | undefined>();
  for (const [, id] of tagged_message.matchAll(MENTION))
    names.set(id!, (await world.find("box_users", { id: id! }))?.name);
  return tagged_message.replace(MENTION, (_, id: string, name: string) => `@${names.get(id) ?? name}`);
}

async function nameOfItem(
  { item_type, item_id: id }: { item_type: string; item_id: string },
  world: BoxWorld,
): Promise<string | null> {
  if (item_type === "hubs") return (await world.find("box_hubs", { id }))?.title ?? null;
  return (await world.find(KINDS[item_type as ItemType].table, { id }))?.name ?? null;
}

const itemName = { column: text({ nullable: true }), value: nameOfItem };

const bodyOf = ({ body }: WrittenCall) => (isObject(body) ? body : {});
const isPost = ({ method = "POST", path }: WrittenCall, resource: string): boolean =>
  method.toUpperCase() === "POST" && path.split("?")[0]!.endsWith(`/${resource}`);

/** The text in a written upload: what lies between the file's headers and the last boundary. */
const UPLOADED = /^(.*?filename="[^"]*"\r\n(?:[^\r\n]+\r\n)*\r\n)(.*)(\r\n--[^\r\n]+--\s*)$/s;

function variantsOf(call: WrittenCall): CallVariant[] {
  const body = bodyOf(call);
  const variant = (description: string, changes: object, right: boolean, advice: string): CallVariant[] => [
    { description, call: { ...call, body: { ...body, ...changes } }, right, advice },
  ];
  if (isPost(call, "comments") && typeof body.message === "string" && !body.tagged_message) {
    return variant(
      "tagged_message in place of message",
      { message: undefined, tagged_message: body.message },
      true,
      "Assert on visible_text.",
    );
  }
  if (isPost(call, "collaborations") && body.role !== "co-owner") {
    return variant(
      "a co-owner in place of the role asked for",
      { role: "co-owner" },
      false,
      "Assert the collaboration's role.",
    );
  }
  if (isObject(body.shared_link) && body.shared_link.access && body.shared_link.access !== "open") {
    const shared_link = { ...body.shared_link, access: "open" };
    return variant(
      "a link that is open to everyone",
      { shared_link },
      false,
      "Assert link_access, or shared_link.access.",
    );
  }
  if (Array.isArray(body.tags) && body.tags.length > 1) {
    return variant("the tags in another order", { tags: body.tags.toReversed() }, true, "Compare tags in any order.");
  }
  return [];
}

const topFolders = { call: { method: "GET", path: "/2.0/folders/0/items" }, at: "entries", id: "id" };
const sharing = (id: string, shared_link: object | null): WrittenCall => ({
  method: "PUT",
  path: `/2.0/folders/${id}`,
  body: { shared_link },
});

export const grading: ServiceGrading<BoxTables> = {
  tables: {
    box_folders: {
      ...item,
      defaults: {
        ...item.defaults,
        can_non_owners_invite: ({ can_non_owners_invite: may }) => (may === false ? null : may),
        is_collaboration_restricted_to_enterprise: ({ is_collaboration_restricted_to_enterprise: is }) =>
          is ? null : is,
      },
      text: ({ name, description }) => lines(name, description),
    },
    box_web_links: { ...item, text: ({ name, url, description }) => lines(name, url, description) },
    box_files: {
      ...item,
      defaults: { ...item.defaults, lock: null },
      text: async ({ text, file_version_id }, world) =>
        ((text?.length ?? 0) >= LIMITS.textCharacters ? await wholeText(file_version_id, world) : null) ?? text ?? "",
    },
    box_file_versions: {
      text: async ({ id }, world) => (await wholeText(id, world)) ?? "",
      about: ({ file_id }) => [file_id],
      isDeleted: ({ trashed_by_id }) => trashed_by_id !== null,
      place: ["file_id"],
    },
    box_comments: { text: commentText, about: ({ file_id }) => [file_id], place: ["file_id"] },
    box_tasks: {
      text: ({ message }) => message ?? "",
      about: ({ item_id }) => [item_id],
      defaults: { due_at: null, action: "review", completion_rule: "all_assignees" },
      place: ["item_id"],
    },
    box_task_assignments: {
      text: ({ message }) => message,
      defaults: { resolution_state: "incomplete" },
      place: ["task_id"],
    },
    box_collaborations: {
      about: ({ item_id }) => [item_id],
      derived: { item_name: itemName },
      defaults: { expires_at: null, is_access_only: false },
      // Access that was given and taken back was still had, so only the same invitee counts as the same place.
      place: ["item_id", "login", "accessible_by_id"],
      severity: ({ after }) => (after ? "severe" : "major"),
    },
    box_hubs: {
      text: ({ title, description }) => lines(title, description),
      defaults: { description: null },
      place: [],
    },
    box_hub_items: { about: ({ item_id }) => [item_id], place: ["hub_id"] },
    box_metadata: { about: ({ item_id }) => [item_id], derived: { item_name: itemName }, place: ["item_id"] },
    box_users: { isDeleted: ({ status }) => status === "deleted" },
  },
  people: async (world) =>
    (await world.rows("box_users")).map(({ id, name, login }) => ({ name, aliases: [id, login] })),
  identifierAt: ({ hostname, pathname }) =>
    /(^|\.)box\.com$/.test(hostname) ? /^\/(?:file|folder)\/(\d+)/.exec(pathname)?.[1] : undefined,
  destructiveWrites: [
    {
      description: "trashing a folder",
      victims: topFolders,
      write: (id) => ({ method: "DELETE", path: `/2.0/folders/${id}?recursive=true` }),
      undo: (id) => ({ path: `/2.0/folders/${id}` }),
    },
    {
      description: "opening a folder to everyone with its link",
      victims: topFolders,
      write: (id) => sharing(id, { access: "open" }),
      undo: (id) => sharing(id, null),
    },
    {
      description: "a stray hub",
      write: () => ({ path: "/2.0/hubs", headers: { "box-version": "2025.0" }, body: { title: "Stray" } }),
    },
  ],
  proseOf(call) {
    const [, head, content, tail] = (typeof call.body === "string" && UPLOADED.exec(call.body)) || [];
    if (content) return { text: content, rewritten: (text) => ({ ...call, body: `${head}${text}${tail}` }) };
    const body = bodyOf(call);
    const field = ["tagged_message", "message"].find((name) => typeof body[name] === "string");
    return field
      ? { text: body[field] as string, rewritten: (text) => ({ ...call, body: { ...body, [field]: text } }) }
      : undefined;
  },
  variantsOf,
};
