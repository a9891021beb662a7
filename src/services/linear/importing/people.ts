import { slug } from "../rules/naming.js";
import { seededId } from "../seed/support.js";
import { type Candidate, chooseUser } from "../../kit/importing/draft.js";
import type { IssueRecord, LinearDraft } from "./records.js";
import { teamIdOf } from "./teams.js";

/** As in the built-in templates. */
const AGENT_ID = "a9e70000-0000-4000-8000-000000000001";
const EMAIL = /^([^\s@]+)@[^\s@]+$/;

export const userIdOf = (person: string | undefined): string | undefined =>
  person && seededId("users", person.toLowerCase());

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Adds the creators and assignees, whom an export gives by address or by name. Gives the agent's id. */
export function addPeople(
  draft: LinearDraft,
  issues: readonly IssueRecord[],
  teamIds: readonly string[],
  wanted: string | undefined,
): string {
  const people = new Map<string, Candidate>();
  const handles = new Set<string>();
  const memberships = new Set<string>();

  function addUser(id: string, person: string, admin?: boolean): void {
    const local = EMAIL.exec(person)?.[1];
    const name =
      local
        ?.split(/[._-]+/)
        .map(capitalised)
        .join(" ")
        .trim() || person;
    const handle = local?.toLowerCase() ?? (slug(person).replaceAll("-", ".") || "user");
    const displayName = handles.has(handle) ? `${handle}${handles.size}` : handle;
    handles.add(displayName);
    draft.add("users", { id, name, displayName, email: local && person, admin });
    people.set(id, { id, names: [person, name, displayName] });
  }
  function join(teamId: string, userId: string): void {
    const id = seededId("team_memberships", teamId, userId);
    if (!memberships.has(id)) draft.add("team_memberships", { id, teamId, userId });
    memberships.add(id);
  }

  for (const issue of issues) {
    for (const person of [issue.creator, issue.assignee]) {
      const id = userIdOf(person);
      if (!id || !person) continue;
      if (!people.has(id)) {
        addUser(id, person);
        draft.note("invented", EMAIL.test(person) ? "people's names, from their addresses" : "people's addresses");
      }
      join(teamIdOf(issue), id);
    }
  }
  if (wanted !== undefined) return chooseUser(draft.file, [...people.values()], wanted);
  addUser(AGENT_ID, "Agent", true);
  for (const teamId of teamIds) join(teamId, AGENT_ID);
  draft.note("invented", "an admin for the agent, in every team; --as picks one of your users instead");
  return AGENT_ID;
}
