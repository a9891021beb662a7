import type { SeedRows, TemplateRows, WholeRows } from "../../contract.js";
import { referencedRows } from "../../kit/setup.js";
import { type SlackTables, tables } from "../tables.js";

/** Beyond what the added rows refer to: the workspace, its general channel, and the messages that they name by ts. */
export function setupNeeds(added: SeedRows<SlackTables>, template: TemplateRows<SlackTables>): WholeRows<SlackTables> {
  const needed = referencedRows(tables, added, template);
  const named = [
    ...added.messages.flatMap(({ message_id, ts, parent_id }) => [message_id ?? ts, parent_id]),
    ...[...added.system_messages, ...added.ephemeral_messages, ...added.message_reactions, ...added.pins].map(
      ({ message_id }) => message_id,
    ),
  ];
  const messages = [
    ...needed.messages,
    ...template.where("messages", "message_id", named),
    ...template.where(
      "messages",
      "file_ids",
      added.files.map(({ file_id }) => file_id),
    ),
  ];
  // A reply is checked against its thread's first message.
  const parents = messages.map(({ parent_id }) => parent_id);
  return {
    ...needed,
    teams: template.all.teams,
    users: template.where(
      "users",
      "user_id",
      added.tokens.map(({ user_id }) => user_id),
    ),
    channels: [...needed.channels, ...template.where("channels", "is_general", [true])],
    messages: [...messages, ...template.where("messages", "message_id", parents)],
    system_messages: template.where("system_messages", "message_id", [...named, ...parents]),
    ephemeral_messages: template.where("ephemeral_messages", "message_id", named),
  };
}
