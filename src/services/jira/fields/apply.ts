// Applies a request's `fields` and `update` to a copy of an issue.
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { notImplemented } from "../../kit/errors.js";
import { failField, FieldErrors } from "../errors.js";
import type { Session } from "../session.js";
import type { Issue } from "../tables.js";
import { editorOf } from "./editors.js";
import type { Field } from "./list.js";
import { operationsOn, type Screen } from "./screens.js";

/** Bodies are parsed JSON already. */
export const anyJson = z.custom<Json>(() => true);
const byField = z.record(z.string(), anyJson).nullish();
export const editShape = { fields: byField, update: byField };
export type Edit = z.output<z.ZodObject<typeof editShape>>;

/** A comment, link or worklog to add once the issue is saved. */
export interface Addition {
  readonly field: string;
  readonly value: Json;
}

const MOST_OPERATIONS = 1000;
const MOST_ITEMS = 1000;

function operationsIn(id: string, given: Json): [string, Json][] {
  if (!Array.isArray(given) || !given.every(isObject)) failField(id, "The operations must be an array of objects.");
  if (given.length > MOST_OPERATIONS) failField(id, `A field takes ${MOST_OPERATIONS} operations at most.`);
  return given.flatMap((operation) => Object.entries(operation));
}

async function applyOne(session: Session, issue: Issue, field: Field, verb: string, value: Json): Promise<void> {
  const editor = editorOf(field)!;
  if (typeof editor === "function") return void (await editor(value, issue, session));
  const given = verb === "set" ? (value ?? []) : [value];
  if (!Array.isArray(given)) failField(field.id, "data was not an array");
  const present = verb === "set" ? [] : editor.get(issue);
  if (verb !== "remove" && present.length + given.length > MOST_ITEMS) {
    failField(field.id, `The field holds ${MOST_ITEMS} values at most.`);
  }
  const items: string[] = [];
  for (const item of given) items.push(await editor.item(item, issue, session));
  const all = verb === "remove" ? present.filter((item) => !items.includes(item)) : [...present, ...items];
  editor.put(issue, [...new Set(all)].filter(Boolean));
}

/** The same members in another order are no change. */
function keepOrder(before: Issue, issue: Issue, field: Field): void {
  const editor = editorOf(field);
  if (typeof editor !== "object") return;
  const [old, now] = [editor.get(before), editor.get(issue)];
  editor.put(issue, old.length === now.length && old.every((item) => now.includes(item)) ? [...old] : now.toSorted());
}

/** Reports every faulty field at once. `lacks` says which of the screen's required fields are still empty. */
export async function applyEdit(
  session: Session,
  issue: Issue,
  { fields, update }: Edit,
  screen: Screen,
  lacks: (field: Field) => boolean = () => false,
): Promise<Addition[]> {
  const before = { ...issue };
  const errors = new Map<string, string>();
  const additions: Addition[] = [];
  const sets = new Map(Object.entries(fields ?? {}));
  const updates = new Map(Object.entries(update ?? {}));
  for (const id of new Set([...sets.keys(), ...updates.keys()])) {
    try {
      const field = screen.fields.find((one) => one.id === id);
      if (!field) failField(id, `Field '${id}' cannot be set. It is not on the appropriate screen, or unknown.`);
      if (sets.has(id) && updates.has(id)) failField(id, `Field '${id}' cannot appear in both 'fields' and 'update'.`);
      const operations: [string, Json][] = sets.has(id) ? [["set", sets.get(id)!]] : operationsIn(id, updates.get(id)!);
      const verbs = operationsOn(field);
      for (const [verb, value] of operations) {
        if (!editorOf(field) && ["edit", "remove", "copy"].includes(verb))
          throw notImplemented(`${verb} in update.${id}`);
        if (!verbs.includes(verb)) {
          failField(id, `Field does not support update '${id}'. Supported operation(s): '${verbs.join(",")}'`);
        }
        if (editorOf(field)) await applyOne(session, issue, field, verb, value);
        else additions.push({ field: id, value });
      }
      keepOrder(before, issue, field);
    } catch (error) {
      if (!(error instanceof FieldErrors)) throw error;
      for (const [name, message] of Object.entries(error.errors)) errors.set(name, message);
    }
  }
  for (const field of screen.fields) {
    const isAdded = additions.some((addition) => addition.field === field.id);
    if (screen.required.includes(field.id) && !errors.has(field.id) && !isAdded && lacks(field)) {
      errors.set(field.id, `${field.name} is required.`);
    }
  }
  if (errors.size > 0) throw new FieldErrors(Object.fromEntries(errors));
  return additions;
}
