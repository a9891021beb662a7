// Git's pack format. An object is stored as its entry in a pack, so that a clone only has to join them.
import { createHash } from "node:crypto";
import { deflateSync, inflateSync } from "node:zlib";
import { GitError, type GitObject, hashOf, type ObjectType } from "./objects.js";
import type { Objects, Reading } from "./store.js";

const TYPES: readonly (ObjectType | undefined)[] = [undefined, "commit", "tree", "blob", "tag"];
const [OFFSET_DELTA, REF_DELTA] = [6, 7];
const MIB = 1024 * 1024;

export interface PackLimits {
  readonly objects: number;
  readonly objectBytes: number;
  readonly totalBytes: number;
}

export const PUSH_LIMITS: PackLimits = { objects: 50_000, objectBytes: 50 * MIB, totalBytes: 128 * MIB };

/** The entries that objects came in, which need not be compressed again. */
const arrivedAs = new WeakMap<GitObject, Buffer>();

export function packEntry(object: GitObject): Buffer {
  const known = arrivedAs.get(object);
  if (known) return known;
  const { type, body } = object;
  const header = [(TYPES.indexOf(type) << 4) | (body.length & 15)];
  for (let size = body.length >> 4; size > 0; size >>= 7) {
    header[header.length - 1]! |= 128;
    header.push(size & 127);
  }
  // Setting up zlib's full tables costs more than compressing a small file.
  const options = body.length < 2048 ? { windowBits: 11, memLevel: 3, chunkSize: 4096 } : {};
  return Buffer.concat([Buffer.from(header), deflateSync(body, options)]);
}

export function writePack(entries: readonly Buffer[]): Buffer {
  const header = Buffer.from("PACK\0\0\0\x02\0\0\0\0", "latin1");
  header.writeUInt32BE(entries.length, 8);
  const pack = Buffer.concat([header, ...entries, Buffer.alloc(20)]);
  createHash("sha1")
    .update(pack.subarray(0, -20))
    .digest()
    .copy(pack, pack.length - 20);
  return pack;
}

class Cursor {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
  ) {}

  take(count: number): Buffer {
    if (this.at + count > this.bytes.length) throw new GitError("pack is truncated");
    return this.bytes.subarray(this.at, (this.at += count));
  }

  byte(): number {
    if (this.at >= this.bytes.length) throw new GitError("pack is truncated");
    return this.bytes[this.at++]!;
  }

  /** Seven bits to a byte, the lowest first. */
  size(): number {
    for (let [value, scale] = [0, 1]; scale < 2 ** 49; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new GitError("pack has a bad size");
  }

  kindAndSize(): [number, number] {
    const first = this.byte();
    return [(first >> 4) & 7, (first & 15) + (first < 128 ? 0 : 16 * this.size())];
  }

  distance(): number {
    let byte = this.byte();
    let value = byte & 127;
    while (byte >= 128 && value < 2 ** 40) value = (value + 1) * 128 + ((byte = this.byte()) & 127);
    return value;
  }

  inflate(size: number): Buffer {
    try {
      const options = { info: true, maxOutputLength: size + 1, chunkSize: Math.max(64, size + 1) };
      const { buffer, engine } = inflateSync(this.bytes.subarray(this.at), options) as unknown as {
        buffer: Buffer;
        engine: { bytesWritten: number };
      };
      this.at += engine.bytesWritten;
      if (buffer.length === size) return buffer;
    } catch {
      // Reported below, as is a wrong size.
    }
    throw new GitError(`pack has a bad object at offset ${this.at}`);
  }
}

export function objectOfEntry(entry: Buffer): GitObject {
  const cursor = new Cursor(entry);
  const [kind, size] = cursor.kindAndSize();
  if (!TYPES[kind] || size > 4 * PUSH_LIMITS.objectBytes) throw new GitError("A stored object is corrupt");
  return { type: TYPES[kind], body: cursor.inflate(size) };
}

