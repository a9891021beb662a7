import type { Json } from "../../../store/tables.js";
import { storableText } from "../../../store/values.js";
import type { WireRequest } from "../../contract.js";
import { contentTypeOf, formFields, isObject, parseMultipart } from "../../kit/bodies.js";
import { credentialOf } from "../../kit/credentials.js";
import { parseJson } from "../json.js";
import { fail } from "../errors.js";

export interface Decoded {
  /** From the query and the body together, without the token. */
  readonly sent: Record<string, Json>;
  /** From the header or a form. */
  readonly token?: string;
  /** From the query or a JSON body, where Slack does not look. */
  readonly misplacedToken?: string;
  readonly warnings: string[];
}

type Fields = [string, Json][];

export function bearerToken(request: WireRequest): string | undefined {
  const credential = credentialOf(request);
  return credential?.scheme === "bearer" ? credential.token : undefined;
}

export const multipartOf = (request: WireRequest): Promise<FormData> =>
  parseMultipart(request, () => fail("invalid_form_data"));

async function bodyFields(request: WireRequest, warnings: string[], readsJson: () => boolean): Promise<Fields> {
  // Some clients send a JSON content type and no body with a GET.
  if (request.body.length === 0) return [];
  const { type, charset } = contentTypeOf(request);
  if (!type) fail("missing_post_type");
  if (charset !== undefined && !["utf-8", "utf8", "iso-8859-1"].includes(charset)) fail("invalid_charset");
  const isLatin = charset === "iso-8859-1";
  const isForm = type === "application/x-www-form-urlencoded" || type === "multipart/form-data";
  if (isForm === (charset !== undefined)) warnings.push(isForm ? "superfluous_charset" : "missing_charset");

  if (type === "multipart/form-data") {
    const parts = [...(await multipartOf(request))];
    return Promise.all(
      parts.map(async ([name, part]) => [
        storableText(name),
        storableText(typeof part === "string" ? part : await part.text()),
      ]),
    );
  }
  const text = request.body.toString(isLatin ? "latin1" : "utf8");
  if (type === "application/json") {
    const body = parseJson(text, "invalid_json");
    const fields = isObject(body) ? Object.entries(body) : fail("json_not_object");
    return fields.length === 0 || readsJson() ? fields : [];
  }
  if (!isForm && type !== "text/plain") fail("invalid_post_type");
  const asUtf8 = (_: string, hex: string) => String.fromCharCode(parseInt(hex, 16));
  return formFields(new URLSearchParams(isLatin ? text.replace(/%([89a-f][0-9a-f])/gi, asUtf8) : text));
}

/** Reads a call's arguments from a query, a form, multipart or, if `readsJson` says so, JSON. */
export async function decode(request: WireRequest, readsJson: () => boolean): Promise<Decoded> {
  const warnings: string[] = [];
  const body = await bodyFields(request, warnings, readsJson);
  // In JSON, null selects the default.
  const fields = [...(formFields(request.url.searchParams) as Fields), ...body].filter(([, value]) => value !== null);
  if (fields.some(([name]) => /^\w+\[\w*\]/.test(name))) fail("invalid_array_arg");
  const { token: field, ...sent } = Object.fromEntries(fields);
  const fieldToken = typeof field === "string" && field !== "" ? field : undefined;
  const isInForm = contentTypeOf(request).type !== "application/json" && body.some(([name]) => name === "token");
  return {
    sent,
    token: bearerToken(request) ?? (isInForm ? fieldToken : undefined),
    misplacedToken: fieldToken,
    warnings,
  };
}
