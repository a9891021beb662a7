// What a company's seed and its tasks must agree on in Box.
import { derivedId } from "../../../services/box/ids.js";
import type { Row } from "../../../store/tables.js";
import { type Company, perCompany, type Person, type Team } from "../../companies/company.js";
import type { Random } from "../../random.js";

export const EVERYONE = "All staff";

export const drawId = (random: Random): string => derivedId(random.characters(16));

export const groupId = ({ slug }: Company, name: string): string => derivedId("group", slug, name);

/** The assistant is no admin, since an admin can act as anyone. */
export function userRow({ people }: Company, person: Person): Row {
  const role = person === people[0] ? "admin" : "user";
  return { name: person.name, login: person.email, job_title: person.title, timezone: person.zone, role };
}

export function membershipRows(company: Company, { email, team, role }: Person): Row[] {
  const groups =
    role === "guest" ? [] : [EVERYONE, ...company.teams.flatMap(({ name }) => (name === team ? name : []))];
  return groups.map((name) => ({ group_id: groupId(company, name), user_id: email }));
}

/** A folder at the top of the account. The assistant is a co-owner of each. */
export interface TopFolder {
  readonly id: string;
  readonly name: string;
  readonly owner: Person;
  readonly team?: Team;
}

/** "Company", which is everyone's, and then one for each team. */
export const topFoldersOf = perCompany((company): TopFolder[] =>
  [
    { name: "Company", owner: company.people[0]! },
    ...company.teams.map((team) => ({ name: team.name, owner: team.lead, team })),
  ].map((folder) => ({ ...folder, id: derivedId("folder", company.slug, folder.name) })),
);
