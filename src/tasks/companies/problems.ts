// What goes wrong in a product, as a tracker titles it and as people retell it in other words.
import type { Random } from "../random.js";
import { capitalise } from "../text.js";

/** A title's words, and then the same fault retold. No two can be taken for each other. */
const SYMPTOMS: readonly (readonly [string, ...string[]])[] = [
  ["times out", "spins for ages and then gives up", "keeps you waiting until the request expires"],
  ["shows duplicate entries", "lists everything twice", "has two copies of each row"],
  ["loses unsaved changes", "throws away what you typed", "forgets your edits if you step away"],
  ["uses the wrong time zone", "has every clock a few hours out", "shows times as if you were in another country"],
  ["crashes on launch", "dies the moment you open it", "quits before the first screen appears"],
  ["garbles accented characters", "turns letters like é into junk symbols", "mangles any name with an umlaut"],
  ["rounds totals incorrectly", "has sums that are a cent or two off", "adds up to slightly the wrong amount"],
  ["ignores the sort order", "lists things in a jumble whichever column you click", "will not put rows in sequence"],
  ["logs users out", "kicks people back to the sign-in page", "makes you enter your password again and again"],
  ["prints blank pages", "gives you empty sheets on paper", "comes out of the printer with nothing on it"],
  [
    "is unreadable in dark mode",
    "has black text on black with the night theme",
    "cannot be read with the dark theme on",
  ],
  ["sends notifications late", "pings people hours after the event", "alerts you long after it matters"],
  ["rejects valid postcodes", "claims a perfectly good zip is invalid", "refuses real postal codes"],
  ["drains the battery", "flattens a phone by lunchtime", "eats all the charge on a handset"],
  ["cannot be used by keyboard", "is impossible without a mouse", "traps you when you press Tab"],
  ["serves stale data", "still shows yesterday's figures", "does not pick up anything new until a hard refresh"],
  ["truncates long names", "chops off the end of lengthy names", "cuts a name short after twenty letters"],
  ["fails to attach photos", "will not accept a picture", "errors whenever you add an image"],
  ["has overlapping buttons", "draws its controls on top of each other", "has Save sitting over Cancel"],
  ["returns no search results", "finds nothing whatever you look for", "comes back empty for every query"],
  ["switches to the wrong language", "suddenly appears in Dutch", "flips its wording to a foreign locale"],
  ["has a broken help link", "sends you to a 404 when you ask for guidance", "points its question mark at a dead page"],
  ["flickers while scrolling", "flashes as you move down the page", "strobes when you swipe through it"],
  ["plays sounds when muted", "beeps even on silent", "makes noise with the volume off"],
];

const CIRCUMSTANCES = [
  "on tablets",
  "for new accounts",
  "since the last release",
  "on slow connections",
  "in Firefox",
  "for large accounts",
  "on Android",
  "behind a VPN",
  "for read-only users",
  "on older iPhones",
  "in the sandbox",
  "after an import",
];

export interface Problem {
  readonly part: string;
  readonly symptom: number;
  readonly title: string;
}

/**
 * Every pair of a part and a symptom belongs either to the company's own history or to its tasks, so that no row of
 * the company's can be taken for a task's.
 */
export function dealProblems(random: Random, parts: readonly string[]): { history: Problem[]; tasks: Problem[] } {
  const hands = parts.map((part) =>
    random.shuffle(SYMPTOMS.map(([words], symptom) => ({ part, symptom, title: capitalise(`${part} ${words}`) }))),
  );
  return { history: hands.flatMap((hand) => hand.slice(0, 10)), tasks: hands.flatMap((hand) => hand.slice(10)) };
}

/** A title for a tracker. The circumstance is colour, and never tells two problems apart. */
export function titleOf(random: Random, { title }: Problem): string {
  return random.chance(0.7) ? `${title} ${random.pick(CIRCUMSTANCES)}` : title;
}

/** A clause that shares only the part's name with the title: "the route planner lists everything twice". */
export function retold(random: Random, { part, symptom }: Problem): string {
  return `the ${part} ${random.pick(SYMPTOMS[symptom]!.slice(1))}`;
}
