import type { IncomingMessage, ServerResponse } from "node:http";
import type { Http2ServerRequest, Http2ServerResponse } from "node:http2";
import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate, inflateRaw } from "node:zlib";
import { codeOf } from "../errors.js";
import type { WireResponse } from "../services/contract.js";
import { BODY_PAUSE_TIMEOUT_MS, BODY_TIMEOUT_MS } from "./limits.js";

export type NodeRequest = IncomingMessage | Http2ServerRequest;
export type NodeResponse = ServerResponse | Http2ServerResponse;

/** A body that cannot be accepted. The message is meant for the sender. */
export class BodyError extends Error {
  constructor(
    readonly status: 400 | 408 | 413 | 415 | 429,
    message: string,
  ) {
    super(message);
    this.name = "BodyError";
  }
}

/** Headers that concern one connection, and so do not pass through a proxy. */
export const CONNECTION_HEADERS: ReadonlySet<string> = new Set([
  "connection",
  "http2-settings",
  "keep-alive",
  "proxy-authenticate",
  "proxy-authorization",
  "proxy-connection",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade",
]);

const EMPTY = Buffer.alloc(0);

const tooLarge = (maxBytes: number): BodyError =>
  new BodyError(413, `The request's body is larger than the limit of ${maxBytes} bytes.`);

const tooMuchAtOnce = (): BodyError => new BodyError(429, "Too much is being sent at once. Try again shortly.");

/** Counts bytes against a limit that several requests share. False once that is passed. */
export type Charge = (bytes: number) => boolean;

/** Spares most requests the timer and listeners of `receive`. */
function take(request: NodeRequest, charge: Charge): Buffer {
  const body = request.read() as Buffer;
  request.resume();
  if (!charge(body.length)) throw tooMuchAtOnce();
  return body;
}

function receive(request: NodeRequest, maxBytes: number, charge: Charge): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const deadline = Date.now() + BODY_TIMEOUT_MS;
    let size = 0;

    const settle = (error?: BodyError): void => {
      clearTimeout(pause);
      // The stream keeps flowing, so the rest of a refused body is discarded and the sender gets to read the refusal.
      request.off("data", onData).off("end", onEnd).off("close", onCut);
      if (error) reject(error);
      else resolve(chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks, size));
    };
    const onSlow = (): void => settle(new BodyError(408, "The request's body arrived too slowly."));
    const onCut = (): void => settle(new BodyError(400, "The request ended before its body did."));
    // An HTTP/2 stream that is reset also ends.
    const onEnd = (): void => (request.aborted ? onCut() : settle());
    const onData = (chunk: Buffer): void => {
      size += chunk.length;
      if (size > maxBytes) return settle(tooLarge(maxBytes));
      if (!charge(chunk.length)) return settle(tooMuchAtOnce());
      if (Date.now() > deadline) return onSlow();
      chunks.push(chunk);
      pause.refresh();
    };

    const pause = setTimeout(onSlow, BODY_PAUSE_TIMEOUT_MS);
    if (request.destroyed || request.aborted) return onCut();
    request.on("data", onData).on("end", onEnd).on("close", onCut).resume();
  });
}

type Decoder = (body: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

// Some clients send "deflate" without zlib's header.
const hasZlibHeader = (body: Buffer): boolean =>
  body.length >= 2 && (body[0]! & 0x0f) === 8 && body.readUInt16BE() % 31 === 0;

const DECODERS = new Map<string, Decoder>([
  ["identity", async (body) => body],
  ["gzip", promisify(gunzip)],
  ["x-gzip", promisify(gunzip)],
  ["deflate", (body, options) => promisify(hasZlibHeader(body) ? inflate : inflateRaw)(body, options)],
  ["br", promisify(brotliDecompress)],
]);

async function decompress(body: Buffer, encoding: string, maxBytes: number): Promise<Buffer> {
  const decode = DECODERS.get(encoding.toLowerCase());
  if (!decode) throw new BodyError(415, "Content-Encoding must be one of gzip, deflate and br.");
  try {
    return await decode(body, { maxOutputLength: maxBytes });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(maxBytes);
    throw new BodyError(400, `The request's body is not valid ${encoding}.`);
  }
}

/** The whole body, decompressed. Rejects with a `BodyError`. */
export async function readBody(request: NodeRequest, maxBytes: number, charge: Charge = () => true): Promise<Buffer> {
  const { headers } = request;
  const declared = Number(headers["content-length"] ?? 0);
  if (declared > maxBytes) throw tooLarge(maxBytes);
  if (request.httpVersionMajor === 1 && declared === 0 && headers["transfer-encoding"] === undefined) return EMPTY;
  // A small body comes in the same packet as its headers, and is there once the parser has had its turn.
  await undefined;
  const isHere = declared > 0 && request.httpVersionMajor === 1 && request.readableLength === declared;
  const body = isHere ? take(request, charge) : await receive(request, maxBytes, charge);
  const encoding = headers["content-encoding"];
  if (!encoding || body.length === 0) return body;
  const whole = await decompress(body, encoding, maxBytes);
  if (!charge(whole.length - body.length)) throw tooMuchAtOnce();
  return whole;
}

/** A request's headers as a service sees them: true of `body`, and the same whichever protocol carried them. */
export function wireHeaders(request: NodeRequest, body: Buffer): Record<string, string> {
  const headers: Record<string, string> = {};
  const sent = request.headers;
  for (const name of Object.keys(sent)) {
    if (name.startsWith(":") || name === "content-encoding" || CONNECTION_HEADERS.has(name)) continue;
    headers[name] = String(sent[name]);
  }
  if (body.length > 0) headers["content-length"] = String(body.length);
  return headers;
}

/** Whether the client has hung up, or has reset the request's stream. */
export const isAbandoned = (request: NodeRequest): boolean =>
  "stream" in request ? request.stream.closed : !request.socket.writable;

export function writeResponse(response: NodeResponse, { status, headers, body }: WireResponse): void {
  const sent: Record<string, string | number> = {};
  for (const name of Object.keys(headers)) if (!CONNECTION_HEADERS.has(name)) sent[name] = headers[name]!;
  if (status !== 204 && status !== 304) sent["content-length"] = Buffer.byteLength(body);
  (response as ServerResponse).writeHead(status, sent).end(body);
}