function applyDelta(base: Buffer, delta: Buffer, admit: (size: number) => void): Buffer {
  const cursor = new Cursor(delta);
  const [baseSize, size] = [cursor.size(), cursor.size()];
  admit(size);
  const result = Buffer.alloc(size);
  let written = 0;
  while (baseSize === base.length && cursor.at < delta.length) {
    const command = cursor.byte();
    const field = (firstBit: number, bytes: number): number => {
      let value = 0;
      for (let index = 0; index < bytes; index++)
        if (command & (1 << (firstBit + index))) value += cursor.byte() * 256 ** index;
      return value;
    };
    const [from, length] = command < 128 ? [0, command] : [field(0, 4), field(4, 3) || 0x10000];
    const source = command < 128 ? cursor.take(length) : base;
    if (length === 0 || from + length > source.length || written + length > size) break;
    written += source.copy(result, written, from, from + length);
    if (written === size && cursor.at === delta.length) return result;
  }
  if (size === 0 && baseSize === base.length && cursor.at === delta.length) return result;
  throw new GitError("pack has a delta that does not fit its base");
}

/** A pack as it is read. Its deltas may rest on objects that the repository has already. */
export class Pack {
  readonly objects = new Map<string, GitObject>();
  /** By the offset or the name of their base. */
  private readonly deltas = new Map<number | string, { offset: number; delta: Buffer }[]>();
  private total = 0;

  constructor(
    bytes: Buffer,
    private readonly limits = PUSH_LIMITS,
  ) {
    if (bytes.length < 32 || bytes.toString("latin1", 0, 8) !== "PACK\0\0\0\x02")
      throw new GitError("pack has a bad header");
    const cursor = new Cursor(bytes.subarray(0, -20), 12);
    if (!createHash("sha1").update(cursor.bytes).digest().equals(bytes.subarray(-20)))
      throw new GitError("pack is corrupted (SHA1 mismatch)");
    const count = bytes.readUInt32BE(8);
    if (count > limits.objects) throw new GitError(`pack exceeds the limit of ${limits.objects} objects`);
    const whole: [number, GitObject][] = [];
    for (let index = 0; index < count; index++) {
      const offset = cursor.at;
      const [kind, size] = cursor.kindAndSize();
      this.admit(size);
      if (kind === OFFSET_DELTA || kind === REF_DELTA) {
        const base = kind === REF_DELTA ? cursor.take(20).toString("hex") : offset - cursor.distance();
        if (!this.deltas.has(base)) this.deltas.set(base, []);
        this.deltas.get(base)!.push({ offset, delta: cursor.inflate(size) });
      } else if (TYPES[kind]) {
        const object = { type: TYPES[kind], body: cursor.inflate(size) };
        arrivedAs.set(object, bytes.subarray(offset, cursor.at));
        whole.push([offset, object]);
      } else throw new GitError(`pack has an unknown object type at offset ${offset}`);
    }
    if (cursor.at !== cursor.bytes.length) throw new GitError("pack has junk at the end");
    this.resolve(whole);
  }

  /** The names of the bases that are not in the pack. */
  get missingBases(): string[] {
    return [...this.deltas.keys()].filter((base) => typeof base === "string");
  }

  /** Resolves the remaining deltas against `bases`, which the repository must have. */
  *complete(store: Objects, bases: readonly string[]): Reading<void> {
    this.resolve((yield* store.read(bases)).map((object) => [undefined, object]));
    if (this.deltas.size > 0) throw new GitError("pack has unresolved deltas");
  }

  private resolve(ready: [offset: number | undefined, object: GitObject][]): void {
    for (const [offset, object] of ready) {
      const sha = hashOf(object);
      if (offset !== undefined) this.objects.set(sha, object);
      for (const base of offset === undefined ? [sha] : [sha, offset]) {
        for (const { offset: at, delta } of this.deltas.get(base) ?? []) {
          ready.push([at, { type: object.type, body: applyDelta(object.body, delta, (size) => this.admit(size)) }]);
        }
        this.deltas.delete(base);
      }
    }
  }

  private admit(size: number): void {
    const { objectBytes, totalBytes } = this.limits;
    if (size > objectBytes) throw new GitError(`a file exceeds the size limit of ${objectBytes / MIB} MB`);
    if ((this.total += size) > totalBytes)
      throw new GitError(`pack exceeds the limit of ${totalBytes / MIB} MB unpacked`);
  }
}
