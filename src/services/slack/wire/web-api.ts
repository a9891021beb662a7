import type { Json } from "../../../store/tables.js";
import type { WireRequest, WireResponse } from "../../contract.js";
import { readArguments } from "../arguments.js";
import { isSlackMethod, takesJson } from "../catalogue.js";
import { fail, NotImplemented, SlackError } from "../errors.js";
import { methods } from "../methods/index.js";
import { credentialOf } from "../../kit/credentials.js";
import type { Method } from "../method.js";
import { authorise, openSession, tokenType, type Context } from "../session.js";
import { decode } from "./decode.js";
import { runOperation } from "../../kit/operation.js";
import { jsonReply } from "../../kit/replies.js";

const UNSET: readonly Json[] = ["", "false", "False", "0", false, 0];

/** Answers a call to `/api/<name>`. */
export function callMethod(name: string, request: WireRequest, context: Context): Promise<WireResponse> {
  const headers: Record<string, string> = {};
  const warnings: string[] = [];

  function reply(body: { [field: string]: unknown; response_metadata?: object }): WireResponse {
    if (warnings.length === 0) return jsonReply(body, 200, headers);
    const response_metadata = { ...body.response_metadata, warnings };
    return jsonReply({ ...body, warning: warnings.join(","), response_metadata }, 200, headers);
  }

  const tolerates = (detail: string): boolean => context.tolerates({ operation: name, detail });
  const readsJson = (): boolean =>
    takesJson(name) || tolerates("Slack ignores a JSON body on this method; send a form or a query");

  function refuseGaps({ gaps }: Method, sent: Record<string, Json>): void {
    const gap = gaps?.find((key) => !UNSET.includes(sent[key] ?? ""));
    if (gap) throw new NotImplemented(`the argument ${gap} of ${name}`);
  }

  async function run(call: { arguments: Record<string, Json> }): Promise<WireResponse> {
    const method = methods.get(name);
    if (!method && !isSlackMethod(name)) throw new SlackError("unknown_method", { req_method: name });
    const { sent, token, misplacedToken, warnings: wireWarnings } = await decode(request, readsJson);
    call.arguments = sent;
    warnings.push(...wireWarnings);
    // The one method that needs no token and takes any argument.
    if (name === "api.test") {
      if (typeof sent.error === "string" && sent.error) throw new SlackError(sent.error, { args: sent });
      return reply({ ok: true, args: sent });
    }
    if (name === "files.upload") fail("method_deprecated");
    if (!method) throw new NotImplemented(`the method ${name}`);

    if (method.isOpen) {
      const { user: client_id, token: client_secret } = credentialOf(request) ?? {};
      const { client_secret: _, refresh_token, ...shown } = sent;
      call.arguments = shown;
      const args = readArguments(
        method.arguments,
        client_id ? { client_id, client_secret: client_secret!, ...sent } : sent,
      );
      refuseGaps(method, sent);
      return reply({ ok: true, ...(await method.run(args, await openSession(context, {}))) });
    }
    if (context.strictAuth && !token) fail("not_authed");
    if (!token && misplacedToken && !tolerates("Slack reads no token from a query or a JSON body")) fail("not_authed");
    const session = await openSession(context, {
      token: token ?? misplacedToken,
      directBase: request.directBase,
      acceptedScopes: method.scopes,
    });
    if (session.token?.scopes) headers["x-oauth-scopes"] = session.token.scopes.join(",").replace(/[^ -~]/g, "");
    if (method.scopes) headers["x-accepted-oauth-scopes"] = method.scopes.join(",");
    authorise(session, method.tokens);
    const type = tokenType(session, token ?? misplacedToken);
    const takes = method.tokens ?? ["bot", "user"];
    if (!takes.includes(type) && !tolerates(`Slack takes only ${takes.join(" or ")} tokens on this method`)) {
      fail("not_allowed_token_type");
    }

    const args = readArguments(method.arguments, sent);
    call.arguments = Object.fromEntries(
      Object.entries(sent).map(([key, value]) => [
        key,
        Object.hasOwn(args, key) ? ((args[key] as Json) ?? value) : value,
      ]),
    );
    refuseGaps(method, sent);
    const result = await method.run(args, session);
    warnings.unshift(...session.warnings);
    return reply({ ok: true, ...result });
  }

  return runOperation(context, {
    name,
    run,
    refuse: ({ code, fields }: SlackError) => reply({ ok: false, error: code, ...fields }),
  });
}
