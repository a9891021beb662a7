import type { SeedContext, SeedRows, SeedSummary, WholeRows } from "../../contract.js";
import type { GitHubTables } from "../tables/index.js";
import { completeAccounts } from "./accounts.js";
import { completeAutomation } from "./automation.js";
import { completeDiscussion, numberConversations } from "./discussion.js";
import { completeHistory } from "./history.js";
import { findProblems } from "./problems.js";
import { SeedRepositories } from "./repository.js";
import { SeedWork } from "./work.js";

export function completeSeed(rows: SeedRows<GitHubTables>, seed: SeedContext): string[] {
  const work = new SeedWork(rows, seed);
  completeAccounts(work);
  const terse = numberConversations(work);
  const repositories = new SeedRepositories(work);
  completeHistory(repositories);
  completeDiscussion(repositories, terse);
  completeAutomation(repositories);
  findProblems(work);
  return work.finish();
}

export function summarise({ users, tokens }: WholeRows<GitHubTables>): SeedSummary {
  return {
    people: users.map(({ login, email, name }) => ({ id: login, email, name: name ?? login })),
    tokens: tokens.map(({ token }) => token),
    timers: [],
  };
}
