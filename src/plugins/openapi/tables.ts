// The table of each resource.
import type { ColumnKind, Json, JsonShape } from "../../store/tables.js";
import { type Action, folded, parameterIn, type Resource, singular } from "./resources.js";
import { listOf, type Shape, type Shapes } from "./shapes.js";

export interface Field {
  /** In the API. */
  readonly name: string;
  readonly column: string;
  readonly shape: Shape;
  readonly kind: ColumnKind;
  /** Of a JSON column. */
  readonly holds: JsonShape;
  readonly default: Json | undefined;
  /** No reply has it. */
  readonly isHidden: boolean;
  readonly stamp: "created" | "updated" | undefined;
  parent?: PlannedTable;
}

export interface PlannedTable {
  readonly name: string;
  readonly resource: Resource;
  readonly key: Field;
  readonly fields: Map<string, Field>;
  /** For each action, the field that each parameter of its path stands for. */
  readonly scopes: Map<Action, Map<string, Field>>;
}

/** Postgres takes 1,600, and a row of that many would not fit its page. */
const MOST_COLUMNS = 300;

function identifier(text: string, taken: Iterable<string>, filler: string): string {
  const plain = text.replace(/\W+/g, "_").replace(/^_+/, "").slice(0, 55);
  const [stem, used] = [/^[A-Za-z]/.test(plain) ? plain : `${filler}_${plain}`, new Set(taken)];
  let name = stem;
  // What every object inherits would be taken for a column that is there.
  for (let count = 2; used.has(name) || name in {}; count += 1) name = `${stem}_${count}`;
  return name;
}

function kindOf({ type, keywords: { format } }: Shape): ColumnKind {
  if (type === "string") return format === "date-time" ? "time" : format === "date" ? "date" : "text";
  return type === "integer" || type === "number" || type === "boolean" ? type : "json";
}

function holdsOf(shapes: Shapes, { type, keywords }: Shape): JsonShape {
  if (type !== "array") return type === "object" ? "object" : "any";
  const lists = { string: "textList", integer: "numberList", number: "numberList", object: "objectList" } as const;
  const item = shapes.of(keywords.items);
  return (!item.nullable && lists[item.type as keyof typeof lists]) || "any";
}

/** The schema's own, or for what every reply must have, the plainest value that fits. */
function defaultOf({ type, nullable, keywords }: Shape, kind: ColumnKind, isPromised: boolean): Json | undefined {
  const plainest = { text: "", integer: 0, number: 0, boolean: false, json: { array: [], object: {} }[type as string] }[
    kind as string
  ];
  if (plainest === undefined) return undefined;
  const fits = (value: unknown): boolean =>
    value !== null &&
    typeof value === typeof plainest &&
    Array.isArray(value) === Array.isArray(plainest) &&
    (kind !== "integer" || Number.isSafeInteger(value));
  const candidates = [keywords.default, ...(isPromised && !nullable ? [listOf(keywords.enum)[0], plainest] : [])];
  return candidates.find(fits) as Json | undefined;
}

function addField(
  shapes: Shapes,
  fields: Map<string, Field>,
  name: string,
  shape: Shape,
  traits: { isHidden: boolean; isPromised?: boolean; isKey?: boolean },
): Field {
  const kind = !traits.isKey ? kindOf(shape) : shape.type === "string" ? "text" : "integer";
  const stamp = /^(date)?creat/.test(folded(name))
    ? "created"
    : /^(date|last)?(updat|modif)/.test(folded(name))
      ? "updated"
      : undefined;
  const field: Field = {
    ...{ name, shape, kind, holds: holdsOf(shapes, shape) },
    column: identifier(
      name,
      [...fields.values()].map(({ column }) => column),
      "field",
    ),
    default: traits.isKey ? undefined : defaultOf(shape, kind, traits.isPromised === true),
    isHidden: traits.isHidden || shape.keywords.writeOnly === true,
    stamp: kind === "time" ? stamp : undefined,
  };
  fields.set(name, field);
  return field;
}

