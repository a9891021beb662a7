// Compiles Linear's filters to SQL.
import type { Json } from "../../../store/tables.js";
import { notImplemented, tooComplex } from "../errors.js";
import { parseIdentifier } from "../rules/naming.js";
import type { EntityTable } from "../tables/index.js";
import { entityOf, expressionOf, own, referenceOf, served } from "./catalogue.js";
import { compare, EXCLUSIONS } from "./comparators.js";
import type { Args, Relation } from "./entity.js";
import { allOf, anyOf, not, type Statement } from "./statement.js";

const MAX_CONDITIONS = 500;
const MAX_RELATION_DEPTH = 6;

const given = (filter: Args): [string, NonNullable<Json>][] =>
  Object.entries(filter).filter((entry): entry is [string, NonNullable<Json>] => entry[1] != null);

/** Whether a filter does nothing but rule things out. */
function onlyExcludes(filter: Json | Args): boolean {
  if (filter === null || typeof filter !== "object") return false;
  const parts = given(filter as Args);
  return parts.length > 0 && parts.every(([name, part]) => own(EXCLUSIONS, name) ?? onlyExcludes(part));
}

const ignoringCase = ({ contains, notContains }: Args): Args => ({
  containsIgnoreCase: contains,
  notContainsIgnoreCase: notContains,
});

class FilterCompiler {
  private conditions = 0;

  constructor(
    private readonly statement: Statement,
    private readonly includeArchived: boolean,
  ) {}

  /** `depth` counts the relations that were followed to reach the row. */
  row(table: EntityTable, row: string, filter: Args, depth: number): string {
    if (depth > MAX_RELATION_DEPTH) throw tooComplex(`A filter may follow ${MAX_RELATION_DEPTH} relations in a row.`);
    return this.combine(filter, (fields) =>
      given(fields).map(([name, part]) => this.field(table, row, name, part as Args, depth)),
    );
  }

  private count(conditions: number): void {
    this.conditions += conditions;
    if (this.conditions > MAX_CONDITIONS) throw tooComplex(`A filter may have ${MAX_CONDITIONS} conditions.`);
  }

  /** Deals with `and` and `or`, which every kind of filter has, and leaves the rest to `compile`. */
  private combine(filter: Args, compile: (rest: Args) => (string | false | undefined)[]): string {
    const { and, or, ...rest } = filter;
    this.count(Math.max(1, Object.keys(rest).length));
    const each = (list: Json | undefined): string[] =>
      ((list ?? []) as Args[]).map((part) => this.combine(part, compile));
    return allOf(...compile(rest), ...each(and), or != null && anyOf(...each(or)));
  }

  private field(table: EntityTable, row: string, name: string, filter: Args, depth: number): string {
    const entity = entityOf(table);
    if (name === "id") this.checkIds(table, filter);
    if (name === "id" && table === "issues") return this.issueKeys(row, filter);
    const relation = own(entity.relations, name);
    if (relation) return this.collection(table, row, relation, filter, depth);
    const target = referenceOf(table, name);
    if (target) return this.reference(target, `${row}."${name}Id"`, filter, depth);
    const value = expressionOf(table, name);
    if (!value) throw notImplemented(`the filter ${name} on ${entity.type}`);
    this.count(((filter.and ?? filter.or ?? []) as Json[]).length);
    const comparator = name === "searchableContent" ? ignoringCase(filter) : filter;
    return compare(value.sql(row, this.statement), value.kind, comparator, this.statement);
  }

  /** Projects and initiatives have identifiers too, of no fixed form. */
  private checkIds(table: EntityTable, comparator: Args): void {
    if (table === "projects" || table === "initiatives") return;
    for (const id of Object.values(comparator).flat()) {
      if (typeof id !== "string" || (table === "issues" && parseIdentifier(id))) continue;
      this.statement.viewpoint.requireUuid("id", id);
    }
  }

  /** An issue's id may be given as its identifier. */
  private issueKeys(row: string, comparator: Args): string {
    return allOf(
      ...Object.entries(comparator).map(([name, operand]) => {
        if (operand == null) return name === "eq" && "FALSE";
        const keys = [operand].flat() as string[];
        const identifiers = this.statement.array(keys.map((key) => key.toUpperCase()));
        const found = `(${row}.id = ANY(${this.statement.array(keys)}) OR ${row}.identifier = ANY(${identifiers}))`;
        return own(EXCLUSIONS, name) ? not(found) : found;
      }),
    );
  }

  private reference(table: EntityTable, id: string, filter: Args, depth: number): string {
    return this.combine(filter, ({ null: isNull, ...fields }) => {
      const presence = isNull != null && `${id} IS ${isNull ? "" : "NOT "}NULL`;
      const names = given(fields).map(([name]) => name);
      // `null: true` overrides the conditions beside it.
      if (isNull === true || names.length === 0) return [presence];
      if (names.join() === "id" && table !== "issues") {
        this.checkIds(table, fields.id as Args);
        return [presence, `${id} IS NOT NULL`, compare(id, "text", fields.id as Args, this.statement)];
      }
      const other = this.statement.alias();
      const where = allOf(served(table, other, this.statement, true), this.row(table, other, fields, depth + 1));
      return [presence, among(id, `SELECT ${other}.id FROM ${table} ${other} WHERE ${where}`)];
    });
  }

  private collection(table: EntityTable, row: string, relation: Relation, filter: Args, depth: number): string {
    const { statement } = this;
    const members = (parent: string, member: string): string =>
      allOf(
        relation.on(parent, member, statement, {}),
        served(relation.table, member, statement, this.includeArchived),
      );

    const has = (wanted?: Args, negated = false): string => {
      const member = statement.alias();
      const matches = wanted ? this.row(relation.table, member, wanted, depth + 1) : "TRUE";
      const test = negated ? not(matches) : matches;
      if (depth === 0)
        return `EXISTS (SELECT FROM ${relation.table} ${member} WHERE ${members(row, member)} AND ${test})`;
      const parent = statement.alias();
      const from = `${table} ${parent}, ${relation.table} ${member}`;
      return among(`${row}.id`, `SELECT ${parent}.id FROM ${from} WHERE ${members(parent, member)} AND ${test}`);
    };
    const mayBeEmpty = (wanted: Args): boolean => relation.exclusionsMatchNone === true && onlyExcludes(wanted);
    const some = (wanted: Args): string => anyOf(has(wanted), mayBeEmpty(wanted) && `NOT ${has()}`);
    const all = (wanted: Args): string => allOf(!mayBeEmpty(wanted) && has(), `NOT ${has(wanted, true)}`);
    const count = (comparator: Args): string => {
      const member = statement.alias();
      const sql = `(SELECT count(*) FROM ${relation.table} ${member} WHERE ${members(row, member)})`;
      return compare(sql, "integer", comparator, statement);
    };

    return this.combine(filter, ({ some: one, every, length, null: isNull, ...fields }) => [
      one != null && some(one as Args),
      every != null && all(every as Args),
      length != null && count(length as Args),
      // A list may be empty, but is never null.
      isNull === true && "FALSE",
      given(fields).length > 0 && some(fields),
    ]);
  }
}

/** `IS TRUE` makes Postgres run the subquery once, so that nested filters cost the sum of their parts. */
const among = (id: string, subquery: string): string => `((${id} IN (${subquery})) IS TRUE)`;

export function compileFilter(table: EntityTable, row: string, args: Args, statement: Statement): string | undefined {
  if (args.filter == null) return undefined;
  return new FilterCompiler(statement, args.includeArchived === true).row(table, row, args.filter as Args, 0);
}
