import { isUtf8 } from "node:buffer";

const BASE64 = /[\w+/-]{7,}={0,2}/g;

/** What the stretches of `text` that are base64 say, where that is text too. */
export function base64Texts(text: string): string[] {
  // Mail and some APIs break theirs into lines.
  const joined = text.replace(/(?<=[\w+/]{60})\r?\n/g, "");
  return (joined.match(BASE64) ?? []).flatMap((run) => {
    const bytes = Buffer.from(run, "base64");
    return isUtf8(bytes) && !bytes.some((byte) => byte < 9) ? bytes.toString() : [];
  });
}
