import type { z } from "zod";
import { DocumentProblems, type Path, pathText } from "../files/document.js";
import { isPlainObject } from "../files/nesting.js";
import { suggestion } from "../files/suggestion.js";

export interface Problem {
  readonly path: Path;
  readonly message: string;
}

const MOST_NAMES_LISTED = 60;

/** A spec or a test that cannot be used, with all that is wrong with it. */
export class InvalidInput extends DocumentProblems {
  constructor(readonly places: readonly Problem[]) {
    super(places.map(({ path, message }) => (path.length ? `${pathText(path)}: ${message}` : message)));
  }
}

/** A place in a document, at which problems can be reported. */
export class Place {
  constructor(
    readonly problems: Problem[] = [],
    readonly path: Path = [],
  ) {}

  at(...steps: Path): Place {
    return new Place(this.problems, [...this.path, ...steps]);
  }

  report(message: string): undefined {
    this.problems.push({ path: this.path, message });
  }

  throwIfAny(): void {
    if (this.problems.length) throw new InvalidInput(this.problems);
  }
}

export function unknownName(what: string, name: string, known: Iterable<string>): string {
  const names = [...known];
  const listed = [...names.slice(0, MOST_NAMES_LISTED), ...(names.length > MOST_NAMES_LISTED ? ["..."] : [])];
  const hint = suggestion(name, names) || (names.length ? `; expected one of ${listed.join(", ")}` : "");
  return `unknown ${what} ${JSON.stringify(name.slice(0, 100))}${hint}`;
}

/**
 * Reads an object that a person wrote: notes (`metadata` and `_` keys) are dropped, and any other unknown key is
 * reported with a suggestion.
 */
export function readObject<Shape extends z.ZodObject>(
  shape: Shape,
  value: unknown,
  place: Place,
): z.output<Shape> | undefined {
  if (!isPlainObject(value)) return place.report("expected an object");
  const known = Object.keys(shape.shape);
  for (const key of Object.keys(value)) {
    if (known.includes(key) || key.startsWith("_") || key === "metadata") continue;
    place
      .at(key)
      .report(
        key === "aggregates"
          ? "aggregates are not supported; use assertions with expected_count"
          : unknownName("key", key, known),
      );
  }
  const parsed = shape.safeParse(Object.fromEntries(Object.entries(value).filter(([key]) => known.includes(key))), {
    error: (issue) => {
      if (issue.input === undefined) return "is required";
      if (issue.code !== "invalid_value" || typeof issue.input !== "string") return undefined;
      return unknownName("value", issue.input, issue.values.map(String));
    },
  });
  if (parsed.success) return parsed.data;
  for (const issue of parsed.error.issues) place.at(...(issue.path as Path)).report(issue.message);
  return undefined;
}
