import { Random } from "../../src/tasks/random.js";

/** What texts of one language are made from. */
export interface Language {
  readonly examples: readonly string[];
  readonly tokens: readonly string[];
  /** What opens and closes a level of nesting. */
  readonly nests?: readonly (readonly [string, string])[];
  /** The length of the long texts: about the most that the service takes. */
  readonly longest: number;
}

const ANYWHERE = [
  " ",
  "\n",
  "a",
  "0",
  "9".repeat(20),
  "-",
  '"',
  "\\",
  "é",
  "\u0301\u0323",
  "\u{1F600}",
  "\0",
  "%",
  "*",
];

/** Texts that are nearly right, made of the right parts, very repetitive, or very deep, in turn. */
export function* textsOf({ examples, tokens, nests = [], longest }: Language, seed: string, count: number) {
  const random = new Random(seed);
  const token = () => random.pick(random.chance(0.8) ? tokens : ANYWHERE);
  const some = (most: number) => Array.from({ length: random.integer(1, most) }, token).join("");
  const within = (insert: string, cut = 0) => {
    const example = random.pick(examples);
    const at = random.pick([0, example.length, random.integer(0, example.length)]);
    return example.slice(0, at) + insert + example.slice(at + cut);
  };
  const room = () => Math.floor(longest * random.pick([0.05, 0.9]));
  const repeated = (unit: string) => within(unit.repeat(room() / unit.length) + some(1));
  const nested = ([open, close]: readonly [string, string]) => {
    const depth = random.pick([30, room() / (open + close).length]);
    return open.repeat(depth) + random.pick(examples) + close.repeat(random.chance(0.8) ? depth : 0);
  };
  const shapes = [
    () => within(some(2), random.integer(0, 6)),
    () => repeated(some(1)),
    () => some(12),
    () => repeated(some(3)),
    () => random.pick(examples).replace(/\d+/g, (digits) => random.pick([digits, digits, "0", "9999", "9".repeat(12)])),
    () => (nests.length > 0 ? nested(random.pick(nests)) : repeated(some(2))),
  ];
  for (let made = 0; made < count; made += 1) yield shapes[made % shapes.length]!();
}
