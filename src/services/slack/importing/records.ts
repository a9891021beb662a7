// The records of a Slack export, as far as they are used. Their fields have come and gone over the years.
import { z } from "zod";
import type { JsonObject, SlackTables } from "../tables.js";
import { parseTs, timeOfSeconds } from "../timestamps.js";
import type { Draft } from "../../kit/importing/draft.js";

export type SlackDraft = Draft<SlackTables>;

/** Slack writes null, "" or nothing for a value that is not there. */
const optional = <Value>(schema: z.ZodType<Value>) =>
  z.preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional()).optional();

const id = z.string().min(1);
const text = optional(z.string());
const flag = optional(z.boolean());
const object = z.custom<JsonObject>((value) => z.looseObject({}).safeParse(value).success, "expected an object");
const ts = z
  .string()
  .regex(/^\d{1,10}(\.\d{1,6})?$/, 'expected a ts such as "1700000000.000100"')
  .transform((value) => parseTs(value)!);
/** Seconds since 1970, as a number or a ts. Zero means never. */
const time = optional(
  z.coerce
    .number()
    .max(9_999_999_999)
    .transform((seconds) => (seconds > 0 ? timeOfSeconds(seconds) : undefined)),
);

export const userRecord = z.object({
  id,
  team_id: text,
  name: text,
  real_name: text,
  tz: text,
  locale: text,
  deleted: flag,
  is_bot: flag,
  is_owner: flag,
  is_admin: flag,
  is_restricted: flag,
  updated: time,
  profile: optional(
    z.object({
      email: text,
      first_name: text,
      last_name: text,
      real_name: text,
      display_name: text,
      title: text,
      phone: text,
      pronouns: text,
      status_text: text,
      status_emoji: text,
      status_expiration: time,
      bot_id: text,
      api_app_id: text,
      // With no fields, it is an empty list.
      fields: optional(object).catch(undefined),
    }),
  ),
});

const caption = optional(z.object({ value: text, creator: text, last_set: time }));

export const conversationRecord = z.object({
  id,
  name: text,
  created: time,
  creator: text,
  is_archived: flag,
  is_general: flag,
  is_private: flag,
  members: optional(z.array(id)),
  previous_names: optional(z.array(z.string())),
  topic: caption,
  purpose: caption,
  pins: optional(z.array(z.object({ id: text, user: text, created: time }))),
});

const reactions = optional(z.array(z.object({ name: id, users: optional(z.array(id)), count: optional(z.number()) })));

const fileRecord = z.object({
  id: text,
  user: text,
  name: text,
  title: text,
  mimetype: text,
  filetype: text,
  size: optional(z.int().min(0)),
  alt_txt: text,
  reactions,
  created: time,
});

export const messageRecord = z.object({
  ts,
  thread_ts: optional(ts),
  subtype: text,
  text,
  user: text,
  user_profile: optional(z.object({ name: text, real_name: text, display_name: text })),
  bot_id: text,
  app_id: text,
  bot_profile: optional(z.object({ name: text })),
  username: text,
  icons: optional(z.object({ emoji: text, image_48: text, image_64: text })),
  blocks: optional(z.array(object)),
  attachments: optional(z.array(object)),
  metadata: optional(object),
  edited: optional(z.object({ ts: time })),
  files: optional(z.array(fileRecord)),
  file: optional(fileRecord),
  comment: optional(z.object({ user: text })),
  reactions,
  pinned_to: optional(z.array(z.string())),
  pinned_info: optional(z.object({ pinned_by: text, pinned_ts: time })),
  // Of system messages.
  inviter: text,
  topic: text,
  purpose: text,
  name: text,
  old_name: text,
  item_type: text,
});

export type UserRecord = z.output<typeof userRecord>;
export type ConversationRecord = z.output<typeof conversationRecord>;
export type MessageRecord = z.output<typeof messageRecord>;
