import { InvalidArgumentError, Option } from "commander";
import { LONGEST_DRAW } from "../../protocol/tasks.js";
import { flag, integerFlag, listFlag } from "./flags.js";

export interface DrawFlags {
  readonly split?: "train" | "test";
  readonly count?: number;
  readonly seed?: string;
  readonly level?: number[];
  readonly family?: string[];
  readonly service?: string[];
}

/** "3", "4,5" or "1..3". */
function parseLevels(text: string, earlier: number[] = []): number[] {
  const levels = text.split(",").flatMap((part) => {
    const [, from, to = from] = /^\s*([1-5])(?:(?:\.\.|-)([1-5]))?\s*$/.exec(part) ?? [];
    if (!from || to! < from)
      throw new InvalidArgumentError("Expected a level from 1 to 5, or several, as in 4,5 or 1..3.");
    return [1, 2, 3, 4, 5].slice(Number(from) - 1, Number(to));
  });
  return [...earlier, ...levels];
}

export const drawFlags = (): Option[] => [
  integerFlag("--count <n>", "how many tasks to draw (default: 100)", 1, LONGEST_DRAW),
  flag("--seed <text>", "the same seed draws the same tasks (default: 0)"),
  flag("--level <levels>", "from 1 to 5; several as 4,5 or 1..3 (default: all)").argParser(parseLevels),
  new Option("--split <split>", "which companies, phrasings and families (default: train)").choices(["train", "test"]),
  listFlag("--family <name>", "only this family"),
  listFlag("--service <name>", "only families that use this service"),
];

export function drawOf({ split, count, seed, level, family, service }: DrawFlags): DrawFlags {
  return { split, count, seed, level, family, service };
}
