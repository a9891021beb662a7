import { storableText } from "../../store/values.js";
import type { WireRequest } from "../contract.js";

export interface Credential {
  /** In lower case: `bearer`, `token` or `basic`, say. Empty if the header is the token alone. */
  readonly scheme: string;
  readonly token: string;
  /** Of `basic`. */
  readonly user?: string;
}

/** What the Authorization header holds. In `basic` the token is the password, or the user where there is none. */
export function credentialOf({ headers }: Pick<WireRequest, "headers">): Credential | undefined {
  const [first, second] = storableText(headers.authorization ?? "")
    .trim()
    .split(/\s+/);
  if (!first) return undefined;
  if (second === undefined) return { scheme: "", token: first };
  const scheme = first.toLowerCase();
  if (scheme !== "basic") return { scheme, token: second };
  const [user = "", ...rest] = storableText(Buffer.from(second, "base64").toString()).split(":");
  return { scheme, user, token: rest.join(":") || user };
}
