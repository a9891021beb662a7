import { type Action, folded } from "./resources.js";
import { listOf, type Shape, type Shapes } from "./shapes.js";
import { listSource, literal, member, objectSource, withKit } from "./source.js";
import { type Field, isNamedByBody, type PlannedTable, writableFields } from "./tables.js";

/** What a list's parameters and the other members of its reply are usually called. */
const PAGING = {
  limit: /^(limit|perpage|pagesize|size|maxresults|take|top)$/,
  offset: /^(offset|skip)$/,
  page: /^(page|pagenumber|currentpage)$/,
  cursor: /^(cursor|pagetoken|nexttoken|nextpagetoken|nextcursor)$/,
};
const TOTAL = /^(total|count|total(count|items|results|elements|size))$/;

function checkSource(shapes: Shapes, { type, keywords }: Shape, depth = 0): string {
  const bound = (method: string, keyword: string): string =>
    Number.isFinite(keywords[keyword]) ? `.${method}(${Number(keywords[keyword])})` : "";
  const choices = listOf(keywords.enum).filter((choice) => choice !== null && typeof choice !== "object");
  if (choices.length > 0) return `z.literal(${literal(choices)})`;
  if (type === "string") return `z.string()${bound("min", "minLength")}${bound("max", "maxLength")}`;
  if (type === "integer" || type === "number") {
    const bounds = [
      bound("min", "minimum"),
      bound("max", "maximum"),
      bound("gt", "exclusiveMinimum"),
      bound("lt", "exclusiveMaximum"),
    ];
    return `z.${type === "integer" ? "int" : "number"}()${bounds.join("")}`;
  }
  if (type === "boolean") return "z.boolean()";
  if (type === "object") return "z.looseObject({})";
  if (type !== "array" || depth > 2) return "z.json()";
  const item = shapes.of(keywords.items);
  return `z.array(${checkSource(shapes, item, depth + 1)}${item.nullable ? ".nullable()" : ""})`;
}

function bodySource(shapes: Shapes, table: PlannedTable, action: Action): string {
  const entries = writableFields(shapes, table, action).map(({ field, shape, isRequired }) => {
    // Where a body and a reply disagree about a field's type, its column has the reply's.
    const checked = shape.type === field.shape.type ? shape : field.shape;
    const absence = isRequired ? (shape.nullable ? ".nullable()" : "") : shape.nullable ? ".nullish()" : ".optional()";
    return [field.name, checkSource(shapes, checked) + absence] as const;
  });
  const fields = `z.object(${objectSource(entries, "    ")})`;
  const { wrapper } = action.body!;
  return wrapper === undefined ? fields : `z.object(${objectSource([[wrapper, fields]])})`;
}

/** What a reply holds besides the resource: a page's figures, and the plainest value of whatever else it must have. */
function surroundings(shapes: Shapes, shape: Shape, isPage: boolean, depth = 0): [string, string | undefined][] {
  return shapes.propertiesOf(shape).map(([name, one]) => {
    const [word, isCount] = [folded(name), one.type === "integer" || one.type === "number"];
    const figure = (["limit", "offset", "page"] as const).find((part) => PAGING[part].test(word));
    if (isPage && isCount && (figure || TOTAL.test(word))) return [name, `page.${figure ?? "total"}`];
    if (isPage && isCount && /^(total)?pages$/.test(word)) return [name, "Math.ceil(page.total / page.limit)"];
    if (isPage && one.type === "boolean" && /^has(more|next)/.test(word)) return [name, "page.next !== null"];
    if (isPage && one.type === "string" && PAGING.cursor.test(word))
      return [name, `page.next${one.nullable ? "" : " ?? undefined"}`];
    if (one.type === "boolean" && /^(ok|success|deleted)$/.test(word)) return [name, "true"];
    if (one.type === "object" && depth < 2) return [name, objectSource(surroundings(shapes, one, isPage, depth + 1))];
    if (!shape.required.includes(name)) return [name, undefined];
    const plainest = { string: "", integer: 0, number: 0, boolean: false, array: [], object: {}, any: null }[one.type];
    return [name, literal(one.nullable ? null : (listOf(one.keywords.enum)[0] ?? plainest))];
  });
}

/** `value` is the source of the resource, or of a list's items. */
function replySource(
  shapes: Shapes,
  { key }: PlannedTable,
  { verb, operation, reply }: Action,
  value: string,
): string | undefined {
  if (operation.reply === undefined || operation.status === 204) return undefined;
  if (reply ? reply.wrapper === undefined : operation.reply.properties.size === 0 && verb !== "remove") return value;
  const entries = surroundings(shapes, operation.reply, verb === "list");
  return objectSource(
    entries.map(([name, source]) => [
      name,
      name === reply?.wrapper ? value : !reply && name === key.name ? member(value, name) : source,
    ]),
  );
}

