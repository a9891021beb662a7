// Errors are left out of scores. That is fair while they strike at random, and not when some tests or agents bring them on.

/** A test's episodes, and how many of them had the status `error`. */
export interface ErrorTally {
  readonly episodes: number;
  readonly errors: number;
}

/** How often errors that do strike at random would set off a warning, at most. */
const FALSE_ALARMS = 0.05;

const logChoices = (from: number, count: number): number =>
  Array.from({ length: count }, (_, at) => Math.log((from - at) / (at + 1))).reduce((sum, term) => sum + term, 0);

/** The chance that a test has so many errors or more, if `all` of them were dealt out among all episodes. */
function chanceOf({ episodes, errors }: ErrorTally, all: ErrorTally): number {
  const sound = all.episodes - all.errors;
  let term = Math.exp(
    logChoices(all.errors, errors) + logChoices(sound, episodes - errors) - logChoices(all.episodes, episodes),
  );
  let chance = 0;
  for (let count = errors; count <= Math.min(episodes, all.errors); count += 1) {
    chance += term;
    term *= ((all.errors - count) * (episodes - count)) / ((count + 1) * (sound - episodes + count + 1));
  }
  return chance;
}

/** The groups that have more than their share of the errors, by more than chance explains. */
export function unevenErrors(tallies: ReadonlyMap<string, ErrorTally>): string[] {
  const all = { episodes: 0, errors: 0 };
  for (const { episodes, errors } of tallies.values()) {
    all.episodes += episodes;
    all.errors += errors;
  }
  const isUneven = (tally: ErrorTally): boolean =>
    tally.errors * all.episodes > all.errors * tally.episodes && chanceOf(tally, all) * tallies.size < FALSE_ALARMS;
  return [...tallies].flatMap(([name, tally]) => (isUneven(tally) ? [name] : []));
}

export function unevenWarning(names: readonly string[] = []): string | undefined {
  if (names.length === 0) return undefined;
  const more = names.length > 5 ? ` and ${names.length - 5} more` : "";
  return (
    `Errors are not spread evenly: they gather in ${names.slice(0, 5).join(", ")}${more}. ` +
    "The pass rate leaves them out, so it may be biased; see whether the agent brings them on."
  );
}
