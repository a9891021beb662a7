import { sql } from "kysely";
import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { notImplemented } from "../../kit/errors.js";
import { badParameter, boxError, notFound } from "../errors.js";
import { LOWER_ALPHANUMERIC } from "../ids.js";
import { keyOf, type Session } from "../session.js";
import { sentTime } from "../times.js";
import { type Item, locate } from "./find.js";
import type { ItemRow } from "./kinds.js";
import { ACCESS_LEVELS, activeLink, linkFrom, linkUrl } from "./link.js";
import { selectItems } from "./rows.js";

export const sentLink = z.object({
  access: z.enum(ACCESS_LEVELS).nullish(),
  password: z.string().max(255).nullish(),
  vanity_name: z
    .string()
    .regex(/^([\w-]{12,30})?$/)
    .nullish(),
  unshared_at: sentTime.nullish(),
  one_time_passcode: z.object({ mode: z.string() }).nullish(),
  permissions: z.object({ can_download: z.boolean().optional(), can_edit: z.boolean().optional() }).nullish(),
});

async function itemWithLink(session: Session, url: string): Promise<ItemRow | undefined> {
  const rows = await selectItems(session, () => sql`${url} in (shared_link ->> 'url', shared_link ->> 'vanity_url')`);
  return rows.filter((row) => activeLink(row, session.now)).sort((a, b) => keyOf(a).localeCompare(keyOf(b)))[0];
}

/** The item's link once `settings` are applied. It keeps its address. */
export async function changedLink(
  session: Session,
  item: Item,
  settings: z.output<typeof sentLink>,
): Promise<JsonObject> {
  if ((settings.one_time_passcode?.mode ?? "none") !== "none")
    throw notImplemented("one-time passcodes on a shared link");
  const before = activeLink(item, session.now);
  const url = (before?.url as string | undefined) ?? linkUrl(session.context.ids.characters(LOWER_ALPHANUMERIC, 32));
  const link = linkFrom(item, url, settings, before ?? {});
  const { password, unshared_at, permissions, vanity_name } = settings;
  if (password && link.access !== "open") throw badParameter("password", "A password needs an access of 'open'.");
  if (password && !(password.length >= 8 && /[^a-z]/.test(password))) {
    throw badParameter("password", "A password needs 8 characters, with a number, a capital or a symbol.");
  }
  if (unshared_at && unshared_at <= session.now) throw badParameter("unshared_at", "The date must be in the future.");
  if (permissions?.can_edit && item.type !== "file")
    throw badParameter("can_edit", "Only a file's link can allow editing.");
  const holder = vanity_name && (await itemWithLink(session, link.vanity_url as string));
  if (holder && keyOf(holder) !== keyOf(item)) throw boxError(409, "conflict", "This custom URL is already in use");
  return link;
}

/** The item behind a link, if the link lets this visitor in. The session gains what the link allows. */
export async function followLink(
  session: Session,
  url: string,
  visitor: { password?: string | null; isEmployee: boolean },
): Promise<Item> {
  const row = await itemWithLink(session, url.replace(/^https?:\/\/([\w-]+\.)*box\.com\//, "https://app.box.com/"));
  const [item] = await locate(session, row ? [row] : []);
  if (!item || item.inTrash) throw notFound("shared_link", url);
  const { access, password, effective_permission: permission } = item.shared_link!;
  if (access === "collaborators" || (access === "company" && !visitor.isEmployee)) {
    if (item.rights.has("see")) return item;
    throw notFound("shared_link", url);
  }
  if (password && password !== visitor.password && !item.rights.has("see")) {
    throw boxError(403, "incorrect_shared_item_password", "Incorrect shared item password");
  }
  const role = permission === "can_edit" ? "link editor" : permission === "can_download" ? "viewer" : "previewer";
  const grant = { item_type: item.type, item_id: item.id, role, is_listed: false };
  session.grants.set(keyOf(item), [...(session.grants.get(keyOf(item)) ?? []), grant]);
  return (await locate(session, [item]))[0]!;
}

/** Follows the link in the `boxapi` header, if there is one. */
export async function followHeader(session: Session): Promise<Item | undefined> {
  const header = new URLSearchParams(session.request.headers.boxapi ?? "");
  const url = header.get("shared_link");
  if (!url) return undefined;
  return followLink(session, url, {
    password: header.get("shared_link_password"),
    isEmployee: !session.user.is_external,
  });
}
