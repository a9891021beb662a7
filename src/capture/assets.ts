import { fileURLToPath } from "node:url";

/** A script that another process runs as it stands. */
export function assetPath(name: "node-preload.cjs" | "sitecustomize.py" | "namespace-keeper.cjs"): string {
  return fileURLToPath(new URL(`assets/${name}`, import.meta.url));
}
