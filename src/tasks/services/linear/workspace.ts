// A company's Linear: its ids and its conventions.
import type { Row } from "../../../store/tables.js";
import { type Company, perCompany, type Person, type Team } from "../../companies/company.js";
import type { Progress } from "../../companies/work.js";

export type State = Progress | "triage" | "review" | "duplicate";

export const PRIORITIES = ["No priority", "Urgent", "High", "Medium", "Low"] as const;
export const LABELS = ["Bug", "Improvement", "Chore", "Design", "Tech debt"] as const;

const ids = perCompany(() => new Map<string, string>());

/** The id of something that the company's template holds. */
export function idOf(company: Company, ...names: string[]): string {
  const name = `linear ${names.join(" ")}`;
  if (!ids(company).has(name)) ids(company).set(name, company.random(name).uuid());
  return ids(company).get(name)!;
}

export const userId = (company: Company, { handle }: Person): string => company.random(`linear user ${handle}`).uuid();
export const teamId = (company: Company, { key }: Team): string => idOf(company, "team", key);
export const stateId = (company: Company, { key }: Team, state: State): string => idOf(company, "state", key, state);
export const productTeams = (company: Company): Team[] => company.teams.filter(({ kind }) => kind === "product");

export const statesOf = perCompany((company): Record<State, { name: string; type: string }> => {
  const { say } = company.random("linear states");
  return {
    triage: { name: "Triage", type: "triage" },
    backlog: { name: say`{Backlog|Icebox}`, type: "backlog" },
    todo: { name: say`{Todo|Ready|Up Next}`, type: "unstarted" },
    doing: { name: say`{In Progress|Doing}`, type: "started" },
    review: { name: say`{In Review|Code Review}`, type: "started" },
    done: { name: say`{Done|Shipped}`, type: "completed" },
    dropped: { name: "Canceled", type: "canceled" },
    duplicate: { name: "Duplicate", type: "duplicate" },
  };
});

export function userRow(company: Company, person: Person): Row {
  const { name, handle: displayName, email, title, zone: timezone, role } = person;
  return { id: userId(company, person), name, displayName, email, title, timezone, admin: role === "admin" };
}
