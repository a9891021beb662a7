// Git's four kinds of object, to and from their bytes.
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { storableText } from "../../../store/values.js";
import { ApiError } from "../../kit/errors.js";

export type ObjectType = "commit" | "tree" | "blob" | "tag";

export interface GitObject {
  readonly type: ObjectType;
  readonly body: Buffer;
}

/** Git data that is corrupt, or past a limit. */
export class GitError extends ApiError {
  constructor(message: string) {
    super(422, "unprocessable", message);
  }
}

/** Stands for no object. */
export const ZERO = "0".repeat(40);
export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
export const MODE = { file: "100644", executable: "100755", link: "120000", folder: "40000", submodule: "160000" };

const MAX_PARENTS = 100;
/** The end of the year 9999. */
const LAST_SECOND = 253_402_300_799;

export const isSha = (text: string): boolean => /^[0-9a-f]{40}$/.test(text);

export function hashOf({ type, body }: GitObject): string {
  return createHash("sha1").update(`${type} ${body.length}\0`).update(body).digest("hex");
}

export interface Entry {
  readonly mode: string;
  readonly sha: string;
}

export interface TreeEntry extends Entry {
  readonly name: string;
  /** The name's bytes, if they are not UTF-8. */
  readonly raw?: Buffer;
}

export const isFolder = (entry: Entry | undefined): boolean => entry?.mode === MODE.folder;
export const isPlainFile = ({ mode }: Entry): boolean => mode.startsWith("100");
export const typeOfEntry = ({ mode }: Entry): ObjectType =>
  mode === MODE.folder ? "tree" : mode === MODE.submodule ? "commit" : "blob";

export function parseTree(body: Buffer): TreeEntry[] {
  const entries: TreeEntry[] = [];
  for (let at = 0; at < body.length;) {
    const space = body.indexOf(32, at);
    const end = body.indexOf(0, at);
    if (space < 0 || end < space || end + 21 > body.length) throw new GitError("badTree: cannot be parsed as a tree");
    // Old tools padded a folder's mode.
    const mode = body.toString("latin1", space - at === 6 && body[at] === 48 ? at + 1 : at, space);
    const sha = body.toString("hex", end + 1, end + 21);
    const name = body.toString("utf8", space + 1, end);
    const raw = name.includes("\uFFFD") ? body.subarray(space + 1, end) : undefined;
    entries.push(raw && !isUtf8(raw) ? { mode, name: raw.toString("latin1"), sha, raw } : { mode, name, sha });
    at = end + 21;
  }
  return entries;
}

/** Git sorts a folder as if its name ended in a slash. */
export function sortKey(entry: TreeEntry): string {
  return (entry.raw ?? Buffer.from(entry.name)).toString("latin1") + (isFolder(entry) ? "/" : "");
}

export function treeBody(entries: Iterable<TreeEntry>): Buffer {
  const keyed = [...entries].map((entry) => ({ entry, key: sortKey(entry) }));
  keyed.sort((a, b) => (a.key < b.key ? -1 : 1));
  const parts = keyed.map(({ entry: { mode, sha }, key }) => {
    return `${mode} ${mode === MODE.folder ? key.slice(0, -1) : key}\0${Buffer.from(sha, "hex").toString("latin1")}`;
  });
  return Buffer.from(parts.join(""), "latin1");
}

export interface Signature {
  readonly name: string;
  readonly email: string;
  readonly seconds: number;
  /** As in `+0100`. */
  readonly zone: string;
}

export interface Commit {
  readonly tree: string;
  readonly parents: readonly string[];
  readonly author: Signature;
  readonly committer: Signature;
  readonly message: string;
}

export interface Tag {
  readonly object: string;
  readonly type: ObjectType;
  readonly name: string;
  readonly tagger: Signature;
  readonly message: string;
}

export function signature(name: string, email: string, time: string): Signature {
  const clean = (text: string): string => text.replace(/[<>\n]/g, "").trim();
  const seconds = Math.max(0, Math.floor(Date.parse(time) / 1000));
  return {
    name: clean(name),
    email: clean(email),
    seconds,
    zone: /([+-]\d\d):?(\d\d)$/.exec(time.slice(11))?.slice(1).join("") ?? "+0000",
  };
}

export const timeOf = ({ seconds }: Signature): string => new Date(seconds * 1000).toISOString();
const signatureText = ({ name, email, seconds, zone }: Signature): string => `${name} <${email}> ${seconds} ${zone}`;

function parseSignature(text = ""): Signature {
  const parts = /^([^<>]*)<([^<>]*)> (\d{1,19}) ([+-]\d{4,6})$/.exec(text);
  if (!parts) throw new GitError("badIdent: invalid author, committer or tagger line");
  return {
    name: parts[1]!.trim(),
    email: parts[2]!,
    seconds: Math.min(Number(parts[3]), LAST_SECOND),
    zone: parts[4]!,
  };
}

function parseHeaders(body: Buffer): { all(name: string): string[]; message: string } {
  const text = storableText(body.toString());
  const end = text.indexOf("\n\n");
  const lines = (end < 0 ? text : text.slice(0, end)).split("\n");
  return {
    all: (name) => lines.filter((line) => line.startsWith(`${name} `)).map((line) => line.slice(name.length + 1)),
    message: end < 0 ? "" : text.slice(end + 2),
  };
}

export function parseCommit(body: Buffer): Commit {
  const { all, message } = parseHeaders(body);
  const [[tree = ""], parents] = [all("tree"), all("parent")];
  const start = `tree ${tree}\n${parents.map((parent) => `parent ${parent}\n`).join("")}`;
  if (![tree, ...parents].every(isSha) || body.toString("latin1", 0, start.length) !== start)
    throw new GitError("badCommit: invalid tree or parent line");
  if (parents.length > MAX_PARENTS) throw new GitError(`A commit may have ${MAX_PARENTS} parents at most`);
  const [author, committer] = [parseSignature(all("author")[0]), parseSignature(all("committer")[0])];
  return { tree, parents, author, committer, message };
}

export function commitBody({ tree, parents, author, committer, message }: Commit): Buffer {
  const people = [`author ${signatureText(author)}`, `committer ${signatureText(committer)}`];
  return Buffer.from(
    [`tree ${tree}`, ...parents.map((parent) => `parent ${parent}`), ...people, "", message].join("\n"),
  );
}

export function parseTag(body: Buffer): Tag {
  const { all, message } = parseHeaders(body);
  const [[object = ""], [type = ""], [name], [tagger = " <> 0 +0000"]] = [
    all("object"),
    all("type"),
    all("tag"),
    all("tagger"),
  ];
  if (!isSha(object) || !/^(commit|tree|blob|tag)$/.test(type) || !name) throw new GitError("badTag: invalid header");
  return { object, type: type as ObjectType, name, tagger: parseSignature(tagger), message };
}

export function tagBody({ object, type, name, tagger, message }: Tag): Buffer {
  return Buffer.from(`object ${object}\ntype ${type}\ntag ${name}\ntagger ${signatureText(tagger)}\n\n${message}`);
}

export const headlineOf = (message: string): string => message.split("\n", 1)[0]!.trim();
export const messageBodyOf = (message: string): string => message.slice(message.split("\n", 1)[0]!.length).trim();
