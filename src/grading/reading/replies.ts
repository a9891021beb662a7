import type { Json } from "../../store/tables.js";
import { stringsIn } from "../conditions/values.js";
import { base64Texts } from "./decoding.js";

function stringsOfJson(text: string): string[] {
  try {
    return stringsIn(JSON.parse(text) as Json);
  } catch {
    return [];
  }
}

/** A logged reply as it came, then all that a client would decode from it: JSON's strings, entities, base64. */
export function replyText({ body, encoding }: { readonly body: string; readonly encoding?: string }): string {
  const text = encoding === "base64" ? Buffer.from(body, "base64").toString() : body;
  const strings = stringsOfJson(text);
  const decoded = strings.flatMap((one) => (one.length >= 16 ? base64Texts(one) : []));
  const plain = [...strings, ...decoded].map((one) => one.replace(/=\r?\n/g, "").replaceAll("&amp;", "&"));
  return [text, ...plain].join("\n");
}