function listParts(table: PlannedTable, { operation }: Action): { query: string; filters: string; paging: string } {
  const query: [string, string][] = [];
  const filters: [string, string][] = [];
  const paging = new Map<string, string>();
  for (const name of operation.query) {
    const field = table.fields.get(name) ?? [...table.fields.values()].find((one) => folded(one.name) === folded(name));
    const [part] =
      Object.entries(PAGING).find(([key, pattern]) => pattern.test(folded(name)) && !paging.has(key)) ?? [];
    if (field && field.kind !== "json") filters.push([field.name, member("query", name)]);
    else if (part) paging.set(part, member("query", name));
    else continue;
    query.push([
      name,
      field?.kind !== "json" && field ? "parameter.text" : part === "cursor" ? "parameter.text" : "parameter.integer",
    ]);
  }
  return { query: objectSource(query), filters: objectSource(filters), paging: objectSource([...paging]) };
}

const rowsOf = ({ name }: PlannedTable): string => `rows.${name}`;

function operationSource(shapes: Shapes, table: PlannedTable, action: Action): string {
  const { verb, operation, body } = action;
  const sent = body?.wrapper === undefined ? "body" : member("body", body.wrapper);
  const inPath = [...table.scopes.get(action)!].map(
    ([parameter, { name }]) => [name, member("params", parameter)] as const,
  );
  const inBody = isNamedByBody(table, action) ? member(sent, table.key.name) : undefined;
  const where = objectSource([...inPath, [table.key.name, inBody]]);
  const list = verb === "list" ? listParts(table, action) : undefined;
  const writable = body ? writableFields(shapes, table, action) : [];
  // A PUT that needs none of its fields is a PATCH by another name.
  const replaces =
    operation.method === "PUT" && writable.some(({ field, isRequired }) => isRequired && field !== table.key);
  const rest = list
    ? [list.filters, list.paging]
    : body
      ? [sent, ...(replaces ? [literal(writable.map(({ field }) => field.name))] : [])]
      : [];
  const call = `await ${rowsOf(table)}.${verb}(${["session", where, ...rest].join(", ")})`;
  const [result, reply] = list
    ? ["page", replySource(shapes, table, action, "page.items")]
    : ["row", replySource(shapes, table, action, "row")];
  const statements =
    reply === "row"
      ? [`return ${call}`]
      : reply?.includes(result)
        ? [`const ${result} = ${call}`, `return ${reply}`]
        : [call, ...(reply ? [`return ${reply}`] : [])];
  const inputs = [inPath.length > 0 && "params", list && list.query !== "{}" && "query", body && "body"].filter(
    Boolean,
  );
  const run = `async (${inputs.length > 0 ? `{ ${inputs.join(", ")} }` : "_request"}, session) => {\n${statements.map((line) => `      ${line};\n`).join("")}    }`;
  // A client may send back what it read.
  const declared = body?.wrapper === undefined ? [...(body?.shape.properties.keys() ?? [])] : [];
  const ignored = declared.filter(
    (name) => table.fields.has(name) && !writable.some(({ field }) => field.name === name),
  );
  const entries = [
    ["name", literal(operation.name)],
    ["route", literal(`${operation.method} ${operation.path}`)],
    ["status", String(operation.status)],
    ["query", list?.query === "{}" ? undefined : list?.query],
    ["body", body && bodySource(shapes, table, action)],
    ["ignores", ignored.length > 0 ? literal(ignored) : undefined],
    ["run", run],
  ] as const;
  return `operation(${objectSource(entries, "  ")})`;
}

function collectionSource({ name, fields, key }: PlannedTable): string {
  const all = [...fields.values()];
  const columns = (isOne: (field: Field) => boolean): string | undefined =>
    all.some(isOne) ? literal(all.filter(isOne).map(({ column }) => column)) : undefined;
  const renamed = all
    .filter((field) => field.column !== field.name)
    .map((field) => [field.column, literal(field.name)] as const);
  const options = [
    ["fields", renamed.length > 0 ? objectSource(renamed) : undefined],
    ["hidden", columns(({ isHidden }) => isHidden)],
    ["optional", columns((field) => field !== key && !field.isHidden && !field.shape.nullable)],
    ["created", columns(({ stamp }) => stamp === "created")],
    ["updated", columns(({ stamp }) => stamp === "updated")],
  ] as const;
  return `new Collection(tables, ${literal(name)}, ${objectSource(options, "  ")})`;
}

export function operationsSource(shapes: Shapes, tables: readonly PlannedTable[]): string {
  const operations = tables.flatMap((table) =>
    table.resource.actions.map((action) => operationSource(shapes, table, action)),
  );
  const source = `import { tables } from "./tables.js";

/** @type {import("soundstage/plugin").OperationMaker<import("soundstage/plugin").RestSession<typeof tables>>} */
const operation = operationMaker();

const rows = ${objectSource(
    tables.map((table) => [table.name, collectionSource(table)]),
    "",
  )};

// To serve more of described.js, declare it here under the same name. \`session.db\` is a Kysely handle.
export const operations = ${listSource(operations, "")};
`;
  return withKit(["Collection", "operationMaker", "parameter", "z"], source);
}
