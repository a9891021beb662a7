// What a person enters, held to what Slack's own client would let through.
import { sql } from "kysely";
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { cannot, choices } from "../../kit/action.js";
import { selectConversations } from "../conversations/find.js";
import { renderFile } from "../files/render.js";
import { selectFiles } from "../files/select.js";
import { richTextOf } from "../messages/rich-text.js";
import { shownText } from "../messages/text.js";
import type { Session } from "../session.js";
import type { JsonObject } from "../tables.js";
import { selectUsers } from "../users/select.js";
import { type Control, holdsList, objectsIn, textOf, valueMember } from "./controls.js";

const LONGEST_INPUT = 3000;

const item = z.union([z.string(), z.number()]);
export const enteredValue = z.union([item, z.array(item).max(100), z.null()]);
export type EnteredValue = z.output<typeof enteredValue>;

export const nameOf = ({ labels, action_id }: Control): string => labels[0] ?? action_id;

/** The options of a menu, or of an answer to a `block_suggestion`. */
export const optionsIn = ({ options, option_groups }: JsonObject): JsonObject[] =>
  option_groups ? objectsIn(option_groups).flatMap((group) => objectsIn(group.options)) : objectsIn(options);

function refuse(control: Control, problem: string): never {
  cannot("invalid_value", `"${nameOf(control)}" ${problem}`);
}

async function suggestedFor({ db, caller }: Session, { action_id }: Control): Promise<JsonObject[]> {
  const answers = await db
    .selectFrom("interactions")
    .select("options")
    .where((eb) => eb.and({ user_id: caller.user_id, type: "block_suggestion" }))
    .where(sql`payload ->> 'action_id'`, "=", action_id)
    .orderBy("created_at", "desc")
    .orderBy("trigger_id")
    .execute();
  return answers.flatMap(({ options }) => options);
}

async function chosenOption(session: Session, control: Control, given: string): Promise<JsonObject> {
  const isExternal = control.type.includes("external");
  const offered = isExternal ? await suggestedFor(session, control) : optionsIn(control.element);
  const hint = isExternal ? " (the action suggest asks the app for some)" : "";
  return (
    offered.find(({ value }) => value === given) ??
    offered.find(({ text }) => textOf(text) === given) ??
    refuse(control, `has no option "${given}"; ${choices(offered.map(({ text }) => textOf(text)))}${hint}`)
  );
}

function typed(control: Control, text: string): string {
  const { type, element } = control;
  const { length } = [...text];
  const [least, most] = [Number(element.min_length ?? 0), Number(element.max_length ?? LONGEST_INPUT)];
  if (length < least || length > most) refuse(control, `takes ${least} to ${most} characters`);
  if (!element.multiline && text.includes("\n")) refuse(control, "takes one line");
  if (type === "email_text_input" && !z.email().safeParse(text).success) refuse(control, "takes an email address");
  if (type === "url_text_input" && !URL.canParse(text)) refuse(control, "takes a URL");
  if (type !== "number_input") return text;
  if (!(element.is_decimal_allowed ? /^-?\d+(\.\d+)?$/ : /^-?\d+$/).test(text)) {
    refuse(control, `takes a ${element.is_decimal_allowed ? "" : "whole "}number`);
  }
  if (Number(text) < Number(element.min_value ?? -Infinity))
    refuse(control, `takes ${String(element.min_value)} at least`);
  if (Number(text) > Number(element.max_value ?? Infinity))
    refuse(control, `takes ${String(element.max_value)} at most`);
  return text;
}

async function picked(session: Session, control: Control, given: string): Promise<Json> {
  const { type } = control;
  if (/static|external|radio|checkboxes|overflow/.test(type)) return chosenOption(session, control, given);
  if (type.includes("users")) {
    const [user] = await selectUsers(
      session,
      sql`is_active and ${given.replace(/^@/, "")} in (user_id, username, email)`,
      1,
    );
    return user?.user_id ?? refuse(control, `offers no user "${given}"`);
  }
  if (/channels|conversations/.test(type)) {
    const [found] = await selectConversations(
      session,
      sql`not c.is_archived and ${given.replace(/^#/, "")} in (c.channel_id, c.channel_name)`,
    );
    const isOffered = found && (type.includes("conversations") || !found.is_private);
    return isOffered ? found.channel_id : refuse(control, `offers no conversation "${given}"`);
  }
  if (type === "datepicker")
    return z.iso.date().safeParse(given).data ?? refuse(control, "takes a date such as 2026-03-16");
  if (type === "timepicker")
    return z.iso.time({ precision: -1 }).safeParse(given).data ?? refuse(control, "takes a time such as 09:30");
  if (type === "datetimepicker")
    return /^\d{1,10}$/.test(given) ? Number(given) : refuse(control, "takes Unix seconds");
  if (type === "rich_text_input") return { type: "rich_text", elements: richTextOf(shownText(given), "").elements! };
  if (type !== "file_input") return typed(control, given);
  const [file] = await selectFiles(session, sql`f.file_id = ${given}`);
  return file
    ? (JSON.parse(JSON.stringify(renderFile(file, session))) as Json)
    : refuse(control, `takes a file's id, and "${given}" is none`);
}

/** The control's state once the person has entered `given`. Null, empty text or an empty list clears it. */
export async function enter(session: Session, control: Control, given: EnteredValue): Promise<JsonObject> {
  const member =
    control.type === "overflow"
      ? "selected_option"
      : (valueMember(control) ?? refuse(control, "takes no value; click it"));
  const items = [given ?? []].flat().map(String).filter(Boolean);
  const most = holdsList(control)
    ? Number(control.element.max_selected_items ?? control.element.max_files ?? Infinity)
    : 1;
  if (items.length > most) refuse(control, `takes ${most} at most`);
  const values: Json[] = [];
  for (const one of items) values.push(await picked(session, control, one));
  return { type: control.type, [member]: holdsList(control) ? values : (values[0] ?? null) };
}