function planTable(shapes: Shapes, resource: Resource, name: string): PlannedTable {
  const fields = new Map<string, Field>();
  const keyShape = shapes.of(resource.shape.properties.get(resource.key));
  const key = addField(shapes, fields, resource.key, keyShape, { isHidden: false, isKey: true });
  const shown = [resource.shape, ...resource.actions.flatMap(({ reply }) => reply?.shape ?? [])];
  const sent = resource.actions.flatMap(({ body }) => body?.shape ?? []);
  for (const shape of [...shown, ...sent]) {
    for (const [property, one] of shapes.propertiesOf(shape)) {
      if (fields.has(property) || property === "__proto__" || fields.size >= MOST_COLUMNS) continue;
      const isHidden = !shown.includes(shape);
      const field = addField(shapes, fields, property, one, {
        isHidden,
        isPromised: !isHidden && shape.required.includes(property),
      });
      // A default is often stated only where the field is sent.
      const stated = sent
        .map((body) => defaultOf(shapes.of(body.properties.get(property)), field.kind, false))
        .find((value) => value !== undefined);
      if (stated !== undefined) fields.set(property, { ...field, default: stated });
    }
  }
  return { name, resource, key, fields, scopes: new Map() };
}

const anonymous = (path: string): string => path.replace(/\{[^}]*\}/g, "{}");

/** A parameter before the resource's own says whose it is, as in /projects/{id}/tasks. */
function planScope(
  shapes: Shapes,
  table: PlannedTable,
  action: Action,
  all: readonly PlannedTable[],
): Map<string, Field> {
  const segments = action.operation.path.split("/");
  const scope = new Map<string, Field>();
  for (const [index, segment] of segments.entries()) {
    const parameter = parameterIn(segment);
    if (parameter === undefined) continue;
    if (index === segments.length - 1) return scope.set(parameter, table.key);
    const [prefix, owner] = [anonymous(segments.slice(0, index).join("/")), singular(segments[index - 1]!)];
    const parent = all.find(({ resource }) =>
      resource.actions.some(({ operation }) => [prefix, `${prefix}/{}`].includes(anonymous(operation.path))),
    );
    const names = [folded(parameter), `${folded(owner)}id`].filter((name) => name !== "id");
    const isIt = (one: Field): boolean =>
      one !== table.key && names.includes(folded(one.name)) && ["text", "integer"].includes(one.kind);
    const name = identifier(`${owner}_id`, table.fields.keys(), "owner");
    const field =
      [...table.fields.values()].find(isIt) ??
      addField(shapes, table.fields, name, parent?.key.shape ?? shapes.of({ type: "string" }), {
        isHidden: true,
        isKey: true,
      });
    if (parent && parent.key.kind === field.kind) field.parent ??= parent;
    scope.set(parameter, field);
  }
  return scope;
}

export function planTables(shapes: Shapes, resources: readonly Resource[]): PlannedTable[] {
  const tables: PlannedTable[] = [];
  for (const resource of resources) {
    const name = identifier(resource.noun, ["api_users", ...tables.map((table) => table.name)], "table");
    tables.push(planTable(shapes, resource, name));
  }
  for (const table of tables) {
    for (const action of table.resource.actions) table.scopes.set(action, planScope(shapes, table, action, tables));
  }
  return tables;
}

export const isNamedByBody = ({ key, scopes }: PlannedTable, action: Action): boolean =>
  action.verb === "update" && ![...scopes.get(action)!.values()].includes(key);

/** The fields that an action's body may set, with the shape that it gives each. */
export function writableFields(
  shapes: Shapes,
  table: PlannedTable,
  action: Action,
): { field: Field; shape: Shape; isRequired: boolean }[] {
  const { shape: body } = action.body!;
  const fromPath = [...table.scopes.get(action)!.values()];
  return shapes.propertiesOf(body).flatMap(([name, shape]) => {
    const field = table.fields.get(name);
    if (field === table.key && isNamedByBody(table, action))
      return { field, shape: { ...shape, nullable: false }, isRequired: true };
    if (!field || field.stamp || shape.keywords.readOnly === true || fromPath.includes(field)) return [];
    return { field, shape, isRequired: body.required.includes(name) && action.operation.method !== "PATCH" };
  });
}
