import { type Found, Phrases } from "./phrases.js";
import { EMAIL, type Reader, type Span, spanOf } from "./reading.js";

/** A name, then its aliases. */
export type Candidate = readonly string[];

/** Reads candidates that a spec gives. An item that is none of them becomes one. */
export function choiceReader(items: readonly string[], among: readonly Candidate[]): Reader<Found<string>> {
  const names = new Phrases<string>();
  const linked: [url: string, name: string][] = [];
  for (const candidate of among) {
    const name = items.find((item) => candidate.includes(item)) ?? candidate[0]!;
    for (const alias of candidate) {
      if (/^https?:\/\//i.test(alias)) linked.push([alias.replace(/\/$/, ""), name]);
      else names.add(alias, name);
    }
  }
  for (const item of items) if (!among.some((candidate) => candidate.includes(item))) names.add(item, item);
  return {
    mentions(reading) {
      // "alpha" is not in "alpha-dev".
      const whole = names
        .findIn(reading)
        .filter(
          (found) =>
            !/[\p{L}\p{N}][-_]$/u.test(reading.before(found)) && !/^[-_][\p{L}\p{N}]/u.test(reading.after(found)),
        );
      const links = reading.links.flatMap(({ start, end }) => {
        const url = reading.text.slice(start, end);
        const leadsThere = ([alias]: [string, string]) =>
          url.startsWith(alias) && /^(?:[/?#]|$)/.test(url.slice(alias.length));
        return linked.filter(leadsThere).map(([, name]) => ({ start, end, meanings: [name], words: 0 }));
      });
      return [...whole, ...links].sort((a, b) => a.start - b.start);
    },
    nameOf({ meanings }) {
      if (meanings.length === 1) return meanings[0];
      // An alias that several candidates share picks none of them.
      return meanings.some((name) => items.includes(name)) ? undefined : meanings.join(" or ");
    },
  };
}

export function addressReader(items: readonly string[]): Reader<Span & { readonly address: string }> {
  const listed = new Map(items.map((item) => [item.toLowerCase(), item]));
  return {
    mentions: (reading) =>
      reading.once("addresses", () =>
        Array.from(reading.prose.matchAll(EMAIL), (match) => ({
          ...spanOf(match),
          address: match[0].replace(/^_+/, "").toLowerCase(),
        })),
      ),
    nameOf: ({ address }) => listed.get(address) ?? address,
  };
}
