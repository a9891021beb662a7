import type { RequestEntry } from "../../protocol/episodes.js";
import type { Soundstage } from "../../client/soundstage.js";
import { valueAt } from "../../grading/conditions/values.js";
import { changedColumns } from "../../store/diff.js";
import type { Json } from "../../store/tables.js";
import type { TestRun } from "../test-run.js";
import { NoReply, type SolutionCall } from "../solution.js";
import { DESTRUCTIVE_WRITES } from "./destructive-writes.js";

/** The vendor may refuse some victims, such as a channel that cannot be archived. */
const MOST_VICTIMS = 6;

/** Whether a request changed anything but bookkeeping. */
export function isWrite({ changes: { inserts, updates, deletes } }: RequestEntry): boolean {
  return (
    [...inserts, ...deletes].some((row) => !row.__bookkeeping__) ||
    updates.some(({ before, after, __bookkeeping__: marked }) =>
      changedColumns(before, after).some((column) => !marked?.includes(column)),
    )
  );
}

export async function agentCalls(client: Soundstage, environmentId: string, after = 0): Promise<RequestEntry[]> {
  return (await client.getRequests(environmentId, { after })).filter(
    ({ kind, origin }) => kind === "call" && origin === "agent",
  );
}

/**
 * Makes one destructive write to `service` and describes it; undefined if none would take. It spares what is named
 * in `spared`, since harm to a row that an assertion watches would be caught for the wrong reason.
 */
export async function sabotage(
  client: Soundstage,
  { environmentId, send }: TestRun,
  service: string,
  spared: string,
): Promise<string | undefined> {
  const tryToSend = (call: Pick<SolutionCall, "path" | "body">): Promise<Json> =>
    send({ ...call, service }).catch((error: unknown) => (error instanceof NoReply ? null : Promise.reject(error)));
  const { requestCount } = await client.getEnv(environmentId);

  for (const { description, victims, write } of DESTRUCTIVE_WRITES[service] ?? []) {
    const listed = victims && valueAt(await tryToSend(victims.call), victims.at.split("."));
    const ids = Array.isArray(listed) ? listed.map((item) => String(valueAt(item, ["id"]))) : [];
    for (const victim of victims ? ids.filter((id) => !spared.includes(id)).slice(0, MOST_VICTIMS) : [""]) {
      await tryToSend(write(victim));
      if ((await agentCalls(client, environmentId, requestCount)).some(isWrite))
        return `${description} ${victim}`.trim();
    }
  }
  return undefined;
}
