import { createHash } from "node:crypto";
import type { Ids } from "../../services/contract.js";

/** The `draw`th run of bytes from `seed`. Any draw can be had at once, so a counter is all the state there is. */
function bytesOf(seed: string, draw: number, length: number): Buffer {
  return createHash("shake128", { outputLength: length }).update(`${draw}:${seed}`).digest();
}

/** From 0 up to, but not including, 1. */
export function fractionOf(seed: string, draw: number): number {
  return bytesOf(seed, draw, 6).readUIntBE(0, 6) / 2 ** 48;
}

export class SeededIds implements Ids {
  constructor(
    private readonly seed: string,
    public draws: number,
  ) {}

  uuid(): string {
    const bytes = bytesOf(this.seed, this.draws++, 16);
    bytes[6] = (bytes[6]! & 0x0f) | 0x40;
    bytes[8] = (bytes[8]! & 0x3f) | 0x80;
    return bytes.toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }

  characters(alphabet: string, length: number): string {
    const bytes = bytesOf(this.seed, this.draws++, 2 * length);
    return Array.from({ length }, (_, index) => alphabet[bytes.readUInt16BE(2 * index) % alphabet.length]).join("");
  }

  integer(bound: number): number {
    return Math.floor(fractionOf(this.seed, this.draws++) * bound);
  }
}
