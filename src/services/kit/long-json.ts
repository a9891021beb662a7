// Writes JSON of any length without holding up other episodes.
import { giveWay, jsonLength } from "./bounded.js";

/** Characters that are written, or bytes that are copied, in a few milliseconds. */
const [WRITTEN_AT_ONCE, COPIED_AT_ONCE] = [512 * 1024, 4 * 1024 * 1024];

type Stringify = (value: unknown) => string | undefined;

const isLong = (value: unknown): value is object =>
  typeof value === "object" &&
  value !== null &&
  !("toJSON" in value) &&
  jsonLength(value, WRITTEN_AT_ONCE) > WRITTEN_AT_ONCE;

function* piecesOf(value: object, stringify: Stringify): Generator<string> {
  const isList = Array.isArray(value);
  let comma = "";
  yield isList ? "[" : "{";
  for (const [key, member] of isList ? value.entries() : Object.entries(value)) {
    const start = isList ? comma : `${comma}${stringify(key)}:`;
    if (isLong(member)) {
      yield start;
      yield* piecesOf(member, stringify);
    } else {
      const json = stringify(member);
      if (json === undefined && !isList) continue;
      yield start + (json ?? "null");
    }
    comma = ",";
  }
  yield isList ? "]" : "}";
}

async function join(parts: readonly Buffer[]): Promise<Buffer> {
  const whole = Buffer.allocUnsafeSlow(parts.reduce((sum, { length }) => sum + length, 0));
  let [at, pausedAt] = [0, 0];
  for (const part of parts) {
    at += part.copy(whole, at);
    if (at - pausedAt < COPIED_AT_ONCE) continue;
    pausedAt = at;
    await giveWay();
  }
  return whole;
}

/**
 * What `stringify` gives for `value`, which must not change meanwhile. Long JSON is written in slices, and comes as
 * bytes that share their memory with nothing.
 */
export async function jsonInSlices(value: unknown, stringify: Stringify = JSON.stringify): Promise<string | Buffer> {
  if (!isLong(value)) return stringify(value)!;
  const parts: Buffer[] = [];
  let slice = "";
  for (const piece of piecesOf(value, stringify)) {
    slice += piece;
    if (slice.length < WRITTEN_AT_ONCE) continue;
    parts.push(Buffer.from(slice));
    slice = "";
    await giveWay();
  }
  return join([...parts, Buffer.from(slice)]);
}
