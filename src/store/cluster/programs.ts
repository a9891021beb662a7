import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export interface Programs {
  readonly folder: string;
  readonly major: number;
}

/** Whom Postgres runs as. Empty for the current user. */
export interface Account {
  readonly uid?: number;
  readonly gid?: number;
}

const OLDEST_MAJOR = 14;
const NOBODY = 65_534;

/** Postgres refuses to run as root. */
export function postgresAccount(): Account {
  if (process.getuid?.() !== 0) return {};
  try {
    const id = (flag: string): number =>
      Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }));
    return { uid: id("-u"), gid: id("-g") };
  } catch {
    return { uid: NOBODY, gid: NOBODY };
  }
}

/** The `bin` folders below `parent` whose names match, newest first. */
function versionedFolders(parent: string, name: RegExp): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((entry) => name.test(entry))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((entry) => join(parent, entry, "bin"));
}

function candidateFolders(): string[] {
  const { PATH = "", CONDA_PREFIX } = process.env;
  return [
    ...PATH.split(delimiter).filter(Boolean),
    ...(CONDA_PREFIX ? [join(CONDA_PREFIX, "bin")] : []),
    ...versionedFolders("/usr/lib/postgresql", /^\d+$/),
    ...versionedFolders("/usr", /^pgsql-\d+$/),
    ...versionedFolders("/opt/homebrew/opt", /^postgresql(@\d+)?$/),
    ...versionedFolders("/usr/local/opt", /^postgresql(@\d+)?$/),
  ];
}

/** The first installation that `account` can run, of the given major version if one is named. */
export function findPrograms(account: Account, major?: number): Programs | undefined {
  if (process.platform === "win32") return undefined;
  for (const candidate of candidateFolders()) {
    if (!existsSync(join(candidate, "initdb")) || !existsSync(join(candidate, "postgres"))) continue;
    const folder = dirname(realpathSync(join(candidate, "postgres")));
    let version: string;
    try {
      const options = { ...account, cwd: "/", encoding: "utf8", stdio: "pipe" } as const;
      version = execFileSync(join(folder, "postgres"), ["--version"], options);
    } catch {
      continue;
    }
    const found = Number(/\d+/.exec(version)?.[0]);
    if (found >= OLDEST_MAJOR && found === (major ?? found)) return { folder, major: found };
  }
  return undefined;
}
