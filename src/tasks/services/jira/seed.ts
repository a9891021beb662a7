import type { Row } from "../../../store/tables.js";
import { issueBody, issueComment } from "../../companies/chatter.js";
import type { Company } from "../../companies/company.js";
import { type Progress, work, workItems } from "../../companies/work.js";
import { HOUR, iso, MINUTE } from "../../days.js";
import type { CompanyService } from "../company-service.js";
import { accountId, RESOLUTIONS, type Status, STATUSES, userRow } from "./site.js";

const STATUS_OF: Record<Progress, Status> = {
  backlog: "To Do",
  todo: "To Do",
  doing: "In Progress",
  done: "Done",
  dropped: "Done",
};

function historyOf(company: Company): { issues: Row[]; comments: Row[] } {
  const random = company.random("jira history");
  const comments: Row[] = [];
  const issues = workItems(company, "office").map(({ key, title, team, progress, createdAt, ...item }): Row => {
    for (let left = random.pick([0, 0, 0, 1, 2]); left > 0; left -= 1) {
      const created_at = iso(createdAt + random.integer(MINUTE, HOUR));
      const author_id = accountId(random.pick(team.members));
      comments.push({ issue_key: key, author_id, body: issueComment(company, random), created_at });
    }
    const status = STATUS_OF[progress];
    return {
      ...{ key, summary: title, description: issueBody(company, random, false), status, created_at: iso(createdAt) },
      priority: random.pick(["High", "Medium", "Medium", "Low"]),
      reporter_id: accountId(item.creator),
      assignee_id: item.assignee ? accountId(item.assignee) : null,
      ...(status === "Done" && {
        resolution: progress === "dropped" ? "Won't Do" : "Done",
        resolved_at: iso(createdAt + random.integer(HOUR, 6 * HOUR)),
      }),
    };
  });
  return { issues, comments };
}

export const jira: CompanyService = {
  name: "jira",
  title: ({ slug }) => `Jira (${slug}.atlassian.net)`,

  seedOf(company) {
    const { assistant, people, teams, slug } = company;
    return {
      _defaultUser: accountId(assistant),
      sites: [{ name: slug, resolutions: [...RESOLUTIONS] }],
      users: [assistant, ...people].map(userRow),
      groups: teams.map(({ name, members }) => ({ name, members: members.map(accountId) })),
      statuses: Object.entries(STATUSES).map(([name, category]) => ({ name, category })),
      projects: teams
        .filter(({ kind }) => kind === "office")
        .map((team) => {
          const { items, free } = work(company).get(team)!;
          return {
            ...{ key: team.key, name: team.name, type: "business", lead_id: accountId(team.lead) },
            retired_number: items.length + free.length,
          };
        }),
      ...historyOf(company),
    };
  },

  finish(task) {
    for (const person of task.newcomers) task.add("jira", "users", userRow(person));
  },
};
