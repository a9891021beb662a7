// Sweeps that take their cases from the schema, so that no field, filter or sort is left unexamined.
import { readFileSync } from "node:fs";
import { LinearDocument } from "@linear/sdk";
import {
  buildClientSchema,
  getIntrospectionQuery,
  getNamedType,
  getNullableType,
  type GraphQLInputObjectType,
  type GraphQLInputType,
  type GraphQLObjectType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
  isObjectType,
  parse,
  validate,
} from "graphql/index.js";
import { LinearDocument as EarlierDocument } from "linear-sdk-88";
import { expect, test } from "vitest";
import { parseQuery } from "../../../src/services/kit/graphql/documents.js";
import { readGeneratedJson } from "../../../src/services/kit/generated.js";
import { entities } from "../../../src/services/linear/entities/index.js";
import { schema } from "../../../src/services/linear/graphql/schema.js";
import { PAGE_ARGUMENTS } from "../../../src/services/linear/model/pages.js";
import { mutations, queries } from "../../../src/services/linear/operations/index.js";
import { useWorkspace } from "./workspace.js";

const open = useWorkspace();

const manual = () => readFileSync(new URL("../../../docs/services/linear.md", import.meta.url), "utf8");
const fieldsOf = (type: unknown) => Object.values((type as GraphQLObjectType).getFields());
const roots = { query: schema.getQueryType()!.getFields(), mutation: schema.getMutationType()!.getFields() };
const lists = Object.keys(queries)
  .map((name) => roots.query[name]!)
  .filter(({ args }) => args.some(({ name }) => name === "after"));
const undeclared = readGeneratedJson<string[]>("linear", "undeclared.json");
const nodeType = (list: (typeof lists)[0]) =>
  getNamedType((getNamedType(list.type) as GraphQLObjectType).getFields().nodes!.type);
const REQUIRED: Record<string, string> = { term: '"a"', url: '"https://logs.example/1"', userId: '"ada"' };
const required = ({ args }: (typeof lists)[0]) =>
  args.filter(({ type }) => isNonNullType(type)).map(({ name }) => `${name}: ${REQUIRED[name]}`);

test.for([LinearDocument, EarlierDocument])(
  "every operation of SDK %# is valid and within the limits of shape",
  (all) => {
    // Linear has since changed the type of the fields that take an access key.
    const isCurrent = (name: string) => all === LinearDocument || !name.includes("ByAccessKey");
    const documents = Object.entries(all).filter(([name]) => name.endsWith("Document") && isCurrent(name));
    expect(documents.length).toBeGreaterThan(500);
    for (const [name, document] of documents)
      expect.soft(validate(schema, parseQuery(String(document)).document), name).toEqual([]);
  },
);

test("introspection gives the whole schema, described, with no token", async () => {
  const { post } = await open({ strictAuth: true });
  const served = buildClientSchema((await post(getIntrospectionQuery({ inputValueDeprecation: true }))).data);
  expect(Object.keys(served.getTypeMap()).sort()).toEqual(Object.keys(schema.getTypeMap()).sort());
  expect((served.getType("Issue") as GraphQLObjectType).getFields().priority!.description).toMatch(/urgent/i);
  expect(validate(served, parse("query ($id: IDComparator) { teams(filter: { id: $id }) { nodes { id } } }"))).toEqual(
    [],
  );
});

test("operations take only arguments that exist, and fields have none that goes unread", () => {
  for (const [kind, operations] of [
    ["query", queries],
    ["mutation", mutations],
  ] as const) {
    for (const [name, { takes = [] }] of Object.entries(operations)) {
      const known = (inputs: readonly any[], [first, ...rest]: string[]): boolean => {
        const input = inputs.find((candidate) => candidate.name === first);
        return input && (rest.length === 0 || known(fieldsOf(getNamedType(input.type)), rest));
      };
      expect(
        takes.filter((path) => !PAGE_ARGUMENTS.includes(path) && !known(roots[kind][name]!.args, path.split("."))),
        name,
      ).toEqual([]);
    }
  }
  const others = Object.values(entities).flatMap(({ type }) =>
    fieldsOf(schema.getType(type)).flatMap((field) =>
      field.args
        .filter(({ name }) => !PAGE_ARGUMENTS.includes(name))
        .map(({ name }) => `${type}.${field.name}.${name}`),
    ),
  );
  expect(others.sort()).toEqual([
    "AgentSession.workspaceDiffFiles.contentHash",
    "CustomView.issues.includeSubTeams",
    "CustomView.projects.includeSubTeams",
    "CustomView.updates.includeSubTeams",
    "Initiative.projects.includeSubInitiatives",
    "Team.issues.includeSubTeams",
    "Team.membership.userId",
    "Team.projects.includeSubTeams",
    "User.supportsAgentSessions.forCurrentUser",
  ]);
});

/** Every field of a type, `depth` objects down. */
function everything(type: any, depth: number): string {
  if (!("getFields" in type)) return "__typename";
  const lacks =
    Object.values(entities).find((entity) => [entity.type, ...(entity.otherTypes ?? [])].includes(type.name))?.lacks ??
    [];
  const selections = fieldsOf(type)
    .filter(({ name }) => !lacks.includes(name) && !undeclared.includes(`${type.name}.${name}`))
    .map((field) => {
      const inner = getNamedType(field.type);
      if (isLeafType(inner)) return field.name;
      if (depth === 0) return "";
      if (inner.name.endsWith("Connection")) return `${field.name}(first: 2) { nodes { id } pageInfo { endCursor } }`;
      return `${field.name}${field.args.length > 0 ? `(${required(field)})` : ""} { __typename ${everything(inner, depth - 1)} }`;
    });
  return selections.join(" ");
}

