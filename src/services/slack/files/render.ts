import { sql } from "kysely";
import { fileTypeNamed } from "../file-types.js";
import { workspaceUrl } from "../names.js";
import type { View } from "../session.js";
import type { SlackRow } from "../tables.js";
import { secondsOf } from "../timestamps.js";
import { PREVIEW_CHARACTERS } from "./content.js";

/** A file with the start of its text in place of its content. */
export type FileSummary = Omit<SlackRow<"files">, "content" | "encoding" | "content_hash">;

/** Calls the file `f`. */
export const FILE_SUMMARY = sql<FileSummary>`json_build_object(
  'file_id', f.file_id, 'user_id', f.user_id, 'name', f.name, 'title', f.title, 'mimetype', f.mimetype,
  'filetype', f.filetype, 'size', f.size, 'alt_text', f.alt_text, 'created_at', f.created_at,
  'preview', case when f.encoding = 'utf8' and f.mimetype like 'text/%'
    then coalesce(f.preview, substr(f.content, 1, ${sql.lit(PREVIEW_CHARACTERS)})) end)`;

const PREVIEW_LINES = 5;

export function filesUrl({ directBase }: View): string {
  return directBase ?? "https://files.slack.com";
}

export function renderFile(file: FileSummary, view: View): Record<string, unknown> {
  // Dots alone would be read as a step in the path.
  const name = encodeURIComponent(file.name.toLowerCase().replace(/[^\p{L}\p{N}._-]|^\.+$/gu, "_"));
  const base = `${filesUrl(view)}/files-pri/${view.team.team_id}-${file.file_id}`;
  const isSnippet = file.preview !== null;
  return {
    id: file.file_id,
    created: secondsOf(file.created_at),
    timestamp: secondsOf(file.created_at),
    name: file.name,
    title: file.title,
    mimetype: file.mimetype,
    filetype: file.filetype,
    pretty_type: fileTypeNamed(file.filetype).label,
    user: file.user_id,
    user_team: view.team.team_id,
    size: file.size,
    mode: isSnippet ? "snippet" : "hosted",
    editable: isSnippet,
    is_external: false,
    external_type: "",
    public_url_shared: false,
    display_as_bot: false,
    username: "",
    url_private: `${base}/${name}`,
    url_private_download: `${base}/download/${name}`,
    permalink: `${workspaceUrl(view.team)}files/${file.user_id}/${file.file_id}/${name}`,
    preview: file.preview?.split("\n", PREVIEW_LINES).join("\n"),
    alt_txt: file.alt_text ?? undefined,
    file_access: "visible",
  };
}
