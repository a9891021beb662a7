// Reads what a request gives for a field. Each reader throws a `FieldErrors` in Jira's words.
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { fail, failField } from "../errors.js";
import { mentionsOf } from "../people.js";
import type { Session } from "../session.js";
import type { User } from "../tables.js";
import { isDocument } from "../text/check.js";
import { textOf, type Source } from "../text/stored.js";
import { isDate, readDateTime } from "../times.js";
import { LONGEST_NAME, LONGEST_TEXT } from "../vocabulary.js";

/** A document's structure takes many more characters than its text. */
const LONGEST_DOCUMENT = 16 * LONGEST_TEXT;

export interface RichText {
  readonly source: Source | null;
  readonly text: string | null;
}

/** A property that names something, which clients send as text or as a number. */
export function propertyOf(value: Json | undefined, name: string): string | undefined {
  const found = isObject(value) ? value[name] : undefined;
  return typeof found === "string" || typeof found === "number" ? String(found) : undefined;
}

export function readString(field: string, value: Json): string {
  return typeof value === "string" ? value : failField(field, "Operation value must be a string");
}

export async function readRichText(session: Session, field: string, value: Json): Promise<RichText> {
  if (value === null || (value === "" && session.version === 2)) return { source: null, text: null };
  if (session.version === 3 && !(isObject(value) && value.type === "doc")) {
    failField(field, "Operation value must be an Atlassian Document (see the Atlassian Document Format)");
  }
  const source =
    session.version === 2 ? readString(field, value) : isDocument(value) ? value : fail(400, "INVALID_INPUT");
  const refuseLength = (): never =>
    failField(field, "The entered text is too long. It exceeds the allowed limit of 32,767 characters.");
  if (typeof source === "string" ? source.length > LONGEST_TEXT : JSON.stringify(source).length > LONGEST_DOCUMENT) {
    refuseLength();
  }
  await session.people.load(mentionsOf(source));
  const text = textOf(source, session.people.nameOf);
  if (typeof source !== "string" && text.length > LONGEST_TEXT) refuseLength();
  const isBlank =
    typeof source === "string" ? source.trim() === "" : !text && !JSON.stringify(source).includes('"media');
  return isBlank ? { source: null, text: null } : { source, text };
}

export function readLabel(field: string, value: Json): string {
  const label = typeof value === "string" ? value.trim() : failField(field, "The label must be a string");
  if (/\s/.test(label)) failField(field, `The label '${label}' can't contain spaces.`);
  if (label.length > LONGEST_NAME) failField(field, `The label '${label}' exceeds the maximum length for a label.`);
  return label;
}

export function readNumber(field: string, value: Json): number | null {
  return value === null || typeof value === "number" ? value : failField(field, "Operation value must be a number");
}

export function readDate(field: string, value: Json): string | null {
  if (value === null || value === "") return null;
  const text = readString(field, value);
  return isDate(text) ? text : failField(field, `Error parsing date string: ${text}`);
}

export function readTime(field: string, value: Json): string | null {
  if (value === null) return null;
  return readDateTime(readString(field, value)) ?? failField(field, `Error parsing time: ${value as string}`);
}

/** Null for nobody. Jira Cloud knows a user by account id alone. */
export async function readUser(session: Session, field: string, value: Json): Promise<User | null> {
  if (value === null) return null;
  if (!isObject(value)) failField(field, "data was not an object");
  const id = propertyOf(value, "accountId") ?? propertyOf(value, "id");
  if (id === undefined && (value.accountId === null || value.id === null)) return null;
  if (id === undefined) failField(field, "Specify a valid value for " + field);
  return (await session.people.find(id)) ?? failField(field, `Specify a valid value for ${field}`);
}

/** The choice that `{ id }` or `{ name }` names. */
export function readChoice<Choice extends { id: string; name: string }>(
  field: string,
  label: string,
  value: Json,
  choices: readonly Choice[],
  nameKey = "name",
): Choice {
  const [id, name] = [propertyOf(value, "id"), propertyOf(value, nameKey)];
  if (id === undefined && name === undefined) {
    failField(field, `Could not find valid 'id' or '${nameKey}' in ${label.toLowerCase()} object.`);
  }
  const found = choices.find((choice) => (id === undefined ? choice.name === name : choice.id === id));
  return found ?? failField(field, `${label} ${id === undefined ? `${nameKey} '${name}'` : `id '${id}'`} is not valid`);
}
