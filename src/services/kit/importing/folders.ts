import type { Importer } from "../../importer.js";

/** A folder of documents may hold a mail or an invitation too, and is no export for that. */
export function folderVerdict(
  entries: readonly string[],
  isOurs: (name: string) => boolean,
): ReturnType<Importer["recognises"]> {
  const shown = entries.filter((name) => !name.startsWith("."));
  const ours = shown.filter(isOurs).length;
  return ours === 0 ? "no" : 2 * ours >= shown.length ? "surely" : "perhaps";
}
