import { notImplemented } from "../../../kit/errors.js";
import { lazy } from "../../../kit/lazy.js";
import { found, notFound } from "../../errors.js";
import { findIssue } from "../../model/conversations.js";
import { findRepo } from "../../model/repo.js";
import { QUOTAS, rateOf } from "../../replies.js";
import { searchIssues } from "../../search/issues.js";
import { searchAccounts, searchRepos } from "../../search/others.js";
import { type Session, WEB } from "../../session.js";
import { Paged } from "../connections.js";
import { pagedIssues } from "../lists.js";
import { findAccount, findNodes, openNode } from "../nodes.js";
import { actor, heldIssue, heldRepo, organization, type Resolvers } from "../resolvers.js";

const NO_RESULTS = { codeCount: 0, discussionCount: 0, issueCount: 0, repositoryCount: 0, userCount: 0, wikiCount: 0 };

async function search(session: Session, query: string, type: string): Promise<unknown> {
  if (type === "DISCUSSION") throw notImplemented("searching discussions");
  if (query.trim() === "") return new Paged([], () => null, { fields: NO_RESULTS });
  if (type === "REPOSITORY") {
    const repos = await searchRepos(session, query);
    return new Paged(repos, heldRepo, { fields: { ...NO_RESULTS, repositoryCount: repos.length } });
  }
  if (type === "USER") {
    const accounts = await searchAccounts(session, query);
    return new Paged(accounts, (one) => ("bio" in one ? actor : organization)(one.login), {
      fields: { ...NO_RESULTS, userCount: accounts.length },
    });
  }
  const issues = await searchIssues(session, query, { loosely: type === "ISSUE_SEMANTIC" || type === "ISSUE_HYBRID" });
  const how = { issueSearchType: "LEXICAL", lexicalFallbackReason: null };
  return pagedIssues(session, issues, { ...NO_RESULTS, ...how, issueCount: lazy(() => issues.count()) });
}

async function resourceAt(session: Session, url: string): Promise<unknown> {
  if (!url.startsWith(`${WEB}/`)) return null;
  const [owner = "", name, kind, number = "", ...rest] = url
    .slice(WEB.length)
    .split(/[?#]/)[0]!
    .split("/")
    .filter(Boolean);
  if (name === undefined) return findAccount(session, owner);
  const repo = await findRepo(session, `${owner}/${name}`);
  if (!repo || kind === undefined) return repo && heldRepo(repo);
  if (!["issues", "pull"].includes(kind) || rest.length > 0)
    throw notImplemented("resource for other than an account, a repository, an issue or a pull request");
  const issue = await findIssue(repo, number);
  return issue && heldIssue(repo, issue);
}

const account =
  (type: string, article: string) =>
  async (_root: unknown, { login }: { login: string }, session: Session) => {
    const one = await findAccount(session, login);
    if (one?.__typename !== type)
      throw notFound(`Could not resolve to ${article} ${type} with the login of '${login}'.`);
    return one;
  };

export const query: Resolvers<{ nodeCount: number }> = {
  viewer: (_root, _args, { login }) => actor(login),
  user: account("User", "a"),
  organization: account("Organization", "an"),
  repositoryOwner: async (_root, { login }: { login: string }, session) => {
    const one = await findAccount(session, login);
    return one?.__typename === "Bot" ? null : one;
  },
  repository: async (_root, { owner, name }: { owner: string; name: string }, session) =>
    heldRepo(
      found(
        await findRepo(session, `${owner}/${name}`),
        `Could not resolve to a Repository with the name '${owner}/${name}'.`,
      ),
    ),
  node: (_root, { id }: { id: string }, session) => openNode(session, id),
  nodes: (_root, { ids }: { ids: string[] }, session) => findNodes(session, ids),
  resource: (_root, { url }: { url: string }, session) => resourceAt(session, url),
  search: (_root, { query: text, type }: { query: string; type: string }, session) => search(session, text, type),
  "rateLimit(dryRun)": ({ nodeCount }, _args, { context }) => {
    const rate = rateOf(QUOTAS.graphql, context.now);
    return { ...rate, cost: 1, nodeCount, resetAt: new Date(rate.reset! * 1000).toISOString() };
  },
};
