import type { Command } from "commander";

/** Ends with a usage error if a flag for a throwaway server was typed beside `--server`, where it would be ignored. */
export function refuseThrowawayFlags(command: Command): void {
  const { server, isolate } = command.opts<{ server?: string; isolate?: boolean }>();
  const ignored = ["seeds", "testsuites", "store", ...(isolate ? [] : ["egress", "allowHost"])];
  const typed = command.options.find(
    (option) =>
      ignored.includes(option.attributeName()) && command.getOptionValueSource(option.attributeName()) === "cli",
  );
  if (server !== undefined && typed)
    command.error(`error: ${typed.long} is for a throwaway server; give it to \`soundstage serve\``);
}
