import { sortedBy } from "../model/listing.js";
import type { Repo } from "../model/repo.js";
import { figuresOf } from "../render/repositories.js";

/** By `created`, `updated`, `pushed`, `stars` or `forks`, and otherwise by name. */
export async function sortRepos(repos: readonly Repo[], sort: string, way: string): Promise<Repo[]> {
  const keyOf = async (repo: Repo): Promise<string | number> => {
    if (sort === "pushed") return (await figuresOf(repo)).pushed_at;
    if (sort === "forks") return (await figuresOf(repo)).forks;
    return (
      { created: repo.row.created_at, updated: repo.row.updated_at, stars: repo.row.stargazers.length }[sort] ??
      repo.name.toLowerCase()
    );
  };
  const keyed = await Promise.all(repos.map(async (repo) => ({ repo, key: await keyOf(repo) })));
  return sortedBy(keyed, ({ key }) => key, way).map(({ repo }) => repo);
}
