import { once } from "node:events";
import { type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import { messageOf } from "../../errors.js";
import type { SignedPost } from "../../services/events.js";

/** The rules forbid this address, so there is no point in trying again. */
export class Barred extends Error {}

/** Who chose a URL. The agent's go only where the agent itself may. */
export type Chooser = "operator" | "agent";

/** Connects for one request, with TLS if the URL asks for it. With `proxyHeaders`, the other end is a proxy. */
export type Dialler = (
  url: URL,
  chooser: Chooser,
) => Promise<{ socket: Socket; proxyHeaders?: Record<string, string> }>;

export type Receipt =
  | { readonly status: number; readonly headers: IncomingHttpHeaders; readonly body: string }
  | { readonly failure: "timeout" | "connection" | "barred"; readonly detail: string };

export interface Posting {
  readonly url: URL;
  readonly chooser: Chooser;
  readonly seconds: number;
  readonly stop: AbortSignal;
}

/** An answer to a question may hold a whole form. */
const MOST_REPLY_BYTES = 512 * 1024;

async function beginningOf(reply: IncomingMessage): Promise<string> {
  let text = "";
  for await (const chunk of reply.setEncoding("utf8")) if ((text += chunk as string).length > MOST_REPLY_BYTES) break;
  return text;
}

function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64")}` };
}

/** Posts once, and follows no redirect. Never rejects. */
export async function post(dial: Dialler, posting: Posting, { headers, body }: SignedPost): Promise<Receipt> {
  const { url, chooser, seconds, stop } = posting;
  const dialling = dial(url, chooser);

  async function exchange(): Promise<Receipt> {
    const { socket, proxyHeaders } = await dialling;
    const outgoing = request({
      method: "POST",
      path: `${proxyHeaders ? url.origin : ""}${url.pathname}${url.search}`,
      headers: { host: url.host, connection: "close", ...basicAuthorization(url), ...proxyHeaders, ...headers },
      createConnection: () => socket,
    });
    const [reply] = (await once(outgoing.on("error", () => {}).end(body), "response")) as [IncomingMessage];
    return { status: reply.statusCode!, headers: reply.headers, body: await beginningOf(reply) };
  }

  let giveUp!: () => void;
  const timeout = new Promise<Receipt>((resolve) => {
    giveUp = () => resolve({ failure: "timeout", detail: `no reply within ${seconds} seconds` });
  });
  const limit = setTimeout(giveUp, seconds * 1000);
  stop.addEventListener("abort", giveUp);
  try {
    return await Promise.race([exchange(), timeout]);
  } catch (error) {
    return { failure: error instanceof Barred ? "barred" : "connection", detail: messageOf(error) };
  } finally {
    clearTimeout(limit);
    stop.removeEventListener("abort", giveUp);
    dialling.then(({ socket }) => socket.destroy()).catch(() => {});
  }
}
