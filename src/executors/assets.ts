import { fileURLToPath } from "node:url";

/** A script or folder of scripts that another process runs as they stand. */
export function assetPath(name: string): string {
  return fileURLToPath(new URL(`assets/${name}`, import.meta.url));
}

/** A folder that ships at the top of the package. */
export function packagePath(name: "dist/tasks" | "seeds" | "skills" | "testsuites"): string {
  return fileURLToPath(new URL(`../../${name}`, import.meta.url));
}
