import type { Command } from "commander";
import type { Soundstage } from "../client/soundstage.js";
import type { DraftRequest } from "../protocol/drafting.js";
import { remoteCommand } from "./support/connect.js";
import { flag, jsonFlag } from "./support/flags.js";
import { printable, printJson } from "./support/terminal.js";

type DraftFlags = DraftRequest & { readonly json?: boolean };

async function run(client: Soundstage, { json, id, prompt, answer }: DraftFlags, envId: string): Promise<void> {
  const draft = await client.draftTest(envId, { id, prompt, answer });
  if (json) printJson(draft);
  else {
    process.stdout.write(process.stdout.isTTY ? printable(draft.yaml) : draft.yaml);
    const remarks = [...draft.notes, ...draft.problems.map((problem) => `Its solution does not pass: ${problem}`)];
    for (const remark of remarks) process.stderr.write(`${printable(remark)}\n`);
  }
  if (draft.problems.length > 0) process.exitCode = 1;
}

export function draftTestCommand(): Command {
  const flags = [
    flag("--prompt <text>", "what an agent will be asked to do"),
    flag("--answer <text>", "a phrase that its answer must have"),
    flag("--id <name>", "the test's id (default: made from the prompt)"),
    jsonFlag(),
  ];
  return remoteCommand("draft-test <id>", "Print a test, with its solution, that asks for what was done", flags, run);
}
