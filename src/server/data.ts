import { accessSync, chmodSync, constants, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Logger } from "pino";
import { codeOf, messageOf, StartupError } from "../errors.js";
import { openStore, type Store } from "../store/open.js";
import { defaultDataDir, type Settings } from "./options.js";

/** Where a server keeps things. */
export interface Data extends Store {
  readonly caDir: string;
}

function makeWritable(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK | constants.X_OK);
  } catch (error) {
    throw new StartupError(
      `Cannot write to the data folder ${folder} (${codeOf(error) ?? messageOf(error)}). ` +
        "Make it writable, or choose another with --data-dir.",
    );
  }
}

function makeTemporary(): string {
  const folder = mkdtempSync(join(tmpdir(), "soundstage-"));
  // Under root, Postgres runs as another user and must pass through. What is inside is closed.
  chmodSync(folder, 0o711);
  return folder;
}

export async function openData(settings: Settings, logger: Logger): Promise<Data> {
  const { databaseUrl, store, connections, throwaway } = settings;
  const temporary = throwaway && settings.dataDir === undefined;
  const dataDir = temporary ? makeTemporary() : resolve(settings.dataDir ?? defaultDataDir());
  const removeTemporary = (): void => void (temporary && rmSync(dataDir, { recursive: true, force: true }));
  if (databaseUrl === undefined || settings.caDir === undefined) makeWritable(dataDir);
  try {
    const opened = await openStore({ databaseUrl, store, dataDir, durable: !throwaway, connections, logger });
    const caDir = settings.caDir ?? join(dataDir, "ca");
    return { ...opened, caDir, close: () => opened.close().finally(removeTemporary) };
  } catch (error) {
    removeTemporary();
    throw error;
  }
}
