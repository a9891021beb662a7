import { valueAt } from "../../grading/conditions/values.js";
import type { DestructiveWrite, WrittenCall } from "../../services/grading.js";
import type { Json } from "../../store/tables.js";
import { NoReply, type SolutionCall } from "../solution.js";
import { isWrite, type Stage } from "./stage.js";

/** The vendor may refuse some victims, such as a channel that cannot be archived. */
const MOST_VICTIMS = 6;

export interface Harm {
  readonly description: string;
  /** Takes it back, and says whether that wrote anything. Absent if the service knows no way. */
  readonly undo?: (() => Promise<boolean>) | undefined;
}

/**
 * Makes the first of `writes` that takes; undefined if none would. It spares what is named in `spared`, since harm
 * to a row that an assertion watches would be caught for the wrong reason.
 */
export async function sabotage(
  stage: Stage,
  service: string,
  writes: readonly DestructiveWrite[],
  spared: string,
): Promise<Harm | undefined> {
  const tryToSend = (call: WrittenCall): Promise<Json> =>
    stage.run
      .send({ ...call, service } as SolutionCall)
      .catch((error: unknown) => (error instanceof NoReply ? null : Promise.reject(error)));
  const tryToWrite = async (call: WrittenCall): Promise<{ reply: Json } | undefined> => {
    const position = await stage.position();
    const reply = await tryToSend(call);
    return (await stage.callsAfter(position)).some(isWrite) ? { reply } : undefined;
  };
  const stepsOf = (path: string): string[] => (path === "" ? [] : path.split("."));

  for (const harm of writes) {
    const { victims } = harm;
    const listed = victims && valueAt(await tryToSend(victims.call), stepsOf(victims.at));
    // A victim may be addressed by a URL, which no row holds, so its own id is looked for too.
    const isSpared = (item: Json): boolean => spared.includes(String(valueAt(item, ["id"]) ?? "\0"));
    const items = Array.isArray(listed) ? listed.filter((item) => !isSpared(item)) : [];
    const ids = items.map((item) => String(valueAt(item, stepsOf(victims!.id ?? "id"))));
    for (const victim of victims ? ids.filter((id) => !spared.includes(id)).slice(0, MOST_VICTIMS) : [""]) {
      const written = await tryToWrite(harm.write(victim));
      if (!written) continue;
      const undo = harm.undo && (async () => (await tryToWrite(harm.undo!(victim, written.reply))) !== undefined);
      return { description: `${harm.description} ${victim}`.trim(), undo };
    }
  }
  return undefined;
}
