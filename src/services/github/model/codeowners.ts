// CODEOWNERS: who must look at which paths.
import { globMatches } from "../search/glob.js";
import { isPlainFile } from "../git/objects.js";
import { findUser, teamsOf } from "./accounts.js";
import { loginsByEmail } from "./git-data.js";
import { atLeast, type Repo } from "./repo.js";

const PLACES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];
const MAX_RULES = 2000;

export interface Owners {
  readonly users: readonly string[];
  readonly teams: readonly string[];
}

interface Rule {
  readonly pattern: string;
  readonly owners: readonly string[];
}

export function parseCodeowners(text: string): Rule[] {
  const rules = text.split("\n").flatMap((line) => {
    const [pattern, ...owners] = line
      .replace(/(^|\s)#.*/s, "")
      .trim()
      .split(/(?<!\\)\s+/);
    return pattern && pattern.length < 500
      ? { pattern: pattern.replaceAll("\\ ", " "), owners: owners.slice(0, 100) }
      : [];
  });
  return rules.slice(0, MAX_RULES);
}

/** The rules of .gitignore, except that `docs/*` does not reach into folders. */
export function covers(pattern: string, path: string): boolean {
  const bare = pattern.replace(/^\/|\/$/g, "");
  const glob = pattern.slice(0, -1).includes("/") ? bare : `**/${bare}`;
  if (!pattern.endsWith("/") && globMatches(glob, path)) return true;
  return !pattern.endsWith("/*") && globMatches(`${glob}/*/**`, path);
}

async function resolveOwners(repo: Repo, names: readonly string[]): Promise<Owners> {
  const { session } = repo;
  const [users, teams] = [[] as string[], [] as string[]];
  for (const name of names) {
    if (name.includes("/")) {
      const team = (await teamsOf(session, repo.owner)).find(
        ({ org, slug }) => `@${org}/${slug}`.toLowerCase() === name.toLowerCase(),
      );
      if (team) teams.push(team.slug);
      continue;
    }
    const user = await findUser(
      session,
      name.startsWith("@") ? name.slice(1) : ((await loginsByEmail(session))(name) ?? ""),
    );
    if (user && !user.suspended && atLeast(repo.permissionOf(user.login), "write")) users.push(user.login);
  }
  return { users, teams };
}

/** For each rule that is the last to cover one of `paths`, its owners, by the file at `commit`. */
export async function ownersOf(repo: Repo, commit: string, paths: readonly string[]): Promise<Owners[]> {
  const { git } = repo;
  for (const place of PLACES) {
    const entry = await git.entryAt(commit, place);
    if (!entry || !isPlainFile(entry)) continue;
    const rules = parseCodeowners((await git.object(entry.sha)).body.toString());
    git.objects.spend(rules.reduce((sum, { pattern }) => sum + pattern.length, 0) * (paths.join().length / 256));
    const deciding = new Set(paths.flatMap((path) => rules.findLast(({ pattern }) => covers(pattern, path)) ?? []));
    const all = await Promise.all([...deciding].map(({ owners }) => resolveOwners(repo, owners)));
    return all.filter(({ users, teams }) => users.length + teams.length > 0);
  }
  return [];
}
