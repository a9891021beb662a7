import { chownSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { StartupError } from "../../errors.js";
import { type PostgresProcess, runPostgresProgram } from "./process.js";
import { type Account, findPrograms, postgresAccount, type Programs } from "./programs.js";

export interface Cluster {
  readonly url: string;
  readonly major: number;
  stop(): Promise<void>;
}

export interface ClusterOptions {
  /** Made if it is missing; its parent must exist. */
  readonly folder: string;
  /** False skips every flush to disk, for data that is thrown away. */
  readonly durable: boolean;
  /** Told when Postgres has died and is being started again. */
  readonly onCrash?: (output: string) => void;
}

const USER = "soundstage";
const POLL_MS = 10;
/** How long a Postgres whose server was just killed may take to notice. */
const HANDOVER_MS = 2_000;
const SOCKET_FOLDER_LIMIT = 80;

const SETTINGS = [
  "listen_addresses=",
  "port=5432",
  "max_connections=300",
  "max_locks_per_transaction=256",
  "shared_buffers=256MB",
  "max_wal_size=512MB",
  "wal_level=minimal",
  "max_wal_senders=0",
  // The journal and the request log turn over within seconds.
  "autovacuum_naptime=5s",
  "log_checkpoints=off",
];
const THROWAWAY_SETTINGS = ["fsync=off", "synchronous_commit=off", "full_page_writes=off"];

const lastLine = (output: string): string => {
  const lines = output.trim().split("\n");
  return lines.findLast((line) => /FATAL|PANIC|error/.test(line)) ?? lines.at(-1) ?? "";
};

function makeOwnedFolder(prefix: string, { uid, gid }: Account): string {
  const folder = mkdtempSync(prefix);
  if (uid !== undefined && gid !== undefined) chownSync(folder, uid, gid);
  return folder;
}

/** Builds beside `folder` and then renames, so that an interrupted start leaves no half-made cluster. */
async function initialise({ folder, durable }: ClusterOptions, programs: Programs, account: Account): Promise<void> {
  const draft = makeOwnedFolder(`${folder}-new-`, account);
  try {
    const flags = ["-U", USER, "-A", "trust", "-E", "UTF8", "--locale=C", ...(durable ? [] : ["--no-sync"])];
    const initdb = runPostgresProgram(join(programs.folder, "initdb"), account, draft, (at) => ["-D", at, ...flags]);
    if ((await initdb.exited) !== 0) {
      throw new StartupError(
        `Postgres could not set up ${folder} (${lastLine(initdb.output())}). ` +
          "Choose another --data-dir, or set DATABASE_URL.",
      );
    }
    if (!existsSync(join(folder, "PG_VERSION"))) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** What the lock file in `folder` says of the Postgres that holds it. */
function holderOf(folder: string): { pid: number; status: string } | undefined {
  try {
    const lines = readFileSync(join(folder, "postmaster.pid"), "utf8").split("\n");
    return { pid: Number(lines[0]), status: lines[7]?.trim() ?? "" };
  } catch {
    return undefined;
  }
}

async function becomesReady(postgres: PostgresProcess, folder: string): Promise<boolean> {
  let running = true;
  void postgres.exited.then(() => (running = false));
  while (running) {
    const holder = holderOf(folder);
    if (holder?.pid === postgres.pid && holder?.status === "ready") return true;
    await sleep(POLL_MS);
  }
  return false;
}

/** Postgres's own lock file is what keeps a second server out of the folder. */
async function launch(folder: string, start: () => PostgresProcess): Promise<PostgresProcess> {
  const deadline = Date.now() + HANDOVER_MS;
  for (;;) {
    const postgres = start();
    if (await becomesReady(postgres, folder)) return postgres;
    if (!/lock file .* already exists|shared memory block .* in use/.test(postgres.output())) {
      throw new StartupError(
        `Postgres could not start in ${folder} (${lastLine(postgres.output())}). ` +
          "Mend that, choose another --data-dir, or set DATABASE_URL.",
      );
    }
    if (Date.now() > deadline && holderOf(folder)?.status !== "stopping") {
      throw new StartupError(`Another server is already using ${folder}. Stop it, or choose another --data-dir.`);
    }
    await sleep(20 * POLL_MS);
  }
}

/** Starts a Postgres of our own, on a Unix socket. Undefined if the folder is new and no Postgres is installed. */
export async function startCluster(options: ClusterOptions): Promise<Cluster | undefined> {
  const { folder, durable, onCrash } = options;
  const account = postgresAccount();
  const versionFile = join(folder, "PG_VERSION");
  const major = existsSync(versionFile) ? Number(readFileSync(versionFile, "utf8")) : undefined;
  const programs = findPrograms(account, major);
  if (!programs && major === undefined) return undefined;
  if (!programs) {
    throw new StartupError(
      `${folder} was made by Postgres ${major}, which is not installed. ` +
        `Install Postgres ${major}, convert the folder with pg_upgrade, or choose another --data-dir.`,
    );
  }
  if (major === undefined) await initialise(options, programs, account);

  // Only the owner can enter this folder, which is what makes trust authentication safe. Its path must be short.
  const shared = account.uid === undefined && tmpdir().length < SOCKET_FOLDER_LIMIT - 25 ? tmpdir() : "/tmp";
  const sockets = makeOwnedFolder(join(shared, "soundstage-socket-"), account);
  const removeSockets = (): void => rmSync(sockets, { recursive: true, force: true });
  const settings = [...SETTINGS, ...(durable ? [] : THROWAWAY_SETTINGS)].flatMap((setting) => ["-c", setting]);
  const start = (): PostgresProcess =>
    runPostgresProgram(join(programs.folder, "postgres"), account, folder, (at) => [
      ...["-D", at, "-k", sockets],
      ...settings,
    ]);

  let current = launch(folder, start);
  await current.catch((error: unknown) => {
    removeSockets();
    throw error;
  });
  let stopping = false;
  void (async () => {
    while (!stopping) {
      const postgres = await current.catch(() => undefined);
      await (postgres?.exited ?? sleep(HANDOVER_MS));
      if (stopping) return;
      if (postgres) onCrash?.(lastLine(postgres.output()));
      current = launch(folder, start);
    }
  })();

  return {
    url: `postgresql://${USER}@localhost:5432/postgres?host=${encodeURIComponent(sockets)}&sslmode=disable`,
    major: programs.major,
    async stop() {
      stopping = true;
      await (await current.catch(() => undefined))?.stop();
      removeSockets();
    },
  };
}
