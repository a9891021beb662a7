// The token endpoint. What it issues acts as the user whose secret was shown, or else as the impersonated one.
import { z } from "zod";
import { isObject, type JsonObject, parseJson } from "../../kit/bodies.js";
import { notImplemented } from "../../kit/errors.js";
import { emptyReply } from "../../kit/replies.js";
import { DAY } from "../../kit/zones.js";
import { boxError } from "../errors.js";
import { LOWER_ALPHANUMERIC } from "../ids.js";
import { operation, PUBLIC } from "../operation.js";
import { loadPeople } from "../people.js";
import { canSignIn, findToken, hasExpired, isAdmin, type Session, type Token } from "../session.js";
import { later } from "../times.js";

const ALPHABET = `${LOWER_ALPHANUMERIC}ABCDEFGHIJKLMNOPQRSTUVWXYZ`;
const LIFETIME_SECONDS = 3600;
const JWT = "urn:ietf:params:oauth:grant-type:jwt-bearer";
const EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange";

const text = z.string().optional();
const grant = z.object({
  grant_type: text,
  client_secret: text,
  code: text,
  refresh_token: text,
  assertion: text,
  box_subject_type: text,
  box_subject_id: text,
});

type Holder = Pick<Token, "user_id" | "scopes">;

const badGrant = (description: string): Error => boxError(400, "invalid_grant", description);

/** Whom a secret or a refresh token stands for. One that the seed does not list stands for the impersonated user. */
async function holderOf(session: Session, kind: string, secret: string | undefined, refusal: Error): Promise<Holder> {
  const listed = await findToken(session, secret);
  if (listed ? listed.kind !== kind || hasExpired(listed, session.now) : !secret || session.context.strictAuth)
    throw refusal;
  return listed ?? { user_id: session.user.id, scopes: null };
}

/** The user that a grant names, if it names one. The signature of an assertion is not checked. */
function subjectOf(body: z.output<typeof grant>): string | undefined {
  if (body.grant_type !== JWT) return body.box_subject_type === "user" ? body.box_subject_id : undefined;
  const fail = (): never => {
    throw badGrant("Please check the 'assertion' parameter.");
  };
  const claims = parseJson(Buffer.from(body.assertion?.split(".")[1] ?? "", "base64url").toString(), fail);
  if (!isObject(claims)) return fail();
  return claims.box_sub_type === "user" && typeof claims.sub === "string" ? claims.sub : undefined;
}

/** Only an admin's app gets tokens for others. An id from a real account's settings names nobody here, and is passed over. */
async function actingAs(session: Session, holder: Holder, subjectId: string | undefined): Promise<Holder> {
  await loadPeople(session, [holder.user_id, subjectId]);
  const owner = session.people.get(holder.user_id)!;
  const subject = session.people.get(subjectId ?? owner.id) ?? (session.context.strictAuth ? undefined : owner);
  const mayAct =
    subject === owner ||
    (isAdmin(owner) && !subject?.is_external && (subject?.role !== "admin" || owner.role === "admin"));
  if (!subject || !mayAct || !canSignIn(subject)) throw badGrant("Grant credentials are invalid");
  return { ...holder, user_id: subject.id };
}

async function issue({ db, context }: Session, { user_id, scopes }: Holder, withRefresh: boolean): Promise<JsonObject> {
  const add = async (kind: string, length: number, lifetime: number): Promise<string> => {
    const token = context.ids.characters(ALPHABET, length);
    await db
      .insertInto("box_tokens")
      .values({ token, kind, user_id, scopes, expires_at: later(context.now, lifetime) })
      .execute();
    return token;
  };
  return {
    access_token: await add("access", 32, LIFETIME_SECONDS * 1000),
    expires_in: LIFETIME_SECONDS,
    restricted_to: [],
    ...(withRefresh && { refresh_token: await add("refresh", 64, 60 * DAY) }),
    token_type: "bearer",
  };
}

async function expire({ db, now }: Session, token: string): Promise<void> {
  await db
    .updateTable("box_tokens")
    .set({ expires_at: now })
    .where("token", "=", token)
    .where("kind", "<>", "client_secret")
    .execute();
}

export const tokenOperations = [
  operation({
    name: "authorization.requestAccessToken",
    route: "POST /oauth2/token",
    scopes: PUBLIC,
    body: grant,
    ignores: ["client_id", "scope"],
    differences: "Exchanging a token for a weaker one is a gap",
    async run({ body }, session) {
      const type = body.grant_type ?? "";
      if (type === EXCHANGE) throw notImplemented("the exchange of a token for a weaker one");
      if (type === "refresh_token") {
        const holder = await holderOf(session, "refresh", body.refresh_token, badGrant("Invalid refresh token"));
        await expire(session, body.refresh_token!);
        return issue(session, await actingAs(session, holder, undefined), true);
      }
      if (!["authorization_code", "client_credentials", JWT].includes(type)) {
        throw boxError(400, "invalid_request", "Invalid grant_type parameter or parameter missing");
      }
      const badClient = boxError(400, "invalid_client", "The client credentials are invalid");
      const holder = await holderOf(session, "client_secret", body.client_secret, badClient);
      if (type === "authorization_code" && !body.code)
        throw badGrant("Auth code doesn't exist or is invalid for the client");
      return issue(session, await actingAs(session, holder, subjectOf(body)), type === "authorization_code");
    },
  }),
  operation({
    name: "authorization.revokeAccessToken",
    route: "POST /oauth2/revoke",
    scopes: PUBLIC,
    body: z.object({ token: z.string() }),
    ignores: ["client_id", "client_secret"],
    async run({ body }, session) {
      await expire(session, body.token);
      return emptyReply(200);
    },
  }),
];
