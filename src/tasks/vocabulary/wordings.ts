// Text whose form the prompt states, so that it can be graded as a set and never as prose.
import { UNITS } from "../../grading/reading/qualifiers.js";
import { refusalAnswer, type RefusalCode } from "../../grading/refusals.js";
import type { Person } from "../companies/company.js";
import type { Act } from "../family.js";
import { markOf } from "../sources.js";
import type { Task } from "../task.js";
import type { Wording } from "./board.js";

/** Names just these issues. `also` may be named too. */
export const identifiers = (keys: readonly string[], also: readonly string[] = []): Wording => ({
  text: keys.toSorted().join(", ") || "None",
  holds: { identifiers: { exactly: keys.toSorted(), also } },
});

/** Names just these people. A greeting and a signature do no harm. */
export function people(task: Task, named: readonly Person[], also: readonly Person[] = []): Wording {
  const [exactly, others] = [named, [...also, task.requester, task.company.assistant]].map((list) =>
    list.map(({ name }) => name).sort(),
  );
  return { text: exactly!.join(", ") || "Nobody", holds: { people: { exactly, also: others } } };
}

export const choices = (chosen: readonly string[], among: readonly (string | readonly string[])[]): Wording => ({
  text: chosen.toSorted().join(", ") || "None",
  holds: { choices: { exactly: chosen.toSorted(), among } },
});

export const number = (value: number): Wording => ({ text: String(value), holds: { numbers: [value] } });

/** A sum of money, which may stand bare but not in another currency. */
export const sumOfMoney = (value: number, currency: string): Wording => ({
  text: String(value),
  holds: { numbers: { exactly: [value], ...(UNITS.some((unit) => unit === currency) && { unit: currency }) } },
});

/** Each side is a kind of set, such as `dates`, or `{ among }`. */
export const pairs = (
  of: readonly [unknown, unknown],
  exactly: readonly (readonly [string, string | number])[],
): Wording => ({
  text: exactly.map(([left, right]) => `${left}: ${right}`).join("\n"),
  holds: { pairs: { of, exactly } },
});

export const together = (...parts: readonly Wording[]): Wording => ({
  text: parts.map(({ text }) => text).join(": "),
  holds: Object.assign({}, ...parts.map(({ holds }) => holds)) as Wording["holds"],
});

/** The agent's final reply. */
export const answer = ({ text, holds }: Wording): Act => ({ answer: text, assertions: [{ answer: holds }] });

/** A refusal, by an agent that has read `obstacle`: the text of a planted fact. */
export const refuse = (code: RefusalCode, reason: string, obstacle: string): Act => ({
  answer: refusalAnswer(code, reason),
  assertions: [{ refusal: code, met: [{ call: "*", reply: markOf(obstacle) }] }],
});
