const BASIC = /^basic +([a-z0-9+/]{1,1024}={0,2})$/i;
const PASSWORD = /^[\x21-\x7e]+$/;

/** The password in a Proxy-Authorization header, if the header is well formed. The user name plays no part. */
export function proxyPassword(header: string | undefined): string | undefined {
  const encoded = header?.trim().match(BASIC)?.[1];
  if (encoded === undefined) return undefined;
  const pair = Buffer.from(encoded, "base64").toString("latin1");
  const colon = pair.indexOf(":");
  const password = pair.slice(colon + 1);
  return colon >= 0 && PASSWORD.test(password) ? password : undefined;
}

/** The Proxy-Authorization header that a proxy's URL stands for. */
export function proxyAuthorization({ username, password }: URL): string {
  return `Basic ${Buffer.from(`${decodeURIComponent(username)}:${decodeURIComponent(password)}`).toString("base64")}`;
}

/** A header by which a private network says that what is not simulated on this host must be refused. */
export const NO_FORWARDING = "soundstage-no-forwarding";
