import { fail } from "../errors.js";
import type { Context, Session } from "../session.js";
import type { SlackRow } from "../tables.js";

export type Interaction = SlackRow<"interactions">;

const LIFE_MS = 3_000;

export function findInteraction({ db }: Pick<Context, "db">, trigger_id: string): Promise<Interaction | undefined> {
  return db.selectFrom("interactions").selectAll().where("trigger_id", "=", trigger_id).executeTakeFirst();
}

export async function updateInteraction(
  { bookkeeping }: Context,
  trigger_id: string,
  changes: Partial<Interaction>,
): Promise<void> {
  await bookkeeping.updateTable("interactions").set(changes).where("trigger_id", "=", trigger_id).execute();
}

/** A trigger works once. Its three seconds count from when the app was sent it, which `lapse` tells, or by advances. */
export async function spendTrigger({ context, caller }: Session, id: string): Promise<Interaction> {
  const interaction = await findInteraction(context, id);
  if (interaction?.app_user_id !== caller.user_id || interaction.payload.trigger_id !== id) fail("invalid_trigger_id");
  if (interaction.trigger_state === "used") fail("exchanged_trigger_id");
  const isOld = context.hasSetClock && context.stopwatch - interaction.stopwatch >= LIFE_MS;
  if (interaction.trigger_state === "lapsed" || isOld) fail("expired_trigger_id");
  await updateInteraction(context, id, { trigger_state: "used" });
  return interaction;
}

export async function lapse(id: string, context: Context): Promise<void> {
  const interaction = await findInteraction(context, id);
  if (interaction?.trigger_state !== "fresh" || interaction.payload.trigger_id === undefined) return;
  await updateInteraction(context, id, { trigger_state: "lapsed" });
}
