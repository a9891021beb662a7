import type { Command } from "commander";

/** Ends with a usage error if any of these flags was typed. A variable may be set for another command's sake. */
export function refuseFlags(command: Command, names: readonly string[], reason: string): void {
  const typed = command.options.find((option) => {
    const name = option.attributeName();
    return names.includes(name) && command.getOptionValueSource(name) === "cli";
  });
  if (typed) command.error(`error: ${typed.long} ${reason}`);
}

/** Refuses the flags for a throwaway server when a running one is used, which would ignore them. */
export function refuseThrowawayFlags(command: Command): void {
  const { server, env, isolate } = command.opts<{ server?: string; env?: string; isolate?: boolean }>();
  if (server === undefined && env === undefined) return;
  refuseFlags(command, ["seeds", "testsuites", "store"], "is for a throwaway server; give it to `soundstage serve`");
  if (!isolate) refuseFlags(command, ["egress", "allowHost"], "needs --isolate here; or give it to `soundstage serve`");
}
