import { z } from "zod";
import { restTool } from "../kit/rest/tool.js";
import type { ServiceTool } from "../tool.js";
import { uploadForm } from "./upload-form.js";

const plain = restTool(
  "box_api",
  "Calls Box's API, as in GET /2.0/folders/0/items or GET /2.0/search with query {query}. " +
    "To read a file, GET /2.0/files/ID/content, then GET the path /d/1/... of the location that it gives. " +
    "To upload, POST /2.0/files/content with body {name, parent: {id}} and file_text; " +
    "for a new version, POST /2.0/files/ID/content. Hubs need the header box-version: 2025.0.",
);

const input = z.object({
  ...(plain.input.shape as { body: z.ZodUnknown }),
  file_text: z.string().optional().describe("The content of an upload, whose attributes are in body"),
  file_base64: z.base64().optional().describe("In place of file_text, for bytes"),
});

export const tool: ServiceTool<typeof input> = {
  ...plain,
  input,
  callOf({ file_text, file_base64, ...rest }) {
    const call = plain.callOf(rest);
    if (file_text === undefined && file_base64 === undefined) return call;
    const form = uploadForm(
      rest.body ?? {},
      file_text === undefined ? Buffer.from(file_base64!, "base64") : Buffer.from(file_text),
    );
    return { ...call, headers: { ...call.headers, ...form.headers }, body: form.body };
  },
};
