// What the hosted tools have of Linear: its own GraphQL API, as the caller, and names in place of ids.
import { z } from "zod";
import type { Row } from "../../../store/tables.js";
import { storableText } from "../../../store/values.js";
import type { ServiceContext, WireRequest } from "../../contract.js";
import { credentialOf } from "../../kit/credentials.js";
import { VendorError } from "../../kit/errors.js";
import { toolMaker } from "../../kit/mcp.js";
import { LinearError } from "../errors.js";
import { handle } from "../graphql/endpoint.js";
import { compare } from "../model/comparators.js";
import { entityOf } from "../model/catalogue.js";
import { readPage } from "../model/pages.js";
import { anyOf, type RowSql } from "../model/statement.js";
import { Session } from "../session.js";
import type { EntityTable, LinearTables } from "../tables/index.js";

export type Fields = Record<string, unknown>;

/** The columns by which a tool may name a row, beside its id and its other keys. */
const NAMES: Partial<Record<EntityTable, readonly string[]>> = {
  users: ["name", "displayName", "email"],
  issues: [],
  comments: [],
  documents: ["title"],
  workflow_states: ["name", "type"],
  project_statuses: ["name", "type"],
};

export class Api {
  constructor(
    private readonly context: ServiceContext<LinearTables>,
    private readonly authorization: string,
    private readonly directBase: string | undefined,
  ) {}

  /** Here an API key follows Bearer too. */
  static async open(request: WireRequest, context: ServiceContext<LinearTables>): Promise<Api | undefined> {
    const token = credentialOf(request)?.token ?? "";
    const authorization = token === "" || token.startsWith("lin_api_") ? token : `Bearer ${token}`;
    return (await Session.open(context, authorization)) instanceof LinearError
      ? undefined
      : new Api(context, authorization, request.directBase);
  }

  /** The value of the query's one top-level field. */
  async ask<Value = Fields>(query: string, variables: Fields = {}): Promise<Value> {
    const headers = { "content-type": "application/json", authorization: this.authorization };
    const body = Buffer.from(JSON.stringify({ query, variables }));
    const reply = await handle(
      { method: "POST", url: new URL("https://api.linear.app/graphql"), headers, body, directBase: this.directBase },
      this.context,
    );
    type Failure = { message: string; extensions: { code: string; userPresentableMessage?: string } };
    const { data, errors: [error] = [] } = JSON.parse(reply.body.toString()) as { data: Fields; errors?: Failure[] };
    if (error) throw new VendorError(error.extensions.code, error.extensions.userPresentableMessage ?? error.message);
    return Object.values(data)[0] as Value;
  }

  /** The row that goes by `key`, among those that `fits` takes. A name that several have is refused. */
  async find(table: EntityTable, given: string, fits: (row: Row) => boolean = () => true): Promise<Row> {
    const key = storableText(given);
    const { read } = (await Session.open(this.context, this.authorization)) as Session;
    try {
      const keyed = (await read.lookUp(table, key)) as Row | null;
      if (keyed) return keyed;
      const { type } = entityOf(table);
      for (const column of NAMES[table] ?? ["name"]) {
        const where: RowSql = (row, statement) =>
          anyOf(
            compare(`${row}."${column}"`, "text", { eqIgnoreCase: key }, statement),
            table === "cycles" && `${row}.number::text = ${statement.value(key)}`,
          );
        const found = (await readPage(read, { table, args: { first: 250 }, where })).nodes.filter(fits);
        if (found.length > 1 && column !== "type")
          throw new VendorError("ambiguous", `More than one ${type} is named "${key}"; use its id.`);
        if (found.length > 0)
          return found.reduce((first, row) => (Number(row.position) < Number(first.position) ? row : first));
      }
      throw new VendorError("not_found", `Could not find the ${type} "${key}".`);
    } finally {
      await read.close();
    }
  }

