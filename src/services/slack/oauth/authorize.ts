// The consent page of an installation. Nobody is there to read it, so it redirects at once.
import { sql } from "kysely";
import { z } from "zod";
import type { WireRequest, WireResponse } from "../../contract.js";
import { cannot } from "../../kit/action.js";
import { formFields } from "../../kit/bodies.js";
import { runOperation } from "../../kit/operation.js";
import { emptyReply, textReply } from "../../kit/replies.js";
import { allApps } from "../interactions/apps.js";
import { action, openPerson } from "../interactions/person.js";
import { type Context, isAdmin, openSession } from "../session.js";
import { selectUsers } from "../users/select.js";

const scopesIn = (text = ""): string[] => [...new Set(text.split(/[\s,]+/).filter(Boolean))];

/** A redirect may go below a listed URL, but nowhere else. */
const isBelow = (url: string, listed: string): boolean =>
  url === listed || (url.startsWith(listed) && /^[/?]/.test(url.slice(listed.replace(/\/$/, "").length)));

/** Where the browser is sent next. */
async function decide(
  context: Context,
  url: URL,
  who: { user_id: string; agentId: string; denies?: boolean },
): Promise<string> {
  const query = Object.fromEntries(formFields(url.searchParams));
  const client_id = query.client_id || cannot("invalid_client_id", "the URL has no client_id");
  const apps = await allApps(context);
  const app = apps.find((one) => one.client_id === client_id) ?? apps.find(({ user_id }) => user_id === who.agentId);
  if ((app?.client_id ?? client_id) !== client_id) cannot("invalid_client_id", "no app has this client_id");
  const target =
    query.redirect_uri ||
    app?.redirect_urls?.[0] ||
    cannot("bad_redirect_uri", "there is no redirect_uri, and the app's row in apps lists none");
  const isListed = app?.redirect_urls?.some((listed) => isBelow(target, listed)) ?? true;
  const next =
    (isListed && URL.parse(target)) || cannot("bad_redirect_uri", "redirect_uri did not match any configured URIs");
  const isForUser = url.pathname.includes("v2_user");
  const [scopes, user_scopes] = isForUser
    ? [[], scopesIn(query.scope)]
    : [scopesIn(query.scope), scopesIn(query.user_scope)];
  if (scopes.length + user_scopes.length === 0) cannot("invalid_scope", "no scopes were requested");

  if (who.denies) next.searchParams.set("error", "access_denied");
  else {
    const code =
      [13, 13].map((length) => context.ids.characters("123456789", length)).join(".") +
      `.${context.ids.characters("0123456789abcdef", 64)}`;
    await context.bookkeeping
      .insertInto("oauth_grants")
      .values({
        ...{ code, client_id, scopes, user_scopes },
        grant_type: "authorization_code",
        redirect_uri: query.redirect_uri || null,
        app_user_id: app?.user_id ?? who.agentId,
        user_id: who.user_id,
        created_at: context.now.toISOString(),
      })
      .execute();
    next.searchParams.set("code", code);
  }
  next.searchParams.set("state", query.state ?? "");
  return next.href;
}

/** The impersonated user consents or, for the installation of a bot, the first admin. */
export function authorizePage({ url }: WireRequest, context: Context): Promise<WireResponse> {
  return runOperation(context, {
    name: "oauth_authorize",
    async run(call) {
      call.arguments = Object.fromEntries(formFields(url.searchParams));
      const session = await openSession(context, {});
      // A person's token would let an agent act as someone else, which only a test may arrange.
      const wantsUser = url.pathname.includes("v2_user") || Boolean(url.searchParams.get("user_scope"));
      const people =
        session.caller.is_bot && !wantsUser ? await selectUsers(session, sql`is_active and not is_bot`) : [];
      const { user_id } = people.find(isAdmin) ?? people[0] ?? session.caller;
      return emptyReply(302, { location: await decide(context, url, { user_id, agentId: context.actorId }) });
    },
    refuse: ({ code, message }) => textReply(`${code}: ${message}`, 400),
  });
}

export const install = action({
  description:
    "Allows an installation at Slack's consent page, or denies it. The result has the `location` to go on to",
  input: {
    url: z.string().max(8000).describe("The page's URL, to which the app's install link leads"),
    deny: z.boolean().optional(),
  },
  async run({ url, deny }, context, agentId) {
    const { user_id } = (await openPerson(context)).caller;
    const page = URL.parse(url);
    if (!page || !/^\/oauth\/v2(_user)?\/authorize$/.test(page.pathname))
      cannot("invalid_input", "the URL is not that of Slack's consent page");
    return { location: await decide(context, page, { user_id, agentId, denies: deny }) };
  },
});
