// How one credential stands in the request log.
import { createHash } from "node:crypto";
import type { Service } from "../../services/contract.js";

export type Edit = (text: string) => string;

const MASK = /masked-[0-9a-f]{12}$/;
const SIGNED_CLAIMS = /^eyJ[\w-]+\.[\w-]+\./;
const SCHEME = /^([a-z][a-z-]{1,11} +)(\S.*)$/is;
/** A name or an address. A client may also put its token there. */
const PLAIN_USER = /^(.{1,19}|[^@]+@[^@]+)$/s;

/**
 * Keeps what can decide the reply, which is the vendor's prefix or a JWT's claims, and a hash, by which a replay
 * knows a token that the seed lists or the replica issued.
 */
export function maskToken(token: string, { tokenPrefixes }: Service): string {
  if (token === "" || MASK.test(token)) return token;
  const kept = tokenPrefixes.find((known) => token.startsWith(known)) ?? SIGNED_CLAIMS.exec(token)?.[0] ?? "";
  return `${kept}masked-${createHash("sha256").update(token).digest("hex").slice(0, 12)}`;
}

/** Applies `edit` to the secret parts of an Authorization header, in whatever scheme. */
export function editAuthorization(header: string, edit: Edit): string {
  const [, scheme = "", rest = header] = SCHEME.exec(header) ?? [];
  const pair = /^basic /i.test(scheme) ? /^([^:]*):(.*)$/s.exec(Buffer.from(rest, "base64").toString()) : null;
  if (!pair) return scheme + rest.replace(/[^\s,]+/g, (word) => edit(word));
  const [, user = "", password = ""] = pair;
  const isFiller = /^(x|x-oauth-basic)?$/i.test(password);
  const parts = [
    !isFiller && PLAIN_USER.test(user) && !MASK.test(user) ? user : edit(user),
    isFiller ? password : edit(password),
  ];
  return scheme + Buffer.from(parts.join(":")).toString("base64");
}
