// Cures that only the command line can name: the server's messages serve the SDKs too, which have no flags.
import type { Command } from "commander";

const CURES: readonly (readonly [RegExp, string])[] = [
  [
    /\btemplate not found: "[^"]*"$/m,
    "A seed of your own goes by its file's name, less the extension, once the server has its folder: --seeds DIR. A plug-in's needs --plugin DIR.",
  ],
  [
    /^test suite not found$/,
    "A suite of your own goes by its id once the server has its folder: --testsuites DIR. `eval` also takes its file. A plug-in's needs --plugin DIR.",
  ],
  [/cannot tell which service this seed is for|^unknown service/, "A plug-in's seed needs --plugin DIR."],
];

/** A line to print after `message`, or nothing. A message that suggests a spelling needs none. */
export function cureFor(message: string): string {
  const [, cure] = CURES.find(([pattern]) => pattern.test(message)) ?? [];
  return cure === undefined ? "" : `${cure}\n`;
}

/** What follows a usage error. Without `--`, the words of the user's own command are taken for ours. */
export function usageHint(command: Command, words: readonly string[]): string {
  const lacksDashes = command.registeredArguments.some((one) => one.name() === "command") && !words.includes("--");
  return `${lacksDashes ? "Put -- before the command to run. " : ""}Add --help for usage.`;
}
