// Turns a local git repository into a seed, with its branches, tags and history. It asks the git program.
import { spawnSync } from "node:child_process";
import { basename, resolve } from "node:path";
import { DocumentProblems } from "../../files/document.js";
import { chooseUser, type Converted, Draft, type ImportOptions } from "../kit/importing/draft.js";
import { MIB, sizeText } from "../kit/importing/limits.js";
import { normalized } from "../kit/normal-forms.js";
import { isRefName } from "./git/names.js";
import { isLogin, isRepositoryName, slugOf } from "./ids.js";
import type { GitHubTables } from "./tables/index.js";

/** The seed carries the pack in base64, and must fit in one request to the server. */
const MOST_BYTES = 80 * MIB;
const [HEADS, TAGS, ORIGIN] = ["refs/heads/", "refs/tags/", "refs/remotes/origin/"];

type GitHubDraft = Draft<GitHubTables>;

class LocalRepository {
  constructor(private readonly folder: string) {}

  refuse(cause: string): never {
    throw new DocumentProblems([`${this.folder}: ${cause}`]);
  }

  /** With `mayLack`, git's answer that there is no such thing gives nothing. */
  bytes(command: readonly string[], { input, mayLack }: { input?: string; mayLack?: boolean } = {}): Buffer {
    // Under a hook or `git rebase --exec`, these name another repository.
    const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_OBJECT_DIRECTORY: undefined };
    const { stdout, stderr, status, error } = spawnSync(
      "git",
      ["--no-replace-objects", "-C", this.folder, ...command],
      { input, env, maxBuffer: MOST_BYTES },
    );
    const code = (error as NodeJS.ErrnoException | undefined)?.code;
    if (code === "ENOENT") this.refuse("is a git repository, and reading it needs the git program");
    if (code === "ENOBUFS") this.refuse(`has more than ${sizeText(MOST_BYTES)} of history`);
    if (status !== 0 && !(mayLack && status === 1))
      this.refuse(`git cannot read it: ${String(stderr).trim().split("\n")[0]}`);
    return stdout;
  }

  lines(...command: Parameters<LocalRepository["bytes"]>): string[] {
    return this.bytes(...command)
      .toString()
      .split("\n")
      .filter(Boolean);
  }
}

/** By whole name. A branch that a clone has only as origin's counts as its own. */
function refsOf(git: LocalRepository, draft: GitHubDraft): Map<string, string> {
  const refs = new Map<string, string>();
  for (const line of git.lines([
    "for-each-ref",
    "--format=%(refname) %(objectname) %(objecttype) %(*objecttype) %(symref)",
  ])) {
    const [given = "", sha = "", type, peeled, alias] = line.split(" ");
    const name = given.startsWith(ORIGIN) ? HEADS + given.slice(ORIGIN.length) : given;
    if (alias || refs.has(name)) continue;
    const clashes =
      name !== given && [...refs.keys()].some((other) => other.startsWith(`${name}/`) || name.startsWith(`${other}/`));
    if (!name.startsWith(HEADS) && !name.startsWith(TAGS))
      draft.note("left out", "stashes, notes and other remotes' refs");
    else if (!isRefName(name) || clashes) draft.note("left out", "refs whose names GitHub would refuse");
    else if (!["commit", "tag"].includes(peeled || type!)) draft.note("left out", "tags of a file or a tree");
    else refs.set(name, sha);
  }
  return refs;
}

function nameOf(git: LocalRepository, folder: string): [owner: string, name: string] {
  const [origin = ""] = git.lines(["config", "remote.origin.url"], { mayLack: true });
  const [, owner = "", name = ""] = /github\.com[:/]+([^/]+)\/([^/]+?)(?:\.git)?\/?$/i.exec(origin) ?? [];
  if (isLogin(owner) && isRepositoryName(name)) return [owner, name];
  const own = basename(resolve(folder).replace(/[/\\]?\.git$/, ""))
    .replace(/[^\w.-]+/g, "-")
    .slice(0, 100);
  return ["example", isRepositoryName(own) ? own : "repository"];
}

