// The forms of Gmail's ids, and the rule by which subjects match.

export const RANDOM_BITS = 2 ** 20;
/** A conversation that grows past this goes on as another. */
export const LONGEST_THREAD = 100;

/** Sixteen hexadecimal digits: the time, then twenty bits that are arbitrary. */
export function messageIdAt(date: string, bits: number): string {
  const time = Math.min(Math.max(Date.parse(date) || 0, 0), 2 ** 44 - 1);
  return time.toString(16).padStart(11, "0") + (bits % RANDOM_BITS).toString(16).padStart(5, "0");
}

export const isMessageId = (id: string): boolean => /^[0-9a-f]{1,16}$/i.test(id);

export const REPLY_PREFIX = /^(?:\s*(?:re|fwd?|aw|sv|r)(?:\[\d+\])?\s*:)+/i;

export const baseSubject = (subject: string): string =>
  subject.replace(REPLY_PREFIX, "").replace(/\s+/g, "").toLowerCase();

/** The mailbox that an address leads to: `pip+receipts@` is `pip@`. */
export const withoutTag = (address: string): string => address.replace(/\+[^@+]*(?:\+[^@+]*)*(@|$)/, "$1");

export const domainOf = (address: string): string => address.slice(address.lastIndexOf("@") + 1);

export const isAddress = (text: string): boolean =>
  text.length <= 320 && /^[^\s@<>,;]+@[^\s@<>,;.]+(\.[^\s@<>,;.]+)*$/.test(text);
