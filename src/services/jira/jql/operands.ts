// Turns what follows an operator into stored values.
import { wallClock } from "../../kit/zones.js";
import { failJql } from "../errors.js";
import type { Session } from "../session.js";
import { readDuration } from "../times.js";
import { timeNamed, type Clock } from "./dates.js";
import { functionOf } from "./functions.js";
import type { Choice, Scale } from "./searchable.js";
import type { Call, Item, Operand, Term, Value } from "./syntax.js";

export const clockOf = ({ context, user }: Session): Clock => ({ now: context.now.getTime(), zone: user.timezone });

const failFunction = ({ name }: Call, field: string): never =>
  failJql(`A value provided by the function '${name}' is invalid for the field '${field}'.`);

function written(operand: Operand): string {
  if (operand.kind === "list") return `(${operand.items.map(written).join(", ")})`;
  if (operand.kind === "call") return `${operand.name}(${operand.arguments.join(", ")})`;
  return operand.kind === "empty" ? "EMPTY" : `"${operand.text}"`;
}

/** Whether the operand has the shape that the operator needs: a list, one value, or EMPTY. */
export function checkShape({ field, operator, operand }: Term): void {
  const givesList =
    operand.kind === "list" ||
    (operand.kind === "call" && functionOf(operand)?.isSingle !== true && !!functionOf(operand));
  const refuse = (what: string): never =>
    failJql(`Operator '${operator}' does not support the ${what} '${written(operand)}' for field '${field}'.`);
  if (operator === "changed") return;
  if (operator.endsWith("in") && !givesList && operand.kind !== "call") refuse("non-list value");
  if (!operator.endsWith("in") && givesList) refuse("list value");
  if (operator.startsWith("is") && operand.kind !== "empty") {
    failJql(`Operator '${operator}' does not support searching for non-empty values for field '${field}'.`);
  }
  if (/^[<>]/.test(operator) && operand.kind === "empty") {
    failJql(`The operator '${operator}' does not support searching for EMPTY values for field '${field}'.`);
  }
}

export interface Values {
  readonly values: readonly string[];
  readonly hasEmpty: boolean;
}

export async function valuesOf(
  session: Session,
  choice: Choice,
  field: string,
  items: readonly Item[],
): Promise<Values> {
  const words = items.flatMap((item) => (item.kind === "value" ? item.text : []));
  const found = [words.length > 0 ? await choice.resolve(words, field) : []];
  for (const item of items) {
    if (item.kind === "empty") found.push([null]);
    if (item.kind !== "call") continue;
    const called = functionOf(item);
    found.push(
      called && called.domain === choice.domain
        ? await called.run(session, item.arguments, item.name)
        : failFunction(item, field),
    );
  }
  const all = new Set(found.flat());
  return { values: [...all].filter((value) => value !== null), hasEmpty: all.has(null) };
}

export function timeOf(session: Session, field: string, item: Value | Call): number {
  return item.kind === "call" && functionOf(item)
    ? failFunction(item, field)
    : timeNamed(field, item, clockOf(session));
}

/** As Postgres reads a value of the field's type. */
export function pointOf(session: Session, kind: Scale["kind"], field: string, item: Value | Call): string {
  if (kind === "time") return new Date(timeOf(session, field, item)).toISOString();
  if (kind === "date")
    return wallClock(session.user.timezone, timeOf(session, field, item))
      .toISOString()
      .slice(0, 10);
  if (item.kind === "call") {
    functionOf(item);
    return failFunction(item, field);
  }
  const number =
    kind === "duration"
      ? readDuration(item.text)
      : /^[-+]?\d{1,15}(\.\d{1,15})?$/.test(item.text)
        ? Number(item.text)
        : undefined;
  if (number !== undefined) return String(number);
  if (kind === "duration")
    failJql(
      `The value '${item.text}' for field '${field}' is invalid. Please specify a positive duration format; for example: '1h 30m', '2d'.`,
    );
  return failJql(`Value '${item.text}' is invalid for the '${field}' field.`);
}
