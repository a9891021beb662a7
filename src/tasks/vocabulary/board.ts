import type { Person } from "../companies/company.js";

/** A conversation that can be added to: a thread, or an issue's comments. */
export interface Talk {
  reply(by: Person, at: number, text: string): void;
}

/** A place where things are announced, in any service: a channel, a standing issue, a mailing. */
export interface Board {
  /** As prose names it after "in": `#planning`. Whatever holds this leads an agent there. */
  readonly label: string;
  post(by: Person, at: number, text: string): Talk;
}

/** Words that a person writes, and what a grader must find in them. */
export interface Wording {
  readonly text: string;
  /** A condition on visible text. */
  readonly holds: Readonly<Record<string, unknown>>;
}
