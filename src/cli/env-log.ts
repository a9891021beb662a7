import type { Command } from "commander";
import type { ReplayRequest, RequestEntry } from "../protocol/episodes.js";
import { readDocument } from "../files/document.js";
import { plural } from "../grading/wording.js";
import { remoteCommand } from "./support/connect.js";
import { jsonFlag } from "./support/flags.js";
import { formatTable, printable, printJson } from "./support/terminal.js";

function rowOf({ number, kind, origin, service, calls, request, changes, gaps, fault, error }: RequestEntry): string[] {
  const operations = calls.map(({ operation }) => operation).join(", ") || (request?.url ?? kind);
  const outcome = [
    ...calls.flatMap((call) => call.error ?? []),
    ...(fault ? [`injected ${fault}`] : []),
    ...gaps.map(({ detail }) => `not implemented: ${detail}`),
    ...(error ? [`failed: ${error}`] : []),
  ];
  const rows = changes.inserts.length + changes.updates.length + changes.deletes.length;
  return [String(number), origin, service ?? "", operations, String(rows), outcome.join("; ") || "ok"].map(printable);
}

export function logCommands(): Command[] {
  return [
    remoteCommand<{ json?: boolean }>(
      "requests <id>",
      "Show the request log; with --json, in the form that replay takes",
      [jsonFlag()],
      async (client, { json }, id) => {
        const [{ proxyUrl: _secret, ...environment }, requests] = await Promise.all([
          client.getEnv(id),
          client.getRequests(id),
        ]);
        if (json) return printJson({ environment, requests });
        process.stdout.write(formatTable([["#", "BY", "SERVICE", "CALL", "ROWS", "OUTCOME"], ...requests.map(rowOf)]));
      },
    ),
    remoteCommand<{ json?: boolean }>(
      "replay <file>",
      "Run a log saved by `requests --json` again; exit 1 at the first difference",
      [jsonFlag()],
      async (client, { json }, file) => {
        const result = await client.replay((await readDocument(file)).value as ReplayRequest);
        const { difference, replayed } = result;
        if (difference) process.exitCode = 1;
        if (json) return printJson(result);
        const lines = difference
          ? [
              `Request ${difference.request} differs in its ${difference.part}:`,
              `  recorded  ${difference.recorded}`,
              `  replayed  ${difference.replayed}`,
            ]
          : [`Identical over ${plural(replayed, "request")}.`];
        process.stdout.write(printable(`${lines.join("\n")}\n`));
      },
    ),
  ];
}
