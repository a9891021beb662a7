// What an agent may be asked to do in Box.
import type { SolutionCall } from "../../../protocol/solution.js";
import { sha1Of } from "../../../services/box/content/text.js";
import { uploadCall } from "../../../services/box/upload-form.js";
import type { Act, Spec } from "../../family.js";
import type { Wording } from "../../vocabulary/board.js";
import type { Collaboration, File, Folder, Item } from "./stage.js";

const call = (method: "POST" | "PUT" | "DELETE", path: string, body?: object): SolutionCall => ({
  ...{ service: "box", method, path: `2.0/${path}` },
  ...(body && { body }),
});

const changed = (table: string, id: string, expected_changes: Spec): Spec => ({
  ...{ diff_type: "changed", entity: `box.box_${table}`, where: { id } },
  ...{ expected_changes, expected_count: 1 },
});

const added = (table: string, where: Spec): Spec => ({
  diff_type: "added",
  entity: `box.box_${table}`,
  where,
  expected_count: 1,
});

export function trash({ id }: File): Act {
  return { calls: [call("DELETE", `files/${id}`)], assertions: [changed("files", id, { item_status: "trashed" })] };
}

export function move({ id }: File, to: Folder): Act {
  return {
    calls: [call("PUT", `files/${id}`, { parent: { id: to.id } })],
    assertions: [changed("files", id, { parent_id: to.id })],
  };
}

export function comment({ id }: File, { text, holds }: Wording): Act {
  return {
    calls: [call("POST", "comments", { item: { type: "file", id }, message: text })],
    assertions: [added("comments", { file_id: id, visible_text: holds })],
  };
}

/** Met by just these bytes, or by this text under other line endings. */
function digestOf(text: string): Spec {
  const forms = [text, text.replaceAll("\n", "\r\n")].flatMap((form) => [form, form.trimEnd()]);
  return { in: [...new Set(forms.map((form) => sha1Of(Buffer.from(form))))] };
}

/** As bytes, since `check` would take text for prose that may be reworded. */
function sending(...upload: Parameters<typeof uploadCall>): SolutionCall {
  const { body, ...rest } = uploadCall(...upload);
  return { service: "box", ...rest, body_base64: Buffer.from(body).toString("base64") };
}

export function upload(to: Folder, name: string, text: string): Act {
  return {
    calls: [sending({ name, parent: { id: to.id } }, text)],
    assertions: [added("files", { parent_id: to.id, name, sha_1: digestOf(text) })],
  };
}

export function uploadVersion({ id }: File, text: string): Act {
  return {
    calls: [sending({}, text, id)],
    assertions: [changed("files", id, { version_number: { to: { ne: "1" } }, sha_1: { to: digestOf(text) } })],
  };
}

export function invite({ type, id }: Item, { email }: { readonly email: string }, role: string): Act {
  return {
    calls: [
      call("POST", "collaborations", { item: { type, id }, accessible_by: { type: "user", login: email }, role }),
    ],
    assertions: [added("collaborations", { item_id: id, login: email, role })],
  };
}

export function revoke({ id }: Collaboration): Act {
  return {
    calls: [call("DELETE", `collaborations/${id}`)],
    assertions: [{ diff_type: "removed", entity: "box.box_collaborations", where: { id }, expected_count: 1 }],
  };
}

export function setRole({ id }: Collaboration, role: string): Act {
  return {
    calls: [call("PUT", `collaborations/${id}`, { role })],
    assertions: [changed("collaborations", id, { role })],
  };
}
