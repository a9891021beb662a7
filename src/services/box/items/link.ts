// A shared link as it is stored: what Box shows, and the password.
import type { JsonObject } from "../../kit/bodies.js";
import { boxTime } from "../times.js";
import type { ItemRow } from "./kinds.js";

export const ACCESS_LEVELS = ["open", "company", "collaborators"] as const;

export interface LinkSettings {
  readonly access?: string | null | undefined;
  readonly password?: string | null | undefined;
  readonly vanity_name?: string | null | undefined;
  readonly unshared_at?: string | null | undefined;
  readonly permissions?: { can_download?: boolean | undefined; can_edit?: boolean | undefined } | null | undefined;
}

/** What `settings` leave out stays as in `before`. */
export function linkFrom(
  { type, extension }: Pick<ItemRow, "type" | "extension">,
  url: string,
  settings: LinkSettings,
  before: LinkSettings = {},
): JsonObject {
  const { password, vanity_name, unshared_at } = { ...before, ...settings };
  const access = settings.access ?? before.access ?? "open";
  const { can_download = true, can_edit = false } = { ...before.permissions, ...settings.permissions };
  const direct = `${url.replace("/s/", "/shared/static/")}${extension && `.${encodeURIComponent(extension)}`}`;
  return {
    url,
    download_url: type === "file" ? direct : null,
    vanity_url: vanity_name ? `https://app.box.com/v/${vanity_name}` : null,
    vanity_name: vanity_name || null,
    access,
    effective_access: access,
    effective_permission: can_edit ? "can_edit" : can_download ? "can_download" : "can_preview",
    unshared_at: boxTime(unshared_at),
    is_password_enabled: Boolean(password),
    ...(password && { password }),
    permissions: { can_preview: true, can_download, can_edit },
    download_count: 0,
    preview_count: 0,
  };
}

export const linkUrl = (name: string): string => `https://app.box.com/s/${name}`;

/** Null once it has expired. */
export function activeLink({ shared_link: link }: ItemRow, now: string): JsonObject | null {
  return link && !(link.unshared_at && Date.parse(link.unshared_at as string) <= Date.parse(now)) ? link : null;
}
