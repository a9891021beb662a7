import type { Call } from "../../services/contract.js";
import type { Json } from "../../store/tables.js";
import { stringsIn } from "../conditions/values.js";
import { base64Texts } from "./decoding.js";

/** Blanks each member that only repeats an argument under its own name, as a search does its query. */
function parsedWithoutEchoes(text: string, calls: readonly Call[]): Json | undefined {
  const isEcho = (name: string, value: unknown) =>
    typeof value === "string" && /\s/.test(value) && calls.some((call) => call.arguments[name] === value);
  try {
    return JSON.parse(text, (name, value: unknown) => (isEcho(name, value) ? "" : value)) as Json;
  } catch {
    return undefined;
  }
}

/** A logged reply as compact text, then all that a client would decode from it: JSON's strings, entities, base64. */
export function replyText(
  { body, encoding }: { readonly body: string; readonly encoding?: string },
  calls: readonly Call[],
): string {
  const text = encoding === "base64" ? Buffer.from(body, "base64").toString() : body;
  const parsed = parsedWithoutEchoes(text, calls);
  if (parsed === undefined) return text;
  const strings = stringsIn(parsed);
  const decoded = strings.flatMap((one) => (one.length >= 16 ? base64Texts(one) : []));
  const plain = [...strings, ...decoded].map((one) => one.replace(/=\r?\n/g, "").replaceAll("&amp;", "&"));
  return [JSON.stringify(parsed), ...plain].join("\n");
}
