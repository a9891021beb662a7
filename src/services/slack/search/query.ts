export interface Term {
  readonly text: string;
  /** A quoted term is matched exactly; any other allows for English endings. */
  readonly isPhrase: boolean;
  /** It ended in `*`. */
  readonly isPrefix: boolean;
  readonly isNegated: boolean;
  /** Other ways in which a message may hold the same thing. */
  readonly aliases?: readonly string[];
}

const MODIFIERS = [
  "in",
  "from",
  "to",
  "with",
  "creator",
  "is",
  "has",
  "hasmy",
  "type",
  "before",
  "after",
  "on",
  "during",
] as const;

export interface Filter {
  readonly name: (typeof MODIFIERS)[number];
  readonly value: string;
  readonly isNegated: boolean;
}

export interface Query {
  readonly terms: readonly Term[];
  readonly filters: readonly Filter[];
}

// An open quotation runs to the end. Markup stays whole, since a label may hold spaces.
const TOKEN = new RegExp(
  String.raw`(-?)(?:(${MODIFIERS.join("|")}):\s*)?(?:[@#]?"([^"]*)"?|(<[@#][^<>]*>|[^\s"]+))`,
  "gi",
);

/** Splits a search into terms and modifiers. Any text is a valid search. */
export function parseQuery(query: string): Query {
  const terms: Term[] = [];
  const filters: Filter[] = [];
  for (const [, minus, modifier, quoted, bare = ""] of query.replace(/[“”]/g, '"').matchAll(TOKEN)) {
    const isNegated = minus === "-";
    const name = MODIFIERS.find((known) => known === modifier?.toLowerCase());
    const text = (quoted ?? bare).trim();
    if (name) filters.push({ name, value: text, isNegated });
    else if (/[^*]/.test(text)) {
      const isPrefix = quoted === undefined && text.endsWith("*");
      terms.push({ text: isPrefix ? text.slice(0, -1) : text, isPhrase: quoted !== undefined, isPrefix, isNegated });
    }
  }
  return { terms, filters };
}

/** The id in `<@U1|name>` or `<#C1|name>`, or the name after `@` or `#`. */
export function referenceIn(value: string): string {
  return /^<[@#]([^|>]*)/.exec(value)?.[1] ?? value.replace(/^[@#]/, "");
}
