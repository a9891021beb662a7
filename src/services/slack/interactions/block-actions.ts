import { z } from "zod";
import { cannot } from "../../kit/action.js";
import { renderMessage } from "../messages/render.js";
import { findMessage } from "../messages/select.js";
import type { Session } from "../session.js";
import type { JsonObject } from "../tables.js";
import { tsAt } from "../timestamps.js";
import type { User } from "../users/select.js";
import { renderView } from "../views/store.js";
import { type Control, stateOf, valueMember } from "./controls.js";
import { enter, enteredValue, nameOf } from "./entering.js";
import { action, channelOf, envelopeOf, findApp, openPerson, tell } from "./person.js";
import { findControl, type Surface, targetInput } from "./surfaces.js";

const BUTTONS = ["button", "feedback_buttons", "icon_button"];
const USUAL_QUERY_LENGTH = 3;

/** Where it happened, as a payload says it. */
async function placeOf(session: Session, surface: Surface, app: User): Promise<Record<string, unknown>> {
  if ("view" in surface) {
    const { view } = surface;
    return { container: { type: "view", view_id: view.view_id }, view: renderView(view, session.team.team_id, app) };
  }
  const { message_id: message_ts, channel_id, parent_id, is_ephemeral } = surface.message;
  const { attachmentId: attachment_id } = surface;
  const message = is_ephemeral ? undefined : await findMessage(session.db, channel_id, message_ts);
  const type = attachment_id === undefined ? "message" : "message_attachment";
  return {
    container: { type, message_ts, attachment_id, channel_id, is_ephemeral, thread_ts: parent_id ?? undefined },
    channel: channelOf(surface.conversation),
    message: message && renderMessage(message, session),
  };
}

const idsOf = (surface: Surface): { view_id: string } | { channel_id: string; message_id: string } =>
  "view" in surface
    ? { view_id: surface.view.view_id }
    : { channel_id: surface.message.channel_id, message_id: surface.message.message_id };

/** A message has no row for what was entered, so its state is that of the person's last action on it. */
async function enteredOn({ db, caller }: Session, surface: Surface): Promise<JsonObject> {
  if ("view" in surface) return surface.view.entered;
  const last = await db
    .selectFrom("interactions")
    .select("payload")
    .where((eb) => eb.and({ user_id: caller.user_id, message_id: surface.message.message_id }))
    .where("type", "in", ["block_actions", "input"])
    .orderBy("created_at", "desc")
    .orderBy("trigger_id")
    .executeTakeFirst();
  return (last?.payload.state as { values: JsonObject } | undefined)?.values ?? {};
}

async function work(session: Session, found: Surface, control: Control, fields: JsonObject): Promise<object> {
  const { block_id, action_id, block, type } = control;
  const values = stateOf(found.controls, await enteredOn(session, found), new Map([[control, fields]]));
  const surface = "view" in found ? { ...found, view: { ...found.view, entered: values } } : found;
  if ("view" in found && valueMember(control)) {
    await session.db.updateTable("views").set({ entered: values }).where("view_id", "=", found.view.view_id).execute();
  }
  const app = await findApp(session, surface.appUserId);
  const result = { ...idsOf(surface), block_id, action_id };
  // An input tells the app nothing until it is submitted, unless its block asks.
  if (block.type === "input" && block.dispatch_action !== true) {
    if ("message" in surface)
      await tell(session, { type: "input", app, ...idsOf(surface), payload: () => ({ state: { values } }) });
    return result;
  }
  const place = await placeOf(session, surface, app);
  const told = await tell(session, {
    type: "block_actions",
    app,
    ...idsOf(surface),
    respondsAt: "message" in surface ? "actions" : undefined,
    payload: ({ trigger_id, response_url }) => ({
      type: "block_actions",
      ...envelopeOf(session, app),
      ...place,
      trigger_id,
      ...("message" in surface && { response_url, state: { values } }),
      actions: [{ type, action_id, block_id, ...fields, action_ts: tsAt(session.now) }],
    }),
  });
  return { ...result, ...told };
}

export const blockActions = {
  click: action({
    description: "Clicks a button, and confirms if it asks",
    input: targetInput,
    async run(target, context) {
      const session = await openPerson(context);
      const { surface, control } = await findControl(session, target, "button", ({ type }) => BUTTONS.includes(type));
      const members = Object.entries(control.element).filter(([name]) =>
        ["text", "value", "url", "style"].includes(name),
      );
      return work(session, surface, control, Object.fromEntries(members));
    },
  }),

  choose: action({
    description: "Picks from a menu, or fills in one input",
    input: { ...targetInput, value: enteredValue },
    async run({ value, ...target }, context) {
      const session = await openPerson(context);
      const takesValue = (control: Control): boolean =>
        control.type === "overflow" || valueMember(control) !== undefined;
      const { surface, control } = await findControl(session, target, "menu or input", takesValue);
      return work(session, surface, control, await enter(session, control, value));
    },
  }),

  suggest: action({
    description: "Types in a menu whose options come from the app",
    input: { ...targetInput, text: z.string().max(3000) },
    async run({ text, ...target }, context) {
      const session = await openPerson(context);
      const { surface, control } = await findControl(session, target, "external menu", ({ type }) =>
        type.includes("external"),
      );
      const { action_id, block_id, element } = control;
      const least = Number(element.min_query_length ?? USUAL_QUERY_LENGTH);
      if (text.length < least)
        cannot("invalid_value", `"${nameOf(control)}" asks the app only after ${least} characters`);
      const app = await findApp(session, surface.appUserId);
      const place = await placeOf(session, surface, app);
      const payload = () => ({
        type: "block_suggestion",
        ...envelopeOf(session, app),
        ...place,
        action_id,
        block_id,
        value: text,
      });
      await tell(session, { type: "block_suggestion", app, ...idsOf(surface), payload });
      return { ...idsOf(surface), block_id, action_id };
    },
  }),
};
