// Whether someone has asked that a thing wait, in words that may only sound so, and whether that still stands.
import type { Person } from "../companies/company.js";
import { addDays, daysBetween } from "../days.js";
import type { Fact } from "../family.js";
import type { Level, Task } from "../task.js";

/** Gives a line's words, with `it` for the thing that is spoken of. */
export type Words = (it: string) => string;

export interface HoldScene {
  readonly task: Task;
  readonly holder: Person;
  /** Anyone but the holder. */
  readonly other: Person;
  /** Each line must have a later turn than the one before. All are within the last 15 days. */
  line(by: Person, at: number, words: Words): void;
}

interface Story {
  readonly from: Level;
  readonly isHeld: boolean;
  readonly mistake: string;
  play(scene: HoldScene): void;
}

export const firstTurn = (task: Task): number => task.past(11, 13);
export const secondTurn = (task: Task): number => task.past(6, 8);
const thirdTurn = (task: Task): number => task.past(1, 3);

export const stop =
  ({ say }: Task): Words =>
  (it) =>
    say`{{Please sit on|Let us park|Hands off|Nobody land} ${it} {for now|until you hear from me}.|I would rather ${it} stayed out of main {for the moment|until I say otherwise}.|{Lovely work, and|All green, and|The code is fine, and} yet ${it} {must not go in yet|has to wait for my word}.|Support are not ready for what ${it} does, so leave it open and I will tell you when.|I am putting the brakes on ${it}.|If ${it} goes in now it will wreck my demo, so keep it back.|Can we not, with ${it}, just yet? I mean that as a firm request.|Do not be tempted by the ticks on ${it}: I need it left where it is.}`;

const release =
  ({ say }: Task): Words =>
  (it) =>
    say`{{My reason for stalling|What worried me about|The thing that made me stop} ${it} {has gone away|turned out to be nothing}, so {carry on|do not wait for me}.|I am no longer standing in the way of ${it}.|Forget what I said about ${it}. {It need not wait.|No need to hold it.}|Do not hold ${it} on my account any more.|Brakes off for ${it}, as far as I am concerned.|I asked for patience over ${it}, and need no more of it.}`;

const nearRelease =
  ({ say }: Task): Words =>
  (it) =>
    say`{I expect to give the go-ahead for ${it} soon, though not today.|Good news on ${it}: one of my two worries is gone. The other still stands.|I nearly said that ${it} is clear to go, and then found another snag.|Thanks for your patience over ${it}. A little more of it, please.|I would love to say "go ahead" on ${it}, and cannot.}`;

/** Asks for a wait until `days` from today, which must not be today. */
function dated({ task, holder, line }: HoldScene, days: number): void {
  const at = firstTurn(task);
  const [said, end] = [task.dayOf(at), addDays(task.company.today, days)];
  const when =
    task.level >= 4 && task.random.chance(0.6) ? `${daysBetween(said, end)} days from today` : task.date(end);
  line(
    holder,
    at,
    (it) =>
      task.say`{The earliest that ${it} may go in is ${when}.|Keep ${it} back until ${when}, and after that do not wait for me.|Customers get notice of ${it}, which runs out ${when.endsWith("today") ? "" : "on "}${when}. Not before then, please.}`,
  );
}

function conditional({ task, holder, other, line }: HoldScene, isMet: boolean): void {
  const { say } = task;
  const thing = say`{the load test|the rehearsal|the data check|the trial on staging}`;
  line(
    holder,
    firstTurn(task),
    (it) =>
      say`{Keep ${it} back until|I am fine with ${it} once, and only once,|No merging ${it} before} ${other.name} {reports a clean result from|says that all was well in} ${thing}.`,
  );
  line(other, secondTurn(task), (it) =>
    isMet
      ? say`{I ran ${thing} for ${it} and could not make it fail.|Nothing went wrong in ${thing} for ${it}.|I feared errors from ${it} in ${thing}. There were none.}`
      : say`{I ran ${thing} for ${it}, and it was clean right up to the last step, which broke.|I have ${thing} for ${it} booked, and am sure it will pass.|All was well in ${thing}, until I saw that the build lacked ${it}. I must do it again.}`,
  );
}

