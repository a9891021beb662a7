import { z } from "zod";
import { cannot, choices } from "../../kit/action.js";
import type { Session } from "../session.js";
import type { JsonObject } from "../tables.js";
import { closeViews, renderView, stackOf, type ViewRow } from "../views/store.js";
import { type Control, controlsIn, stateOf, valueMember, valueOf } from "./controls.js";
import { enter, enteredValue, nameOf } from "./entering.js";
import { action, envelopeOf, findApp, openPerson, tell } from "./person.js";

async function openStack(session: Session): Promise<ViewRow[]> {
  const stack = await stackOf(session, session.caller.user_id);
  return stack.length > 0 ? stack : cannot("no_modal", "they have no modal open");
}

function inputNamed(inputs: readonly Control[], name: string): Control {
  const [found, ...others] =
    [
      inputs.filter(({ labels }) => labels[0] === name),
      inputs.filter(({ block_id }) => block_id === name),
      inputs.filter(({ action_id }) => action_id === name),
    ].find((fitting) => fitting.length > 0) ?? [];
  if (others.length > 0) cannot("ambiguous", `more than one input fits "${name}"; use its block_id`);
  return found ?? cannot("not_found", `the modal has no input "${name}"; ${choices(inputs.map(nameOf))}`);
}

export const modalActions = {
  submit: action({
    description: "Fills in the top modal and submits it",
    input: {
      values: z.record(z.string(), enteredValue).optional().describe("By an input's label, block id or action id"),
    },
    async run({ values = {} }, context) {
      const session = await openPerson(context);
      const top = (await openStack(session)).at(-1)!;
      if (top.submit === null) cannot("not_found", `the modal "${top.title}" has no submit button`);
      const inputs = controlsIn(top.blocks).filter(valueMember);
      const changed = new Map<Control, JsonObject>();
      for (const [name, value] of Object.entries(values)) {
        const control = inputNamed(inputs, name);
        changed.set(control, await enter(session, control, value));
      }
      const entered = stateOf(inputs, top.entered, changed);
      const held = (control: Control) => [valueOf(control, entered)[valueMember(control)!] ?? []].flat();
      const empty = inputs.find((one) => one.block.type === "input" && !one.block.optional && held(one).length === 0);
      if (empty) cannot("required", `"${nameOf(empty)}" must be filled in`);
      await session.db.updateTable("views").set({ entered, errors: {} }).where("view_id", "=", top.view_id).execute();

      const app = await findApp(session, top.app_user_id);
      const answering = inputs.find((one) => one.element.response_url_enabled === true && held(one).length > 0);
      const channel_id = answering && (held(answering)[0] as string);
      const isKnown =
        channel_id &&
        (await session.db
          .selectFrom("channels")
          .select("channel_id")
          .where("channel_id", "=", channel_id)
          .executeTakeFirst());
      const told = await tell(session, {
        type: "view_submission",
        app,
        view_id: top.view_id,
        ...(isKnown && { channel_id, respondsAt: "app" }),
        payload: ({ trigger_id, response_url }) => ({
          type: "view_submission",
          ...envelopeOf(session, app),
          trigger_id,
          view: renderView({ ...top, entered }, session.team.team_id, app),
          response_urls: isKnown
            ? [{ block_id: answering.block_id, action_id: answering.action_id, channel_id, response_url }]
            : [],
        }),
      });
      return { view_id: top.view_id, ...told };
    },
  }),

  close: action({
    description: "Closes the top modal, or with `all` the whole stack, as its X does",
    input: { all: z.boolean().optional() },
    async run({ all }, context) {
      const session = await openPerson(context);
      const stack = await openStack(session);
      const is_cleared = all === true || stack.at(-1)!.clear_on_close;
      const closed = is_cleared ? stack : stack.slice(-1);
      await closeViews(context, closed);
      const view = closed[0]!;
      if (view.notify_on_close) {
        const app = await findApp(session, view.app_user_id);
        const shown = renderView(view, session.team.team_id, app);
        const payload = () => ({ type: "view_closed", ...envelopeOf(session, app), view: shown, is_cleared });
        await tell(session, { type: "view_closed", app, view_id: view.view_id, payload });
      }
      return { view_id: view.view_id };
    },
  }),
};
