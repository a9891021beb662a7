// WAS and CHANGED, over the changelog `c`.
import { sql } from "kysely";
import { notImplemented } from "../../kit/errors.js";
import { DAY, fromWallClock, wallMidnight } from "../../kit/zones.js";
import { failJql } from "../errors.js";
import type { Session } from "../session.js";
import { user } from "./kinds.js";
import { timeOf, valuesOf, type Values } from "./operands.js";
import type { Choice } from "./searchable.js";
import { allOf, among, anyOf, not, type Sql } from "./sql.js";
import { itemsOf, type Predicate, type Term } from "./syntax.js";

const MOST_PREDICATES = 10;

const holds = (value: Sql, { values, hasEmpty }: Values): Sql =>
  anyOf([among(value, values), ...(hasEmpty ? [sql`${value} is null`] : [])]);

/** The first and last instant that a predicate of time admits. An open end is left out. */
function periodOf(session: Session, field: string, { name, operand }: Predicate): { from?: number; to?: number } {
  const items = itemsOf(operand);
  if (items.length !== (name === "during" ? 2 : 1)) {
    failJql(
      `The ${name.toUpperCase()} predicate must be supplied with exactly ${name === "during" ? "two date values" : "one date value"}.`,
    );
  }
  const [first = 0, second] = items.map((item) =>
    item.kind === "empty"
      ? failJql(`The ${name.toUpperCase()} predicate does not support EMPTY.`)
      : timeOf(session, field, item),
  );
  if (name === "during") return { from: first, to: second };
  if (name !== "on") return name === "after" ? { from: first + 1 } : { to: first - 1 };
  const zone = session.user.timezone;
  const midnight = wallMidnight(zone, first);
  return { from: fromWallClock(zone, midnight), to: fromWallClock(zone, midnight + DAY) - 1 };
}

export async function compileHistory(session: Session, choice: Choice, term: Term): Promise<Sql> {
  const { field, operator, operand, predicates } = term;
  const { fieldId, present, side } = choice.history ?? failJql(`History searches do not support the '${field}' field.`);
  if (predicates.length > MOST_PREDICATES)
    failJql(`The JQL query is too complex: a clause takes ${MOST_PREDICATES} predicates at most.`);
  const isChange = operator === "changed";
  const tests: Sql[] = [];
  const instant = (time: number): Sql => sql`${new Date(time).toISOString()}::timestamptz`;
  for (const predicate of predicates) {
    const { name } = predicate;
    if (name === "by") {
      const author = isChange ? sql`c.author_id` : sql`coalesce(began.author_id, i.creator_id)`;
      tests.push(holds(author, await valuesOf(session, user(session, author), "by", itemsOf(predicate.operand))));
    } else if (name === "from" || name === "to") {
      if (!isChange) throw notImplemented(`${name.toUpperCase()} after WAS in JQL`);
      tests.push(holds(side(name), await valuesOf(session, choice, field, itemsOf(predicate.operand))));
    } else {
      const { from, to } = periodOf(session, field, predicate);
      if (from !== undefined)
        tests.push(isChange ? sql`c.created_at >= ${instant(from)}` : sql`held.until > ${instant(from)}`);
      if (to !== undefined)
        tests.push(
          sql`${isChange ? sql`c.created_at` : sql`coalesce(began.created_at, i.created_at)`} <= ${instant(to)}`,
        );
    }
  }
  const changes = sql`changelog c where c.issue_key = i.key and c.field_id = ${fieldId}`;
  if (isChange) return sql`exists (select from ${changes} and ${allOf(tests)})`;

  const wanted = await valuesOf(session, choice, field, itemsOf(operand));
  if (wanted.hasEmpty && choice.domain === "version") throw notImplemented(`${field} WAS EMPTY in JQL`);
  // Each value was held until the change that took it away, and since the last change before that which set it.
  const was = sql`exists (
    select from (
      select ${side("from")} as value, c.created_at as until, c.id::bigint as id from ${changes}
      union all select value, 'infinity', 0 from (${present}) present
    ) held
    left join lateral (
      select c.created_at, c.author_id from ${changes} and ${side("to")} is not distinct from held.value
        and (c.created_at, c.id::bigint) < (held.until, held.id)
      order by c.created_at desc, c.id::bigint desc limit 1
    ) began on true
    where ${allOf([holds(sql`held.value`, wanted), ...tests])})`;
  return operator.includes("not") ? not(was) : was;
}
