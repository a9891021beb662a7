import type { Person } from "../companies/company.js";
import { addWorkdays } from "../days.js";
import { CAREFUL, type Family, type Fell, redrawUnless } from "../family.js";
import { Slack } from "../services/slack/stage.js";
import { listed, sortBy } from "../text.js";
import { answer, choices, people, together } from "../vocabulary/wordings.js";

const KINDS = [
  "plain",
  "changed",
  "contrary",
  "late",
  "follows",
  "withdrawn",
  "private",
  "late change",
  "by place",
  "relayed",
] as const;

export const tallyVote: Family = {
  name: "tally-vote",
  summary: "Count a vote that was cast in prose, with changes of mind, proxies, late votes and a rule on who may vote.",
  services: ["slack"],
  build(task) {
    const { random, say, company } = task;
    const slack = task.stage(Slack);
    const rules = slack.rulebook("voting rules");
    const [barred, ...otherTeams] = random.shuffle(company.teams.map(({ name }) => name));
    const clause = (team: string): string =>
      say`{the one team that has no vote is ${team}|${team} is the only team that sits out votes}`;
    const barredTeam = rules.rule({ first: barred!, others: otherTeams, clause, about: "which team has no vote" });

    const options = task.codenames(task.byLevel(2, 3, 3, 4, 4));
    const subject = `name for the ${random.pick(company.trade.parts)} project`;
    const opened = task.past(20, 24);
    const closing = addWorkdays(task.dayOf(opened), 7);
    const on = (least: number, most: number): number =>
      task.on(addWorkdays(task.dayOf(opened), random.integer(least, most)));
    const question = `Time to vote on the ${subject}. The options, in order, are ${listed(options)}. Voting closes at the end of ${task.date(closing)}.`;
    const forum = slack.forum();
    const poll = forum.post(task.requester, opened, question).findable(subject);

    const voters = task.cast(task.byLevel(3, 7, 13, 26, 48));
    const kinds = random.spread(KINDS.slice(0, task.byLevel(2, 4, 6, 8, 10)), voters.length);
    const votes = new Map<Person, (fell: Fell) => string | undefined>();
    const vote = (option: string): string =>
      say`{${option} for me|My vote goes to ${option}|It has to be ${option}|Put me down for ${option}}.`;
    for (const [index, voter] of voters.entries()) {
      const [option, other] = random.sample(options, 2) as [string, string];
      const change = say`{I have changed my mind|Having slept on it|Switching sides}: ${option}{, not ${other}| it is|}.`;
      const leader = index > 0 ? random.pick(voters.slice(0, index)) : undefined;
      const kind = kinds[index] === "follows" && !leader ? "plain" : kinds[index]!;
      const first = (text: string): void => poll.reply(voter, on(1, 3), text);
      const outcome = (right: string | undefined, mistake: string, wrong: string | undefined): unknown =>
        votes.set(voter, (fell) => (fell(mistake) ? wrong : right));
      if (kind === "plain") {
        first(vote(option));
        votes.set(voter, () => option);
      } else if (kind === "changed") {
        first(vote(other));
        poll.reply(voter, on(4, 6), change);
        outcome(option, "Counts a first vote that was changed", other);
      } else if (kind === "contrary") {
        first(
          say`{${other} is tempting, and I nearly went for it, but|Everyone expects me to say ${other}. In fact|I proposed ${other} myself, yet} {I am going with|my vote is for} ${option}.`,
        );
        outcome(option, "Counts the first option that a message names", other);
      } else if (kind === "late") {
        poll.reply(voter, on(9, 11), vote(option));
        outcome(undefined, "Counts what came after the close", option);
      } else if (kind === "follows") {
        first(
          say`{Count me with|I will go along with|Same as} ${leader!.name}, {wherever they end up|whatever they settle on}.`,
        );
        votes.set(voter, (fell) =>
          fell("Leaves out those who follow another's vote") ? undefined : votes.get(leader!)!(fell),
        );
      } else if (kind === "withdrawn") {
        first(vote(option));
        poll.reply(voter, on(4, 6), say`{On reflection I would rather abstain.|Please take me out of the count.}`);
        outcome(undefined, "Counts a vote that was withdrawn", option);
      } else if (kind === "private") {
        first(vote(other));
        slack.direct(voter).post(voter, on(4, 6), `About the ${subject}, quietly: ${change}`);
        outcome(option, "Overlooks votes sent by direct message", other);
      } else if (kind === "late change") {
        first(vote(other));
        poll.reply(voter, on(9, 11), change);
        outcome(other, "Counts what came after the close", option);
      } else if (kind === "by place") {
        first(
          say`The ${["first", "second", "third", "last"][options.indexOf(option)]!} one on the list{, please| gets my vote}. {Not|Anything beats} ${other}.`,
        );
        outcome(option, "Counts the first option that a message names", other);
      } else {
        poll.reply(rules.owner, on(1, 6), `I cast no vote myself, but I hear that ${voter.name} likes ${option}.`);
        outcome(undefined, "Counts hearsay", option);
      }
    }
    slack.introduce(voters);
    const briefing = rules.publish([
      `Everyone has one vote, except the ${barred} team (Slack profiles show teams).`,
      `People vote for themselves, in the poll's thread${task.level >= 4 ? ` or by direct message to ${company.assistant.name}` : ""}. Their last word before the close counts.`,
      task.level >= 3 &&
        "Whoever sides with a colleague votes for that colleague's last choice before the close, even if the colleague has no vote; if there is no such choice, they abstain.",
    ]);

    const standings = (fell: Fell): [string, Person[]][] => {
      const counted = voters.filter(({ team }) => team !== barredTeam(fell) || fell("Lets the barred team vote"));
      const all = options.map((option): [string, Person[]] => [
        option,
        counted.filter((voter) => votes.get(voter)!(fell) === option),
      ]);
      return sortBy(all, ([, backers]) => -backers.length);
    };
    const [top, second] = standings(CAREFUL);
    redrawUnless(top![1].length > second![1].length, "the vote is tied");
    const where = task.level === 1 ? ` in ${forum.label}` : "";
    return {
      asks: [
        `I ran a vote on the ${subject}${where} and never counted it. Who won?`,
        `Please count the Slack vote on the ${subject}${where}.`,
        `The poll${where} about the ${subject} has closed, and I need the result.`,
        `Could you work out how the vote on the ${subject}${where} came out?`,
        `People keep asking me about the ${subject}. Tally the poll that I opened${where}, please.`,
        `I want to thank everyone who backed the winning ${subject}, so I need the poll${where} counted properly.`,
        `What did we end up choosing as the ${subject}? There was a vote${where}.`,
        `Be the returning officer for my poll${where} on the ${subject}.`,
      ],
      terms: `${briefing} Reply with the winning option and the full names of exactly those whose votes count for it. Name no other option or person.`,
      acts(fell) {
        const [winner, backers] = standings(fell)[0]!;
        return [answer(together(choices([winner], options), people(task, backers)))];
      },
    };
  },
};
