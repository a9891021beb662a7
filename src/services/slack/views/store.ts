// A person's stack of modals, and their Home tabs. The session is the app's unless it says otherwise.
import { isAmong } from "../../kit/lists.js";
import { withIds } from "../blocks/ids.js";
import { fail } from "../errors.js";
import { appIdOf } from "../events/callback.js";
import { controlsIn, stateOf } from "../interactions/controls.js";
import { newId } from "../names.js";
import type { Caller, Context, Session } from "../session.js";
import type { JsonObject, SlackRow } from "../tables.js";
import { secondsOf } from "../timestamps.js";
import type { ViewContent } from "./check.js";

export type ViewRow = SlackRow<"views">;

const MAX_STACK = 3;

/** The modals that a person has open, the top one last. */
export async function stackOf({ db }: Pick<Context, "db">, user_id: string): Promise<ViewRow[]> {
  const open = await db
    .selectFrom("views")
    .selectAll()
    .where((eb) => eb.and({ user_id, type: "modal", is_open: true }))
    .orderBy("view_id")
    .execute();
  const stack: ViewRow[] = [];
  for (;;) {
    const above = open.find(({ previous_view_id }) => previous_view_id === (stack.at(-1)?.view_id ?? null));
    if (!above) return stack;
    stack.push(above);
  }
}

export function homeOf(
  { db }: Pick<Context, "db">,
  user_id: string,
  app_user_id: string,
): Promise<ViewRow | undefined> {
  return db
    .selectFrom("views")
    .selectAll()
    .where((eb) => eb.and({ user_id, app_user_id, type: "home" }))
    .orderBy("view_id")
    .executeTakeFirst();
}

export async function closeViews({ bookkeeping }: Context, views: readonly ViewRow[]): Promise<void> {
  const ids = views.map(({ view_id }) => view_id);
  if (ids.length > 0)
    await bookkeeping.updateTable("views").set({ is_open: false }).where(isAmong("view_id", ids)).execute();
}

/** What changes with every write. */
async function revision(session: Session, content: ViewContent, ownId = ""): Promise<ViewContent & { hash: string }> {
  const { external_id } = content;
  const holder =
    external_id &&
    (await session.db
      .selectFrom("views")
      .select("view_id")
      .where((eb) => eb.and({ external_id, is_open: true }))
      .where("view_id", "<>", ownId)
      .executeTakeFirst());
  if (holder) fail("duplicate_external_id");
  const salt = session.context.ids.characters("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", 8);
  return { ...content, blocks: withIds(content.blocks, salt), hash: `${secondsOf(session.now)}.${salt}` };
}

/** `stack` is what lies below it. */
export async function addView(
  session: Session,
  user_id: string,
  content: ViewContent,
  stack: readonly ViewRow[] = [],
): Promise<ViewRow> {
  if (stack.length >= MAX_STACK) fail("push_limit_reached");
  const view_id = newId(session.context.ids, "V");
  return session.db
    .insertInto("views")
    .values({
      ...(await revision(session, content)),
      view_id,
      user_id,
      app_user_id: session.caller.user_id,
      previous_view_id: stack.at(-1)?.view_id,
      root_view_id: stack[0]?.view_id ?? view_id,
      created_at: session.now,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** What the person entered stays wherever both ids and the element's type are as before. */
export async function replaceView(
  session: Session,
  view: ViewRow,
  content: ViewContent,
  hash?: string,
): Promise<ViewRow> {
  if (hash && hash !== view.hash) fail("hash_conflict");
  const changes = await revision(session, content, view.view_id);
  const kept = controlsIn(changes.blocks).filter(({ block_id, action_id, type }) => {
    const before = (view.entered[block_id] as Record<string, JsonObject> | undefined)?.[action_id];
    return before?.type === type;
  });
  return session.db
    .updateTable("views")
    .set({ ...changes, errors: {}, entered: stateOf(kept, view.entered) })
    .where("view_id", "=", view.view_id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

export function renderView(view: ViewRow, team_id: string, app: Pick<Caller, "app_id" | "bot_id">): JsonObject {
  const label = (text: string | null) => (text === null ? null : { type: "plain_text", text, emoji: true });
  const { type, blocks, private_metadata, callback_id, hash, clear_on_close, notify_on_close, external_id } = view;
  return {
    id: view.view_id,
    ...{ team_id, type, blocks, private_metadata, callback_id, hash, clear_on_close, notify_on_close, external_id },
    state: { values: stateOf(controlsIn(blocks), view.entered) },
    title: label(view.title ?? "View Title"),
    submit: label(view.submit),
    close: label(view.close),
    previous_view_id: view.previous_view_id,
    root_view_id: view.root_view_id ?? view.view_id,
    app_id: appIdOf(app),
    app_installed_team_id: team_id,
    bot_id: app.bot_id,
  };
}
