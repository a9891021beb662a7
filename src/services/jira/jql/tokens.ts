import { storableText } from "../../../store/values.js";
import { failJql } from "../errors.js";

export interface Token {
  readonly kind: "word" | "quoted" | "sign" | "end";
  readonly text: string;
  readonly at: number;
}

const SPACE = /\s*/y;
const SIGN = /!=|!~|<=|>=|&&?|\|\|?|[=<>~!(),]/y;
const WORD = /cf\s*\[\s*\d+\s*\]|(?:\+(?=\d))?(?:[^\s"'=!<>~(),&|[\]{}*/%+^$#@?;\\]|\\[^])+(?:\[[\w.-]*\][\w.]*)?/iy;
const QUOTED = /"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'/y;
const ESCAPES: Readonly<Record<string, string>> = {
  t: "\t",
  n: "\n",
  r: "\r",
  "\\": "\\",
  '"': '"',
  "'": "'",
  " ": " ",
};

/** `at` is left out at the end of the query, where Jira gives no place. */
export function failSyntax(query: string, message: string, at?: number): never {
  const lines = query.slice(0, at).split("\n");
  const place = at === undefined ? "" : ` (line ${lines.length}, character ${lines.at(-1)!.length + 1})`;
  return failJql(`Error in the JQL Query: ${message}${place}`);
}

function unescape(query: string, text: string, at: number): string {
  const plain = text.replace(/\\(u[0-9a-fA-F]{4}|[^])/g, (escape, name: string, offset: number) => {
    if (name.length > 1) return String.fromCharCode(parseInt(name.slice(1), 16));
    const valid = String.raw`\', \", \t, \n, \r, \\, '\ ' and \uXXXX`;
    const message = `'${escape}' is an illegal JQL escape sequence. The valid escape sequences are ${valid}.`;
    return ESCAPES[name] ?? failSyntax(query, message, at + offset);
  });
  return storableText(plain);
}

function failCharacter(query: string, at: number): never {
  const character = query[at]!;
  if (character === '"' || character === "'") {
    failSyntax(query, `The quoted string '${query.slice(at + 1).split("\n")[0]}' has not been completed.`, at);
  }
  const escape = `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const advice = `You must enclose it in a string or use the escape '${escape}' instead.`;
  return failSyntax(query, `The character '${character}' is a reserved JQL character. ${advice}`, at);
}

/** The last token is the `end`. */
export function tokensOf(query: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(query)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  for (take(SPACE); at < query.length; take(SPACE)) {
    const start = at;
    const sign = take(SIGN);
    const quoted = sign ? undefined : take(QUOTED);
    const text =
      sign ?? unescape(query, quoted?.slice(1, -1) ?? take(WORD) ?? failCharacter(query, at), start + +!!quoted);
    tokens.push({ kind: sign ? "sign" : quoted ? "quoted" : "word", text, at: start });
  }
  return [...tokens, { kind: "end", text: "", at }];
}
