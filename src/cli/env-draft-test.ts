import { Command, Option } from "commander";
import { Soundstage } from "../client/soundstage.js";
import type { Draft, DraftRequest } from "../drafting/schema.js";
import { serverFlag } from "./support/connect.js";
import { jsonFlag } from "./support/flags.js";
import { printable, printJson } from "./support/terminal.js";

interface DraftFlags extends DraftRequest {
  readonly server?: string;
  readonly json?: boolean;
}

async function run(environmentId: string, { server, json, ...request }: DraftFlags): Promise<void> {
  const { transport } = new Soundstage({ baseUrl: server });
  const draft = await transport.call<Draft>("POST", `/env/${encodeURIComponent(environmentId)}/draft-test`, request);
  if (json) printJson(draft);
  else {
    process.stdout.write(process.stdout.isTTY ? printable(draft.yaml) : draft.yaml);
    const remarks = [...draft.notes, ...draft.problems.map((problem) => `Its solution does not pass: ${problem}`)];
    for (const remark of remarks) process.stderr.write(`${printable(remark)}\n`);
  }
  if (draft.problems.length > 0) process.exitCode = 1;
}

export function draftTestCommand(): Command {
  return (
    new Command("draft-test")
      .description("Print a closed-world test, with its solution, that asks for what was done in an environment")
      .argument("<id>", "the environment")
      // These have no variables: SOUNDSTAGE_PROMPT is what an evaluation gives its agent.
      .addOption(new Option("--prompt <text>", "what an agent will be asked to do"))
      .addOption(new Option("--answer <text>", "a phrase that its answer must have"))
      .addOption(new Option("--id <name>", "the test's id (default: made from the prompt)"))
      .addOption(serverFlag())
      .addOption(jsonFlag())
      .action(run)
  );
}
