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

/** Compiles a pattern written for Python's `re.search`. Throws a SyntaxError if it is broken. */
export function compilePythonPattern(pattern: string): RegExp {
  const leading = /^(?:\(\?[a-zA-Z]+\))*/.exec(pattern)![0];
  const flags = new Set(leading.replace(/[(?)]/g, ""));
  for (const flag of flags) if (!"aimsux".includes(flag)) throw new SyntaxError(`unknown flag "${flag}"`);

  const escape = (token: string, table: Record<string, string>): string => {
    const character = token.slice(1);
    if (/^U[0-9a-f]{8}$/i.test(character)) return `\\u{${character.slice(1)}}`;
    if (/^[A-Za-z0-9]/.test(character)) return (!flags.has("a") && table[character]) || token;
    return `\\u{${character.codePointAt(0)!.toString(16)}}`;
  };

  let inComment = false;
  const source = pattern.slice(leading.length).replace(TOKEN, (token) => {
    if (flags.has("x")) {
      inComment = token === "#" || (inComment && token !== "\n");
      if (inComment || /^\s$/.test(token)) return "";
    }
    if (token.length > 1) {
      if (token.startsWith("\\")) return ANCHORS[token.slice(1)] ?? escape(token, ESCAPES);
      if (token.startsWith("[")) {
        const members = token.slice(1, -1);
        if (members === "" || members === "^") throw new SyntaxError("unterminated character class");
        return `[${members.replace(CLASS_TOKEN, (inner) => (inner === "]" ? "\\]" : escape(inner, ESCAPES_IN_CLASS)))}]`;
      }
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
