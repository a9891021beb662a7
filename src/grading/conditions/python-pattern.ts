const WORD = "\\p{L}\\p{N}_";
const WORD_EDGE = `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`;
const END = "(?![^])";

// Python's classes cover all of Unicode; JavaScript's only ASCII.
const ESCAPES: Record<string, string> = {
  w: `[${WORD}]`,
  W: `[^${WORD}]`,
  d: "\\p{Nd}",
  D: "\\P{Nd}",
  b: WORD_EDGE,
  B: `(?!${WORD_EDGE})`,
};
const ESCAPES_IN_CLASS: Record<string, string> = { w: WORD, d: "\\p{Nd}", D: "\\P{Nd}" };
const ANCHORS: Record<string, string> = { A: "(?<![^])", Z: END };

const ESCAPE = String.raw`\\(?:[pP]\{[^}]*\}|U[0-9a-fA-F]{8}|[^])`;
const TOKEN = new RegExp(
  [
    ESCAPE,
    String.raw`\[\^?\]?(?:\\[^]|[^\]\\])*\]`,
    String.raw`\{(?:\d+|\d*,\d*)\}`,
    String.raw`\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)`,
    "[^]",
  ].join("|"),
  "gu",
);
const CLASS_TOKEN = new RegExp(`${ESCAPE}|\\]`, "gu");

const LEADING_FLAGS = /^(?:\(\?[a-zA-Z]+\))*/;
const BACKREFERENCE = /^(?:\\[1-9k]|\(\?P=)/;
const ANYWHERE_AHEAD = /^\(\?=\.\*\??([^]*)\)$/;

export type Pattern = Pick<RegExp, "test">;

/** A pattern's tokens, with each group as one. Undefined if the parts cannot be looked for apart. */
function outerParts(body: string): string[] | undefined {
  const parts: string[] = [];
  let depth = 0;
  for (const token of body.match(TOKEN) ?? []) {
    if (BACKREFERENCE.test(token) || (token === "|" && depth === 0)) return undefined;
    if (token.startsWith("(?#")) continue;
    parts.push(depth > 0 ? parts.pop()! + token : token);
    if (token === "(" || token === "(?P<") depth += 1;
    if (token === ")") depth -= 1;
  }
  return parts;
}

/** What stands between one `.*` and the next. */
function betweenGaps(parts: readonly string[]): string[] {
  const pieces = [""];
  for (let index = 0; index < parts.length; index += 1) {
    if (parts[index] === "." && parts[index + 1] === "*") {
      index += parts[index + 2] === "?" ? 2 : 1;
      pieces.push("");
    } else pieces.push(pieces.pop()! + parts[index]!);
  }
  return pieces;
}

function occurInOrder(pieces: readonly RegExp[], text: string): boolean {
  let from = 0;
  return pieces.every((piece) => {
    piece.lastIndex = from;
    from = piece.exec(text)?.index ?? -1;
    return from >= 0;
  });
}

/**
 * Compiles a pattern written for Python's `re.search`. Throws a SyntaxError if it is broken.
 *
 * `(?=.*a)(?=.*b)` and `a.*b` are the usual ways to ask for both, and take quadratic time on a text that lacks one.
 * A long message would turn that failure into an error, so each part is first looked for just once.
 */
export function compilePythonPattern(pattern: string): Pattern {
  const whole = translate(pattern);
  const leading = LEADING_FLAGS.exec(pattern)![0];
  const parts = leading.includes("x") ? undefined : outerParts(pattern.slice(leading.length));
  if (!parts) return whole;
  const searchFor = (part: string): RegExp => new RegExp(translate(leading + part), `${whole.flags}g`);
  const ahead = parts.flatMap((part) => ANYWHERE_AHEAD.exec(part)?.[1] ?? []).map((part) => [searchFor(part)]);
  const pieces = betweenGaps(parts);
  const needed = pieces.length > 1 ? [...ahead, pieces.map(searchFor)] : ahead;
  // Only whether it matches counts, and a lazy gap does not first run to the end of the text.
  const lazy = translate(leading + pieces.join(".*?"));
  return { test: (text) => needed.every((sequence) => occurInOrder(sequence, text)) && lazy.test(text) };
}

function translate(pattern: string): RegExp {
  const leading = LEADING_FLAGS.exec(pattern)![0];
  const flags = new Set(leading.replace(/[(?)]/g, ""));
  for (const flag of flags) if (!"aimsux".includes(flag)) throw new SyntaxError(`unknown flag "${flag}"`);

  const escape = (token: string, table: Record<string, string>): string => {
    const character = token.slice(1);
    if (/^U[0-9a-f]{8}$/i.test(character)) return `\\u{${character.slice(1)}}`;
    if (/^[A-Za-z0-9]/.test(character)) return (!flags.has("a") && table[character]) || token;
    return `\\u{${character.codePointAt(0)!.toString(16)}}`;
  };

  const characterClass = (token: string): string => {
    const negated = token.startsWith("[^");
    const written = token.slice(negated ? 2 : 1, -1);
    if (written === "") throw new SyntaxError("unterminated character class");
    let hasNonWord = false;
    const members = written.replace(CLASS_TOKEN, (inner) => {
      if (inner !== "\\W" || flags.has("a")) return inner === "]" ? "\\]" : escape(inner, ESCAPES_IN_CLASS);
      hasNonWord = true;
      // A class cannot hold a negated one. Spaces are a part of \W, and keep its place.
      return "\\s";
    });
    if (!hasNonWord) return `[${negated ? "^" : ""}${members}]`;
    return negated ? `(?:(?![${members.replace(/^\^/, "\\^")}])[${WORD}])` : `(?:[^${WORD}]|(?=[${WORD}])[${members}])`;
  };

  let inComment = false;
  const source = pattern.slice(leading.length).replace(TOKEN, (token) => {
    if (flags.has("x")) {
      inComment = token === "#" || (inComment && token !== "\n");
      if (inComment || /^\s$/.test(token)) return "";
    }
    if (token.length > 1) {
      if (token.startsWith("\\")) return ANCHORS[token.slice(1)] ?? escape(token, ESCAPES);
      if (token.startsWith("[")) return characterClass(token);
      if (token.startsWith("{,")) return `{0${token.slice(1)}`;
      if (token === "(?P<") return "(?<";
      if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
      return token.startsWith("(?#") ? "" : token;
    }
    if (token === ".") return flags.has("s") ? "[^]" : "[^\\n]";
    if (token === "^") return flags.has("m") ? "(?<![^\\n])" : "^";
    if (token === "$") return flags.has("m") ? "(?![^\\n])" : `(?=\\n?${END})`;
    return "{}]".includes(token) ? `\\${token}` : token;
  });

  try {
    return new RegExp(source, flags.has("i") ? "iu" : "u");
  } catch (error) {
    // V8's message quotes the translation, which the author never wrote.
    throw new SyntaxError((error as Error).message.replace(/^[^]*: /, "").toLowerCase(), { cause: error });
  }
}
