// Links that a client follows with no token, and that still act as whoever was given them.
import { createHmac } from "node:crypto";
import type { WireRequest } from "../../contract.js";
import { Reply } from "../../kit/replies.js";
import type { Session } from "../session.js";
import type { Context } from "../tables/index.js";

/** A user's first token. One who has none can only be the impersonated user, whom a request with no token acts as. */
async function secretOf({ db }: Context, login: string): Promise<string | undefined> {
  return (await db.selectFrom("tokens").select("token").where("user", "=", login).orderBy("token").executeTakeFirst())
    ?.token;
}

/** Of the path alone, which is the same by the proxy and by a direct URL. */
const signatureOf = (secret: string, path: string): string =>
  createHmac("sha256", secret).update(path).digest("hex").slice(0, 32);

export async function linkSigner(session: Session): Promise<(url: string) => string> {
  const secret = session.viewer.scopes ? await secretOf(session.context, session.login) : undefined;
  return (url) => {
    if (!secret) return url;
    const path = url.replace(session.api, "").replace(/^(https:\/)?\/[^/]+/, "");
    return `${url}?${new URLSearchParams({ actor: session.login, sig: signatureOf(secret, new URL(`https://host${path}`).pathname) })}`;
  };
}

export async function redirectTo(session: Session, host: string, path: string): Promise<Reply> {
  return new Reply(302, { location: (await linkSigner(session))(`${session.hostUrl(host)}/${path}`) }, "");
}

/** The request with its signer's token, if it follows a signed link. */
export async function withSigner(request: WireRequest, context: Context): Promise<WireRequest> {
  const { searchParams, pathname, hostname } = request.url;
  const [actor, sig] = [searchParams.get("actor"), searchParams.get("sig")];
  const secret =
    actor && sig && hostname !== "api.github.com" && !actor.includes("\0") ? await secretOf(context, actor) : undefined;
  if (!secret || request.method !== "GET" || sig !== signatureOf(secret, pathname)) return request;
  return { ...request, headers: { ...request.headers, authorization: `token ${secret}` } };
}
