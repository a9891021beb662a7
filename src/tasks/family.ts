// What a family of tasks is. docs/tasks.md shows how to write one.
import type { SolutionCall } from "../protocol/solution.js";
import type { Spec, Task } from "./task.js";

export { Redraw, redrawUnless } from "./redraw.js";
export type { Spec };

/** One thing that is to be done: the calls or the answer that do it, and the assertions that see it done. */
export interface Act {
  readonly calls?: readonly SolutionCall[];
  readonly answer?: string;
  readonly assertions: readonly Spec[];
  readonly allow?: readonly Spec[];
}

/**
 * Whether the agent that is being played made this mistake. The careful agent makes none, and gives the spec and the
 * solution. Each mistake that is asked about and changes the acts gives a counterexample.
 */
export type Fell = (mistake: string) => boolean;

/** Something that has to be worked out, as an agent with these mistakes would work it out. */
export type Fact<Value> = (fell: Fell) => Value;

export const CAREFUL: Fell = () => false;

export interface Job {
  /** The request in at least six phrasings. The last two are the test split's. */
  readonly asks: readonly string[];
  /** Follows any phrasing, and says what must be exact: the scope, and the form of what is written. */
  readonly terms: string;
  /** How many things an agent could act on. With it, a wrong one costs a part of the reward and not all of it. */
  readonly candidates?: number;
  /** Must draw nothing, since it is called once for each mistake. */
  acts(fell: Fell): readonly (Act | false | undefined)[];
}

export interface Family {
  /** Lower case, with hyphens. */
  readonly name: string;
  /** What must be worked out, in one sentence. */
  readonly summary: string;
  readonly services: readonly string[];
  /** Templates for those of `services` that companies are not written into, such as a plug-in's. */
  readonly templates?: Readonly<Record<string, string>>;
  /** Only the test split has it. */
  readonly heldOut?: boolean;
  /** Each task has a twin with the same prompt, in which `task.isTwin` changes one fact and so the right act. */
  readonly twins?: boolean;
  build(task: Task): Job;
}
