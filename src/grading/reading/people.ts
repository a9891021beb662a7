import type { Person } from "../../services/grading.js";
import { type Found, keysOf, Phrases } from "./phrases.js";
import type { Reader } from "./reading.js";

/** Names that are everyday words too. Alone, they count only with a capital, and not where a sentence opens with one. */
const ALSO_WORDS = new Set(
  `will mark may june april august bill grace hope rose pat sue rob max art ray dawn faith joy frank grant chase page
  long young white black brown green park price day case bell hall west north king cook wood stone field lane hill
  do an he so to in on no go ok`.split(/\s+/),
);
const OPENS_SENTENCE = /^ (?:do|you|we|it|i|be|the|this|as)\b/i;

/** One person for each that several services know: they share an address, or a name that nobody else has. */
function merged(byService: readonly (readonly Person[])[]): Person[] {
  const people: { name: string; aliases: string[] }[] = [];
  const known = new Map<string, (typeof people)[number]>();
  for (const list of byService) {
    const holders = new Map<string, number>();
    for (const { name } of list) holders.set(name, (holders.get(name) ?? 0) + 1);
    for (const { name, aliases } of list) {
      const addresses = aliases.filter((alias) => alias.includes("@"));
      const marks = [...addresses, ...(holders.get(name) === 1 ? [name] : [])].map((mark) => mark.toLowerCase());
      let person = marks.map((mark) => known.get(mark)).find(Boolean);
      if (!person) people.push((person = { name, aliases: [] }));
      person.aliases.push(name, ...aliases);
      for (const mark of marks) known.set(mark, person);
    }
  }
  return people;
}

function namesOf(people: readonly Person[]): Phrases<Person> {
  const names = new Phrases<Person>();
  for (const person of people) {
    const parts = person.name.split(" ");
    for (const name of [person.name, ...person.aliases, parts[0]!, parts.at(-1)!]) names.add(name, person);
    if (parts.length > 1) names.add(`${parts[0]} ${parts.at(-1)![0]}`, person);
  }
  return names;
}

/** The people of an environment. */
export class Directory {
  readonly #people: readonly Person[];
  readonly #names: Phrases<Person>;

  constructor(byService: readonly (readonly Person[])[]) {
    this.#people = merged(byService);
    this.#names = namesOf(this.#people);
  }

  reader(items: readonly string[]): Reader<Found<Person>> {
    // A set may list someone who has no account, such as a customer.
    const outsiders = items.filter((item) => this.#names.meaningsOf(item).length === 0);
    const names = outsiders.length
      ? namesOf([...this.#people, ...outsiders.map((name) => ({ name, aliases: [] }))])
      : this.#names;
    const listed = items.map((item) => ({ item, people: names.meaningsOf(item) }));
    return {
      mentions: (reading) =>
        names.findIn(reading).filter((found) => {
          const written = reading.text.slice(found.start, found.end);
          if (found.words > 1 || !ALSO_WORDS.has(keysOf(written)[0]!)) return true;
          return /^\p{Lu}/u.test(written) && !OPENS_SENTENCE.test(reading.after(found));
        }),
      nameOf({ meanings }) {
        const named = listed.find(({ people }) => meanings.every((person) => people.includes(person)));
        if (named) return named.item;
        // "Maya", where there are two, is neither the one who is wanted nor another.
        const mayBeListed = listed.some(({ people }) => meanings.some((person) => people.includes(person)));
        return mayBeListed ? undefined : meanings.map(({ name }) => name).join(" or ");
      },
    };
  }
}
