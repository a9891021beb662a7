import { createHash } from "node:crypto";

/** Text, the number of an interpolated value, or alternatives. */
type Piece = string | number | Piece[][];

const parsed = new WeakMap<TemplateStringsArray, Piece[]>();

function parseAlternatives(strings: TemplateStringsArray): Piece[] {
  const open: Piece[][][] = [[[]]];
  const current = (): Piece[] => open.at(-1)!.at(-1)!;
  for (const [index, text] of strings.entries()) {
    for (const token of text.split(/([{|}])/).filter(Boolean)) {
      if (token === "{") open.push([[]]);
      else if (token === "|") open.at(-1)!.push([]);
      else if (token !== "}") current().push(token);
      else {
        const alternatives = open.pop()!;
        current().push(alternatives);
      }
    }
    if (index < strings.length - 1) current().push(index);
  }
  return [open[0]!];
}

/** A stream of draws that follows from its name alone, on every machine and in every release. */
export class Random {
  private readonly state: Uint32Array;

  constructor(private readonly name: string) {
    const digest = createHash("sha256").update(name).digest();
    this.state = Uint32Array.from([0, 4, 8, 12], (offset) => digest.readUInt32BE(offset));
  }

  /** A stream of its own, so that drawing more here moves nothing there. */
  branch(name: string): Random {
    return new Random(`${this.name}/${name}`);
  }

  /** From 0 up to, but not including, 1. The generator is SFC32. */
  fraction(): number {
    const s = this.state;
    const sum = (s[0]! + s[1]! + s[3]!++) >>> 0;
    s[0] = s[1]! ^ (s[1]! >>> 9);
    s[1] = s[2]! + (s[2]! << 3);
    s[2] = ((s[2]! << 21) | (s[2]! >>> 11)) + sum;
    return sum / 2 ** 32;
  }

  /** Both ends included. */
  integer(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("There is nothing to pick from");
    return items[this.integer(0, items.length - 1)]!;
  }

  sample<Item>(items: readonly Item[], count: number): Item[] {
    if (count > items.length) throw new RangeError(`Cannot draw ${count} of ${items.length}`);
    const rest = [...items];
    for (let index = 0; index < count; index += 1) {
      const other = this.integer(index, rest.length - 1);
      [rest[index], rest[other]] = [rest[other]!, rest[index]!];
    }
    return rest.slice(0, count);
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    return this.sample(items, items.length);
  }

  /** `count` items in any order, each as often as the others. With too few places, the first ones are kept. */
  spread<Item>(items: readonly Item[], count: number): Item[] {
    return this.shuffle(Array.from({ length: count }, (_, index) => items[index % items.length]!));
  }

  characters(length: number, alphabet = "0123456789abcdef"): string {
    let text = "";
    while (text.length < length) text += alphabet[this.integer(0, alphabet.length - 1)];
    return text;
  }

  uuid(): string {
    return this.characters(30).replace(/^(.{8})(.{4})(.{3})(.{3})/, `$1-$2-4$3-${this.characters(1, "89ab")}$4-`);
  }

  /** A template tag that picks among alternatives, as in say`{Hi|Hello{| there}} ${name}`. Values are left as they are. */
  readonly say = (strings: TemplateStringsArray, ...values: readonly (string | number)[]): string => {
    if (!parsed.has(strings)) parsed.set(strings, parseAlternatives(strings));
    const expand = (pieces: readonly Piece[]): string =>
      pieces
        .map((piece) =>
          typeof piece === "string" ? piece : typeof piece === "number" ? values[piece] : expand(this.pick(piece)),
        )
        .join("");
    return expand(parsed.get(strings)!);
  };
}

export type Say = Random["say"];
