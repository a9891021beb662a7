// What a company's seed and its tasks must agree on in Jira.
import { uuidOf } from "../../../services/jira/seed/ids.js";
import type { Row } from "../../../store/tables.js";
import type { Person } from "../../companies/company.js";

export const STATUSES = {
  "To Do": "new",
  "In Progress": "indeterminate",
  "Waiting for customer": "indeterminate",
  "In Review": "indeterminate",
  Done: "done",
} as const;
export type Status = keyof typeof STATUSES;

export const RESOLUTIONS = ["Done", "Partly Done", "Won't Do", "Duplicate"] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

export const accountId = ({ email }: Person): string => `712020:${uuidOf(email)}`;

export function userRow(person: Person): Row {
  const { name, email, zone: timezone, role, team } = person;
  return { account_id: accountId(person), name, email, timezone, is_admin: role === "admin" && team !== "" };
}
