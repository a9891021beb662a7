import { type Entry, headlineOf, isFolder, messageBodyOf, MODE, type Signature, timeOf } from "../git/objects.js";
import { type FileDiff, patchOf, unifiedDiff } from "../git/patches.js";
import type { PathEntry } from "../git/trees.js";
import { nodeId } from "../ids.js";
import { loginsByEmail, type NamedCommit } from "../model/git-data.js";
import type { Ref } from "../model/refs.js";
import type { Repo } from "../model/repo.js";
import { encodePath, type Fields, renderUser, stamp } from "./accounts.js";

/** GitHub leaves out a longer patch. */
const MAX_PATCH = 400_000;

export const UNSIGNED = { verified: false, reason: "unsigned", signature: null, payload: null, verified_at: null };

export const renderSignature = (who: Signature): Fields => ({
  name: who.name,
  email: who.email,
  date: stamp(timeOf(who)),
});
export const base64Lines = (content: Buffer): string => content.toString("base64").replace(/.{1,60}/g, "$&\n");

export function renderGitCommit(
  repo: Repo,
  { sha, author, committer, tree, message, parents }: NamedCommit,
  api = "git/commits",
): Fields {
  const links = (commit: string): Fields => ({
    sha: commit,
    url: `${repo.url}/${api}/${commit}`,
    html_url: `${repo.html}/commit/${commit}`,
  });
  return {
    ...links(sha),
    node_id: nodeId("Commit", repo.row.id, sha),
    author: renderSignature(author),
    committer: renderSignature(committer),
    tree: { sha: tree, url: `${repo.url}/git/trees/${tree}` },
    message: message.replace(/\n+$/, ""),
    parents: parents.map(links),
    verification: UNSIGNED,
  };
}

export async function renderCommits(repo: Repo, shas: readonly string[]): Promise<Fields[]> {
  const [commits, loginOf] = await Promise.all([repo.git.commits(shas), loginsByEmail(repo.session)]);
  return commits.map((commit) => {
    const { author, committer, tree, message, verification, ...outer } = renderGitCommit(repo, commit, "commits");
    return {
      ...outer,
      commit: {
        author,
        committer,
        message,
        tree,
        url: `${repo.url}/git/commits/${commit.sha}`,
        comment_count: 0,
        verification,
      },
      comments_url: `${repo.url}/commits/${commit.sha}/comments`,
      author: renderUser(repo.session, loginOf(commit.author.email)),
      committer: renderUser(repo.session, loginOf(commit.committer.email)),
    };
  });
}

export const renderCommit = async (repo: Repo, sha: string): Promise<Fields> => (await renderCommits(repo, [sha]))[0]!;

export function renderSimpleCommit({ sha, tree, message, author, committer }: NamedCommit): Fields {
  const person = ({ name, email }: Signature): Fields => ({ name, email });
  return {
    id: sha,
    tree_id: tree,
    message: message.trimEnd(),
    timestamp: stamp(timeOf(committer)),
    author: person(author),
    committer: person(committer),
  };
}

export function renderFileDiff(repo: Repo, commit: string, file: FileDiff): Fields {
  const { path, status, additions, deletions, previousPath, hunks } = file;
  return {
    ...{
      sha: (file.after ?? file.before)!.sha,
      filename: path,
      status,
      additions,
      deletions,
      changes: additions + deletions,
    },
    blob_url: `${repo.html}/blob/${commit}/${encodeURIComponent(path)}`,
    raw_url: `${repo.html}/raw/${commit}/${encodeURIComponent(path)}`,
    contents_url: `${repo.url}/contents/${encodeURIComponent(path)}?ref=${commit}`,
    ...(hunks && hunks.length <= MAX_PATCH && { patch: patchOf(file) }),
    ...(previousPath !== undefined && { previous_filename: previousPath }),
  };
}

export function totalsOf(files: readonly FileDiff[]): { additions: number; deletions: number } {
  return {
    additions: files.reduce((sum, file) => sum + file.additions, 0),
    deletions: files.reduce((sum, file) => sum + file.deletions, 0),
  };
}

/** Commits as mails, which `git am` takes. */
export async function mailedPatches({ git }: Repo, shas: readonly string[]): Promise<Buffer> {
  const commits = (await git.commits(shas)).filter(({ parents }) => parents.length < 2);
  const parts: Buffer[] = [];
  for (const [index, { sha, author, message, parents }] of commits.entries()) {
    const date = new Date(timeOf(author)).toUTCString().replace("GMT", "+0000");
    const subject = `[PATCH${commits.length > 1 ? ` ${index + 1}/${commits.length}` : ""}] ${headlineOf(message)}`;
    const head = `From ${sha} Mon Sep 17 00:00:00 2001\nFrom: ${author.name} <${author.email}>\nDate: ${date}\nSubject: ${subject}\n\n`;
    const diff = unifiedDiff(await git.diff(parents[0], sha));
    git.objects.spend(diff.length >> 4);
    parts.push(Buffer.from(`${head}${`${messageBodyOf(message)}\n`.trimStart()}---\n\n`), diff, Buffer.from("\n"));
  }
  return Buffer.concat(parts);
}

export function renderRef(repo: Repo, { name, sha, commit }: Ref): Fields {
  const type = sha === commit ? "commit" : "tag";
  return {
    ref: name,
    node_id: nodeId("Ref", repo.row.id, name),
    url: `${repo.url}/git/${encodePath(name)}`,
    object: { sha, type, url: `${repo.url}/git/${type}s/${sha}` },
  };
}

const kindOf = (entry: Entry): string =>
  isFolder(entry) ? "dir" : entry.mode === MODE.link ? "symlink" : entry.mode === MODE.submodule ? "submodule" : "file";

/** `sign` lets a client with no token follow the link to the file's bytes. */
export function renderContent(
  repo: Repo,
  ref: string,
  entry: PathEntry,
  size: number,
  sign: (url: string) => string,
): Fields {
  const { path, sha } = entry;
  const [type, place] = [kindOf(entry), `${encodePath(ref)}/${encodePath(path)}`];
  const url = `${repo.url}/contents/${encodePath(path)}?ref=${encodeURIComponent(ref)}`;
  const html_url = `${repo.html}/${type === "dir" ? "tree" : "blob"}/${place}`;
  const git_url = `${repo.url}/git/${type === "dir" ? "trees" : "blobs"}/${sha}`;
  const download_url =
    type === "dir" || type === "submodule"
      ? null
      : sign(`${repo.session.hostUrl("raw.githubusercontent.com")}/${repo.name}/${place}`);
  return {
    name: path.slice(path.lastIndexOf("/") + 1),
    path,
    sha,
    size,
    url,
    html_url,
    git_url,
    download_url,
    type,
    _links: { self: url, git: git_url, html: html_url },
  };
}
