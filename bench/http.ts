import { once } from "node:events";
import { connect } from "node:net";
import { connect as connectTls, createSecureContext, type SecureContext, type TLSSocket } from "node:tls";
import { Client, type Dispatcher } from "undici";

// The benchmark reads replies of many shapes, and checks what it depends on as it goes.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Reply = any;

export async function send(
  to: Dispatcher,
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  path: string,
  body?: object,
  token?: string,
): Promise<Reply> {
  const headers = { "content-type": "application/json; charset=utf-8", authorization: token };
  const response = await to.request({ method, path, headers, body: body && JSON.stringify(body) });
  const reply: Reply = JSON.parse((await response.body.text()) || "{}");
  if (response.statusCode >= 300 || reply.ok === false || reply.errors) {
    throw new Error(`${path} answered ${response.statusCode}: ${JSON.stringify(reply).slice(0, 500)}`);
  }
  return reply;
}

const contexts = new Map<string, SecureContext>();
let ecdhCurve: string | undefined;

/** Otherwise the system's OpenSSL settings choose, and some choices cost more than the rest of the floor. */
export function fixKeyExchange(group: string | undefined): void {
  ecdhCurve = group;
}

async function handshake(port: number, host: string, certificate: string, proxyPassword?: string): Promise<TLSSocket> {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  if (proxyPassword !== undefined) {
    const credential = btoa(`agent:${proxyPassword}`);
    socket.write(
      `CONNECT ${host}:443 HTTP/1.1\r\nHost: ${host}:443\r\nProxy-Authorization: Basic ${credential}\r\n\r\n`,
    );
    const [answer] = (await once(socket, "data")) as [Buffer];
    if (!answer.toString().startsWith("HTTP/1.1 200")) throw new Error(`CONNECT answered ${answer.toString()}`);
  }
  if (!contexts.has(certificate)) contexts.set(certificate, createSecureContext({ ca: certificate, ecdhCurve }));
  const tls = connectTls({ socket, servername: host, secureContext: contexts.get(certificate) });
  await once(tls, "secureConnect");
  return tls;
}

/** One connection to `host`, with a full handshake: through a proxy on loopback, or with no password straight to it. */
export function httpsClient(port: number, host: string, certificate: string, proxyPassword?: string): Client {
  return new Client(`https://${host}`, {
    connect(_options, done) {
      handshake(port, host, certificate, proxyPassword).then(
        (socket) => done(null, socket),
        (error: Error) => done(error, null),
      );
    },
  });
}
