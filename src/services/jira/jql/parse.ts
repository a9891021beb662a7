// Reads JQL by recursive descent, and words its faults as Jira does.
import { failJql } from "../errors.js";
import type { Clause, Item, Operand, Operator, Predicate, Query } from "./syntax.js";
import { failSyntax, tokensOf, type Token } from "./tokens.js";

const LONGEST_QUERY = 65_536;
const DEEPEST = 50;
const SIGNS = ["=", "!=", "<", "<=", ">", ">=", "~", "!~"];
const PREDICATES = ["after", "before", "on", "during", "by", "from", "to"];
const KEYWORDS = new Set([...PREDICATES, ..."and or not in is was changed order asc desc empty null".split(" ")]);
const RESERVED = new Set(
  `abort access add alias all alter any as audit avg begin between boolean break byte catch char character check collate
  column commit connect continue count create current date decimal declare default define delete distinct do double drop
  else end equals escape exec execute exists explain false fetch file field first float for function go goto grant group
  having if index inner input insert int integer intersect into join last left less like limit lock long max min minus
  mode modify next number object of option outer output power previous prior public raw rename resource return revoke
  right row rows select session set share size start string sum table then transaction trigger true union unique update
  user validate values view when where while with`.split(/\s+/),
);
const OPERATORS =
  "The valid operators are '=', '!=', '<', '>', '<=', '>=', '~', '!~', 'IN', 'NOT IN', 'IS' and 'IS NOT'.";

class Parser {
  private readonly tokens: Token[];
  private position = 0;

  constructor(private readonly text: string) {
    this.tokens = tokensOf(text);
  }

  query(): Query {
    const where = this.next.kind === "end" || this.sees("order") ? undefined : this.either(0);
    const order: Query["order"][number][] = [];
    if (this.takes("order")) {
      if (!this.takes("by")) this.expected("'by'");
      do {
        const field = this.name("a field name");
        order.push({ field, direction: this.takes("asc", "desc") as "asc" | "desc" | undefined });
      } while (this.takes(","));
    }
    if (this.next.kind !== "end") this.expected(order.length > 0 ? "either 'ASC' or 'DESC'" : "either 'OR' or 'AND'");
    return { where, order };
  }

  private get next(): Token {
    return this.tokens[this.position]!;
  }

  private sees(...texts: string[]): boolean {
    return this.next.kind !== "quoted" && texts.includes(this.next.text.toLowerCase());
  }

  private takes(...texts: string[]): string | undefined {
    return this.sees(...texts) ? this.tokens[this.position++]!.text.toLowerCase() : undefined;
  }

  private expected(what: string, advice = ""): never {
    const { kind, text, at } = this.next;
    if (kind === "end") return failSyntax(this.text, `Expecting ${what} before the end of the query.${advice}`);
    return failSyntax(this.text, `Expecting ${what} but got '${text}'.${advice}`, at);
  }

  private name(what: string, role = "a field name"): string {
    const { kind, text, at } = this.next;
    const advice = ` You must surround '${text}' in quotation marks to use it as ${role}.`;
    if (kind === "sign" || kind === "end") this.expected(what);
    if (kind === "word" && KEYWORDS.has(text.toLowerCase())) this.expected(what, advice);
    if (kind === "word" && RESERVED.has(text.toLowerCase())) {
      failSyntax(
        this.text,
        `'${text}' is a reserved JQL word. You must surround it in quotation marks to use it in a query.`,
        at,
      );
    }
    this.position += 1;
    return text;
  }

  private either(depth: number): Clause {
    const clauses = [this.both(depth)];
    while (this.takes("or", "||", "|")) clauses.push(this.both(depth));
    return clauses.length > 1 ? { kind: "or", clauses } : clauses[0]!;
  }

  private both(depth: number): Clause {
    const clauses = [this.one(depth)];
    while (this.takes("and", "&&", "&")) clauses.push(this.one(depth));
    return clauses.length > 1 ? { kind: "and", clauses } : clauses[0]!;
  }

  private one(depth: number): Clause {
    if (depth > DEEPEST) failJql(`The JQL query is too complex: clauses may nest ${DEEPEST} deep at most.`);
    if (this.takes("not", "!")) return { kind: "not", clause: this.one(depth + 1) };
    if (this.takes("(")) {
      const inner = this.either(depth + 1);
      return this.takes(")") ? inner : this.expected("')'");
    }
    const field = this.name("a field name");
    const operator = this.operator();
    const operand: Operand = operator === "changed" ? { kind: "list", items: [] } : this.operand();
    const predicates: Predicate[] = [];
    while (/^(was|changed)/.test(operator) && this.sees(...PREDICATES)) {
      predicates.push({ name: this.takes(...PREDICATES) as Predicate["name"], operand: this.operand() });
    }
    return { kind: "term", field, operator, operand, predicates };
  }

  private operator(): Operator {
    const first =
      this.takes(...SIGNS, "in", "not", "is", "was", "changed") ?? this.expected("operator", ` ${OPERATORS}`);
    if (first === "not") return this.takes("in") ? "not in" : this.expected("'IN'");
    const not = first === "is" || first === "was" ? this.takes("not") : undefined;
    return [first, not, first === "was" && this.takes("in")].filter(Boolean).join(" ") as Operator;
  }

  private operand(): Operand {
    if (!this.takes("(")) return this.item();
    const items = [this.item()];
    while (this.takes(",")) items.push(this.item());
    return this.takes(")") ? { kind: "list", items } : this.expected("')'");
  }

  private item(): Item {
    if (this.takes("empty", "null")) return { kind: "empty" };
    const isQuoted = this.next.kind === "quoted";
    const text = this.name("either a value, list or function", "a value");
    if (!this.takes("(")) return { kind: "value", text, isQuoted };
    const given: string[] = [];
    while (!this.takes(")")) {
      if (given.length > 0 && !this.takes(",")) this.expected("')' or ','");
      given.push(this.name("a function argument", "an argument"));
    }
    return { kind: "call", name: text, arguments: given };
  }
}

export function parseJql(text: string): Query {
  if (text.length > LONGEST_QUERY)
    failJql(`The JQL query is too long: it may have ${LONGEST_QUERY} characters at most.`);
  return new Parser(text).query();
}
