// Compiles a query's conditions. As in Jira, NOT turns each operator into its opposite, and an issue whose field is
// empty meets neither: it is found by EMPTY alone.
import { sql } from "kysely";
import { notImplemented } from "../../kit/errors.js";
import { failJql } from "../errors.js";
import { visibleFilters } from "../filters.js";
import type { Session } from "../session.js";
import { searchable } from "./fields.js";
import { compileHistory } from "./history.js";
import { hanging, isReadable, lookUp, scale } from "./kinds.js";
import { checkShape, pointOf, valuesOf } from "./operands.js";
import { parseJql } from "./parse.js";
import type { Choice, Scale, Searchable, Text } from "./searchable.js";
import { allOf, among, anyOf, column, not, type Sql } from "./sql.js";
import { itemsOf, type Clause, type Comparison, type Item, type Term } from "./syntax.js";
import { readText } from "./words.js";

/** What one query may spend, so that it runs in bounded time and within Postgres's limit on parameters. */
const BUDGET = {
  clauses: 500,
  "function calls": 100,
  "history clauses": 20,
  words: 64,
  "dates and numbers": 2000,
  filters: 20,
};
const OPPOSITES: Readonly<Record<Comparison, Comparison>> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" };
const SQL_TYPES = { time: "timestamptz", date: "date", number: "float8", duration: "float8" };

const isComparison = (operator: string): operator is Comparison => Object.hasOwn(OPPOSITES, operator);
const isNegative = ({ operator }: Term): boolean => /^!|not/.test(operator);

function supports(field: Searchable, { operator }: Term): boolean {
  if (operator.startsWith("is")) return field.kind !== "text" || field.isEmpty !== undefined;
  if (field.kind === "text" || operator.endsWith("~")) return field.kind === "text" && operator.endsWith("~");
  return (
    field.kind !== "presence" && (field.kind !== "choice" || !isComparison(operator) || field.compare !== undefined)
  );
}

/** `found` says that the field holds one of some values, beside which the query may have named EMPTY. */
function membership(
  { isEmpty = sql`false` }: Searchable,
  found: Sql | undefined,
  hasEmpty: boolean,
  isDenied: boolean,
): Sql {
  if (isDenied) return allOf([not(isEmpty), ...(found ? [not(found)] : [])]);
  return anyOf([...(found ? [found] : []), ...(hasEmpty ? [isEmpty] : [])]);
}

export class Compiler {
  private readonly spent = new Map<keyof typeof BUDGET, number>();

  constructor(private readonly session: Session) {}

  async compile(clause: Clause | undefined, isNegated = false): Promise<Sql> {
    if (!clause) return isNegated ? sql`false` : sql`true`;
    if (clause.kind === "not") return this.compile(clause.clause, !isNegated);
    if (clause.kind === "term") return this.term(clause, isNegated);
    const parts: Sql[] = [];
    for (const inner of clause.clauses) parts.push(await this.compile(inner, isNegated));
    return (clause.kind === "and") !== isNegated ? allOf(parts) : anyOf(parts);
  }

  private spend(what: keyof typeof BUDGET, amount = 1): void {
    this.spent.set(what, (this.spent.get(what) ?? 0) + amount);
    if (this.spent.get(what)! > BUDGET[what])
      failJql(`The JQL query is too complex: it may have ${BUDGET[what]} ${what} at most.`);
  }

