import { Marked, type Tokens } from "marked";
import { type ExecuteOptions, type ExecutionResult, type Executor, failure, NOT_RUN } from "./executor.js";

export interface CodeBlock {
  /** The first word after the fence, in lower case; empty if there is none. */
  readonly language: string;
  readonly code: string;
  /** From `file=PATH` after the fence: the block is that file's text, and is not run. */
  readonly path?: string;
  /** False if the reply ended inside the block. */
  readonly closed: boolean;
}

const FENCES = {
  python: ["python", "python3", "py"],
  bash: ["bash", "sh", "shell"],
  typescript: ["typescript", "ts", "javascript", "js"],
};
const FILE = /\b(?:file|filename|path)=(?:"([^"]+)"|'([^']+)'|(\S+))/;

const languageOf = (word: string): string | undefined =>
  Object.entries(FENCES).find(([, words]) => words.includes(word))?.[0];

function blockOf({ raw, lang = "", text }: Tokens.Code): CodeBlock {
  const fence = /`{3,}|~{3,}/.exec(raw)![0];
  const path = FILE.exec(lang)?.slice(1).find(Boolean);
  return {
    language: lang.replace(FILE, "").trim().toLowerCase().split(/\s/)[0]!,
    code: text && `${text}\n`,
    ...(path && { path }),
    closed: new RegExp(`\\n {0,3}${fence}${fence[0]}*$`).test(raw.trimEnd()),
  };
}

/** The fenced blocks of some Markdown, in order. */
export function extractCodeBlocks(markdown: string): CodeBlock[] {
  const blocks: CodeBlock[] = [];
  const reader = new Marked();
  void reader.walkTokens(reader.lexer(markdown), (token) => {
    if (token.type === "code" && token.codeBlockStyle !== "indented") blocks.push(blockOf(token as Tokens.Code));
  });
  return blocks;
}

/** Undefined for a block that is neither code nor a file, such as a sample of JSON. */
async function runBlock(
  executors: readonly Executor[],
  { language, code, path, closed }: CodeBlock,
  options: ExecuteOptions | undefined,
): Promise<ExecutionResult | undefined> {
  const known = languageOf(language);
  const executor = executors.find((each) => each.language === (known ?? language));
  if (!executor && !known && path === undefined) return undefined;
  // Half a command may mean something else than the whole.
  if (!closed) return failure("The block has no closing fence, so it was left alone.", NOT_RUN);
  if (path === undefined) return executor?.execute(code, options) ?? failure(`Cannot run ${known} here.`, NOT_RUN);
  const editor = [executor, ...executors].find((each) => each?.editFile);
  return editor?.editFile?.({ path, newText: code }, options) ?? failure("Cannot write files here.", NOT_RUN);
}

/** Runs the blocks of a model's reply in order, each with the executor of its language, up to the first that fails. */
export async function executeMarkdown(
  executors: Executor | readonly Executor[],
  markdown: string,
  options?: ExecuteOptions,
): Promise<ExecutionResult> {
  const given = [executors].flat();
  const results: ExecutionResult[] = [];
  for (const block of extractCodeBlocks(markdown)) {
    const result = await runBlock(given, block, options);
    if (result) results.push(result);
    if (result?.status === "error") break;
  }
  const last = results.at(-1);
  if (!last) return failure(`There is no fenced block marked ${given.map((e) => e.language).join(" or ")}.`, NOT_RUN);
  const all = (stream: "stdout" | "stderr"): string => results.map((result) => result[stream]).join("");
  const images = results.flatMap((result) => result.images ?? []);
  return { ...last, stdout: all("stdout"), stderr: all("stderr"), ...(images.length > 0 && { images }) };
}
