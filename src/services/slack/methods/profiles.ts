import { sql } from "kysely";
import { z } from "zod";
import { arg } from "../arguments.js";
import { isObject } from "../../kit/bodies.js";
import { emojiToNames, isEmoji } from "../emoji.js";
import { fail, NotImplemented } from "../errors.js";
import { isLongerThan } from "../messages/text.js";
import { method, type Methods } from "../method.js";
import { SLACKBOT_ID } from "../names.js";
import { isAdmin, requireStrictly, type Session } from "../session.js";
import type { JsonObject, SlackRow } from "../tables.js";
import { timeOfSeconds } from "../timestamps.js";
import { namesOf, renderProfile } from "../users/render.js";
import { findUser, selectUsers, updateUser, type User } from "../users/select.js";

const MAX_STATUS = 100;
const MAX_FIELD = 250;
const MOST_FIELDS = 50;
const LAST_SECOND = 9_999_999_999;

const { text } = arg;
const profileSchema = z.object({
  real_name: text,
  first_name: text,
  last_name: text,
  display_name: text,
  title: text,
  phone: text,
  pronouns: text,
  email: text,
  status_text: text,
  status_emoji: text,
  status_expiration: arg.integer.refine((seconds = 0) => seconds >= 0 && seconds <= LAST_SECOND),
  fields: z.record(z.string(), z.object({ value: arg.required, alt: arg.required.default("") })).optional(),
});

async function checkEmail(session: Session, user: User, email: string): Promise<void> {
  requireStrictly(session, isAdmin(session.caller), "not_admin");
  if (!z.email().safeParse(email).success) fail("invalid_email");
  const others = await selectUsers(
    session,
    sql`lower(email) = ${email.toLowerCase()} and user_id <> ${user.user_id}`,
    1,
  );
  if (others.length > 0) fail("email_taken");
}

async function changesFor(session: Session, user: User, profile: JsonObject): Promise<Partial<SlackRow<"users">>> {
  if (profile.start_date) throw new NotImplemented("the profile field start_date");
  const given = Object.fromEntries(Object.entries(profile).filter(([, value]) => value !== null));
  const { first_name, last_name, status_expiration, fields, ...columns } =
    profileSchema.safeParse(given).data ?? fail("invalid_profile");
  const changes: Partial<SlackRow<"users">> = columns;
  if (columns.real_name === undefined && (first_name ?? last_name) !== undefined) {
    const before = namesOf(user);
    changes.first_name = first_name ?? before.first_name;
    changes.last_name = last_name ?? before.last_name;
    changes.real_name = `${changes.first_name} ${changes.last_name}`.trim();
  } else if (columns.real_name !== undefined && columns.real_name !== user.real_name) {
    changes.first_name = changes.last_name = null;
  }
  if (changes.real_name === "") fail("invalid_name_required");
  if (
    [changes.real_name, changes.display_name, first_name, last_name].some((name) => name?.toLowerCase() === "slackbot")
  )
    fail("reserved_name");
  if (
    isLongerThan(columns.status_text ?? "", MAX_STATUS) ||
    Object.values(columns).some((value) => isLongerThan(value ?? "", MAX_FIELD))
  )
    fail("too_long");
  if (columns.status_emoji) {
    changes.status_emoji = emojiToNames(columns.status_emoji);
    const name = /^:(.+):$/.exec(changes.status_emoji)?.[1] ?? fail("profile_status_set_failed_not_emoji_syntax");
    if (!isEmoji(name, session.team.custom_emoji)) fail("profile_status_set_failed_not_valid_emoji");
  }
  if ((columns.status_text ?? columns.status_emoji ?? status_expiration) !== undefined) {
    changes.status_expires_at = status_expiration ? timeOfSeconds(status_expiration) : null;
  }
  if (columns.email !== undefined && columns.email !== user.email) await checkEmail(session, user, columns.email);
  if (Object.keys({ ...given, ...fields }).length - (fields ? 1 : 0) > MOST_FIELDS) fail("invalid_profile");
  if (fields) changes.profile_fields = { ...user.profile_fields, ...fields };
  return changes;
}

function fullProfile(user: User, session: Session): object {
  return { ...renderProfile(user, session), fields: user.profile_fields };
}

export const profiles: Methods = {
  "users.profile.get": method({
    scopes: ["users.profile:read"],
    differences: "A custom field has a label only if the seed gives it one",
    arguments: { user: arg.text },
    run: async ({ user }, session) => ({ profile: fullProfile(await findUser(session, user), session) }),
  }),

  "users.profile.set": method({
    scopes: ["users.profile:write"],
    tokens: ["user"],
    arguments: { user: arg.text, profile: arg.json("invalid_profile"), name: arg.text, value: arg.text },
    async run({ user: id, profile, name, value = "" }, session) {
      const user = await findUser(session, id);
      if (user.user_id === SLACKBOT_ID) fail("cannot_update_admin_user");
      requireStrictly(session, user.user_id === session.caller.user_id || isAdmin(session.caller), "not_admin");
      const sent = profile ?? (name?.startsWith("Xf") ? { fields: { [name]: { value } } } : name && { [name]: value });
      if (!isObject(sent)) fail("invalid_profile");
      await updateUser(session, user.user_id, await changesFor(session, user, sent));
      return { profile: fullProfile(await findUser(session, id), session), username: user.username };
    },
  }),
};
