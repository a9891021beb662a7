import type { Person } from "../../services/grading.js";
import type { IdentifierFacts } from "./identifiers.js";
import { Directory } from "./people.js";
import { Reading } from "./reading.js";

/** How things are named in an environment. */
export interface Naming {
  /** A list for each service. */
  readonly people: readonly (readonly Person[])[];
  readonly prefixes: readonly string[];
}

export const NO_NAMING: Naming = { people: [], prefixes: [] };

/** Characters, counted once for each way in which they are read. It bounds the time that an agent can make a grade take. */
const MOST_READING = 50_000_000;

/** The run fails: an error would be a way out of failing. */
export class TooMuchText extends Error {
  constructor() {
    super("the agent wrote more text than can be graded");
  }
}

/** The texts of one grade. Each is read once, however many assertions look at it. */
export class Texts implements IdentifierFacts {
  readonly prefixes: ReadonlySet<string>;
  readonly #readings = new Map<string, Reading>();
  #charged = 0;
  #directory: Directory | undefined;

  constructor(
    private readonly naming: Naming,
    readonly identifierAt: IdentifierFacts["identifierAt"],
  ) {
    this.prefixes = new Set(naming.prefixes.map((prefix) => prefix.toUpperCase()));
  }

  get directory(): Directory {
    return (this.#directory ??= new Directory(this.naming.people));
  }

  readonly #charge = (characters: number): void => {
    if ((this.#charged += characters) > MOST_READING) throw new TooMuchText();
  };

  read(text: string): Reading {
    let reading = this.#readings.get(text);
    if (!reading) this.#readings.set(text, (reading = new Reading(text, this.#charge)));
    return reading;
  }
}
