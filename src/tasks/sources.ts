// Where a task's facts can be read, and the proof that the prompt leads to each of those places.
import type { WrittenCall } from "../services/written-call.js";
import type { SolutionCall } from "../protocol/solution.js";

export interface SourceOptions {
  readonly call: WrittenCall;
  /** The prompt, or something read earlier, must hold one of these: a channel's name, say. */
  readonly cues?: readonly string[];
  /** The read that gives the id which this one needs. */
  readonly via?: Source;
}

/** The longest stretch of a text that no vendor would escape, link or reflow. */
export function markOf(text: string): string {
  return text
    .split(/[\w.-]+@[\w.-]+|\w+:\/\/\S+|[^\w ,-]+|_/)
    .reduce((longest, part) => (part.trim().length > longest.length ? part.trim() : longest), "");
}

/** One read, and the facts that its reply must hold. */
export class Source {
  readonly texts: string[] = [];
  readonly marks = new Set<string>();

  constructor(readonly options: SourceOptions) {}

  /** `mark` is what the reply has of `text`, letter for letter. */
  holds(text: string, mark = markOf(text)): this {
    this.texts.push(text);
    this.marks.add(mark);
    return this;
  }
}

/** The reads of a solution, each after what leads to it. Throws if a fact lies where nothing leads. */
export function readsOf(prompt: string, sources: readonly Source[]): SolutionCall[] {
  const needed = new Set(sources.filter(({ texts }) => texts.length > 0));
  for (const { options } of needed) if (options.via) needed.add(options.via);
  const reached = new Set<Source>();
  let known = prompt.toLowerCase();
  const isLedTo = ({ options: { cues, via } }: Source): boolean =>
    (!via || reached.has(via)) && (!cues || cues.some((cue) => known.includes(cue.toLowerCase())));
  while (reached.size < needed.size) {
    const waiting = [...needed].filter((source) => !reached.has(source));
    const next = waiting.filter(isLedTo);
    if (next.length === 0)
      throw new Error(`Nothing leads to ${JSON.stringify(waiting[0]!.options.cues ?? waiting[0]!.options.call)}`);
    for (const source of next) {
      reached.add(source);
      known += `\n${source.texts.join("\n").toLowerCase()}`;
    }
  }
  return [...reached].map(({ options, marks }) => ({ ...options.call, read: true, reveals: [...marks] }));
}
