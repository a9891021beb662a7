import { z } from "zod";
import { fillPlaceholders, type Placeholder, placeholdersIn } from "../files/placeholders.js";
import { messageOf } from "../errors.js";
import { asText, valueAt } from "../grading/conditions/values.js";
import { type Place, readObject, unknownName } from "../grading/problems.js";
import { part } from "../grading/spec.js";
import { type Solution, type SolutionCall, solutionCallShape } from "../protocol/solution.js";
import { fillableParts, fillCall, writtenCallProblem } from "../services/written-call.js";
import type { Json } from "../store/tables.js";

export type { Solution, SolutionCall };

export const solutionShape = z.object({
  description: z.string().optional(),
  calls: z.array(part("solutionCall")).optional(),
  answer: z.union([z.string(), z.number()]).optional(),
});

export function readSolution(written: unknown, place: Place): Solution | undefined {
  const shape = readObject(solutionShape, written, place);
  if (!shape) return undefined;
  const ids = new Set<string>();
  const checkPlaceholders = (value: unknown, at: Place) => {
    const used = new Set(placeholdersIn(value).map((placeholder) => placeholder.name));
    for (const id of used) if (!ids.has(id)) at.report(unknownName("earlier call", id, ids));
  };
  const calls = (shape.calls ?? []).flatMap((item, index) => {
    const at = place.at("calls", index);
    const call = readObject(solutionCallShape, item, at);
    if (!call) return [];
    checkPlaceholders(fillableParts(call), at);
    const problem = writtenCallProblem(call);
    if (problem) at.report(problem);
    if (call.id && ids.has(call.id)) at.at("id").report(`an earlier call is also called "${call.id}"`);
    if (call.id) ids.add(call.id);
    return [call];
  });
  checkPlaceholders(shape.answer, place.at("answer"));
  return { description: shape.description, calls, answer: shape.answer?.toString() };
}

/** A placeholder names a reply that never came, or a value that is not in it. */
class MissingValue extends Error {}

function finderIn(replies: ReadonlyMap<string, Json>): (placeholder: Placeholder) => Json {
  return ({ name: id, path }) => {
    const found = valueAt(replies.get(id), path.split("."));
    if (found === null) throw new MissingValue(`the reply to "${id}" has no ${path}`);
    return found;
  };
}

/** Sends a call whose placeholders are filled in, and gives the reply: parsed if it is JSON. */
export type Send = (call: SolutionCall) => Promise<Json>;

export interface Playback {
  /** The indexes of the calls that were sent. */
  readonly sent: number[];
  readonly answer: string | undefined;
  /** Why a call or the answer could not be made. */
  readonly troubles: string[];
}

/** Plays all of a solution that can be played. A call that needs a missing reply is left out. `replies` gains each by its id. */
export async function playSolution(
  solution: Solution,
  send: Send,
  omitted?: number,
  replies = new Map<string, Json>(),
): Promise<Playback> {
  const sent: number[] = [];
  const troubles: string[] = [];
  const filled = <Value>(what: string, make: () => Value): Value | undefined => {
    try {
      return make();
    } catch (error) {
      if (!(error instanceof MissingValue)) throw error;
      troubles.push(`${what}: ${error.message}`);
      return undefined;
    }
  };

  for (const [index, written] of solution.calls.entries()) {
    if (index === omitted) continue;
    const call = filled(describeCall(written, index), () => fillCall(written, finderIn(replies)));
    if (!call) continue;
    sent.push(index);
    try {
      const reply = await send(call);
      if (call.id) replies.set(call.id, reply);
    } catch (error) {
      if (!(error instanceof NoReply)) throw error;
      if (!call.may_fail) troubles.push(`${describeCall(call, index)}: ${messageOf(error)}`);
    }
  }
  const answer = filled("the answer", () =>
    asText((fillPlaceholders(solution.answer, finderIn(replies)) ?? null) as Json),
  );
  return { sent, answer, troubles };
}

/** The connection ended without a reply, as an injected fault can make it. */
export class NoReply extends Error {}

export function describeCall({ id, path }: SolutionCall, index: number): string {
  return `call ${index + 1} (${id ?? path})`;
}
