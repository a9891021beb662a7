import { sha1Of } from "./content/text.js";

/** An upload as Box takes it: `attributes`, then the file. */
export function uploadForm(attributes: unknown, content: Buffer): { headers: Record<string, string>; body: Buffer } {
  const boundary = `box-${sha1Of(content)}`;
  const part = (disposition: string): string =>
    `--${boundary}\r\ncontent-disposition: form-data; ${disposition}\r\n\r\n`;
  const head = `${part('name="attributes"')}${JSON.stringify(attributes)}\r\n${part('name="file"; filename="file"')}`;
  return {
    headers: { "content-type": `multipart/form-data; boundary=${boundary}` },
    body: Buffer.concat([Buffer.from(head), content, Buffer.from(`\r\n--${boundary}--\r\n`)]),
  };
}

/** A written call that uploads text: a new file, or with `fileId` a new version. */
export function uploadCall(
  attributes: object,
  text: string,
  fileId?: string,
): { method: "POST"; path: string; headers: Record<string, string>; body: string } {
  const { headers, body } = uploadForm(attributes, Buffer.from(text));
  return {
    method: "POST",
    path: `/api/2.0/files/${fileId ? `${fileId}/` : ""}content`,
    headers,
    body: body.toString(),
  };
}
