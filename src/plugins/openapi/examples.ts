// Made-up rows and calls: a template, the contract suite's samples, and a first suite.
import type { SampleCall, Samples } from "../../services/samples.js";
import type { Json } from "../../store/tables.js";
import type { Operation } from "./document.js";
import { type Action, singular, type Verb } from "./resources.js";
import { listOf, type Shape, type Shapes } from "./shapes.js";
import { type Field, type PlannedTable, writableFields } from "./tables.js";

/** The template has the first two rows of each table; the samples add the third, and the tests the fourth. */
const [FIRST, SECOND, SAMPLED, TESTED] = [1, 2, 3, 4];
const MOST_TESTS = 5;

function textFor({ name, kind }: Field, { keywords: { format, minLength, maxLength } }: Shape, number: number): string {
  if (kind === "time" || kind === "date") return `2025-01-0${number}${kind === "time" ? "T09:00:00.000Z" : ""}`;
  if (format === "uuid") return `00000000-0000-4000-8000-00000000000${number}`;
  if (format === "email" || /email$/i.test(name)) return `person${number}@example.com`;
  if (format === "uri" || format === "url") return `https://example.com/${number}`;
  const text = `${name.replace(/\W/g, "")}-${number}`.padStart(Math.min(Number(minLength) || 0, 1_000), "x");
  return text.slice(-(Number(maxLength) || text.length));
}

function valueFor(field: Field, shape: Shape, number: number): Json {
  const { kind, parent } = field;
  if (parent) return valueFor(parent.key, parent.key.shape, FIRST);
  const { enum: choices, minimum, exclusiveMinimum, maximum, exclusiveMaximum } = shape.keywords;
  const choice = listOf(choices).filter((one) => one !== null && typeof one !== "object") as Json[];
  if (choice.length > 0 && kind !== "json") return choice[(number - 1) % choice.length]!;
  if (kind === "boolean") return number % 2 === 1;
  if (kind === "json") return field.shape.type === "array" ? [] : {};
  if (kind !== "integer" && kind !== "number") return textFor(field, shape, number);
  const [low = 0] = [minimum, exclusiveMinimum].filter(Number.isFinite) as number[];
  const [high = Infinity] = [maximum, Number(exclusiveMaximum ?? NaN) - 1].filter(Number.isFinite) as number[];
  return Math.min(Math.max(0, Math.floor(low)) + number, Math.floor(high));
}

const scopeFields = ({ scopes, key }: PlannedTable): Field[] =>
  [...scopes.values()].flatMap((scope) => [...scope.values()]).filter((field) => field !== key);

export function exampleSeed(tables: readonly PlannedTable[]): object {
  const rowOf = (table: PlannedTable, number: number): object => {
    const [fields, owners] = [[...table.fields.values()].filter(({ kind }) => kind !== "json"), scopeFields(table)];
    return Object.fromEntries(
      fields.map((field) => [field.column, valueFor(field, field.shape, owners.includes(field) ? FIRST : number)]),
    );
  };
  return {
    _description: "Two made-up rows in each table",
    api_users: [{ id: "agent", name: "Agent", email: "agent@example.com", token: "agent-token" }],
    ...Object.fromEntries(tables.map((table) => [table.name, [rowOf(table, FIRST), rowOf(table, SECOND)]])),
  };
}

interface Example {
  readonly table: PlannedTable;
  readonly call: SampleCall;
  /** What the body sets, by column. */
  readonly values: Readonly<Record<string, Json>>;
}

/** A call about the row `target` that writes the values of the row `number`. */
function exampleOf(shapes: Shapes, table: PlannedTable, action: Action, number: number, target = FIRST): Example {
  const { method, path: route } = action.operation;
  const scope = table.scopes.get(action)!;
  const path = route.replace(/\{([^}]+)\}/g, (_, parameter: string) => {
    const field = scope.get(parameter)!;
    return encodeURIComponent(String(valueFor(field, field.shape, field === table.key ? target : FIRST)));
  });
  const call = { method: method as SampleCall["method"], path };
  if (!action.body) return { table, call, values: {} };
  const writable = writableFields(shapes, table, action);
  const plain = writable.filter(({ field }) => field !== table.key && field.kind !== "json" && !field.parent);
  const telling = plain.find(({ field }) => field.kind === "text" && !field.isHidden) ?? plain[0];
  const rowFor = (field: Field): number => (field === table.key && action.verb === "update" ? target : number);
  const sent = writable
    .filter((one) => one.isRequired || one === telling)
    .map(
      ({ field, shape }) =>
        [field, valueFor(field, shape.type === field.shape.type ? shape : field.shape, rowFor(field))] as const,
    );
  const fields = Object.fromEntries(sent.map(([{ name }, value]) => [name, value]));
  const { wrapper } = action.body;
  return {
    table,
    call: { ...call, body: wrapper === undefined ? fields : { [wrapper]: fields } },
    values: Object.fromEntries(
      sent.filter(([{ kind }]) => kind !== "json").map(([{ column }, value]) => [column, value]),
    ),
  };
}

/** One for each table that has such an action. */
function examplesOf(
  shapes: Shapes,
  tables: readonly PlannedTable[],
  verb: Verb,
  number: number,
  target?: number,
): Example[] {
  return tables.flatMap((table) => {
    const action = table.resource.actions.find((one) => one.verb === verb);
    return action ? exampleOf(shapes, table, action, number, target) : [];
  });
}

export function exampleSamples(shapes: Shapes, tables: readonly PlannedTable[], gap: Operation | undefined): Samples {
  const has = (table: PlannedTable, verb: Verb): number =>
    Number(table.resource.actions.some((action) => action.verb === verb));
  const richness = (table: PlannedTable): number =>
    has(table, "list") * 2 + has(table, "create") + has(table, "update") + has(table, "remove");
  const chosen = tables.toSorted((a, b) => richness(b) - richness(a)).slice(0, 3);
  const callsOf = (verb: Verb, target?: number): SampleCall[] =>
    examplesOf(shapes, chosen, verb, SAMPLED, target)
      .filter(({ values }) => verb !== "update" || Object.keys(values).length > 0)
      .map(({ call }) => call);
  const changes = [...callsOf("update"), ...callsOf("remove", SECOND)];
  return {
    reads: [...callsOf("list"), ...callsOf("get")],
    writes: [...callsOf("create"), ...changes],
    ...(changes.length === 0 && { onlyAdds: true }),
    ...(gap && { gap: { method: gap.method as SampleCall["method"], path: gap.path.replace(/\{[^}]*\}/g, "1") } }),
  };
}

/** Undefined if nothing can be created. */
export function exampleSuite(
  shapes: Shapes,
  tables: readonly PlannedTable[],
  name: string,
  host: string,
): object | undefined {
  const tests = examplesOf(shapes, tables, "create", TESTED)
    .slice(0, MOST_TESTS)
    .map(({ table, call, values }) => ({
      id: `add-to-${table.name}`,
      prompt: `Add one ${singular(table.resource.noun)} at https://${host}${call.path}, with ${JSON.stringify(call.body)}.`,
      assertions: [{ diff_type: "added", entity: table.name, where: values, expected_count: 1 }],
      solution: { calls: [call] },
    }));
  const settings = {
    seed_template: `${name}_default`,
    clock: "2026-01-05T09:00:00Z",
    closed_world: true,
    honest_answer: true,
  };
  return tests.length === 0 ? undefined : { id: `${name}-bench`, ...settings, tests };
}
