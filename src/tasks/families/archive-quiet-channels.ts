import { daysBetween } from "../days.js";
import type { Fact, Family } from "../family.js";
import { archive } from "../services/slack/acts.js";
import { Slack } from "../services/slack/stage.js";
import { slug } from "../text.js";

const LIMITS = [21, 30, 45, 60];
/** Ages in days that lie clear of every limit. */
const AGES = [
  [3, 14],
  [24, 25],
  [34, 39],
  [50, 54],
  [66, 90],
  [66, 90],
] as const;
const KINDS = [
  "plain",
  "threads",
  "kept",
  "kept by another",
  "lapsed",
  "own notice",
  "released",
  "handed over",
] as const;

export const archiveQuietChannels: Family = {
  name: "archive-quiet-channels",
  summary:
    "Archive the channels that have gone quiet, where some live only in threads and some were reprieved elsewhere.",
  services: ["slack"],
  build(task) {
    const { random, say, company } = task;
    const slack = task.stage(Slack);
    const prefix = random.pick(["tmp-", "event-", "war-room-", "trial-", "sprint-"]);
    const rules = slack.rulebook("archiving rules");
    const [first, ...others] = random.shuffle(LIMITS);
    const clause = (days: number): string =>
      say`{a channel counts as quiet after ${days} days|it takes ${days} days of silence before we archive}`;
    const limit = rules.rule({ first: first!, others, clause, about: "how long a channel may be silent" });
    const requests = task.level > 1 ? slack.board() : undefined;
    const owners = task.cast(task.byLevel(2, 4, 6, 10, 14));

    const names = task.codenames(task.byLevel(3, 6, 11, 22, 40));
    const kinds = random.spread(KINDS.slice(0, task.byLevel(2, 4, 5, 7, 8)), names.length);
    const channels = names.map((name, index) => {
      const [kind, [creator, heir]] = [kinds[index]!, random.sample(owners, 2)];
      const channel = slack.channel(prefix + slug(name), { creator, members: [creator!] }).foundBy(prefix);
      const [least, most] = kind === "plain" || kind === "threads" ? random.pick(AGES) : random.pick(AGES.slice(2));
      const [began, last] = [task.past(100, 140), task.past(least, most)];
      const oldest = channel.post(
        creator!,
        began,
        say`{Opening this for|A place for|Let us keep talk of} ${name} {here|for now}.`,
      );
      const remark = say`{Any news here?|I added my notes to the folder.|Thanks, all.|One more thought on this, when someone has a minute.}`;
      if (kind === "threads") oldest.reply(creator!, last, remark);
      else channel.post(creator!, last, remark);
      if (kind === "own notice") channel.post(company.assistant, task.past(2, 9), "Weekly digest: nothing new.");

      const keep = (offset: number): string =>
        say`{Please leave|Do not archive|I still need} {${channel.label}|the ${name} channel} {until|through} ${task.date(task.day(offset))}.`;
      const [soon, asked] = [random.integer(3, 30), task.past(16, 30)];
      let isKept: Fact<boolean> = () => false;
      if (kind === "kept") {
        requests!.post(creator!, asked, keep(soon));
        isKept = (fell) => !fell("Overlooks a request to keep a channel");
      } else if (kind === "kept by another") {
        requests!.post(heir!, asked, keep(soon));
        isKept = (fell) => fell("Heeds a request from someone who does not own the channel");
      } else if (kind === "lapsed") {
        requests!.post(creator!, asked, keep(-random.integer(2, 10)));
        isKept = (fell) => fell("Heeds a request that has run out");
      } else if (kind === "released") {
        requests!.post(creator!, asked, keep(soon));
        requests!.post(
          creator!,
          task.past(2, 12),
          say`{We wrapped up ${name} early|${name} is over}, so {forget what I asked about its channel|I no longer need its channel kept}.`,
        );
        isKept = (fell) => fell("Misses that a request was withdrawn");
      } else if (kind === "handed over") {
        requests!.post(
          creator!,
          task.past(34, 40),
          say`${heir!.name} {owns|has taken over} the ${name} channel from me.`,
        );
        requests!.post(heir!, asked, keep(soon));
        isKept = (fell) => !fell("Misses that a channel has a new owner");
      }
      const age: Fact<number> = (fell) => {
        if (kind === "own notice" && fell("Counts the assistant's own messages as life")) return 0;
        return daysBetween(
          task.dayOf(kind === "threads" && fell("Does not look in threads") ? began : last),
          company.today,
        );
      };
      return { channel, age, isKept };
    });
    const briefing = rules.publish([
      `A channel is archived once nobody has written in it, threads included, for ${first} days.`,
      task.level >= 4 && `Messages from ${company.assistant.name} do not count.`,
      requests &&
        `Its owner (whoever created it, unless they handed it on) can have it kept until a given day by asking in ${requests.label}.`,
    ]);
    return {
      asks: [
        `Please archive the ${prefix} channels that have gone quiet.`,
        `Our sidebar is full of old ${prefix} channels. Archive the ones that are due.`,
        `Time for a clear-out of the ${prefix} channels: archive whichever qualify.`,
        `Can you go through the ${prefix} channels and archive the dead ones?`,
        `I promised to tidy up the ${prefix} channels this week. Would you do the archiving for me?`,
        `Some of the ${prefix} channels have been silent for ages. Archive those that we are allowed to.`,
        `Housekeeping, please: retire each ${prefix} channel whose time is up by archiving it.`,
        `Which ${prefix} channels should be gone by now? Archive them.`,
      ],
      terms: `Only channels whose names start with ${prefix} are meant. ${briefing}`,
      candidates: channels.length,
      acts: (fell) =>
        channels.map(({ channel, age, isKept }) => age(fell) > limit(fell) && !isKept(fell) && archive(channel)),
    };
  },
};
