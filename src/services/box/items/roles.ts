/** `see` is to know of an item; `manage` is for what an editor may not do. */
export type Right = "see" | "preview" | "download" | "upload" | "edit" | "manage";

export const ROLES = [
  "editor",
  "viewer",
  "previewer",
  "uploader",
  "previewer uploader",
  "viewer uploader",
  "co-owner",
] as const;
export const HUB_ROLES = ["editor", "viewer", "co-owner"] as const;

/** Whoever may preview may also comment, and whoever may edit may also share, invite and delete. */
export const RIGHTS: Readonly<Record<string, readonly Right[]>> = {
  uploader: ["see", "upload"],
  previewer: ["see", "preview"],
  "previewer uploader": ["see", "preview", "upload"],
  viewer: ["see", "preview", "download"],
  "viewer uploader": ["see", "preview", "download", "upload"],
  editor: ["see", "preview", "download", "upload", "edit"],
  "co-owner": ["see", "preview", "download", "upload", "edit", "manage"],
  // Through a shared link that allows editing.
  "link editor": ["see", "preview", "download", "upload"],
};
