import { Command } from "commander";
import { diagnose, type Finding } from "../doctor/diagnose.js";
import { probes } from "../doctor/probes.js";
import { jsonFlag } from "./support/flags.js";
import { printable, printJson } from "./support/terminal.js";

const NAME_WIDTH = Math.max(...probes.map(({ name }) => name.length));

/** Rows are printed as they come, since a probe may take seconds. */
function printRow(client: string, byHand: string, byRun: string, fix: string): void {
  process.stdout.write(
    `${[client.padEnd(NAME_WIDTH), byHand.padEnd(12), byRun.padEnd(14), fix].join("  ").trimEnd()}\n`,
  );
}

const verdict = (captured: boolean): string => (captured ? "captured" : "NOT captured");

const printFinding = ({ client, proxyVariable, run, fix }: Finding): void =>
  printRow(client, verdict(proxyVariable), verdict(run), printable(fix ?? ""));

async function doctor(names: string[], { json }: { json?: boolean }, self: Command): Promise<void> {
  const matching = (name: string) => probes.filter((probe) => probe.name.toLowerCase().startsWith(name.toLowerCase()));
  const unknown = names.find((name) => matching(name).length === 0);
  if (unknown !== undefined) self.error(`error: no client's name starts with ${JSON.stringify(unknown)}`);
  const chosen = names.length > 0 ? [...new Set(names.flatMap(matching))] : probes;

  if (!json) printRow("Client", "HTTPS_PROXY", "soundstage run", "Fix");
  const diagnosis = await diagnose(chosen, json ? undefined : printFinding);
  const { clients, notInstalled, isolationProblem } = diagnosis;
  if (json) printJson(diagnosis);
  else {
    if (notInstalled.length > 0) process.stdout.write(`\nNot installed: ${notInstalled.join(", ")}\n`);
    process.stdout.write(`\n${printable(isolationProblem ?? "--isolate works on this machine.")}\n`);
  }
  if (clients.some(({ run, isolate }) => !run && !isolate)) process.exitCode = 1;
}

export function command(): Command {
  return new Command("doctor")
    .argument("[client...]", "try only the clients whose names start like this, such as python or node")
    .addOption(jsonFlag())
    .addHelpText("after", "\nNo real host is called. Exits 1 if a client cannot be captured here in any way.")
    .action(doctor);
}
