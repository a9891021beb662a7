import type { Row } from "../../../store/tables.js";
import { issueBody, issueComment } from "../../companies/chatter.js";
import type { Company } from "../../companies/company.js";
import { work, workItems } from "../../companies/work.js";
import { HOUR, iso } from "../../days.js";
import type { CompanyService } from "../company-service.js";
import { idOf, LABELS, productTeams, type State, stateId, statesOf, teamId, userId, userRow } from "./workspace.js";

function historyOf(company: Company): { issues: Row[]; comments: Row[] } {
  const random = company.random("linear history");
  const comments: Row[] = [];
  const issues = workItems(company, "product").map((item): Row => {
    const id = random.uuid();
    for (let left = random.pick([0, 0, 0, 1, 2]); left > 0; left -= 1) {
      const createdAt = iso(item.createdAt + random.integer(60_000, HOUR));
      const by = userId(company, random.pick(item.team.members));
      comments.push({ id: random.uuid(), issueId: id, userId: by, body: issueComment(company, random), createdAt });
    }
    return {
      ...{ id, teamId: teamId(company, item.team), number: item.number, title: item.title },
      description: issueBody(company, random, item.isBug),
      stateId: stateId(company, item.team, item.progress),
      priority: random.integer(0, 4),
      estimate: random.pick([null, 1, 2, 3, 5]),
      creatorId: userId(company, item.creator),
      assigneeId: item.assignee ? userId(company, item.assignee) : null,
      projectId: item.project ? idOf(company, "project", item.project) : null,
      labelIds: [idOf(company, "label", item.isBug ? "Bug" : random.pick(LABELS.slice(1)))],
      createdAt: iso(item.createdAt),
    };
  });
  return { issues, comments };
}

export const linear: CompanyService = {
  name: "linear",
  title: () => "Linear",

  seedOf(company) {
    const { assistant, people, name, slug, place } = company;
    const teams = productTeams(company);
    return {
      _defaultUser: userId(company, assistant),
      organizations: [{ id: idOf(company, "organization"), name, urlKey: slug }],
      users: [assistant, ...people].map((person) => userRow(company, person)),
      teams: teams.map((team) => {
        const { items, free } = work(company).get(team)!;
        return {
          ...{ id: teamId(company, team), name: team.name, key: team.key, timezone: place.zone },
          description: `Looks after the ${team.parts.join(", the ")}`,
          issueCount: items.length + free.length,
          cyclesEnabled: true,
          issueEstimationType: "fibonacci",
          defaultIssueStateId: stateId(company, team, "backlog"),
        };
      }),
      team_memberships: teams.flatMap((team) =>
        [assistant, ...team.members].map((person) => ({
          id: idOf(company, "membership", team.key, person.handle),
          ...{ teamId: teamId(company, team), userId: userId(company, person), owner: person === team.lead },
        })),
      ),
      workflow_states: teams.flatMap((team) =>
        Object.entries(statesOf(company)).map(([state, shown], position) => ({
          ...{ id: stateId(company, team, state as State), teamId: teamId(company, team), position },
          ...shown,
        })),
      ),
      issue_labels: LABELS.map((label) => ({ id: idOf(company, "label", label), name: label })),
      projects: company.projects.map(({ name: project, team }) => ({
        ...{ id: idOf(company, "project", project), name: project, statusId: "started" },
        ...{ leadId: userId(company, team.lead), teamIds: [teamId(company, team)] },
      })),
      ...historyOf(company),
    };
  },

  finish(task) {
    for (const person of task.newcomers) task.add("linear", "users", userRow(task.company, person));
  },
};
