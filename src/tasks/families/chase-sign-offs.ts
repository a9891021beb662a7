import type { Person } from "../companies/company.js";
import type { Fact, Family } from "../family.js";
import { post } from "../services/slack/acts.js";
import { Slack } from "../services/slack/stage.js";
import { listed } from "../text.js";
import { absences } from "../vocabulary/absences.js";
import { consent, consentRule } from "../vocabulary/consents.js";
import { choices } from "../vocabulary/wordings.js";

export const chaseSignOffs: Family = {
  name: "chase-sign-offs",
  summary:
    "Find whose approval is still owed on which document, through delegation, conditions and withdrawals, and remind each person once.",
  services: ["slack"],
  build(task) {
    const { random, say } = task;
    const slack = task.stage(Slack);
    const approvers = task.cast(task.byLevel(2, 4, 6, 9, 13));
    const authors = task.cast(2);
    const channel = slack.channel(random.pick(["sign-offs", "approvals", "for-review", "doc-reviews"]), {
      members: authors,
    });
    channel.fill(task.byLevel(0, 3, 6, 10, 15), 2, 60);
    const names = task.codenames(task.byLevel(1, 3, 5, 10, 18));
    const kinds = random.spread(
      ["plain", "plain", "shelved", "swapped", "not shelved", "revived"].slice(0, task.byLevel(1, 1, 4, 5, 6)),
      names.length,
    );

    const documents = names.map((name, index) => {
      const [author, at, kind] = [random.pick(authors), task.past(20, 34), kinds[index]];
      const [spare, ...asked] =
        task.level === 1 ? [undefined, ...approvers] : random.sample(approvers, task.byLevel(3, 3, 3, 4, 4));
      const what = say`{proposal|budget|brief|contract|plan}`;
      const thread = channel.post(
        author,
        at,
        say`The ${name} ${what} is {ready|up for review}. {I need sign-off from|Approvers:|It needs a yes from} ${listed(asked.map((one) => one!.name))}.`,
      );
      const given = new Map(
        asked.map((person): [Person, Fact<boolean>] => [
          person!,
          task.level > 1 && random.chance(0.12) ? () => false : consent(task, thread, person!, at),
        ]),
      );
      let needed: Fact<readonly Person[]> = () => asked as Person[];
      const shelve = say`{We are dropping ${name}|${name} is off}, so {nobody needs to sign it|no more approvals are needed}.`;
      if (kind === "shelved" || kind === "revived") channel.post(author, task.past(6, 7), shelve);
      if (kind === "shelved")
        needed = (fell) => (fell("Chases a document that was dropped") ? (asked as Person[]) : []);
      if (kind === "revived") {
        thread.reply(
          author,
          task.past(1, 2),
          say`{This is back on after all|We are going ahead with this again}. Answers given so far stand.`,
        );
        needed = (fell) => (fell("Misses that a document was revived") ? [] : (asked as Person[]));
      }
      if (kind === "not shelved") {
        thread.reply(
          task.bystander(),
          task.past(2, 6),
          say`{I heard this one is being dropped, so I would not bother.|Is this not dead? I doubt it needs signing.}`,
        );
        needed = (fell) => (fell("Believes a rumour that a document was dropped") ? [] : (asked as Person[]));
      }
      if (kind === "swapped") {
        thread.reply(
          author,
          task.past(2, 6),
          say`{Correction|A change}: this needs ${spare!.name} {instead of|and no longer} ${asked[0]!.name}.`,
        );
        needed = (fell) => (fell("Misses a change of approver") ? asked : [spare, ...asked.slice(1)]) as Person[];
      }
      return { name, needed, given };
    });
    const leave = task.level >= 4 ? slack.board() : undefined;
    const isAway = leave && absences(task, leave, random.sample(approvers, task.byLevel(0, 0, 0, 4, 7)));
    slack.introduce(approvers);
    return {
      asks: [
        `Please chase the approvals that are still outstanding in ${channel.label}.`,
        `Some documents in ${channel.label} are stuck waiting for a yes. Nudge the people who are holding them up.`,
        `Who still owes a sign-off in ${channel.label}? Remind them for me.`,
        `I want every open approval in ${channel.label} followed up today.`,
        `Go through ${channel.label} and send reminders wherever an approver has not signed off.`,
        `We cannot close the month with approvals missing in ${channel.label}. Could you remind the approvers?`,
        `Approvals in ${channel.label} have drifted. Let each approver know what is waiting on them.`,
        `Do a round of reminders for whatever is unsigned in ${channel.label}.`,
      ],
      terms: [
        consentRule(task),
        task.level >= 3 ? "Only a document's author can drop it or change its approvers." : "",
        "Send one direct message to each approver whose approval is needed and does not count yet, naming those documents by their code names, and no other document.",
        leave ? `Leave alone anyone who is on leave today, as announced in ${leave.label}.` : "",
      ]
        .filter(Boolean)
        .join(" "),
      candidates: approvers.length,
      acts: (fell) =>
        approvers.map((person) => {
          const owed = documents.filter(
            ({ needed, given }) => needed(fell).includes(person) && !given.get(person)?.(fell),
          );
          return (
            owed.length > 0 &&
            !isAway?.(person, fell) &&
            post(
              slack.direct(person),
              choices(
                owed.map(({ name }) => name),
                names,
              ),
            )
          );
        }),
    };
  },
};
