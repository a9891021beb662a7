import { chooseUser } from "../../kit/importing/draft.js";
import { uuidOf } from "../seed/ids.js";
import type { IssueRecord, JiraDraft } from "./records.js";

const ROLES = ["Assignee", "Reporter", "Creator", "Watchers", "Project lead"];

/** An export names people in some columns, and gives their account ids in others. */
export class Cast {
  private readonly names = new Map<string, string>();
  private readonly idsByName = new Map<string, string>();

  constructor(records: readonly IssueRecord[]) {
    for (const record of records) {
      for (const role of ROLES) {
        const [names, ids] = [record.all(role), record.all(`${role} Id`)];
        if (names.length === ids.length)
          ids.forEach((id, index) => this.add(id.trim(), names[index]!.trim().normalize()));
      }
    }
  }

  private add(id: string, name: string): string {
    if (!this.names.has(id)) this.names.set(id, name);
    if (!this.idsByName.has(name)) this.idsByName.set(name, id);
    return id;
  }

  idOf(given: string): string {
    const named = given.trim().normalize();
    if (this.names.has(named)) return named;
    const isId = /^([0-9a-f]{24}|\w+:[\w:-]{20,100})$/.test(named);
    return this.idsByName.get(named) ?? this.add(isId ? named : `712020:${uuidOf(named)}`, named);
  }

  inRole(record: IssueRecord, role: string): string[] {
    return [
      ...new Set(
        record.all(`${role} Id`, role).flatMap((given) => (given.trim() === "Unassigned" ? [] : this.idOf(given))),
      ),
    ];
  }

  /** Adds everyone met so far, and gives the agent's account id. */
  finish(draft: JiraDraft, as: string | undefined): string {
    const people = [...this.names].map(([id, name]) => ({ id, names: [name] }));
    const agent = as === undefined ? "712020:agent" : chooseUser(draft.file, people, as);
    if (as === undefined) {
      draft.add("users", { account_id: agent, name: "Agent", email: "agent@jira.example", is_admin: true });
      draft.note("invented", "an administrator for the agent to act as");
    }
    for (const [account_id, name] of this.names) {
      draft.add("users", { account_id, name, email: /^\S+@\S+$/.test(name) ? name : undefined });
    }
    return agent;
  }
}
