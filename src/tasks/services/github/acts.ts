// What an agent may be asked to do in GitHub. Each is graded by its outcome, so REST, GraphQL and git pass alike.
import type { Person } from "../../companies/company.js";
import type { Act, Spec } from "../../family.js";
import type { Home, Pull } from "./conversations.js";
import { loginOf } from "./organisation.js";

export const changed = (table: string, where: Spec, expected_changes: Spec): Spec => ({
  ...{ diff_type: "changed", entity: `github.${table}`, where },
  ...{ expected_changes, expected_count: 1 },
});

/** A file of the default branch comes to hold this text, under any line endings. */
export function mainHolds({ name: repo }: Home, path: string, text: string): Spec {
  const forms = [text, text.replaceAll("\n", "\r\n")].flatMap((form) => [form, form.trimEnd()]);
  return changed("files", { repo, branch: "main", path }, { text: { to: { in: forms } } });
}

/** By any method. Its branch may be brought up to date first, and deleted afterwards. */
export function merge({ repo, key, number, head, files }: Pull): Act {
  return {
    calls: [repo.call("PUT", `pulls/${number}/merge`, {})],
    assertions: [
      changed("pull_requests", key, { state: "merged" }),
      ...Object.entries(files).map(([path, text]) => mainHolds(repo, path, text)),
    ],
    allow: [{ entity: "github.branches", where: { repo: repo.name, name: head } }],
  };
}

/** Leaves out those who have been asked already, and is nothing if that is all. */
export function requestReviews({ repo, key, number, requested }: Pull, people: readonly Person[]): Act | undefined {
  const reviewers = [...new Set(people.filter((person) => !requested.includes(person)).map(loginOf))].sort();
  if (reviewers.length === 0) return undefined;
  const same_items = [...requested.map(loginOf), ...reviewers];
  return {
    calls: [repo.call("POST", `pulls/${number}/requested_reviewers`, { reviewers })],
    assertions: [changed("pull_requests", key, { requested_reviewers: { to: { same_items } } })],
  };
}

/** To a pull request that has no label. */
export function addLabel({ repo, key, number }: Pull, name: string): Act {
  return {
    calls: [repo.call("POST", `issues/${number}/labels`, { labels: [name] })],
    assertions: [changed("pull_requests", key, { labels: { to: { same_items: [name] } } })],
  };
}