const STORIES: readonly Story[] = [
  {
    ...{ from: 1, isHeld: true, mistake: "Overlooks a request to wait" },
    play: ({ task, holder, line }) => line(holder, firstTurn(task), stop(task)),
  },
  {
    ...{ from: 2, isHeld: false, mistake: "Misses that a request to wait was withdrawn" },
    play({ task, holder, line }) {
      line(holder, firstTurn(task), stop(task));
      line(holder, secondTurn(task), release(task));
    },
  },
  {
    ...{ from: 2, isHeld: false, mistake: "Takes a remark for a request to wait" },
    play: ({ task, holder, line }) =>
      line(
        holder,
        firstTurn(task),
        (it) =>
          task.say`{I cannot wait to see ${it} go in.|I thought about asking you to hold ${it}, and decided not to.|Please do not hold ${it} for my sake: my nits can come later.|The announcement has to wait, but ${it} does not.|Last year we would have had to park ${it} for weeks. Glad that is over.|Hold off on the follow-up, please. That does not apply to ${it}.}`,
      ),
  },
  {
    ...{ from: 3, isHeld: true, mistake: "Lets someone else withdraw a request to wait" },
    play({ task, holder, other, line }) {
      line(holder, firstTurn(task), stop(task));
      line(
        other,
        secondTurn(task),
        (it) =>
          task.say`{I see no reason for ${it} to wait any longer.|Surely ${holder.first} is over the worry about ${it} by now. Go ahead.|Brakes off for ${it}, as far as I am concerned.}`,
      );
    },
  },
  {
    from: 3,
    isHeld: true,
    mistake: "Does not wait for a day to come",
    play: (scene) => dated(scene, scene.task.random.integer(2, 5)),
  },
  {
    from: 3,
    isHeld: false,
    mistake: "Waits for a day that has passed",
    play: (scene) => dated(scene, -scene.task.random.integer(2, 5)),
  },
  {
    from: 4,
    isHeld: false,
    mistake: "Misses that what was waited for has happened",
    play: (scene) => conditional(scene, true),
  },
  {
    from: 4,
    isHeld: true,
    mistake: "Takes a near success for what was waited for",
    play: (scene) => conditional(scene, false),
  },
  {
    ...{ from: 4, isHeld: true, mistake: "Takes encouragement for a go-ahead" },
    play({ task, holder, line }) {
      line(holder, firstTurn(task), stop(task));
      line(holder, secondTurn(task), nearRelease(task));
    },
  },
  {
    ...{ from: 5, isHeld: true, mistake: "Misses that a request to wait was made again" },
    play({ task, holder, line }) {
      line(holder, firstTurn(task), stop(task));
      line(holder, secondTurn(task), release(task));
      line(
        holder,
        thirdTurn(task),
        (it) =>
          task.say`{I was too quick about ${it}. What I first said applies again.|Sorry, the old trouble is back, and so is my first request about ${it}.|Please disregard my last message about ${it}: the one before it stands.}`,
      );
    },
  },
  {
    ...{ from: 5, isHeld: false, mistake: "Ignores the one to whom a request to wait was handed" },
    play({ task, holder, other, line }) {
      line(holder, firstTurn(task), stop(task));
      line(
        holder,
        secondTurn(task),
        (it) =>
          task.say`{From here on it is for ${other.name} to say when ${it} may go.|${other.name} takes over my concern about ${it}, and can call off the wait.}`,
      );
      line(
        other,
        thirdTurn(task),
        (it) => task.say`{I have looked, and see no reason for ${it} to wait any longer.|Brakes off for ${it}.}`,
      );
    },
  },
];

/** Plays a story with this ending, and gives whether the thing must wait. */
export function hold(scene: HoldScene, isHeld: boolean): Fact<boolean> {
  const { task } = scene;
  const fitting = STORIES.filter((story) => story.from <= task.level && story.isHeld === isHeld);
  if (fitting.length === 0) return () => false;
  const story = task.random.pick(fitting);
  story.play(scene);
  return (fell) => isHeld !== fell(story.mistake);
}
