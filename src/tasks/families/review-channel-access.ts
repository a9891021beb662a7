import type { Family } from "../family.js";
import { setMembership } from "../services/slack/acts.js";
import { Slack } from "../services/slack/stage.js";
import { listed, paragraphs, slug } from "../text.js";
import { Authority } from "../vocabulary/rulings.js";

export const reviewChannelAccess: Family = {
  name: "review-channel-access",
  summary: "Make a private channel's members match a roster that has changed many times since it was written.",
  services: ["slack"],
  build(task) {
    const { random, say } = task;
    const slack = task.stage(Slack);
    const [project, other] = task.codenames(2) as [string, string];
    const lead = task.person();
    const board = slack.board();
    const authority = new Authority(task, lead, `who is on ${project}`, board);
    const staff = task.cast(task.byLevel(3, 7, 12, 22, 36));
    const wasListed = random.spread([true, false, true], staff.length);
    const places = staff.map((person, index) => {
      const { name } = person;
      const clause = (isOn: boolean): string =>
        isOn
          ? say`${name} {is on|works on|is part of} ${project}`
          : say`${name} {is off|has no part in|is not involved in} ${project}`;
      const [least, most] = task.byLevel([1, 1], [0, 1], [0, 2], [1, 2], [1, 3]);
      const twists = index === 0 && task.level === 1 ? 0 : random.integer(least!, most!);
      const first = wasListed[index]!;
      const isOn = authority.rule({
        first,
        others: [!first],
        clause,
        about: `whether ${name} is on ${project}`,
        twists,
      });
      const isElsewhere = task.level >= 3 && random.chance(0.2);
      if (isElsewhere)
        board.post(
          lead,
          task.past(2, 12),
          say`{From now on|As of today}, ${name} {is on|works on} ${other}, on top of anything else.`,
        );
      return { person, isOn, isMember: task.level > 1 && random.chance(0.25) ? !first : first };
    });
    const members = [lead, ...places.flatMap(({ person, isMember }) => (isMember ? person : []))];
    const channel = slack.channel(`${slug(project)}-private`, { members, isPrivate: true, isFixed: true });
    const roster = listed([lead, ...staff.filter((_, index) => wasListed[index])].map(({ name }) => name));
    const text = paragraphs(`The ${project} roster: ${roster}.`, authority.charter);
    (task.level <= 2 ? channel : slack.forum()).document(lead, task.past(44, 60), `${project} roster`, text);
    slack.introduce(staff);
    return {
      asks: [
        `Please bring the members of ${channel.label} into line with the ${project} roster.`,
        `It is access review time. ${channel.label} should hold the people on the ${project} roster and nobody else.`,
        `I doubt that ${channel.label} still matches the ${project} roster. Fix its membership, please.`,
        `Some people can read ${channel.label} who should not, and some who should cannot. Sort it out from the ${project} roster.`,
        `Audit ${channel.label} against the ${project} roster, and add or remove people as needed.`,
        `Before we share anything sensitive in ${channel.label}, make sure that exactly those on the ${project} roster are in it.`,
        `Who belongs in ${channel.label} these days? Make it so, starting from the ${project} roster.`,
        `The ${project} roster decides who may be in ${channel.label}. Please enforce it.`,
      ],
      terms: "The roster is in Slack, and has changed since it was written. Stay in the channel yourself.",
      candidates: staff.length,
      acts: (fell) =>
        places.map(
          ({ person, isOn, isMember }) => isOn(fell) !== isMember && setMembership(channel, person, !isMember),
        ),
    };
  },
};
