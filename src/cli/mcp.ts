import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { Command } from "commander";
import { Soundstage } from "../client/soundstage.js";
import { isCredential } from "../capture/credential.js";
import { capturedEntrances, credentialEntrances, directEntrances, type Entrance } from "../mcp/entrances.js";
import { createMcpServer } from "../mcp/server.js";
import { connectOrStart, serverFlag, type ServerFlags } from "./support/connect.js";
import { formatDiff } from "./support/diff-text.js";
import { flag, listFlag, pluginFlag, seedsFlag, storeFlag } from "./support/flags.js";
import { impersonation } from "./support/impersonation.js";
import { painterFor } from "./support/terminal.js";
import { loadPlugins } from "../plugins/load.js";
import type { Registry } from "../services/registry.js";

interface Flags extends ServerFlags {
  readonly env?: string;
  readonly template?: string[];
  readonly as?: string;
  readonly token?: string[];
}

type Serve = (entrances: readonly Entrance[]) => Promise<void>;

/** A desktop client keeps its servers for as long as it is open, however seldom it calls them. */
const LIFETIME_SECONDS = 7 * 86_400;

function tokensOf({ token = [] }: Flags, self: Command): Map<string, string> {
  const pairs = token.map((text) => text.split(/=(.*)/s, 2) as [string, string]);
  return pairs.every(([, value]) => value) ? new Map(pairs) : self.error("error: --token takes SERVICE=TOKEN");
}

/** Until the client leaves, or a signal comes. */
async function serveUntilEnd(entrances: readonly Entrance[], tokens: ReadonlyMap<string, string>): Promise<void> {
  const connection = serveStdio(() => createMcpServer(entrances, tokens));
  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
  await connection.close();
}

async function serveNew(registry: Registry, flags: Flags, serve: Serve): Promise<void> {
  const { client, close } = await connectOrStart(flags);
  try {
    const who = impersonation(flags.as);
    const environment = await client.initEnv({ templates: flags.template, ttlSeconds: LIFETIME_SECONDS, ...who });
    try {
      await serve(directEntrances(registry, client, environment));
      process.stderr.write(
        formatDiff(
          await client.diffEnv(environment.environmentId),
          await client.listServices(),
          painterFor(process.stderr),
        ),
      );
    } finally {
      await environment[Symbol.asyncDispose]();
    }
  } finally {
    await close();
  }
}

async function run(flags: Flags, self: Command): Promise<void> {
  const tokens = tokensOf(flags, self);
  const { registry } = await loadPlugins(flags.plugin);
  const serve: Serve = (entrances) => {
    const held = entrances.map(({ service }) => service);
    const unknown = [...tokens.keys()].find((name) => !held.includes(name) && !registry.find(name));
    if (unknown !== undefined) self.error(`error: --token takes ${held.map((name) => `${name}=TOKEN`).join(" or ")}`);
    return serveUntilEnd(entrances, tokens);
  };
  if (flags.template && flags.env !== undefined) self.error("error: give --env or --template, not both");
  if (flags.template) return serveNew(registry, flags, serve);
  if (self.getOptionValueSource("as") === "cli") self.error("error: --as needs --template");
  if (flags.env !== undefined) {
    if (isCredential(flags.env)) return serve(await credentialEntrances(registry, flags.env));
    const client = new Soundstage({ baseUrl: flags.server });
    return serve(directEntrances(registry, client, await client.getEnv(flags.env)));
  }
  const needed = "error: give --env or --template, or start this under `soundstage run` or `eval` with their variables";
  return serve(capturedEntrances(registry) ?? self.error(needed));
}

export function command(): Command {
  return new Command("mcp")
    .addOption(flag("--env <id>", "serve this environment, by its id or its proxy URL, and leave it there"))
    .addOption(listFlag("--template <name...>", "serve a new environment from this template, one for each service"))
    .addOption(flag("--as <user>", "with --template, the id or email of the user whom the agent acts as"))
    .addOption(listFlag("--token <service=token>", "send this token with the service's calls"))
    .addOption(serverFlag("the server (default: SOUNDSTAGE_BASE_URL with --env, a throwaway one with --template)"))
    .addOption(pluginFlag())
    .addOption(seedsFlag())
    .addOption(storeFlag())
    .action(run);
}
