import { randomBytes } from "node:crypto";
import { Command, type Option } from "commander";
import { Soundstage } from "../../client/soundstage.js";
import type { ServerOptions } from "../../server/options.js";
import { flag } from "./flags.js";

/** The flags that decide which server a command uses. All but `server` apply to a throwaway one. */
export interface ServerFlags {
  readonly server?: string;
  readonly seeds?: string[];
  readonly testsuites?: string[];
  readonly plugin?: string[];
  readonly egress?: ServerOptions["egress"];
  readonly allowHost?: string[];
  readonly store?: ServerOptions["store"];
  readonly sharedReads?: boolean;
}

export interface Connection {
  readonly client: Soundstage;
  /** Stops the server if it is a throwaway one. */
  close(): Promise<void>;
}

export const serverFlag = (
  description = "the server's URL (default: SOUNDSTAGE_BASE_URL, or http://127.0.0.1:8000)",
): Option => flag("--server <url>", description);

/** The server at `--server`, or else a throwaway one whose random key no child process can learn. */
export async function connectOrStart(flags: ServerFlags, logLevel: "warn" | "silent" = "warn"): Promise<Connection> {
  if (flags.server !== undefined) return { client: new Soundstage({ baseUrl: flags.server }), close: async () => {} };
  const [{ startServer }, { createLogger }] = await Promise.all([
    import("../../server/start.js"),
    import("../../server/logger.js"),
  ]);
  const { seeds, testsuites, plugin: plugins, egress, allowHost: allowHosts, store, sharedReads } = flags;
  const apiKey = randomBytes(24).toString("hex");
  const logger = createLogger(logLevel, "pretty");
  const server = await startServer({
    throwaway: true,
    apiKey,
    seeds,
    testsuites,
    plugins,
    egress,
    allowHosts,
    store,
    sharedReads,
    logger,
  });
  return { client: new Soundstage({ baseUrl: server.url, apiKey }), close: server.close };
}

/** A subcommand that works against a running server. `usage` is its name and its arguments, as in `diff <id>`. */
export function remoteCommand<Flags = object>(
  usage: string,
  description: string,
  flags: readonly Option[],
  act: (client: Soundstage, flags: Flags, first: string, second: string) => Promise<void>,
): Command {
  const [name, ...parameters] = usage.split(" ");
  const command = new Command(name).description(description);
  for (const parameter of parameters) command.argument(parameter);
  for (const option of [...flags, serverFlag()]) command.addOption(option);
  return command.action(() => {
    const given = command.opts<Flags & { server?: string }>();
    return act(new Soundstage({ baseUrl: given.server }), given, command.args[0] ?? "", command.args[1] ?? "");
  });
}
