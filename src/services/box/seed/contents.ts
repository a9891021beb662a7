// Gives a seed's files their versions, and the versions their bytes.
import { SEED_TIME, type SeedContext } from "../../contract.js";
import { groupBy } from "../../kit/lists.js";
import { capText, sha1Of, textOf } from "../content/text.js";
import { derivedId } from "../ids.js";
import { extensionOf } from "../items/names.js";
import type { Given } from "./shorthand.js";

type File = Given["box_files"][number];
type Version = Given["box_file_versions"][number];

/** Agent Diff's paths start from its repository's root, and its files lie beside its seed. */
const AGENT_DIFF_PREFIX = "examples/box/seeds/";

function fillBytes(version: Version, seed: SeedContext): void {
  const { local_path: path, text } = version;
  if (version.content !== undefined && version.sha_1 && version.size !== undefined) return;
  let bytes = version.content ? seed.getBytes(version.content) : undefined;
  if (path && !version.content) {
    bytes =
      seed.readFile(path) ??
      (path.startsWith(AGENT_DIFF_PREFIX) ? seed.readFile(path.slice(AGENT_DIFF_PREFIX.length)) : undefined);
    if (!bytes)
      seed.warn(`the file ${path} is missing, or is not below a seed folder, so ${version.name} cannot be downloaded`);
  } else if (!version.content && (typeof text === "string" || !version.size)) {
    bytes = Buffer.from(text ?? "");
  }
  version.content ??= bytes ? seed.putBytes(bytes) : null;
  // A row that gives these keeps them, whatever its bytes are.
  version.size ??= bytes?.length ?? 0;
  version.sha_1 ??= sha1Of(bytes ?? Buffer.alloc(0));
}

function textIn({ text, content }: Version, seed: SeedContext): string | null {
  const bytes = content && seed.getBytes(content);
  return typeof text === "string" ? capText(text) : bytes ? textOf(bytes) : null;
}

/** Versions with no number follow the others, by their times. */
function number(versions: readonly Version[]): void {
  let last = versions.reduce((most, { version_number = 0 }) => Math.max(most, version_number), 0);
  const timeOf = ({ created_at = SEED_TIME }: Version): number => Date.parse(created_at);
  for (const version of versions.toSorted((a, b) => timeOf(a) - timeOf(b))) version.version_number ??= ++last;
}

function completeFile(file: File, versions: Version[], rows: Given, seed: SeedContext): void {
  const named = versions.find(({ id }) => id !== undefined && id === file.file_version_id);
  number(versions);
  // Content on the file's own row is its latest version.
  if (!named && (versions.length === 0 || (file.text ?? file.content ?? file.local_path ?? null) !== null)) {
    const { file_version_id: id, text, content, local_path, size, sha_1, modified_at, modified_by_id } = file;
    const least = Number.parseInt(file.version_number ?? "") || 1;
    const version_number = versions.reduce((most, one) => Math.max(most, one.version_number! + 1), least);
    const own = {
      id,
      file_id: file.id,
      version_number,
      text,
      content,
      local_path,
      size,
      sha_1,
      created_at: modified_at!,
      modified_by_id: modified_by_id!,
    };
    versions.push(own);
    rows.box_file_versions.push(own);
  }
  for (const version of versions) {
    version.id ??= derivedId("version", file.id, version.version_number);
    version.name ??= file.name;
    version.modified_by_id ??= file.created_by_id ?? undefined;
    version.created_at ??= file.created_at!;
    version.modified_at ??= version.created_at;
    fillBytes(version, seed);
  }
  const latest = versions.reduce((best, one) => (one.version_number! > best.version_number! ? one : best));
  file.extension ??= extensionOf(file.name ?? "");
  if (latest === named && file.text !== undefined && file.sha_1) return;
  const { id, size, sha_1, version_number } = latest;
  // Only a setup gives a later version to a file that names its current one.
  const kept = named && latest !== named ? {} : { size: file.size ?? size, sha_1: file.sha_1 ?? sha_1 };
  Object.assign(file, {
    file_version_id: id,
    version_number: String(version_number),
    text: textIn(latest, seed),
    size,
    sha_1,
    ...kept,
  });
  if (latest.created_at! > file.modified_at!) {
    Object.assign(file, {
      modified_at: latest.created_at,
      content_modified_at: latest.created_at,
      modified_by_id: latest.modified_by_id,
    });
  }
}

export function completeContents(rows: Given, seed: SeedContext): void {
  const versions = groupBy(rows.box_file_versions, ({ file_id }) => file_id);
  for (const file of rows.box_files) completeFile(file, versions.get(file.id) ?? [], rows, seed);
}
