import { accessSync, constants } from "node:fs";
import { delimiter, resolve } from "node:path";

/** An ordinary user's PATH often leaves these out. */
const SYSTEM_FOLDERS = ["/usr/bin", "/bin", "/usr/sbin", "/sbin"];

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function findProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH?.split(delimiter).filter(Boolean) ?? []), ...SYSTEM_FOLDERS];
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return folders.map((folder) => resolve(folder, file)).find(isExecutable);
}
