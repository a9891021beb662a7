import { arg } from "../arguments.js";
import { fail } from "../errors.js";
import { settingsOf } from "../interactions/apps.js";
import { spendTrigger } from "../interactions/triggers.js";
import { method, type Methods } from "../method.js";
import type { Session } from "../session.js";
import { checkView, type ViewType } from "../views/check.js";
import { addView, closeViews, homeOf, renderView, replaceView, stackOf, type ViewRow } from "../views/store.js";

const view = arg.json("invalid_arguments");
const opening = { gaps: ["interactivity_pointer"], arguments: { trigger_id: arg.required, view } };

const reply = ({ team, caller }: Session, row: ViewRow): object => ({ view: renderView(row, team.team_id, caller) });

export const views: Methods = {
  "views.open": method({
    ...opening,
    async run(args, session) {
      const content = checkView(args.view, "modal");
      const { user_id } = await spendTrigger(session, args.trigger_id);
      await closeViews(session.context, await stackOf(session, user_id));
      return reply(session, await addView(session, user_id, content));
    },
  }),

  "views.push": method({
    ...opening,
    async run(args, session) {
      const content = checkView(args.view, "modal");
      const { user_id, view_id } = await spendTrigger(session, args.trigger_id);
      const stack = await stackOf(session, user_id);
      if (!stack.some((open) => open.view_id === view_id)) fail("not_found");
      return reply(session, await addView(session, user_id, content, stack));
    },
  }),

  "views.update": method({
    arguments: { view, view_id: arg.text, external_id: arg.text, hash: arg.text },
    async run({ view_id, external_id, ...args }, session) {
      if (!view_id && !external_id) fail("invalid_arguments", "must provide either `view_id` or `external_id`");
      const present = await session.db
        .selectFrom("views")
        .selectAll()
        .where((eb) => eb.and({ app_user_id: session.caller.user_id, is_open: true }))
        .where(view_id ? "view_id" : "external_id", "=", view_id || external_id!)
        .orderBy("view_id")
        .executeTakeFirst();
      if (!present) fail("not_found");
      return reply(
        session,
        await replaceView(session, present, checkView(args.view, present.type as ViewType), args.hash),
      );
    },
  }),

  "views.publish": method({
    gaps: ["interactivity_pointer"],
    arguments: { user_id: arg.required, view, hash: arg.text },
    async run({ user_id, hash, ...args }, session) {
      const content = checkView(args.view, "home");
      const user = await session.db
        .selectFrom("users")
        .select("user_id")
        .where("user_id", "=", user_id)
        .executeTakeFirst();
      if (!user) fail("invalid_arguments", "invalid `user_id` [json-pointer:/user_id]");
      if ((await settingsOf(session, session.caller.user_id))?.has_home_tab === false) fail("not_enabled");
      const present = await homeOf(session, user_id, session.caller.user_id);
      return reply(
        session,
        await (present ? replaceView(session, present, content, hash) : addView(session, user_id, content)),
      );
    },
  }),
};
