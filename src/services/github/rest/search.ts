import { notImplemented } from "../../kit/errors.js";
import { parameter } from "../../kit/rest/operation.js";
import { found, unprocessable } from "../errors.js";
import { labelsOf } from "../model/labels.js";
import { type Listing, sortedBy } from "../model/listing.js";
import { findRepoById } from "../model/repo.js";
import { resolveCommit } from "../model/refs.js";
import { encodePath, type Fields, renderUser } from "../render/accounts.js";
import { renderCommit } from "../render/git.js";
import { renderIssues, renderLabel } from "../render/issues.js";
import { renderMinimalRepo, renderRepos } from "../render/repositories.js";
import { searchIssues } from "../search/issues.js";
import { sortRepos } from "../search/order.js";
import { type FoundFile, searchAccounts, searchCode, searchCommits, searchRepos } from "../search/others.js";
import { direction, each, mediaOf, operation, pageAsked, paged } from "./operation.js";

const [MAX_RESULTS, FRAGMENTS] = [1000, 2];
const asked = { q: parameter.text, order: direction };

function results<Item>(
  input: Parameters<typeof paged>[0],
  items: readonly Item[] | Listing<Item>,
  render: (items: Item[]) => Promise<unknown[]>,
  more: Fields = {},
): Promise<unknown> {
  const { page, size } = pageAsked(input.request);
  if ((page - 1) * size >= MAX_RESULTS)
    throw unprocessable(`Only the first ${MAX_RESULTS} search results are available`);
  const wrap = (shown: unknown[], total_count: number): Fields => ({
    total_count,
    incomplete_results: false,
    items: shown.map((item) => ({ ...(item as Fields), score: 1 })),
    ...more,
  });
  return paged(input, items, render, { wrap, most: MAX_RESULTS });
}

/** The first lines that hold a word, each with the lines around it. */
function textMatches({ content }: FoundFile, words: readonly string[], object_url: string): Fields[] {
  const lines = content.toString().split("\n");
  const matchesIn = (text: string): Fields[] =>
    words.flatMap((word) => {
      const start = text.toLowerCase().indexOf(word.toLowerCase());
      return start < 0 ? [] : { text: text.slice(start, start + word.length), indices: [start, start + word.length] };
    });
  const hits = lines.flatMap((line, index) => (matchesIn(line).length > 0 ? index : [])).slice(0, FRAGMENTS);
  const fragments = hits.map((index) =>
    lines
      .slice(Math.max(0, index - 1), index + 2)
      .join("\n")
      .slice(0, 1000),
  );
  return fragments.map((fragment) => ({
    object_url,
    object_type: "FileContent",
    property: "content",
    fragment,
    matches: matchesIn(fragment),
  }));
}

export const search = [
  operation({
    name: "search/issues-and-pull-requests",
    route: "GET /search/issues",
    query: { ...asked, sort: parameter.text, search_type: parameter.text },
    ignores: ["advanced_search"],
    differences:
      "The best match is the newest. A semantic search matches words, and any one of them if nothing has all",
    async run(input, session) {
      const { q = "", sort, order, search_type } = input.query;
      const loosely = search_type === "semantic" || search_type === "hybrid";
      const issues = await searchIssues(session, q, {
        sort: sort === "best-match" ? undefined : sort || undefined,
        order,
        loosely,
      });
      return results(input, issues, (page) => renderIssues(session, page), { search_type: "lexical" });
    },
  }),
  operation({
    name: "search/repos",
    route: "GET /search/repositories",
    query: { ...asked, sort: parameter.text },
    async run(input, session) {
      const { q = "", sort, order = "desc" } = input.query;
      if (sort === "help-wanted-issues") throw notImplemented("sorting by help-wanted-issues");
      const repos = await searchRepos(session, q);
      return results(
        input,
        sort ? await sortRepos(repos, sort === "updated" ? "pushed" : sort, order) : repos,
        renderRepos,
      );
    },
  }),
  operation({
    name: "search/code",
    route: "GET /search/code",
    query: { q: parameter.text },
    ignores: ["sort", "order"],
    async run(input, session) {
      const { files, words } = await searchCode(session, input.query.q ?? "");
      const render = async (file: FoundFile): Promise<Fields> => {
        const { repo, path, sha } = file;
        const tip = await resolveCommit(repo);
        const url = `${repo.url}/contents/${encodePath(path)}?ref=${tip}`;
        return {
          ...{
            name: path.split("/").at(-1),
            path,
            sha,
            url,
            git_url: `${repo.url}/git/blobs/${sha}`,
            html_url: `${repo.html}/blob/${tip}/${encodePath(path)}`,
          },
          repository: renderMinimalRepo(repo),
          ...(mediaOf(input.request) === "text-match" && { text_matches: textMatches(file, words, url) }),
        };
      };
      return results(input, files, each(render));
    },
  }),
  operation({
    name: "search/commits",
    route: "GET /search/commits",
    query: { ...asked, sort: parameter.oneOf("author-date", "committer-date") },
    async run(input, session) {
      const { q = "", sort, order = "desc" } = input.query;
      const commits = sortedBy(
        await searchCommits(session, q),
        (commit) => (sort === "author-date" ? commit.authored_at : commit.committed_at),
        order,
      );
      return results(
        input,
        commits,
        each(async ({ repo, sha }) => ({ ...(await renderCommit(repo, sha)), repository: renderMinimalRepo(repo) })),
      );
    },
  }),
  operation({
    name: "search/users",
    route: "GET /search/users",
    query: { ...asked, sort: parameter.oneOf("followers", "repositories", "joined") },
    async run(input, session) {
      const { q = "", sort, order = "desc" } = input.query;
      if (sort === "repositories") throw notImplemented("sorting by repositories");
      const accounts = await searchAccounts(session, q);
      const sorted = sort === "joined" ? sortedBy(accounts, ({ created_at }) => created_at, order) : accounts;
      return results(
        input,
        sorted,
        each((account) => renderUser(session, account.login, !("bio" in account))),
      );
    },
  }),
  operation({
    name: "search/labels",
    route: "GET /search/labels",
    query: { q: parameter.text, repository_id: parameter.integer },
    async run(input, session) {
      const repo = found(await findRepoById(session, input.query.repository_id ?? -1));
      const words = (input.query.q ?? "").toLowerCase().split(/\s+/).filter(Boolean);
      const labels = (await labelsOf(repo)).filter(({ name, description }) =>
        words.some((word) => `${name} ${description ?? ""}`.toLowerCase().includes(word)),
      );
      return results(
        input,
        labels,
        each((label) => renderLabel(repo, label)),
      );
    },
  }),
];
