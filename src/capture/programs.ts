import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** An ordinary user's PATH often leaves these out. */
const SYSTEM_FOLDERS = ["/usr/bin", "/bin", "/usr/sbin", "/sbin"];

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH?.split(delimiter).filter(Boolean) ?? []), ...SYSTEM_FOLDERS];
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return folders.map((folder) => resolve(folder, file)).find(isExecutable);
}

/** Throws as `spawn` would. Behind a wrapper, a program that cannot start looks like one that failed. */
export function requireSpawnable(name: string, cwd: string, searchPath = "/usr/bin:/bin"): void {
  const candidates = (name.includes("/") ? [""] : searchPath.split(delimiter)).map((folder) =>
    resolve(cwd, folder, name),
  );
  if (candidates.some(isExecutable)) return;
  const code = candidates.some((path) => existsSync(path)) ? "EACCES" : "ENOENT";
  throw Object.assign(new Error(`spawn ${name} ${code}`), { code, syscall: `spawn ${name}`, path: name });
}
