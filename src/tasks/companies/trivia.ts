// Office matters that are settled in the same words as a task's rules, and that no task asks about.
import type { Random } from "../random.js";
import type { Company, Person } from "./company.js";
import {
  acceptance,
  agreement,
  decree,
  excuse,
  handover,
  outcome,
  proposal,
  rejection,
  secondThoughts,
} from "./phrases.js";

const THINGS = "spare mugs,board games,umbrellas,biscuit tins,watering cans,jigsaws,tea towels,bike pumps".split(",");
const SPOTS = "by the lifts,under the stairs,in the tall cupboard,at reception,on the top shelf,by the window".split(
  ",",
);
const CLUBS = "book club,quiz team,choir,running group,chess ladder,film night,knitting circle".split(",");
const HOBBIES = "sourdough attempt,driving test,first pottery class,tomato experiment,half marathon".split(",");

function matter(company: Company, random: Random): { about: string; clause: string } {
  const [thing, club, { name }] = [random.pick(THINGS), random.pick(CLUBS), random.pick(company.people)];
  return random.pick([
    { about: `where the ${thing} live`, clause: `the ${thing} live ${random.pick(SPOTS)}` },
    { about: `who runs the ${club}`, clause: random.say`{${name} takes the ${club}|the ${club} goes to ${name}}` },
    { about: `the size of the ${club}`, clause: `the limit for the ${club} is ${random.integer(6, 30)} people` },
  ]);
}

/** A first message and its replies, among two people. */
export function trivia(company: Company, random: Random, one: Person, other: Person): [Person, string][] {
  const { say } = random;
  const { about, clause } = matter(company, random);
  return random.pick<() => [Person, string][]>([
    () => [[one, decree(say, clause)]],
    () => [
      [one, decree(say, clause)],
      [one, secondThoughts(say)],
    ],
    () => [
      [one, proposal(say, clause)],
      [other, random.pick([agreement, rejection])(say)],
    ],
    () => [
      [one, handover(say, other.name, about)],
      [other, random.pick([acceptance, excuse])(say)],
    ],
    () => [[one, outcome(say, random.pick(HOBBIES), random.chance(0.5))]],
    () => [
      [
        one,
        say`{I am {out of|off} {coffee|ideas|biscuits|crosswords} {again|for good}.|Please leave the ${random.pick(THINGS)} ${random.pick(SPOTS)}.|My holiday {photos|postcards} from years ago {turned up in a drawer|have finally been sorted}.|Back at work on my {jigsaw|novel|shed}, in the evenings.}`,
      ],
    ],
  ])();
}
