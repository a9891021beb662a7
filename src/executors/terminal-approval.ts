import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { printable } from "../printable.js";
import type { Approver, Decision, Proposal } from "./approval.js";

export interface TerminalApprovalOptions {
  /** Standard input and standard error by default. */
  readonly input?: Readable;
  readonly output?: Writable;
  /** A shell command that is given a file's path. By default VISUAL, then EDITOR, then vi. */
  readonly editor?: string;
}

/** The lines from the first that differs to the last. */
function changedLines(before: string | null, after: string): string[] {
  const [removed, added] = [before?.split("\n") ?? [], after.split("\n")];
  let same = 0;
  while (same < removed.length && removed[same] === added[same]) same++;
  while (Math.min(removed.length, added.length) > same && removed.at(-1) === added.at(-1)) {
    removed.pop();
    added.pop();
  }
  const marked = (sign: string, lines: string[]): string[] => lines.slice(same).map((line) => `${sign} ${line}`);
  return [`@@ line ${same + 1}`, ...marked("-", removed), ...marked("+", added)];
}

function shown(proposal: Proposal): string {
  const lines =
    proposal.kind === "command"
      ? [`Run this ${proposal.language}?`, ...proposal.content.split("\n").map((line) => `  ${line}`)]
      : [`Write ${proposal.path}?`, ...changedLines(proposal.previous, proposal.content)];
  return `\n${lines.map(printable).join("\n")}\n`;
}

async function inEditor(editor: string, content: string): Promise<Decision> {
  const dir = await mkdtemp(join(tmpdir(), "soundstage-edit-"));
  try {
    const file = join(dir, "proposal");
    await writeFile(file, content);
    const [status] = await once(spawn(`${editor} "${file}"`, { shell: true, stdio: "inherit" }), "close");
    return status === 0 && { edit: await readFile(file, "utf8") };
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}

/** The end of the input, as when nobody is there, counts as no. */
async function askLine(input: Readable, output: Writable, question: string): Promise<string> {
  output.write(question);
  if (input.readableEnded) return "";
  const reader = createInterface({ input });
  const [line = ""] = await Promise.race([once(reader, "line"), once(reader, "close")]);
  reader.close();
  return (line as string).trim();
}

/** There is one terminal, however many executors ask. */
let turn: Promise<unknown> = Promise.resolve();

/** Asks at the terminal. */
export function terminalApproval(options: TerminalApprovalOptions = {}): Approver {
  const { env } = process;
  const { input = process.stdin, output = process.stderr, editor = env.VISUAL || env.EDITOR || "vi" } = options;
  async function ask(proposal: Proposal): Promise<Decision> {
    const answer = await askLine(input, output, `${shown(proposal)}[y]es, [e]dit, [n]o, or a reason to refuse: `);
    if (/^y(es)?$/i.test(answer)) return true;
    if (/^e(dit)?$/i.test(answer)) return inEditor(editor, proposal.content);
    return /^(no?)?$/i.test(answer) ? false : { reject: answer };
  }
  return (proposal) => {
    const decision = turn.then(() => ask(proposal));
    turn = decision.catch(() => {});
    return decision;
  };
}
