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
const SIMPLE_LOOKAHEAD = /\(\?=\.\*\??((?:[^()[\\]|\\\D)+)\)/gy;

/**
 * Compiles a pattern written for Python's `re.search`. Throws a SyntaxError if it is broken.
 *
 * `(?=.*a)(?=.*b)` is the usual way to ask for both, and takes quadratic time on a text that lacks one. A long
 * message would turn that failure into an error, so each part is first looked for just once.
 */
export function compilePythonPattern(pattern: string): RegExp {
  const whole = translate(pattern);
  const leading = LEADING_FLAGS.exec(pattern)![0];
  if (leading.includes("x") || pattern.includes("|")) return whole;
  const body = pattern.slice(leading.length);
  const needed = Array.from(
    body.matchAll(SIMPLE_LOOKAHEAD),
    ([, part]) => `(?=[^]*${translate(leading + part!).source})`,
  );
  return needed.length ? new RegExp(`^${needed.join("")}[^]*?${whole.source}`, whole.flags) : whole;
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
