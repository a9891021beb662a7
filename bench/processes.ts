import { type ChildProcess, execFileSync, fork, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Pool } from "undici";
import { type Cluster, startCluster } from "../dist/store/cluster/cluster.js";

export const PROGRAM = fileURLToPath(new URL("../bin/soundstage.js", import.meta.url));

/** For a measure that repeats one read, which would otherwise never reach Postgres. */
export const UNSHARED = "--no-shared-reads";

export type Mode = "durable" | "throwaway" | "pglite";

/** A management API and a proxy: Soundstage's, or the floor's. */
export interface Server {
  readonly url: string;
  readonly api: Pool;
  readonly certificate: string;
  readonly pid: number;
  /** Undefined on PGlite. */
  readonly databaseUrl: string | undefined;
  readonly postgresPid: number | undefined;
  stop(): Promise<void>;
}

async function end(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill();
  await once(child, "exit");
}

/** Starts a script of `servers/`, which answers with a message once it listens. */
export async function startScript<Ready>(
  name: string,
  ...args: string[]
): Promise<Ready & { pid: number; stop(): Promise<void> }> {
  const child = fork(new URL(`servers/${name}.js`, import.meta.url), args, { execArgv: [] });
  const [ready] = (await once(child, "message")) as [Ready];
  return { ...ready, pid: child.pid!, stop: () => end(child) };
}

async function startSoundstageOn(folder: string, cluster: Cluster | undefined, more: string[]): Promise<Ready> {
  const flags = ["--port", "0", "--proxy-port", "0", "--data-dir", folder, "--store", cluster ? "postgres" : "pglite"];
  const child = spawn(process.execPath, [...process.execArgv, PROGRAM, "serve", ...flags, ...more], {
    env: { PATH: process.env.PATH, DATABASE_URL: cluster?.url },
    stdio: ["ignore", "inherit", "pipe"],
  });
  const url = await new Promise<string>((resolve, reject) => {
    child.once("exit", () => reject(new Error("Soundstage did not start")));
    child.stderr.on("data", (chunk: Buffer) => {
      const found = /Listening on (\S+),/.exec(chunk.toString());
      if (found) resolve(found[1]!);
      else if (!chunk.includes('"level":30')) process.stderr.write(chunk);
    });
  });
  return { url, pid: child.pid!, stop: () => end(child) };
}

interface Ready {
  readonly url: string;
  readonly pid: number;
  stop(): Promise<void>;
}

const running = new Set<Server>();

/** For after a measure that failed. */
export async function stopServers(): Promise<void> {
  for (const server of running) await server.stop();
}

/** Each server gets a new Postgres, set up just as `serve` and `run` set up their own. */
export async function startServer(what: "soundstage" | "floor", mode: Mode, ...flags: string[]): Promise<Server> {
  const folder = mkdtempSync(join(tmpdir(), "soundstage-bench-"));
  chmodSync(folder, 0o711);
  const options = { folder: join(folder, "postgres"), durable: mode === "durable" };
  const cluster = mode === "pglite" ? undefined : await startCluster(options);
  if (!cluster && mode !== "pglite") throw new Error("The benchmark needs Postgres to be installed");
  const { url, pid, stop } = await (what === "floor"
    ? startScript<{ url: string }>("floor", cluster!.url)
    : startSoundstageOn(folder, cluster, flags));
  const api = new Pool(url, { headersTimeout: 0 });
  const server: Server = {
    ...{ url, api, pid, databaseUrl: cluster?.url },
    postgresPid: cluster && parseInt(readFileSync(join(options.folder, "postmaster.pid"), "utf8")),
    certificate: await (await api.request({ method: "GET", path: "/ca.pem" })).body.text(),
    async stop() {
      running.delete(server);
      await api.destroy();
      await stop();
      await cluster?.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  running.add(server);
  return server;
}

export function residentMegabytes(pid: number): number {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}