test.for(["ada", "bo"])("every field of every served type has a value, for %s", async (as) => {
  const { ask, env } = await open({ as });
  const seen = new Set<string>();
  for (const list of lists) {
    const type = nodeType(list);
    const concrete = isObjectType(type) ? type : schema.getType("IssueNotification")!;
    const { nodes } = await ask(
      `{ ${list.name}(first: 9 ${required(list)}) { nodes { ... on ${concrete} { ${everything(concrete, 1)} } } } }`,
    );
    if (nodes.length > 0) seen.add(type.name);
  }
  await ask(`{ organization { ${everything(schema.getType("Organization"), 1)} } }`);
  const { history, reactions } = await ask(`{ issue(id: "e1") {
    history(first: 5) { nodes { ${everything(schema.getType("IssueHistory"), 1)} } }
    reactions { ${everything(schema.getType("Reaction"), 1)} } } }`);
  expect([history.nodes[0].toAssignee.name, reactions[0].user.name]).toEqual(["Ada Okafor", "Bo Lindqvist"]);
  const unseen = Object.values(entities)
    .map(({ type }) => type)
    .filter((type) => !seen.has(type));
  expect(unseen.sort()).toEqual([
    "IssueHistory",
    ...(as === "bo" ? ["Notification"] : []),
    "Organization",
    "Reaction",
    "Template",
  ]);
  expect((await env.requests()).flatMap(({ gaps }) => gaps)).toEqual([]);
});

const SAMPLES: Record<string, unknown> = {
  Boolean: true,
  Float: 1,
  JSONObject: {},
  Duration: "P1D",
  DateTimeOrDuration: "-P1D",
  TimelessDateOrDuration: "2025-01-01",
};

/** A value that uses every comparison of a comparator, and the id alone of a nested filter. */
function sample(type: GraphQLInputType): unknown {
  const inner = getNullableType(type);
  if (isListType(inner)) return [sample(inner.ofType)];
  if (isEnumType(inner)) return inner.getValues()[0]!.name;
  if (!isInputObjectType(inner)) return SAMPLES[inner.name] ?? "UTC";
  if (inner.name.endsWith("Filter")) {
    const fields = inner.getFields();
    const some = fields.createdAt ? { createdAt: { gt: "2000" } } : { and: [] };
    return fields.some ? { some, every: some, length: { gte: 0 } } : some;
  }
  return Object.fromEntries(
    fieldsOf(inner)
      .filter(({ name }) => !["and", "or"].includes(name))
      .map((field: any) => [field.name, sample(field.type)]),
  );
}

test("every filter runs, or says that it is not implemented", async () => {
  const { post } = await open();
  const lacking = new Set<string>();
  const done = new Set<unknown>();
  for (const list of lists) {
    const type = list.args.find(({ name }) => name === "filter")?.type as GraphQLInputObjectType | undefined;
    if (!type || done.has(type)) continue;
    done.add(type);
    for (const field of Object.values(type.getFields())) {
      const query = `query ($filter: ${type}) { ${list.name}(filter: $filter ${required(list)}) { nodes { id } } }`;
      const { errors } = await post(query, { filter: { [field.name]: sample(field.type) } });
      if (errors)
        expect(errors[0].extensions.code, `${type}.${field.name}: ${errors[0].message}`).toBe("NOT_IMPLEMENTED");
      if (errors) lacking.add(`${type.name.replace("Filter", "")}.${field.name}`);
    }
  }
  const documented = /<!-- missing filters -->([\s\S]*?)\n\n#/.exec(manual())![1]!.match(/(?<=`)\w+\.\w+(?=`)/g)!;
  const ofMissingFeatures =
    /\.(has(Suggested|Shared|\w+Agent)|customer|needs|release|roadmaps|suggestions|sharedWith|\w+Template)/;
  expect([...lacking].filter((name) => !ofMissingFeatures.test(name)).sort()).toEqual(documented.sort());
});

test("in every order, pages in either direction add up to the whole list", async () => {
  const { post, ask } = await open();
  let orders = 0;
  for (const list of lists) {
    const type = list.args.find(({ name }) => name === "sort")?.type;
    for (const [index, { name }] of (type ? fieldsOf(getNamedType(type)) : []).entries()) {
      const sort = `sort: [{ ${name}: { order: ${index % 2 ? "Ascending" : "Descending"}, nulls: ${index % 3 ? "last" : "first"} } }]`;
      const page = (paging: string) => `{ ${list.name}(${sort} ${paging}) { edges { cursor node { id } } } }`;
      const { data } = await post(page(""));
      if (!data) continue;
      orders++;
      const { edges } = data[list.name];
      const middle = edges.length >> 1;
      expect((await ask(page(`after: "${edges[middle].cursor}"`))).edges, sort).toEqual(edges.slice(middle + 1));
      expect((await ask(page(`last: 9 before: "${edges[middle].cursor}"`))).edges, sort).toEqual(
        edges.slice(0, middle),
      );
    }
  }
  expect(orders).toBe(45);
});
