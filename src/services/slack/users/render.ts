import { hasScope, isAdmin, type Session } from "../session.js";
import { secondsOf } from "../timestamps.js";
import { zoneLabel, zoneOffset } from "../../kit/zones.js";
import type { User } from "./select.js";

const COLOURS = ["9f69e7", "4bbe2e", "e7392d", "3c989f", "674b1b", "e96699", "e0a729", "5b89d5"];

export function botIcons(): Record<string, string> {
  const url = "https://a.slack-edge.com/img/bot";
  return { image_36: `${url}_36.png`, image_48: `${url}_48.png`, image_72: `${url}_72.png` };
}

const withoutAccents = (name: string) =>
  name
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize();

export function namesOf({ first_name, last_name, real_name, username }: User): {
  first_name: string;
  last_name: string;
} {
  if ((first_name ?? last_name) !== null) return { first_name: first_name ?? "", last_name: last_name ?? "" };
  const [first = "", ...rest] = (real_name ?? username).split(" ");
  return { first_name: first, last_name: rest.join(" ") };
}

export function renderProfile(user: User, session: Session): Record<string, unknown> {
  const realName = user.real_name ?? user.username;
  const hasStatus = user.status_expires_at === null || user.status_expires_at > session.now;
  const avatar = `https://ca.slack-edge.com/${session.team.team_id}-${user.user_id}`;
  return {
    real_name: realName,
    real_name_normalized: withoutAccents(realName),
    display_name: user.display_name ?? "",
    display_name_normalized: withoutAccents(user.display_name ?? ""),
    ...namesOf(user),
    title: user.title ?? "",
    phone: user.phone,
    pronouns: user.pronouns || undefined,
    email: hasScope(session, "users:read.email") ? (user.email ?? undefined) : undefined,
    status_text: hasStatus ? user.status_text : "",
    status_emoji: hasStatus ? user.status_emoji : "",
    status_expiration: hasStatus ? secondsOf(user.status_expires_at) : 0,
    bot_id: user.bot_id ?? undefined,
    api_app_id: user.app_id ?? undefined,
    image_24: `${avatar}-24`,
    image_32: `${avatar}-32`,
    image_48: `${avatar}-48`,
    image_72: `${avatar}-72`,
    image_192: `${avatar}-192`,
    image_512: `${avatar}-512`,
    team: session.team.team_id,
  };
}

export function renderUser(user: User, session: Session, withLocale = false): Record<string, unknown> {
  const time = session.context.now.getTime();
  return {
    id: user.user_id,
    team_id: session.team.team_id,
    name: user.username,
    deleted: !user.is_active,
    color: COLOURS[user.user_id.charCodeAt(user.user_id.length - 1) % COLOURS.length],
    real_name: user.real_name ?? user.username,
    tz: user.timezone ?? "UTC",
    tz_label: zoneLabel(user.timezone, time),
    tz_offset: zoneOffset(user.timezone, time) / 1000,
    profile: renderProfile(user, session),
    is_admin: isAdmin(user),
    is_owner: user.role === "owner",
    is_primary_owner: user.role === "owner",
    is_restricted: user.role === "guest",
    is_ultra_restricted: false,
    is_bot: user.is_bot,
    is_app_user: false,
    is_email_confirmed: !user.is_bot && user.email !== null,
    updated: secondsOf(user.updated_at ?? user.created_at),
    who_can_share_contact_card: "EVERYONE",
    locale: withLocale ? user.locale : undefined,
  };
}
