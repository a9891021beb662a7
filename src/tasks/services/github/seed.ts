import type { Row } from "../../../store/tables.js";
import { issueBody, issueComment } from "../../companies/chatter.js";
import { type Company, HISTORY_DAYS, type Team } from "../../companies/company.js";
import { pastTime, work } from "../../companies/work.js";
import { DAY, HOUR, iso, MINUTE } from "../../days.js";
import { listed, slug, times } from "../../text.js";
import type { CompanyService } from "../company-service.js";
import { aside, codeOf, firstFiles, folderOf, loginOf, MODULES, pullBody, upkeep, userRow } from "./organisation.js";

const [PULLS, ISSUES] = [12, 12];

function repositoryOf(company: Company, team: Team): { row: Row; pulls: Row[]; issues: Row[] } {
  const random = company.random(`github ${team.key}`);
  const repo = `${company.slug}/${slug(team.name)}`;
  const description = `Code for ${listed(team.parts.map((part) => `the ${part}`))}`;
  const modules = random.sample(MODULES, PULLS).map((name) => {
    const part = random.pick(team.parts);
    return { name, part, path: `${folderOf(part)}/${name}.js` };
  });
  const files = {
    ...firstFiles(slug(team.name), description),
    ".github/CODEOWNERS": `* @${company.slug}/${slug(team.name)}\n`,
    ...Object.fromEntries(modules.map(({ path }) => [path, codeOf(path, random.integer(10, 99))])),
  };
  const pulls = modules.map(({ name, part, path }): Row => {
    const [author, reviewer] = random.sample(team.members, 2).map(loginOf) as [string, string];
    const at = pastTime(company, random);
    const isMerged = at < company.now - 20 * DAY;
    return {
      ...{ repo, author, title: upkeep(random, `${part} ${name}`), body: pullBody(random), created_at: iso(at) },
      files: { [path]: codeOf(path, random.integer(100, 999)) },
      checks: [{ name: "test" }],
      comments: random.chance(0.3) ? [{ author: reviewer, body: aside(random) }] : [],
      ...(isMerged
        ? {
            state: "merged",
            merge_method: "squash",
            delete_branch: true,
            reviews: [{ author: reviewer, state: "APPROVED" }],
          }
        : { requested_reviewers: [reviewer] }),
    };
  });
  const bugs = work(company)
    .get(team)!
    .items.filter(({ isBug }) => isBug);
  const issues = random
    .sample(bugs, Math.min(ISSUES, bugs.length))
    .map(({ title, key, creator, createdAt, progress }): Row => ({
      ...{ repo, title, author: loginOf(creator), labels: ["bug"], created_at: iso(createdAt + MINUTE) },
      body: `${issueBody(company, random, true)}\n\nTracked as ${key}.`,
      comments: times(random.integer(0, 2), () => ({
        author: loginOf(random.pick(team.members)),
        body: issueComment(company, random),
      })),
      ...(progress === "done" && { closed_at: iso(createdAt + 2 * HOUR) }),
    }));
  const created_at = iso(company.now - (HISTORY_DAYS + 30) * DAY);
  return { row: { full_name: repo, description, private: true, created_at, files }, pulls, issues };
}

export const github: CompanyService = {
  name: "github",
  title: (company) => `GitHub (as ${loginOf(company.assistant)}, in the organisation ${company.slug})`,

  seedOf(company) {
    const { assistant, people, teams, name } = company;
    const repositories = teams.filter(({ kind }) => kind === "product").map((team) => repositoryOf(company, team));
    const admins = teams.map(({ lead }) => loginOf(lead));
    return {
      _defaultUser: loginOf(assistant),
      users: [assistant, ...people].map((person) => userRow(company, person)),
      organizations: [{ login: company.slug, name, admins, members: [assistant, ...people].map(loginOf) }],
      teams: teams.map((team) => ({
        name: team.name,
        slug: slug(team.name),
        maintainers: [loginOf(team.lead)],
        members: team.members.map(loginOf),
      })),
      repositories: repositories.map(({ row }) => row),
      pull_requests: repositories.flatMap(({ pulls }) => pulls),
      issues: repositories.flatMap(({ issues }) => issues),
    };
  },

  finish(task) {
    const { company } = task;
    for (const person of task.newcomers) {
      task.add("github", "users", userRow(company, person));
      task.add("github", "memberships", { org: company.slug, user: loginOf(person) });
    }
    task.allowed.push({ entity: "github.notifications", where: { user: loginOf(company.assistant) } });
  },
};
