import { sql } from "kysely";
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { isAmong } from "../../kit/lists.js";
import { arg } from "../arguments.js";
import { changeList, edited, headingLevel, markdownIn, sectionsOf } from "../canvas-text.js";
import { findConversation, requireActiveMember, selectConversations } from "../conversations/find.js";
import { fail, NotImplemented } from "../errors.js";
import { method, type Methods } from "../method.js";
import { newId } from "../names.js";
import type { Session } from "../session.js";
import type { SlackRow } from "../tables.js";
import { selectUsers } from "../users/select.js";

type Canvas = SlackRow<"canvases">;

const reading = ["canvases:read"];
const scopes = ["canvases:write"];
const canvas_id = arg.required;
const contents = { title: arg.text, document_content: arg.json("invalid_arguments") };
const holders = { canvas_id, channel_ids: arg.list, user_ids: arg.list };
const criteria = z.object({
  section_types: z.array(z.enum(["any_header", "h1", "h2", "h3"])).optional(),
  contains_text: z.string().optional(),
});

async function findCanvas(session: Session, id: string, need: "read" | "write" | "own"): Promise<Canvas> {
  const canvas =
    (await session.db.selectFrom("canvases").selectAll().where("canvas_id", "=", id).executeTakeFirst()) ??
    fail("canvas_not_found");
  const { user_id } = session.caller;
  if (canvas.user_id === user_id) return canvas;
  const access = new Map(Object.entries(canvas.access));
  if (canvas.channel_id !== null && !access.has(canvas.channel_id)) access.set(canvas.channel_id, "write");
  const shared = await selectConversations(session, isAmong("c.channel_id", [...access.keys()]));
  const levels = [
    access.get(user_id) ?? [],
    ...shared.map(({ channel_id, is_member }) => (is_member ? access.get(channel_id)! : "read")),
  ].flat();
  if (levels.length === 0) fail("canvas_not_found");
  return need === "read" || (need === "write" && levels.includes("write")) ? canvas : fail("restricted_action");
}

async function create(
  session: Session,
  args: { title?: string; document_content?: Json; channel_id?: string },
): Promise<object> {
  const { channel_id, title } = args;
  if (channel_id) requireActiveMember(await findConversation(session, channel_id));
  const id = newId(session.context.ids, "F");
  const markdown = args.document_content === undefined ? "" : markdownIn(args.document_content);
  await session.db
    .insertInto("canvases")
    .values({
      canvas_id: id,
      user_id: session.caller.user_id,
      title,
      markdown,
      channel_id: channel_id || null,
      created_at: session.now,
    })
    .execute();
  return { canvas_id: id };
}

async function change({ db, now }: Session, { canvas_id: id }: Canvas, changes: Partial<Canvas>): Promise<object> {
  await db
    .updateTable("canvases")
    .set({ ...changes, updated_at: now })
    .where("canvas_id", "=", id)
    .execute();
  return {};
}

async function checkHolders(
  session: Session,
  { channel_ids = [], user_ids = [] }: { channel_ids?: string[]; user_ids?: string[] },
): Promise<string[]> {
  if (channel_ids.length > 0 === user_ids.length > 0) fail("invalid_parameters");
  for (const id of channel_ids) await findConversation(session, id);
  if ((await selectUsers(session, sql`${isAmong("user_id", user_ids)}`)).length < user_ids.length)
    fail("user_not_found");
  return [...channel_ids, ...user_ids];
}

export const canvases: Methods = {
  "canvases.create": method({
    scopes,
    differences: "A canvas is not among the files",
    arguments: { ...contents, channel_id: arg.text },
    run: (args, session) => create(session, args),
  }),

  "conversations.canvases.create": method({
    scopes,
    arguments: { ...contents, channel_id: arg.required },
    async run(args, session) {
      await findConversation(session, args.channel_id);
      const present = await session.db
        .selectFrom("canvases")
        .select("canvas_id")
        .where("channel_id", "=", args.channel_id)
        .executeTakeFirst();
      return present ? fail("channel_canvas_already_exists") : create(session, args);
    },
  }),

  "canvases.getContent": method({
    scopes: reading,
    differences: "As Markdown only",
    arguments: { canvas_id, content_type: arg.oneOf("html", "markdown") },
    async run(args, session) {
      if (args.content_type === "html") throw new NotImplemented("a canvas as HTML");
      return { content: (await findCanvas(session, args.canvas_id, "read")).markdown };
    },
  }),

  "canvases.sections.lookup": method({
    scopes: reading,
    differences: "A section is a heading or a paragraph, and its id changes with its text",
    arguments: { canvas_id, criteria: arg.json("invalid_arguments") },
    async run(args, session) {
      const { section_types, contains_text } = criteria.safeParse(args.criteria).data ?? {};
      if (!section_types?.length && !contains_text)
        fail("invalid_arguments", "criteria needs section_types or contains_text");
      const found = sectionsOf((await findCanvas(session, args.canvas_id, "read")).markdown).filter(({ text }) => {
        const level = headingLevel(text);
        const isOfType =
          section_types?.some((type) => level > 0 && (type === "any_header" || type === `h${level}`)) ?? true;
        return isOfType && text.toLowerCase().includes(contains_text?.toLowerCase() ?? "");
      });
      return { sections: found.map(({ id }) => ({ id })) };
    },
  }),

  "canvases.edit": method({
    scopes,
    arguments: { canvas_id, changes: arg.json("invalid_arguments") },
    async run(args, session) {
      const [one] =
        changeList.safeParse(args.changes).data ?? fail("invalid_arguments", "changes must list one change");
      const canvas = await findCanvas(session, args.canvas_id, "write");
      return change(
        session,
        canvas,
        one.operation === "rename"
          ? { title: markdownIn(one.title_content) }
          : { markdown: edited(canvas.markdown, one) },
      );
    },
  }),

  "canvases.delete": method({
    scopes,
    arguments: { canvas_id },
    async run(args, session) {
      await findCanvas(session, args.canvas_id, "own");
      await session.db.deleteFrom("canvases").where("canvas_id", "=", args.canvas_id).execute();
      return {};
    },
  }),

  "canvases.access.set": method({
    scopes,
    arguments: { ...holders, access_level: arg.required },
    async run({ access_level, ...args }, session) {
      if (access_level === "owner") throw new NotImplemented("giving a canvas a new owner");
      if (access_level !== "read" && access_level !== "write")
        fail("invalid_arguments", "must be a valid enum value [json-pointer:/access_level]");
      const canvas = await findCanvas(session, args.canvas_id, "write");
      const added = (await checkHolders(session, args)).map((id) => [id, access_level] as const);
      return change(session, canvas, { access: { ...canvas.access, ...Object.fromEntries(added) } });
    },
  }),

  "canvases.access.delete": method({
    scopes,
    arguments: holders,
    async run(args, session) {
      const canvas = await findCanvas(session, args.canvas_id, "write");
      const removed = await checkHolders(session, args);
      return change(session, canvas, {
        access: Object.fromEntries(Object.entries(canvas.access).filter(([id]) => !removed.includes(id))),
      });
    },
  }),
};
