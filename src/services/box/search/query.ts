// Box's search language: words mean OR; AND, OR and NOT count only in capitals; quotes match a run of words.
import { escapePattern } from "../../../escape-pattern.js";
import { formsOf, UNSPACED, WORD } from "../../kit/words.js";
import { badParameter } from "../errors.js";
import { LIMITS } from "../limits.js";

export interface Term {
  /** Matches whole words, in any of their forms. */
  readonly inText: RegExp;
  /** Also matches the start of a word. */
  readonly inName: RegExp;
  /** ASCII that every match holds, in some case; may be empty. */
  readonly core: string;
}

export interface Query {
  /** An item matches if it has all the terms of any one of these, and none that is excluded. */
  readonly clauses: readonly { readonly all: Term[]; readonly none: Term[] }[];
  readonly excluded: readonly Term[];
}

const LONGEST_QUERY = 1000;
const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
const GAP = String.raw`[^\p{L}\p{M}\p{N}]+`;

function termOf(text: string, isQuoted: boolean): Term | undefined {
  const words = text.replaceAll("İ", "i").toLowerCase().match(WORD);
  if (!words) return undefined;
  const forms = !isQuoted && words.length === 1 ? formsOf(words[0]) : undefined;
  const pieces = (forms ? [forms.stem] : words).flatMap((word) => word.match(/[a-z0-9]+/g) ?? []);
  const core = pieces.sort((a, b) => b.length - a.length)[0] ?? "";
  const run = words.map(escapePattern).join(GAP);
  if (UNSPACED.test(text)) return { inText: new RegExp(run, "iu"), inName: new RegExp(run, "iu"), core };
  const whole = `${forms ? forms.stem + forms.endings : run}(?!${LETTER})`;
  return {
    inText: new RegExp(`(?<!${LETTER})${whole}`, "iu"),
    inName: new RegExp(`(?<!${LETTER})(?:${whole}${isQuoted ? "" : `|${run}`})`, "iu"),
    core,
  };
}

export function parseQuery(text: string): Query {
  const tokens = text.length > LONGEST_QUERY ? undefined : [...text.matchAll(/["“]([^"”]*)["”]|[^\s"]+/g)];
  if (!tokens || tokens.length > LIMITS.searchWords) throw badParameter("query", "The query is too long.");
  const clauses: { all: Term[]; none: Term[] }[] = [];
  const excluded: Term[] = [];
  let [joiner, isNegated] = ["", false];
  for (const [token, quoted] of tokens) {
    if (token === "AND" || token === "OR") joiner = token;
    else if (token === "NOT") isNegated = true;
    else {
      const term = termOf(quoted ?? token, quoted !== undefined);
      if (!term) continue;
      const clause = joiner === "AND" ? clauses.at(-1) : undefined;
      if (isNegated) (clause?.none ?? excluded).push(term);
      else if (clause) clause.all.push(term);
      else clauses.push({ all: [term], none: [] });
      [joiner, isNegated] = ["", false];
    }
  }
  // "NOT draft" alone means everything else.
  return { clauses: clauses.length === 0 && excluded.length > 0 ? [{ all: [], none: [] }] : clauses, excluded };
}

/** What may be searched in one item. */
export type Texts = Readonly<Record<"name" | "description" | "tags" | "comments" | "file_content", string>>;

const WEIGHTS: Readonly<Record<keyof Texts, number>> = {
  name: 16,
  tags: 4,
  description: 3,
  comments: 1,
  file_content: 1,
};

/** Undefined for no match, and otherwise more for a better one. */
export function scoreOf({ clauses, excluded }: Query, texts: Texts): number | undefined {
  const weigh = ({ inName, inText }: Term): number =>
    Object.entries(WEIGHTS).reduce(
      (sum, [part, weight]) =>
        sum + ((part === "name" ? inName : inText).test(texts[part as keyof Texts]) ? weight : 0),
      inText.test(texts.name) ? 2 : 0,
    );
  if (excluded.some(weigh)) return undefined;
  const met = clauses
    .map(({ all, none }) => (none.some(weigh) ? [0] : all.map(weigh)))
    .filter((weights) => weights.every(Boolean));
  return met.length === 0 ? undefined : met.flat().reduce((sum, weight) => sum + weight, 0);
}

/** A pattern for Postgres that every match fits, to spare fetching most of what does not. */
export function roughPattern({ clauses }: Query): string {
  return clauses.map(({ all }) => all.map(({ core }) => core).sort((a, b) => b.length - a.length)[0] ?? "").join("|");
}
