import type { Socket } from "node:net";
import { canonicalHost } from "./target.js";

const HANDSHAKE_RECORD = 0x16;
const RECORD_HEADER_BYTES = 5;
const SERVER_NAME_EXTENSION = 0;

export const startsTls = (bytes: Buffer): boolean => bytes[0] === HANDSHAKE_RECORD;

const isWhole = (bytes: Buffer): boolean =>
  !startsTls(bytes) ||
  (bytes.length > 1 && bytes[1] !== 3) ||
  bytes.length >= RECORD_HEADER_BYTES + recordLength(bytes);

const recordLength = (bytes: Buffer): number => (bytes.length < RECORD_HEADER_BYTES ? 0 : bytes.readUInt16BE(3));

/**
 * A client's first bytes, or its whole first record if it speaks TLS. They stay in the socket, which is left paused.
 * Empty if the client leaves first.
 */
export function peek(socket: Socket): Promise<Buffer> {
  return new Promise((resolve) => {
    let bytes = Buffer.alloc(0);
    const onData = (chunk: Buffer): void => {
      bytes = Buffer.concat([bytes, chunk]);
      if (!isWhole(bytes)) return;
      socket.off("data", onData).off("end", onEnd).off("close", onEnd).pause().unshift(bytes);
      resolve(bytes);
    };
    const onEnd = (): void => resolve(Buffer.alloc(0));
    if (socket.destroyed || socket.readableEnded) return onEnd();
    socket.on("data", onData).once("end", onEnd).once("close", onEnd).resume();
  });
}

/** The host that a TLS ClientHello asks for (RFC 8446, section 4.1.2), if `bytes` are one and name any. */
export function serverName(bytes: Buffer): string | undefined {
  if (!startsTls(bytes)) return undefined;
  try {
    // Past the message's header, the version and the random; then the session id, ciphers and compression methods.
    let at = RECORD_HEADER_BYTES + 4 + 2 + 32;
    for (const lengthBytes of [1, 2, 1]) at += lengthBytes + bytes.readUIntBE(at, lengthBytes);
    at += 2;
    while (bytes.readUInt16BE(at) !== SERVER_NAME_EXTENSION) at += 4 + bytes.readUInt16BE(at + 2);
    return canonicalHost(bytes.toString("latin1", at + 9, at + 9 + bytes.readUInt16BE(at + 7)));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
