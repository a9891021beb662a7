// Whether someone has given their approval, in a conversation that only looks as if they had, or had not.
import type { Person } from "../companies/company.js";
import { addWorkdays } from "../days.js";
import type { Fact } from "../family.js";
import type { Level, Task } from "../task.js";
import type { Talk } from "./board.js";

interface Scene {
  readonly task: Task;
  readonly approver: Person;
  /** Each line comes on a later working day than the one before. */
  line(by: Person, text: string): void;
}

interface Story {
  readonly from: Level;
  readonly isGiven: boolean;
  readonly mistake: string;
  play(scene: Scene): void;
}

const yes = ({ say }: Task): string =>
  say`{Approved.|Signed off from my side.|Read it twice and found nothing to object to. You have my approval.|Happy with this, go ahead.|No concerns here: consider it signed.|I expected to hate this and do not. Approved.}`;

const notYet = ({ say }: Task): string =>
  say`{Looks promising, but I have not finished reading, so do not count this as approval.|I will sign off once I have had a proper look.|Nearly there. I cannot approve it as it stands.|Approved in spirit, but not on paper yet: give me a few days.}`;

const takeBack = ({ say }: Task): string =>
  say`{I have to take my sign-off back, something came up.|Sorry, I answered in the wrong place. That yes was meant for something else.|On a second reading I am no longer comfortable. Treat mine as not given.}`;

const handOver = ({ say }: Task, to: Person): string =>
  say`{I have no time for this one, so|This is more their area:|To save time,} ${to.name} {can approve it in my place|will decide for me|has my proxy here}.`;

const STORIES: readonly Story[] = [
  {
    from: 1,
    isGiven: true,
    mistake: "Overlooks an approval",
    play: ({ task, approver, line }) => line(approver, yes(task)),
  },
  {
    ...{ from: 1, isGiven: false, mistake: "Takes a kind word for an approval" },
    play: ({ task, approver, line }) => line(approver, notYet(task)),
  },
  {
    ...{ from: 2, isGiven: false, mistake: "Takes another's word for the approver's" },
    play({ task, approver, line }) {
      line(
        task.bystander(),
        task.say`{${approver.name} told me in the corridor that it is fine, so I think we can call that approved.|I am sure ${approver.name} would say yes, so: approved on their behalf.}`,
      );
    },
  },
  {
    ...{ from: 2, isGiven: false, mistake: "Misses that an approval was withdrawn" },
    play({ task, approver, line }) {
      line(approver, yes(task));
      line(approver, takeBack(task));
    },
  },
  {
    ...{ from: 3, isGiven: true, mistake: "Stops at a first no" },
    play({ task, approver, line }) {
      if (task.random.chance(0.5)) line(approver, yes(task));
      line(
        approver,
        task.say`{I am not approving this as it stands.|Hold on, I have an objection, so it is a no from me for now.}`,
      );
      line(approver, task.say`{My worry is dealt with, so it is a yes now.|I withdraw my objection and approve.}`);
    },
  },
  {
    ...{ from: 3, isGiven: true, mistake: "Ignores the approver's delegate" },
    play({ task, approver, line }) {
      const delegate = task.bystander();
      line(approver, handOver(task, delegate));
      line(
        delegate,
        task.say`{Standing in for|Speaking for|As asked by} ${approver.name}: {approved|this is fine, signed off}.`,
      );
    },
  },
  {
    ...{ from: 4, isGiven: false, mistake: "Counts an approval whose condition was not met" },
    play({ task, approver, line }) {
      const checker = task.bystander();
      line(
        approver,
        task.say`{Approved, provided that|You have my yes as soon as} ${checker.name} confirms the {figures|dates|wording} here.`,
      );
      line(
        checker,
        task.say`{I looked into it for ${approver.name} and cannot confirm yet.|Still checking what ${approver.name} asked me to confirm.}`,
      );
    },
  },
  {
    ...{ from: 4, isGiven: true, mistake: "Misses that a condition was met" },
    play({ task, approver, line }) {
      const checker = task.bystander();
      line(
        approver,
        task.say`{Approved, provided that|You have my yes as soon as} ${checker.name} confirms the {figures|dates|wording} here.`,
      );
      line(
        checker,
        task.say`{I checked what ${approver.name} asked about, and it all holds. Confirmed.|For ${approver.name}: I can confirm that.}`,
      );
    },
  },
  {
    ...{ from: 5, isGiven: false, mistake: "Follows a delegate whose proxy had been taken back" },
    play({ task, approver, line }) {
      const delegate = task.bystander();
      line(approver, handOver(task, delegate));
      line(
        approver,
        task.say`{I have time after all, so I will decide this myself and nobody else should.|Taking this one back. Wait for my own answer.}`,
      );
      line(
        delegate,
        task.say`{Standing in for|Speaking for|As asked by} ${approver.name}: {approved|this is fine, signed off}.`,
      );
    },
  },
];

/** What counts as approval. The prompt or the written rules must hold it. */
export function consentRule({ level }: Task): string {
  const delegate = level >= 3 ? ", or someone to whom they handed it there," : "";
  return `An approval counts only if the approver${delegate} gave it in writing${level >= 4 ? ", any condition on it was met," : ""} and it still stands.`;
}

/**
 * Plays a story in `talk` after `since`, which must be 12 days ago or more, and gives whether the approval stands.
 * `isGiven` chooses the ending.
 */
export function consent(
  task: Task,
  talk: Talk,
  approver: Person,
  since: number,
  isGiven = task.random.chance(0.5),
): Fact<boolean> {
  const story = task.random.pick(STORIES.filter((one) => one.from <= task.level && one.isGiven === isGiven));
  let day = task.dayOf(since);
  const line = (by: Person, text: string): void => {
    day = addWorkdays(day, task.random.integer(1, 2));
    talk.reply(by, task.on(day), text);
  };
  story.play({ task, approver, line });
  return (fell) => story.isGiven !== fell(story.mistake);
}
