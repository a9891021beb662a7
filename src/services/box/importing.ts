// Turns a folder on disk into a seed: one user, whose All Files holds what the folder does.
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join, resolve, sep } from "node:path";
import { messageOf } from "../../errors.js";
import { DocumentProblems } from "../../files/document.js";
import { LITTER } from "../kit/importing/archive.js";
import { type Converted, Draft, type ImportOptions } from "../kit/importing/draft.js";
import { MIB, sizeText } from "../kit/importing/limits.js";
import { derivedId, ROOT } from "./ids.js";
import { allowedName, foldName } from "./items/names.js";
import { LIMITS } from "./limits.js";
import type { BoxTables } from "./tables.js";

/** The seed carries the bytes in base64, and must fit in one request to the server. */
const MOST_BYTES = 80 * MIB;
/** Names that start with a dot, such as `.git` and `.env`, and the lock files of Office. */
const HIDDEN = /^(\.|~\$)/;

/** `report.txt` becomes `report (1).txt` if the folder has one already. */
function freeName(wanted: string, taken: Set<string>): string {
  const [, stem = "", extension = ""] = /^(.+?)(\.[^.]{1,20})?$/s.exec(wanted) ?? [];
  let name = wanted;
  for (let count = 1; taken.has(foldName(name)); count++)
    name = `${[...stem].slice(0, 220).join("")} (${count})${extension}`;
  taken.add(foldName(name));
  return name;
}

export async function convertFolder(top: string, options: ImportOptions): Promise<Converted> {
  const draft = new Draft<BoxTables>(top, options);
  const refuse = (cause: string): never => {
    throw new DocumentProblems([`${top}: ${cause}`]);
  };
  const wanted = options.as ?? "owner@example.com";
  const owner = draft.add("box_users", {
    id: derivedId("user", wanted),
    role: "admin",
    ...(wanted.includes("@") ? { login: wanted } : { name: wanted }),
  });
  draft.note("invented", "a user, who owns everything");
  const mostBytes = Math.min(MOST_BYTES, draft.limits.unpackedBytes);
  const files: { path: Buffer; row: object; shown: string }[] = [];
  let [entries, bytes] = [0, 0];

  // Paths are bytes, since a name on disk need not be UTF-8.
  async function walk(folder: Buffer, shownFolder: string, parent_id: string, depth: number): Promise<void> {
    if (depth > LIMITS.folderDepth) refuse(`has folders more than ${LIMITS.folderDepth} deep`);
    const found = await readdir(folder, { withFileTypes: true, encoding: "buffer" }).catch((error) =>
      refuse(`cannot read ${shownFolder || "it"} (${messageOf(error)})`),
    );
    // macOS takes accented letters apart.
    const named = found.map((entry) => ({ entry, given: entry.name.toString().normalize() }));
    const taken = new Set<string>();
    for (const { entry, given } of named.sort((a, b) => Buffer.compare(Buffer.from(a.given), Buffer.from(b.given)))) {
      if (++entries > draft.limits.entries)
        refuse(`has more than ${draft.limits.entries} entries; import a part of it`);
      if (LITTER.test(entry.isDirectory() ? `${given}/` : given)) continue;
      if (HIDDEN.test(given) || !(entry.isFile() || entry.isDirectory())) {
        draft.note("left out", HIDDEN.test(given) ? "hidden files and folders" : "links and special files");
        continue;
      }
      const [path, shown] = [Buffer.concat([folder, Buffer.from(sep), entry.name]), join(shownFolder, given)];
      const name = freeName(allowedName(given), taken);
      if (name !== given) draft.note("changed", "names that Box refuses, or that differ only in case");
      const { size, mtime } = await stat(path).catch((error) => refuse(`cannot read ${shown} (${messageOf(error)})`));
      const row = { id: derivedId(parent_id, name), name, parent_id, modified_at: mtime.toISOString() };
      if (entry.isDirectory()) {
        await walk(path, shown, draft.add("box_folders", row).id!, depth + 1);
        continue;
      }
      if (size > draft.limits.fileBytes) refuse(`${shown} is larger than ${sizeText(draft.limits.fileBytes)}`);
      if ((bytes += size) > mostBytes) refuse(`holds more than ${sizeText(mostBytes)}; import a part of it`);
      files.push({ path, shown, row: draft.add("box_files", row) });
    }
  }

  await walk(Buffer.from(top), "", ROOT, 0);
  if (files.length === 0) refuse("holds no files");
  for (const { path, row, shown } of files) {
    const content = await readFile(path).catch((error) => refuse(`cannot read ${shown} (${messageOf(error)})`));
    Object.assign(row, { content: { base64: content.toString("base64") } });
  }
  return draft.finish(`The folder ${basename(resolve(top))}, in Box.`, owner.id!);
}