  /** Null and undefined pass through, to clear a field or to leave it. */
  async idOf<Key extends string | null | undefined>(
    table: EntityTable,
    key: Key,
    fits?: (row: Row) => boolean,
  ): Promise<string | Exclude<Key, string>> {
    return typeof key === "string" ? ((await this.find(table, key, fits)).id as string) : (key as Exclude<Key, string>);
  }
}

export const tool = toolMaker<Api>();

export const text = z.string().optional();
export const clearable = z.string().nullish();
export const paging = {
  limit: z.int().min(1).max(250).optional().describe("50 by default"),
  cursor: text,
  orderBy: z.enum(["createdAt", "updatedAt"]).optional(),
};
export const since = { createdAt: text.describe("After this ISO time or duration, such as -P1D"), updatedAt: text };

type Paging = z.output<z.ZodObject<typeof paging>>;

export const isSince = ({ createdAt, updatedAt }: { createdAt?: string; updatedAt?: string }): Fields => ({
  createdAt: createdAt && { gt: createdAt },
  updatedAt: updatedAt && { gt: updatedAt },
});
export const hasId = (id: string | null | undefined): Fields | undefined =>
  id === undefined ? undefined : id === null ? { null: true } : { id: { eq: id } };
export const holds = (words: string | undefined): Fields | undefined =>
  words ? { containsIgnoreCase: words } : undefined;

/** Writes a thing that has a name as that name and its id, and a connection as a list. */
export function flattened(node: Fields): Fields {
  return Object.fromEntries(
    Object.entries(node).flatMap(([name, value]): [string, unknown][] => {
      const inner = (value ?? {}) as { nodes?: Fields[]; id?: string; name?: string };
      if (inner.nodes)
        return [[name, inner.nodes.map((one) => (Object.keys(one).join() === "name" ? one.name : flattened(one)))]];
      return Object.keys(inner).join() === "id,name"
        ? [
            [name, inner.name],
            [`${name}Id`, inner.id],
          ]
        : [[name, value]];
    }),
  );
}

export interface Kind {
  /** The fields that read one and list many, and its type. */
  readonly one: string;
  readonly many: string;
  readonly type: string;
  readonly table: EntityTable;
  readonly fields: string;
}

export async function listOf(
  api: Api,
  { many, type, fields }: Kind,
  { limit, cursor, orderBy = "updatedAt" }: Paging,
  filter: Fields = {},
  includeArchived = false,
): Promise<Fields> {
  const { nodes, pageInfo } = await api.ask<{ nodes: Fields[]; pageInfo: { hasNextPage: boolean; endCursor: string } }>(
    `query($first: Int, $after: String, $orderBy: PaginationOrderBy, $filter: ${type}Filter, $includeArchived: Boolean) {
      ${many}(first: $first, after: $after, orderBy: $orderBy, filter: $filter, includeArchived: $includeArchived) {
        nodes { ${fields} } pageInfo { hasNextPage endCursor } } }`,
    { first: limit, after: cursor, orderBy, filter, includeArchived },
  );
  return {
    [many]: nodes.map(flattened),
    hasNextPage: pageInfo.hasNextPage,
    cursor: pageInfo.hasNextPage ? pageInfo.endCursor : undefined,
  };
}

export async function getOf(
  api: Api,
  { one, table, fields }: Kind,
  key: string,
  more = "",
  fits?: (row: Row) => boolean,
): Promise<Fields> {
  return flattened(
    await api.ask(`query($id: String!) { ${one}(id: $id) { ${fields} ${more} } }`, {
      id: await api.idOf(table, key, fits),
    }),
  );
}

/** Updates if there is an id, and otherwise creates. */
export async function saveOf(
  api: Api,
  { one, type, fields }: Kind,
  id: string | undefined,
  input: Fields,
): Promise<Fields> {
  const query =
    id === undefined
      ? `mutation($input: ${type}CreateInput!) { ${one}Create(input: $input) { ${one} { ${fields} } } }`
      : `mutation($id: String!, $input: ${type}UpdateInput!) { ${one}Update(id: $id, input: $input) { ${one} { ${fields} } } }`;
  return flattened((await api.ask<Record<string, Fields>>(query, { id, input }))[one]!);
}
