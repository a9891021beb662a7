// Asking people and teams for a review.
import { invalid, unprocessable } from "../errors.js";
import { sameName } from "../ids.js";
import type { Pull } from "../tables/index.js";
import { peopleIn, teamsOf } from "./accounts.js";
import { ownersOf, type Owners } from "./codeowners.js";
import { change, listChanges, record } from "./conversations.js";
import { assignable } from "./issues.js";
import { notify } from "./mentions.js";
import { baseShaOf, reviewsOf } from "./protection.js";
import type { Repo } from "./repo.js";

const MAX_REVIEWERS = 15;
const EVENTS: [string, string] = ["review_requested", "review_request_removed"];

async function setRequests(
  repo: Repo,
  pull: Pull,
  { users, teams }: Owners,
  how: "asked" | "automatic",
): Promise<void> {
  const { session } = repo;
  const before = { ...pull };
  const columns = { requested_reviewers: [...new Set(users)], requested_teams: [...new Set(teams)] };
  await (how === "asked" ? change(session, pull, columns) : change(session, pull, {}, columns));
  await record(session, pull, [
    ...listChanges(before.requested_reviewers, pull.requested_reviewers, EVENTS, "reviewer"),
    ...listChanges(before.requested_teams, pull.requested_teams, EVENTS, "team"),
  ]);
  const inTeams = await peopleIn(
    session,
    repo.owner,
    teams.filter((slug) => !before.requested_teams.includes(slug)),
  );
  await notify(repo, pull, {
    review_requested: [...users.filter((login) => !before.requested_reviewers.includes(login)), ...inTeams],
  });
}

export async function requestReviews(
  repo: Repo,
  pull: Pull,
  given: Owners,
  mode: "add" | "remove" | "replace",
): Promise<void> {
  repo.requireAuthorOr(pull.author, "triage");
  const tooMany = (): never => {
    throw invalid(
      "PullRequest",
      "reviewers",
      "custom",
      `Reviews may be requested from ${MAX_REVIEWERS} users or teams at most`,
    );
  };
  if (given.users.length + given.teams.length > 100) tooMany();
  const known = given.teams.length > 0 ? await teamsOf(repo.session, repo.owner) : [];
  const teams = given.teams.map(
    (name) => known.find(({ org, slug }) => sameName(slug, name) || sameName(`${org}/${slug}`, name))?.slug,
  );
  const users = await Promise.all(
    given.users.map(
      async (login) => pull.requested_reviewers.find((one) => sameName(one, login)) ?? assignable(repo, login),
    ),
  );
  if (mode !== "remove" && users.includes(pull.author))
    throw unprocessable("Review cannot be requested from pull request author.");
  if ([...users, ...teams].includes(undefined)) {
    throw unprocessable(
      `Reviews may only be requested from collaborators. One or more of the users or teams you specified is not a collaborator of the ${repo.name} repository.`,
    );
  }
  const combine = (held: readonly string[], named: readonly (string | undefined)[]): string[] =>
    mode === "remove"
      ? held.filter((name) => !named.includes(name))
      : [...held.filter((name) => mode === "add" || named.includes(name)), ...(named as string[])];
  const next = { users: combine(pull.requested_reviewers, users), teams: combine(pull.requested_teams, teams) };
  if (mode !== "remove" && new Set([...next.users, ...next.teams]).size > MAX_REVIEWERS) tooMany();
  await setRequests(repo, pull, next, "asked");
}

/** Asks the owners of `paths`, unless the pull request is a draft or they have reviewed it. */
export async function requestCodeOwners(repo: Repo, pull: Pull, paths = pull.changed_paths): Promise<void> {
  const owners = pull.draft || paths.length === 0 ? [] : await ownersOf(repo, await baseShaOf(repo, pull), paths);
  if (owners.length === 0) return;
  const done = [pull.author, ...(await reviewsOf(repo, pull)).map(({ author }) => author)];
  const users = [
    ...pull.requested_reviewers,
    ...owners.flatMap((one) => one.users).filter((login) => !done.includes(login)),
  ];
  await setRequests(
    repo,
    pull,
    { users, teams: [...pull.requested_teams, ...owners.flatMap(({ teams }) => teams)] },
    "automatic",
  );
}
