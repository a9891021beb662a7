// Files and history, as both APIs read and write them.
import { sql } from "kysely";
import { isFolder, isPlainFile, type Signature } from "../git/objects.js";
import { siteSignature } from "../git/records.js";
import { listTree, type PathEntry, writeFiles } from "../git/trees.js";
import { sortedBy } from "./listing.js";
import { updateRef } from "./ref-updates.js";
import { HEADS, tipOf } from "./refs.js";
import type { Repo } from "./repo.js";

const LANGUAGES = new Map(
  Object.entries({
    TypeScript: "ts tsx mts",
    JavaScript: "js jsx mjs cjs",
    Python: "py",
    Go: "go",
    Rust: "rs",
    Java: "java",
    Kotlin: "kt kts",
    Swift: "swift",
    Ruby: "rb",
    PHP: "php",
    C: "c h",
    "C++": "cc cpp hpp",
    "C#": "cs",
    Shell: "sh bash",
    HTML: "html",
    CSS: "css",
    SQL: "sql",
    HCL: "tf",
    Markdown: "md",
    JSON: "json",
    YAML: "yml yaml",
    TOML: "toml",
    Text: "txt",
  }).flatMap(([language, endings]) => endings.split(" ").map((ending) => [ending, language] as const)),
);
/** These can be searched for, but are not counted as a repository's languages. */
const DATA = ["Markdown", "JSON", "YAML", "TOML", "Text", "SQL"];

export const languageOf = (path: string): string | undefined =>
  LANGUAGES.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");

/** The plain files of a commit, by default the newest of the default branch. */
export async function filesOf(repo: Repo, commit?: string): Promise<PathEntry[]> {
  const { git } = repo;
  const tree = await git.treeOf(commit ?? (await tipOf(repo, repo.row.default_branch)));
  return repo.remember(`files ${tree}`, async () => (await git.run(listTree(git.objects, tree))).filter(isPlainFile));
}

export async function sizesOf(repo: Repo, entries: readonly { sha: string }[]): Promise<Map<string, number>> {
  return new Map((await repo.git.rowsOf(entries.map(({ sha }) => sha))).map(({ sha, size }) => [sha, size]));
}

/** Bytes by language, the most first. */
export async function languagesOf(repo: Repo): Promise<[string, number][]> {
  const files = (await filesOf(repo)).filter(({ path }) => !DATA.includes(languageOf(path) ?? DATA[0]!));
  const [sizes, totals] = [await sizesOf(repo, files), new Map<string, number>()];
  for (const { path, sha } of files)
    totals.set(languageOf(path)!, (totals.get(languageOf(path)!) ?? 0) + sizes.get(sha)!);
  return sortedBy([...totals], ([, bytes]) => -bytes);
}

/** What lies directly in a folder. Undefined if there is no such folder. */
export async function folderAt({ git }: Repo, commit: string, path: string): Promise<PathEntry[] | undefined> {
  const entry = await git.entryAt(commit, path);
  if (!isFolder(entry)) return undefined;
  const [entries] = await git.run(git.objects.trees([entry!.sha]));
  return entries!.map(({ name, mode, sha }) => ({ path: path ? `${path}/${name}` : name, mode, sha }));
}

export async function findReadme(repo: Repo, commit: string, folder?: string): Promise<PathEntry | undefined> {
  for (const place of folder === undefined ? [".github", "", "docs"] : [folder]) {
    const entry = (await folderAt(repo, commit, place))?.find(
      (one) => isPlainFile(one) && /(^|\/)readme(\.\w+)?$/i.test(one.path),
    );
    if (entry) return entry;
  }
  return undefined;
}

export interface NewCommit {
  readonly branch: string;
  readonly message: string;
  /** Null removes a file. */
  readonly files: readonly (readonly [string, Buffer | null])[];
  readonly author?: Signature | undefined;
  readonly committer?: Signature | undefined;
}

export async function commitFiles(
  repo: Repo,
  { branch, message, files, author, committer }: NewCommit,
): Promise<string> {
  const { session, git } = repo;
  const parent = await tipOf(repo, branch);
  const tree = await git.run(writeFiles(git.objects, await git.treeOf(parent), files));
  const people = {
    author: author ?? committer ?? session.signature,
    committer: committer ?? siteSignature(session.now),
  };
  const to = git.objects.writeCommit({ tree, parents: parent ? [parent] : [], ...people, message });
  await updateRef(repo, { ref: HEADS + branch, to });
  return to;
}

export interface HistoryFilter {
  readonly path?: string | null | undefined;
  /** A login or an address. */
  readonly author?: string | null | undefined;
  readonly since?: string | null | undefined;
  readonly until?: string | null | undefined;
}

/** The commits that lead to `tip`, the newest first. */
export async function historyOf(
  repo: Repo,
  tip: string,
  { path, author, since, until }: HistoryFilter,
): Promise<string[]> {
  const all = (await repo.git.graph()).log(tip);
  const place = path?.split("/").filter(Boolean).join("/");
  if (!place && !author && !since && !until) return all;
  let query = repo.db.selectFrom("commits").select("sha").where("network", "=", repo.row.network);
  if (author) query = query.where(sql<boolean>`lower(${author}) in (lower(author), lower(author_email))`);
  if (since) query = query.where("committed_at", ">=", since);
  if (until) query = query.where("committed_at", "<=", until);
  if (place)
    query = query.where(
      sql<boolean>`exists (select from jsonb_array_elements_text(paths) path where starts_with(path || '/', ${`${place}/`}))`,
    );
  const fitting = new Set((await query.execute()).map(({ sha }) => sha));
  const graph = await repo.git.graph();
  for (const sha of place ? fitting : []) {
    // As in git, a merge that took the path whole from one side did not change it.
    const [, ...merged] = graph.parentsOf(sha);
    const at = async (commit: string): Promise<string | undefined> => (await repo.git.entryAt(commit, place!))?.sha;
    for (const parent of merged) if ((await at(parent)) === (await at(sha))) fitting.delete(sha);
  }
  return all.filter((sha) => fitting.has(sha));
}
