// Finds a control among all that a person can see: their top modal, then their messages, newest first, then Home.
import { sql } from "kysely";
import { z } from "zod";
import { cannot, choices } from "../../kit/action.js";
import { isAmong } from "../../kit/lists.js";
import { withIds } from "../blocks/ids.js";
import { type Conversation, selectConversations } from "../conversations/find.js";
import { shownAttachments } from "../messages/render.js";
import type { Session } from "../session.js";
import type { SlackRow } from "../tables.js";
import { stackOf, type ViewRow } from "../views/store.js";
import { type Control, controlsIn, objectsIn } from "./controls.js";
import { nameOf } from "./entering.js";
import { findSeen } from "./person.js";

const MOST_MESSAGES = 500;

export const targetInput = {
  label: z.string().optional().describe("Its text, label or placeholder"),
  action_id: z.string().optional(),
  block_id: z.string().optional(),
  in: z.enum(["modal", "message", "home"]).optional().describe("Where to look; by default all three, in this order"),
  channel: z.string().optional(),
  ts: z.string().optional(),
};

export type Target = z.output<z.ZodObject<typeof targetInput>>;

type Shown = Pick<
  SlackRow<"messages">,
  "message_id" | "channel_id" | "user_id" | "parent_id" | "blocks" | "attachments"
> & {
  readonly is_ephemeral: boolean;
};

export type Surface = { readonly appUserId: string; readonly controls: readonly Control[] } & (
  | { readonly view: ViewRow }
  | { readonly message: Shown; readonly conversation: Conversation; readonly attachmentId?: number }
);

export const viewSurface = (view: ViewRow): Surface => ({
  view,
  appUserId: view.app_user_id,
  controls: controlsIn(view.blocks),
});

async function messageSurfaces(session: Session, { channel, ts }: Target): Promise<Surface[]> {
  const conversations =
    channel === undefined
      ? await selectConversations(session, sql`me.user_id is not null`)
      : [await findSeen(session, channel)];
  const live = conversations.filter(({ is_archived }) => !is_archived);
  const columns = sql`message_id, channel_id, user_id, parent_id, blocks, attachments`;
  const { rows } = await sql<Shown>`
    select * from (
      select ${columns}, false as is_ephemeral from messages
      union all select ${columns}, true from ephemeral_messages where recipient_id = ${session.caller.user_id}) m
    where (blocks is not null or attachments is not null) and message_id = coalesce(${ts ?? null}, message_id)
      and ${isAmong(
        "channel_id",
        live.map(({ channel_id }) => channel_id),
      )}
    order by message_id desc limit ${MOST_MESSAGES}
  `.execute(session.db);
  return rows.flatMap((message) => {
    const conversation = live.find(({ channel_id }) => channel_id === message.channel_id)!;
    const place = { message, conversation, appUserId: message.user_id };
    return [
      { ...place, controls: controlsIn(withIds(message.blocks ?? [], message.message_id)) },
      ...(shownAttachments(message) ?? []).map(({ blocks }, index) => ({
        ...place,
        attachmentId: index + 1,
        controls: controlsIn(objectsIn(blocks)),
      })),
    ];
  });
}

async function surfacesOf(session: Session, target: Target): Promise<Surface[]> {
  const { user_id } = session.caller;
  const only = target.in ?? ((target.channel ?? target.ts) === undefined ? undefined : "message");
  const looksIn = (kind: Target["in"]): boolean => (only ?? kind) === kind;
  const homes = session.db
    .selectFrom("views")
    .selectAll()
    .where((eb) => eb.and({ user_id, type: "home" }))
    .orderBy("view_id");
  return [
    ...(looksIn("modal") ? (await stackOf(session, user_id)).slice(-1).map(viewSurface) : []),
    ...(looksIn("message") ? await messageSurfaces(session, target) : []),
    ...(looksIn("home") ? (await homes.execute()).map(viewSurface) : []),
  ];
}

/** `noun` names those that `isOfKind` takes. On one surface, the target must fit one control alone. */
export async function findControl(
  session: Session,
  target: Target,
  noun: string,
  isOfKind: (control: Control) => boolean,
): Promise<{ surface: Surface; control: Control }> {
  const { label, action_id, block_id } = target;
  const wanted = label ?? action_id ?? block_id ?? cannot("invalid_input", "give `label`, `action_id` or `block_id`");
  const surfaces = await surfacesOf(session, target);
  const fits = (control: Control): boolean =>
    isOfKind(control) &&
    (label === undefined || control.labels.includes(label)) &&
    control.action_id === (action_id ?? control.action_id) &&
    control.block_id === (block_id ?? control.block_id);
  for (const surface of surfaces) {
    const [control, ...others] = surface.controls.filter(fits);
    if (others.length > 0) {
      const ids = [control!, ...others].map((one) => `${one.block_id}/${one.action_id}`);
      cannot("ambiguous", `more than one ${noun} fits "${wanted}"; by block_id and action_id, ${choices(ids)}`);
    }
    if (control) return { surface, control };
  }
  const seen = surfaces.flatMap(({ controls }) => controls.filter(isOfKind));
  const names = seen.map((control) =>
    label === undefined ? (action_id === undefined ? control.block_id : control.action_id) : nameOf(control),
  );
  return cannot("not_found", `they see no ${noun} "${wanted}"; ${choices(names)}`);
}
