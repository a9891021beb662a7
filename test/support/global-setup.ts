import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { startCluster } from "../../src/store/cluster/cluster.js";

declare module "vitest" {
  export interface ProvidedContext {
    /** Null when the tests run on PGlite. */
    postgresUrl: string | null;
    /** Is removed at the end of the run. */
    runFolder: string;
  }
}

/** One Postgres for the whole run, in which each server has a database of its own. */
export default async function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), "soundstage-tests-"));
  chmodSync(folder, 0o711);
  const wanted = process.env.SOUNDSTAGE_TEST_STORE;
  const cluster =
    wanted === "pglite" ? undefined : await startCluster({ folder: join(folder, "postgres"), durable: false });
  if (!cluster && wanted !== "pglite") {
    if (process.env.CI) throw new Error("Postgres is not installed. Set SOUNDSTAGE_TEST_STORE=pglite to do without.");
    console.warn("Postgres is not installed, so the tests run on PGlite.");
  }
  project.provide("runFolder", folder);
  project.provide("postgresUrl", cluster?.url ?? null);
  return async () => {
    await cluster?.stop();
    rmSync(folder, { recursive: true, force: true });
  };
}
