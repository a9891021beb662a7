// A custom view's lists: those rows that meet both its saved filter and the query's.
import { coerceInputValue, type GraphQLInputType, type GraphQLObjectType, type GraphQLSchema } from "graphql/index.js";
import { refused } from "../errors.js";
import type { Args } from "../model/entity.js";
import { emptyConnection, readPage } from "../model/pages.js";
import { type RowSql, subtree } from "../model/statement.js";
import type { Stored } from "../tables/index.js";
import type { ResolverContext } from "./bind-entities.js";

type View = Stored<"custom_views">;

const LISTS = {
  projects: { column: "projectFilterData", type: "ProjectFilter" },
  initiatives: { column: "initiativeFilterData", type: "InitiativeFilter" },
  issues: { column: "filterData", type: "IssueFilter" },
} as const;
const TABLES = Object.keys(LISTS) as (keyof typeof LISTS)[];

function scopeOf({ teamId }: View, table: keyof typeof LISTS, { includeSubTeams }: Args): RowSql | undefined {
  if (teamId === null || table === "initiatives") return undefined;
  return (row, statement) => {
    const id = statement.value(teamId);
    const teams = (includeSubTeams ?? table === "projects") ? subtree("teams", id) : `(SELECT ${id})`;
    return table === "issues" ? `${row}."teamId" IN ${teams}` : `${row}."teamIds" ?| ARRAY${teams}`;
  };
}

export function bindViews(schema: GraphQLSchema): void {
  const fields = (schema.getType("CustomView") as GraphQLObjectType<View, ResolverContext>).getFields();
  for (const table of TABLES) {
    const { column, type } = LISTS[table];
    fields[table]!.resolve = async ({ id }, args: Args, { session: { read } }) => {
      const view = await read.get("custom_views", id);
      if (TABLES.find((one) => view[LISTS[one].column] !== null) !== table) return emptyConnection(args);
      // A seed's filter has been checked by nothing.
      const saved = coerceInputValue(
        view[column],
        schema.getType(type) as GraphQLInputType,
        (_path, _value, { message }) => {
          throw refused(`The view's filter is not valid: ${message}`);
        },
      );
      const filter = { and: [saved, args.filter ?? {}] } as Args["filter"];
      return readPage(read, { table, args: { ...args, filter }, where: scopeOf(view, table, args) });
    };
  }
}
