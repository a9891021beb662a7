import type { Json } from "../../../store/tables.js";
import { storableText } from "../../../store/values.js";
import type { WireRequest } from "../../contract.js";
import { contentTypeOf, parseJson, parseMultipart } from "../../kit/bodies.js";
import { badParameter, boxError, missingParameter } from "../errors.js";

export interface Upload {
  readonly attributes: Json;
  readonly bytes: Buffer;
}

const bytesIn = async (part: string | Blob): Promise<Buffer> =>
  typeof part === "string" ? Buffer.from(part) : Buffer.from(await part.arrayBuffer());

async function parse(request: WireRequest): Promise<Upload> {
  const fail = (): never => {
    throw boxError(400, "bad_request", "An upload must be multipart/form-data, with the parts 'attributes' and 'file'");
  };
  if (contentTypeOf(request).type !== "multipart/form-data") fail();
  const form = await parseMultipart(request, fail);
  const parts = [...form];
  const filePart =
    parts.find(([name]) => name === "file") ??
    parts.find(([name, part]) => name !== "attributes" && typeof part !== "string");
  if (!filePart) throw missingParameter("file");
  const [, file] = filePart;
  const bytes = await bytesIn(file);
  const sent = form.get("attributes");
  if (sent === null) {
    // The older form, which Box still takes: plain fields, and the name from the file's part.
    const parent = form.get("parent_id") ?? form.get("folder_id");
    if (typeof parent !== "string") return { attributes: {}, bytes };
    const name = [form.get("name"), typeof file === "string" ? "" : file.name].find((one) => typeof one === "string")!;
    return { attributes: { name: storableText(name), parent: { id: storableText(parent) } }, bytes };
  }
  const attributes = parseJson((await bytesIn(sent)).toString(), () => {
    throw badParameter("attributes", "'attributes' must be JSON.");
  });
  return { attributes, bytes };
}

const parsed = new WeakMap<WireRequest, Promise<Upload>>();

/** Both the reading of arguments and the operation need the parts, which are parsed once. */
export function uploadIn(request: WireRequest): Promise<Upload> {
  if (!parsed.has(request)) parsed.set(request, parse(request));
  return parsed.get(request)!;
}
