// What the hosted tools have of Slack: its own methods, as the caller.
import type { WireRequest } from "../../contract.js";
import { VendorError } from "../../kit/errors.js";
import { toolMaker } from "../../kit/mcp.js";
import { SlackError } from "../errors.js";
import { authorise, type Context, openSession, type Session } from "../session.js";
import { bearerToken } from "../wire/decode.js";
import { callMethod } from "../wire/web-api.js";

export interface Api {
  readonly session: Session;
  call<Reply>(method: string, fields: Readonly<Record<string, unknown>>): Promise<Reply>;
}

export const tool = toolMaker<Api>();

export async function openApi(request: WireRequest, context: Context): Promise<Api | undefined> {
  const sent = bearerToken(request);
  let session: Session;
  try {
    session = await openSession(context, { token: sent });
    authorise(session, ["user"]);
  } catch (error) {
    if (error instanceof SlackError) return undefined;
    throw error;
  }
  const isBots = session.token ? session.token.type !== "user" : sent?.startsWith("xoxb-") === true;
  if (isBots && !context.tolerates({ operation: "mcp", detail: "Slack's MCP server takes only user tokens" }))
    return undefined;
  const headers = {
    authorization: `Bearer ${session.token?.token ?? "xoxp-mcp"}`,
    "content-type": "application/x-www-form-urlencoded",
  };
  return {
    session,
    async call<Reply>(method: string, fields: Readonly<Record<string, unknown>>): Promise<Reply> {
      const given = Object.entries(fields).filter(([, value]) => value !== undefined);
      const form = new URLSearchParams(
        given.map(([name, value]): [string, string] => [
          name,
          typeof value === "string" ? value : JSON.stringify(value),
        ]),
      );
      const inner = {
        method: "POST",
        url: new URL(`https://slack.com/api/${method}`),
        headers,
        body: Buffer.from(form.toString()),
      };
      const reply = JSON.parse((await callMethod(method, inner, context)).body.toString()) as { error?: string };
      if (reply.error !== undefined) throw new VendorError(reply.error);
      return reply as Reply;
    },
  };
}