  private async term(term: Term, isNegated: boolean): Promise<Sql> {
    const { session } = this;
    const { field: name, operator } = term;
    const items = [term.operand, ...term.predicates.map(({ operand }) => operand)].flatMap(itemsOf);
    this.spend("clauses");
    this.spend("function calls", items.filter(({ kind }) => kind === "call").length);
    const unsupported = (): never => failJql(`The operator '${operator}' is not supported by the '${name}' field.`);
    if (/^(filter|request|savedfilter|searchrequest)$/i.test(name)) {
      return /^(!?=|(not )?in)$/.test(operator) ? this.filter(term, isNegated !== isNegative(term)) : unsupported();
    }
    const isWorklogDate = name.toLowerCase() === "worklogdate";
    const field =
      (isWorklogDate ? scale("date", sql`x.started_at::date`) : searchable(session, name)) ??
      failJql(`Field '${name}' does not exist or you do not have permission to view it.`);
    if (/^(was|changed)/.test(operator)) {
      if (field.kind !== "choice") failJql(`History searches do not support the '${name}' field.`);
      checkShape(term);
      this.spend("history clauses");
      const found = await compileHistory(session, field, term);
      return isNegated ? not(found) : found;
    }
    if (field.kind === "presence" && !operator.startsWith("is") && !operator.endsWith("~")) {
      if (name.toLowerCase() !== "attachments") throw notImplemented(`the operator ${operator} on ${name} in JQL`);
    }
    if (!supports(field, term)) unsupported();
    checkShape(term);
    const isDenied = isNegated !== isNegative(term);
    const worklogs = isWorklogDate ? hanging("worklogs", sql`x.id`, [isReadable(session)]) : undefined;
    if (field.kind === "presence" || term.operand.kind === "empty") {
      return membership({ ...field, isEmpty: (worklogs ?? field).isEmpty }, undefined, true, isDenied);
    }
    if (field.kind === "text") return this.text(field, term, isDenied);
    if (field.kind === "choice") return this.choice(field, term, isDenied);
    const test = this.scale(field, term, isDenied);
    return worklogs?.some(test) ?? test;
  }

  private async text(field: Text, { field: name, operand }: Term, isDenied: boolean): Promise<Sql> {
    if (operand.kind !== "value") failJql(`A value provided by a function is invalid for the field '${name}'.`);
    const query = readText(name, operand.text);
    this.spend("words", query.flat().length);
    const found = membership(field, field.matches(query), false, isDenied);
    if (isDenied || field.column === undefined || query.length !== 1) return found;
    const pieces = query[0]!.flatMap(({ hint, isExcluded }) => (isExcluded ? [] : hint.replaceAll("%", "")));
    const likely = await this.session.context.likelyRows({
      table: "issues",
      columns: [field.column],
      pieces,
      need: "every",
    });
    return likely ? allOf([among(column("key"), likely), found]) : found;
  }

  private async choice(field: Choice, { field: name, operator, operand }: Term, isDenied: boolean): Promise<Sql> {
    if (isComparison(operator)) {
      if (operand.kind !== "value") throw notImplemented(`comparing ${name} with a function in JQL`);
      return field.compare!(isDenied ? OPPOSITES[operator] : operator, operand.text, name);
    }
    const { values, hasEmpty } = await valuesOf(this.session, field, name, itemsOf(operand));
    return membership(field, values.length > 0 ? await field.holdsAny(values) : undefined, hasEmpty, isDenied);
  }

  private scale(field: Scale, { field: name, operator, operand }: Term, isDenied: boolean): Sql {
    const { kind, expression } = field;
    const items = itemsOf(operand);
    this.spend("dates and numbers", items.length);
    const point = (item: Item): Sql[] =>
      item.kind === "empty" ? [] : [sql`${pointOf(this.session, kind, name, item)}::${sql.raw(SQL_TYPES[kind])}`];
    const points = items.flatMap(point);
    if (isComparison(operator))
      return sql`${expression} ${sql.raw(isDenied ? OPPOSITES[operator] : operator)} ${points[0]!}`;
    // A query names a time to the minute.
    const rounded = (value: Sql): Sql => (kind === "time" ? sql`date_trunc('minute', ${value})` : value);
    const found = points.length > 0 ? sql`${rounded(expression)} in (${sql.join(points.map(rounded))})` : undefined;
    return membership(field, found, points.length < items.length, isDenied);
  }

  private async filter(term: Term, isDenied: boolean): Promise<Sql> {
    checkShape(term);
    const filters = await visibleFilters(this.session);
    const options = filters.map(({ id, name, jql }) => ({ value: jql, names: [id, name] }));
    const words = itemsOf(term.operand).map((item) => (item.kind === "value" ? item.text : "EMPTY"));
    const parts: Sql[] = [];
    for (const jql of lookUp(options, words, term.field)) {
      this.spend("filters");
      parts.push(await this.compile(parseJql(jql).where));
    }
    return isDenied ? sql`${anyOf(parts)} is not true` : anyOf(parts);
  }
}
