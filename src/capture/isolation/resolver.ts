const HEADER_BYTES = 12;
const TYPE_A = 1;
/** A reply, with recursion asked for and available. */
const NO_ERROR = 0x8180;
const NO_SUCH_NAME = 0x8183;

/** The reply to a DNS query (RFC 1035), or nothing if it is not one. `addressOf` gives IPv4 addresses. */
export function answerQuery(query: Buffer, addressOf: (name: string) => string | undefined): Buffer | undefined {
  const labels: string[] = [];
  let at = HEADER_BYTES;
  for (let length; (length = query[at]); at += 1 + length)
    labels.push(query.toString("latin1", at + 1, at + 1 + length));
  // The name's final zero, then the type and the class.
  const end = at + 5;
  if (end > query.length) return undefined;

  const address = addressOf(labels.join(".").toLowerCase());
  const hasAnswer = address !== undefined && query.readUInt16BE(at + 1) === TYPE_A;
  const header = Buffer.alloc(HEADER_BYTES);
  const fields = [query.readUInt16BE(0), address ? NO_ERROR : NO_SUCH_NAME, 1, hasAnswer ? 1 : 0];
  fields.forEach((field, index) => header.writeUInt16BE(field, 2 * index));
  // A pointer to the question's name; type A, class IN; a minute to live; four bytes of address.
  const record = hasAnswer
    ? [0xc0, HEADER_BYTES, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, ...address.split(".").map(Number)]
    : [];
  return Buffer.concat([header, query.subarray(HEADER_BYTES, end), Buffer.from(record)]);
}
