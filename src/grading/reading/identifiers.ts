import { type Reader, type Reading, type Span, spanOf } from "./reading.js";

/** What the environment's services know of identifiers. */
export interface IdentifierFacts {
  /** In upper case, such as `ENG`. */
  readonly prefixes: ReadonlySet<string>;
  identifierAt(url: URL): string | undefined;
}

interface Mention extends Span {
  /** `ENG-12`, `#12` or `OWNER/REPO#12`, in upper case. */
  readonly name: string;
  /** `sure` for a link, `usual` for `ENG-12`, `loose` for `eng-12`, `eng12` or `ENG 12`. */
  readonly form: "sure" | "usual" | "loose";
}

const KEYED =
  /(?<![\p{L}\p{N}]|\p{Lu}-)([A-Za-z][A-Za-z\d]{0,9}(?=-)|[A-Z]{2,10}|[A-Za-z]{2,10}(?=_?\d))([-— _]?)(\d{1,9})(?![\p{L}\p{N}]|[.:]\d)/gu;
const NUMBERED = /(?<![\p{L}\p{N}&/.-])((?:[\w.-]{1,100}\/)?[\w.-]{1,100})?#(\d{1,9})(?![\p{L}\p{N}])/gu;
/** "ENG-41, 43 or 48" and "ENG-41/43/48", but not "ENG-41, 3 days late". */
const CONTINUED = /(?: ?[,/&] ?(?:or |and )?| or | and )(\d{1,9})(?=$|\n|[,/.;)?!](?!\d)|(?<=\/\d+)\/\d| or | and )/y;
/** "ENG-41-43" and "ENG-41..43". */
const RANGE_END = /(?:-|\.{2,3})(\d{1,9})(?![\p{L}\p{N}-])/uy;
const LONGEST_RANGE = 100;
const IDENTIFIER = /^(?:[A-Z][A-Z\d]{0,9}-|(?:[\w.-]+\/)?[\w.-]*#)\d+$/i;

export const isIdentifier = (text: string): boolean => IDENTIFIER.test(text);

function scan(reading: Reading, facts: IdentifierFacts): Mention[] {
  const { prose, links } = reading;
  const found: Mention[] = [];
  for (const match of prose.matchAll(KEYED)) {
    const [, written = "", joint, number] = match;
    const prefix = written.toUpperCase();
    const form = joint === "-" && written === prefix ? "usual" : "loose";
    found.push({ ...spanOf(match), name: `${prefix}-${Number(number)}`, form });
    RANGE_END.lastIndex = spanOf(match).end;
    const last = Math.min(Number(RANGE_END.exec(prose)?.[1] ?? 0), Number(number) + LONGEST_RANGE);
    // Ranges are spelt out only while that is cheap. Whoever writes more has named too much already.
    for (let next = Number(number) + 1; next <= last && found.length < prose.length + LONGEST_RANGE; next++) {
      found.push({ ...spanOf(match), name: `${prefix}-${next}`, form: "loose" });
    }
    CONTINUED.lastIndex = spanOf(match).end;
    for (let next; (next = CONTINUED.exec(prose));) {
      const { end } = spanOf(next);
      found.push({ start: end - next[1]!.length, end, name: `${prefix}-${Number(next[1])}`, form: "loose" });
    }
  }
  for (const match of prose.matchAll(NUMBERED)) {
    const place = /^(pr|issue)$/i.test(match[1] ?? "") ? "" : (match[1] ?? "");
    found.push({ ...spanOf(match), name: `${place}#${Number(match[2])}`.toUpperCase(), form: "usual" });
  }
  for (const { url, ...span } of links) {
    const name = url && facts.identifierAt(url);
    if (name) found.push({ ...span, name: name.toUpperCase(), form: "sure" });
  }
  return found.sort((a, b) => a.start - b.start);
}

const prefixOf = (name: string): string => (name.includes("#") ? "#" : name.slice(0, name.lastIndexOf("-")));

/** Whether one of `#12`, `REPO#12` and `OWNER/REPO#12` is short for the other. */
function abbreviates(short: string, long: string): boolean {
  return long.endsWith(short.startsWith("#") ? short : `/${short}`);
}

export function identifierReader(items: readonly string[], facts: IdentifierFacts): Reader<Mention> {
  const listed = new Map(items.map((item) => [item.toUpperCase(), item]));
  const listedPrefixes = new Set([...listed.keys()].map(prefixOf));
  return {
    mentions: (reading) => reading.once("identifiers", () => scan(reading, facts)),
    nameOf({ name, form }) {
      if (listed.has(name)) return listed.get(name);
      const prefix = prefixOf(name);
      if (prefix === "#") {
        const fitting = [...listed].filter(([item]) => abbreviates(name, item) || abbreviates(item, name));
        if (fitting.length > 0) return fitting.length === 1 ? fitting[0]![1] : undefined;
      }
      // "UTF-8" and a booking's reference have the same form, so only a prefix in use counts, where those are known.
      const inUse = listedPrefixes.has(prefix) || facts.prefixes.has(prefix);
      return inUse || form === "sure" || (form === "usual" && facts.prefixes.size === 0) ? name : undefined;
    },
  };
}
