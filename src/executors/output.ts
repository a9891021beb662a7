const isContinuation = (byte: number | undefined): boolean => ((byte ?? 0) & 0xc0) === 0x80;

/** Keeps the start and the end of a stream. The end is where errors are. */
export class CappedText {
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);
  #total = 0;

  constructor(private readonly maxBytes: number) {}

  add(chunk: Buffer): void {
    const tailBytes = Math.ceil(this.maxBytes / 2);
    const room = this.maxBytes - tailBytes - this.#head.length;
    this.#total += chunk.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(room)]).subarray(-tailBytes);
  }

  toString(): string {
    if (this.#total <= this.maxBytes) return Buffer.concat([this.#head, this.#tail]).toString();
    // A character that a cut divides is left out whole.
    const head = new TextDecoder().decode(this.#head, { stream: true });
    let start = 0;
    while (start < 3 && isContinuation(this.#tail[start])) start++;
    const tail = this.#tail.subarray(start);
    const omitted = Math.max(this.#total - Buffer.byteLength(head) - tail.length, this.#total - this.maxBytes);
    return `${head}\n[${omitted} bytes left out]\n${tail.toString()}`;
  }
}

const LONGEST_TRAILER = 16_384;

/** One stream of a process that serves many calls. Each call's output ends with a line that starts with a mark. */
export class MarkedOutput {
  #text: CappedText;
  /** Held back, since it may be the start of the mark or of its line. */
  #held = Buffer.alloc(0);
  #awaited: { mark: string; resolve(trailer: string): void } | undefined;

  constructor(private readonly maxBytes: number) {
    this.#text = new CappedText(maxBytes);
  }

  add(chunk: Buffer): void {
    if (!this.#awaited) return this.#text.add(chunk);
    const { mark, resolve } = this.#awaited;
    const bytes = Buffer.concat([this.#held, chunk]);
    const start = bytes.indexOf(mark);
    const end = start < 0 ? -1 : bytes.indexOf("\n", start);
    const inLine = start >= 0 && (end >= 0 || bytes.length - start < LONGEST_TRAILER);
    const keepFrom = inLine ? start : Math.max(0, bytes.length - mark.length);
    this.#text.add(bytes.subarray(0, keepFrom));
    this.#held = bytes.subarray(end < 0 ? keepFrom : bytes.length);
    if (end < 0) return;
    this.#awaited = undefined;
    this.#text.add(bytes.subarray(end + 1));
    resolve(bytes.subarray(start + mark.length, end).toString());
  }

  /** Resolves with the rest of the mark's line. */
  until(mark: string): Promise<string> {
    return new Promise((resolve) => (this.#awaited = { mark, resolve }));
  }

  /** All that has come since the last taking. */
  take(): string {
    const text = this.#text;
    text.add(this.#held);
    [this.#text, this.#held, this.#awaited] = [new CappedText(this.maxBytes), Buffer.alloc(0), undefined];
    return text.toString();
  }
}