/** One for each address, the earliest author first. */
function addAuthors(
  git: LocalRepository,
  draft: GitHubDraft,
  tips: string,
  taken: Set<string>,
): { id: string; names: string[] }[] {
  const authors = new Map<string, { id: string; names: string[] }>();
  for (const line of git.lines(["rev-list", "--stdin", "--reverse", "--format=%x00%an%x00%ae"], { input: tips })) {
    const [, name = "", email = ""] = line.split("\0");
    if (!email || authors.has(email.toLowerCase())) continue;
    const handle = /^(?:\d+\+)?(.+)@users\.noreply\.github\.com$/i.exec(email)?.[1] ?? "";
    const wanted = isLogin(handle)
      ? handle
      : (slugOf(normalized(name, "NFKD").replace(/\p{M}/gu, "")) || slugOf(email.split("@")[0]!))
          .replace(/^_+/, "")
          .slice(0, 32) || "user";
    let login = wanted;
    for (let count = 2; taken.has(login.toLowerCase()); count++) login = wanted.replace(/(\[bot\])?$/, `-${count}$1`);
    taken.add(login.toLowerCase());
    draft.add("users", { login, name: name || null, email });
    authors.set(email.toLowerCase(), { id: login, names: [login, name, email] });
  }
  draft.note("invented", "logins, for authors", authors.size);
  return [...authors.values()];
}

export function convertRepository(folder: string, options: ImportOptions): Converted {
  const draft = new Draft<GitHubTables>(folder, options);
  const git = new LocalRepository(folder);
  const [isShallow, format] = git.lines(["rev-parse", "--is-shallow-repository", "--show-object-format"]);
  if (isShallow === "true") git.refuse("is a shallow clone; run `git fetch --unshallow` in it first");
  if (format !== "sha1") git.refuse(`names its objects by ${format}, and GitHub takes only SHA-1`);
  // Reading one would have git fetch what it lacks.
  if (
    git.lines(["config", "--get-regexp", String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`], {
      mayLack: true,
    }).length > 0
  )
    git.refuse("is a partial clone; clone it again without --filter");

  const refs = refsOf(git, draft);
  const branches = [...refs.keys()].filter((ref) => ref.startsWith(HEADS)).map((ref) => ref.slice(HEADS.length));
  if (branches.length === 0) git.refuse("has no commits on a branch");
  const pointedTo = (ref: string): string =>
    git.lines(["symbolic-ref", "-q", ref], { mayLack: true })[0]?.replace(ORIGIN, "").replace(HEADS, "") ?? "";
  const default_branch =
    [pointedTo(`${ORIGIN}HEAD`), "main", "master", pointedTo("HEAD")].find((name) => branches.includes(name)) ??
    branches[0]!;

  const tips = `${[...new Set(refs.values())].join("\n")}\n`;
  draft.checkRoomFor(Number(git.lines(["rev-list", "--stdin", "--objects", "--count"], { input: tips })[0]));
  const pack = git.bytes(["pack-objects", "--revs", "--stdout", "--delta-base-offset", "--threads=1", "-q"], {
    input: tips,
  });

  const [org, name] = nameOf(git, folder);
  const taken = new Set([org.toLowerCase()]);
  const authors = addAuthors(git, draft, tips, taken);
  const agent = options.as
    ? chooseUser(folder, authors, options.as)
    : ["agent", "the-agent", "an-agent"].find((login) => !taken.has(login))!;
  if (!options.as) draft.add("users", { login: agent });
  draft.note(
    "invented",
    options.as ? "an organisation, which owns it" : "an organisation, which owns it, and its owner",
  );
  draft.add("organizations", { login: org });
  for (const user of new Set([agent, ...authors.map(({ id }) => id)]))
    draft.add("memberships", { org, user, role: user === agent ? "admin" : "member" });

  const repo = `${org}/${name}`;
  Object.assign(draft.add("repositories", { full_name: repo, default_branch, private: true }), {
    pack: { base64: pack.toString("base64") },
  });
  for (const [ref, sha] of refs)
    draft.add(ref.startsWith(HEADS) ? "branches" : "tags", { repo, name: ref.replace(/^refs\/\w+\//, ""), sha });
  return draft.finish(`The git repository ${name}, on GitHub.`, agent);
}
