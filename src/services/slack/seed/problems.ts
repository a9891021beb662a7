import { isTimeZone } from "../../kit/zones.js";
import type { SeedRows } from "../../contract.js";
import { recurrenceSchema } from "../reminders/recurrence.js";
import type { SlackTables } from "../tables.js";
import { isTs } from "../timestamps.js";

type Rows = SeedRows<SlackTables>;
type Report = (table: keyof SlackTables, index: number, column: string, problem: string) => void;

/** What is wrong with a seed in ways that the tables' own rules cannot say. */
export function seedProblems(rows: Rows): string[] {
  const problems: string[] = [];
  const report: Report = (table, index, column, problem) => problems.push(`${table}[${index}].${column}: ${problem}`);
  if (rows.teams.length > 1) problems.push(`teams: a seed holds one workspace, and this has ${rows.teams.length}`);
  checkMessages(rows, report);
  checkValues(rows, report);
  return problems;
}

function checkMessages(rows: Rows, report: Report): void {
  const written = new Map(rows.messages.map((row) => [row.message_id, row]));
  const system = new Map(rows.system_messages.map((row) => [row.message_id, row]));
  for (const table of ["messages", "system_messages", "ephemeral_messages"] as const) {
    rows[table].forEach(({ message_id: id }, index) => {
      if (id === undefined) return;
      if (!isTs(id)) report(table, index, "message_id", `"${id}" is not a ts such as "1700000000.000100"`);
      if (table !== "messages" && written.has(id)) report(table, index, "message_id", `"${id}" is also in messages`);
    });
  }
  rows.messages.forEach(({ parent_id: id, channel_id }, index) => {
    if (!id) return;
    const parent = written.get(id) ?? system.get(id);
    if (!parent) report("messages", index, "parent_id", `no row of messages has the id "${id}"`);
    else if (parent.channel_id !== channel_id) report("messages", index, "parent_id", `"${id}" is in another channel`);
    else if (parent.parent_id)
      report("messages", index, "parent_id", `"${id}" is a reply; name its thread's first message`);
  });
  rows.message_reactions.forEach(({ message_id: id }, index) => {
    if (id === undefined || written.has(id) || system.has(id)) return;
    report("message_reactions", index, "message_id", `no row of messages has the id "${id}"`);
  });
}

function checkValues(rows: Rows, report: Report): void {
  function check<Name extends keyof SlackTables>(
    table: Name,
    column: keyof Rows[Name][number] & string,
    wanted: string,
    isRight: (value: never) => boolean,
  ): void {
    const verdicts = new Map<unknown, boolean>();
    (rows[table] as Record<string, unknown>[]).forEach(({ [column]: value }, index) => {
      if (value === undefined || value === null) return;
      if (!verdicts.has(value)) verdicts.set(value, isRight(value as never));
      if (!verdicts.get(value)) report(table, index, column, `${JSON.stringify(value).slice(0, 80)} is not ${wanted}`);
    });
  }
  const oneOf = (...values: string[]) =>
    [`one of ${values.join(", ")}`, (value: string) => values.includes(value)] as const;

  check("users", "timezone", "an IANA time zone", isTimeZone);
  check("users", "presence", ...oneOf("active", "away"));
  for (const column of ["dnd_start", "dnd_end"] as const) {
    check("users", column, 'a time such as "22:00"', (value: string) => /^([01]\d|2[0-3]):[0-5]\d$/.test(value));
  }
  check("user_teams", "role", ...oneOf("owner", "admin", "member", "guest"));
  check("channel_members", "last_read", "a ts", isTs);
  check(
    "reminders",
    "recurrence",
    'a recurrence such as {"frequency": "weekly", "weekdays": ["monday"]}',
    (value) => recurrenceSchema.safeParse(value).success,
  );
  check("files", "encoding", ...oneOf("utf8", "base64"));
  check("views", "type", ...oneOf("modal", "home"));
  check("tokens", "type", ...oneOf("bot", "user", "app"));
}
