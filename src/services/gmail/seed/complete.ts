import type { SeedRows, SeedSummary, TemplateRows, WholeRows } from "../../contract.js";
import { VendorError } from "../../kit/errors.js";
import { groupBy } from "../../kit/lists.js";
import { baseSubject, isAddress } from "../identifiers.js";
import { criteriaQuery, criteriaShape } from "../mail/criteria.js";
import { conditionOf } from "../search/conditions.js";
import type { GmailTables, Message } from "../tables.js";
import { digest } from "./content.js";
import { completeMessages, labelFinder, seededLabelId } from "./messages.js";

type Rows = SeedRows<GmailTables>;

function completeUsers({ gmail_users: users, gmail_send_as: senders }: Rows): string[] {
  for (const sender of senders) sender.email &&= sender.email.toLowerCase();
  const known = groupBy(senders, ({ user_id }) => user_id);
  return users.flatMap((user, index) => {
    if (!isAddress(user.email ?? "")) return [`gmail_users[${index}].email: must be an address`];
    const email = (user.email = user.email!.toLowerCase());
    user.id ??= email;
    user.aliases &&= user.aliases.map((alias) => alias.toLowerCase());
    const own = known.get(user.id) ?? [];
    const primary = own.find((sender) => sender.email === email) ?? { user_id: user.id, email };
    if (!own.includes(primary)) senders.push(primary);
    if (!own.some((sender) => sender.is_default)) Object.assign(primary, { is_default: true });
    return [];
  });
}

function criteriaProblem(criteria: unknown): string | undefined {
  const { data, error } = criteriaShape.strict().safeParse(criteria);
  if (error) return `${error.issues[0]!.path.join(".")} ${error.issues[0]!.message}`.trim();
  try {
    conditionOf(criteriaQuery(data), { email: "", now: new Date(0), labels: [] });
    return undefined;
  } catch (thrown) {
    if (thrown instanceof VendorError) return thrown.message;
    throw thrown;
  }
}

function completeFilters(rows: Rows): string[] {
  const labelId = labelFinder(rows);
  return rows.gmail_filters.flatMap((filter, index) => {
    const { user_id: userId = "", criteria } = filter;
    // One that has an id is whole, and may name a label that has been deleted.
    for (const column of filter.id === undefined ? (["add_label_ids", "remove_label_ids"] as const) : []) {
      filter[column] = (filter[column] ?? []).map((name) => labelId(userId, name)).sort();
    }
    filter.id ??= `ANe1Bm${digest(userId, criteria, filter.add_label_ids, filter.remove_label_ids).slice(0, 32)}`;
    const problem = criteriaProblem(criteria);
    return problem ? [`gmail_filters[${index}].criteria: ${problem}`] : [];
  });
}

export function completeSeed(rows: Rows): string[] {
  const problems = completeUsers(rows);
  if (problems.length > 0) return problems;
  for (const label of rows.gmail_labels) label.id ??= seededLabelId(label.user_id ?? "", label.name ?? "");
  const types = rows.gmail_tokens.flatMap(({ type = "access" }, index) =>
    ["access", "refresh", "service_account"].includes(type)
      ? []
      : [`gmail_tokens[${index}].type: must be access, refresh or service_account`],
  );
  return [...types, ...completeFilters(rows), ...completeMessages(rows)];
}

const bySubject = (rows: WholeRows<GmailTables>): Map<string, Message[]> =>
  groupBy(rows.gmail_messages, ({ subject }) => baseSubject(subject));

/** A new message needs those that it may answer, and those whose id it may draw. */
export function setupNeeds(
  { gmail_messages: added }: Rows,
  template: TemplateRows<GmailTables>,
): Partial<WholeRows<GmailTables>> {
  if (added.length === 0) return { gmail_messages: [] };
  const related = added.flatMap(({ subject = "" }) => template.once(bySubject).get(baseSubject(subject)) ?? []);
  return {
    gmail_messages: [
      ...new Set([
        ...related,
        ...template.where(
          "gmail_messages",
          "date",
          added.map(({ date }) => date),
        ),
      ]),
    ],
  };
}

export function summarise(rows: WholeRows<GmailTables>): SeedSummary {
  return {
    people: rows.gmail_users
      .filter((user) => user.is_active)
      .map(({ id, email, display_name }) => ({ id, email, name: display_name || email })),
    tokens: rows.gmail_tokens.map(({ token }) => token),
    timers: [],
  };
}
