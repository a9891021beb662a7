// What a mailbox's filters and forwarding do with a message that arrives.
import { sql } from "kysely";
import { changeLabels, type LabelChange, labelColumns, SYSTEM_LABELS } from "../labels.js";
import { conditionOf } from "../search/conditions.js";
import type { Mailbox } from "../session.js";
import type { Content } from "../tables.js";
import { criteriaQuery, criteriaShape } from "./criteria.js";
import { ownLabels } from "./relabel.js";

const FILTERS_AT_ONCE = 20;
const DISPOSITIONS = new Map<string | null, LabelChange>([
  ["archive", { add: [], remove: ["INBOX"] }],
  ["trash", { add: ["TRASH"], remove: [] }],
  ["markRead", { add: [], remove: ["UNREAD"] }],
]);

export async function applyFilters(
  mailbox: Mailbox,
  content: Content,
  given: readonly string[],
): Promise<{ labels: string[]; forwardTo: string[] }> {
  const { context, db, user } = mailbox;
  const filters = await db
    .selectFrom("gmail_filters")
    .selectAll()
    .where("user_id", "=", user.id)
    .orderBy("id")
    .execute();
  const own = filters.length > 0 ? await ownLabels(mailbox) : [];
  const searcher = { email: user.email, now: context.now, labels: own };
  const row = {
    search_text: content.search_text,
    date: content.date,
    size_estimate: content.size_estimate,
    ...labelColumns(given),
  };
  const matched: typeof filters = [];
  for (let start = 0; start < filters.length; start += FILTERS_AT_ONCE) {
    const some = filters.slice(start, start + FILTERS_AT_ONCE);
    const tests = some.map(({ criteria }) => conditionOf(criteriaQuery(criteriaShape.parse(criteria)), searcher).holds);
    const { rows } = await sql<{ results: boolean[] }>`
      select to_json(array[${sql.join(tests)}]) as results from jsonb_populate_record(null::gmail_messages, ${row})
    `.execute(db);
    matched.push(...some.filter((_, index) => rows[0]!.results[index]));
  }
  // A filter outlives the label that it adds.
  const add = matched
    .flatMap((filter) => filter.add_label_ids)
    .filter((id) => SYSTEM_LABELS.includes(id) || own.some((label) => label.id === id));
  const labels = changeLabels(given, { add, remove: matched.flatMap((filter) => filter.remove_label_ids) });
  const disposition = user.forward_to && DISPOSITIONS.get(user.forward_disposition);
  const targets = [user.forward_to, ...matched.map(({ forward }) => forward)];
  return {
    labels: disposition ? changeLabels(labels, disposition) : labels,
    forwardTo: targets.filter(
      (address): address is string => address !== null && user.forwarding_addresses[address] === "accepted",
    ),
  };
}
