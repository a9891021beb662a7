// Model-written background talk. It states no rule, absence, decision or sum, so it can never answer a task.
import type { Random } from "../random.js";
import { capitalise, paragraphs, sentences } from "../text.js";
import { type Company, type Firm, perCompany, type Person } from "./company.js";
import type { WorkItem } from "./work.js";

/** What a remark may be about. Whatever is left out is drawn. */
export interface Topic {
  readonly part?: string;
  readonly project?: string;
  readonly customer?: Firm;
  readonly item?: WorkItem;
}

const habits = perCompany((company) => {
  const random = company.random("habits");
  return new Map(company.people.map((person) => [person, random.integer(0, 5)]));
});

/** Gives a short message the habits of its writer, whether it is background or a task's. */
export function inVoice(company: Company, person: Person, text: string): string {
  const habit = habits(company).get(person) ?? 5;
  if (text.includes("\n")) return text;
  const opened =
    habit < 2
      ? text.replace(/^(The|This|That|It|We|Just|Can|Could|Is|Has|Does|A|My|Our|Thanks|Yes|No)\b/, (word) =>
          word.toLowerCase(),
        )
      : text;
  return habit % 2 === 0 ? opened.replace(/(?<=[a-z])\.$/, "") : opened;
}

export function shopTalk(company: Company, random: Random, topic: Topic = {}): string {
  const { say } = random;
  const part = topic.part ?? random.pick(company.trade.parts);
  const subject = random.pick(company.trade.subjects);
  const project = topic.project ?? random.pick(company.projects).name;
  const customer = (topic.customer ?? random.pick(company.customers)).name;
  const colleague = random.pick(company.people).name;
  const { item } = topic;
  if (item && random.chance(0.6)) {
    const title = item.title.toLowerCase();
    return say`{{Reading through|Catching up on|Looking at|Adding notes to} ${item.key} (${title}){ now| this afternoon| over coffee|}.|{Does anyone have|Who has|I could use} {context|a screenshot|logs|background} {on|for} ${item.key}?|${item.key} {turned out to be more interesting than it sounds|has a longer history than I thought|came up in conversation again}{, see the comments|}.|{Paired with|Talked to|Compared notes with} ${colleague} {on|about} ${item.key}{, learned a lot| earlier|}.}`;
  }
  const remarks = [
    () =>
      say`{I put|I have added|Just dropped} {some sketches|a few charts|my notes|a short recording|rough numbers} {on|about} the ${part} in the {team folder|usual doc|wiki}. {Comments welcome.|No rush.|Be gentle.|}`,
    () =>
      say`{Does anyone know|Can someone remind me|Who remembers} {why|when|how} the ${part} {got its name|was last redesigned|ended up with two settings pages|moved to the new layout}?`,
    () =>
      say`{Good|Long|Useful|Lively} {call|chat|visit|workshop} with ${customer} {today|this morning|yesterday}. {They|Their team} {mostly wanted to talk about|had stories about|were curious about|asked for our view on} ${subject}.`,
    () =>
      say`${customer} {said nice things about|showed us how they use|are training new staff on|wrote a little guide to} the ${part}{, which made my day|, worth a look|}.`,
    () =>
      say`{The|Our} ${project} {demo|retro|walkthrough|design review} {went well|ran long|was recorded|raised good questions}{, notes to follow|, thanks all|, slides are in the folder|}.`,
    () =>
      say`{Interesting|Long|Odd|Good} {article|podcast|talk|report} {on|about} ${subject}. {Happy to share the link.|Not sure I agree with it.|The second half is the good part.|}`,
    () =>
      say`{Thanks to|Hats off to|Shout-out to} ${colleague} for {explaining|untangling|the patient tour of|the diagram of} the ${part}.`,
    () =>
      say`{I keep coming back to|Still thinking about|Had an idea about|People keep asking me about} ${subject}{ and what it means for| and how it touches| next to} the ${part}. {Might write it up.|Coffee, anyone?|More when it is less vague.|}`,
    () =>
      say`{Usage of|Traffic to|Interest in} the ${part} {was flat|crept up|dipped a little|doubled briefly} {over the weekend|last week|overnight}. {Probably|Could be|My guess is} ${subject}.`,
    () =>
      say`{Is there a|Where is the|Do we have a} {glossary|diagram|style guide|demo account|one-pager} for {${project}|the ${part}}?`,
    () =>
      say`{Correction to my earlier note|Small update|Scratch that}: the ${project} {slides|sketches|recording|survey results} {are|ended up} in the {design|research|team} folder, not the {old|shared|top} one.`,
  ];
  return random.pick(remarks)().trim();
}

export function smallTalk(company: Company, random: Random): string {
  const { city } = random.pick(company.people);
  return random.say`{There {is|is still} {cake|fruit|leftover pizza|banana bread|a box of pastries} in the ${city} kitchen.|{Has anyone seen|Who left|I found} {a blue umbrella|a set of keys|a very large mug|some reading glasses|a bike helmet} {by the lifts|in the big room|at reception}?|The {kitchen|plant-watering|book club} rota {is on the fridge|has a gap or two|has new colours}.|{Anyone for|Who is up for|Thinking of} {a walk|noodles|a run|board games|the quiz|tacos} {at lunch|after work|later}?|{Lovely|Grim|Wild|Very grey} weather in ${city} {today|this morning}.|The bike shed policy {is now laminated|has been translated into verse|has a typo, I am told}.|My {cat|dog|toddler|neighbour's parrot} {joined my call|sat on the keyboard|has opinions on our logo} again.}`;
}

/** An answer that settles nothing. */
export function response(company: Company, random: Random): string {
  if (random.chance(0.25)) return shopTalk(company, random);
  const colleague = random.pick(company.people).name;
  return random.say`{{Thanks|Thank you|Cheers}{ for sharing| for the pointer|, good to know|}.|{Ha, |Oh, |}{same here|I had wondered about that|that explains a lot|news to me}.|${colleague} {might know|has the history on that|told me a story about this once}.|{Interesting|Curious|Good question}. {I will have a read.|I will think about it.|No idea, sorry.}|{Could you|Would you} {say more|send the link|show me some time}?}`.replace(
    /^[a-z]/,
    capitalise,
  );
}

/** The body of an issue, which adds nothing to its title. */
export function issueBody(company: Company, random: Random, isBug: boolean): string {
  const { say } = random;
  const colleague = random.pick(company.people).name;
  return isBug
    ? sentences(
        say`{Seen|Noticed|Spotted} {while testing|during a demo|in a screen recording|by ${colleague}}.`,
        say`{Steps are in the title.|Happens about one time in three.|Easy to trigger with the demo account.|Logs to follow.|}`,
      )
    : say`{Came out of a chat with ${colleague}.|See the team's notes for background.|Small, but it keeps coming up.|Details to be filled in.}`;
}

export function issueComment(company: Company, random: Random): string {
  const colleague = random.pick(company.people).name;
  return random.say`{{Added|Attached|Collected} {a screenshot|some logs|a few examples|my notes} to the team folder.|{Talked this through with|Showed this to|Got some background from} ${colleague}.|{Had a first look|Read through the code|Skimmed the history}; {nothing to report yet|more to come|it is older than I thought}.|{Following.|Subscribing, as I am curious.|Thanks for writing this up.}}`;
}

export function letter(
  random: Random,
  to: string,
  from: string,
  ...body: readonly (string | false | undefined)[]
): string {
  return paragraphs(
    random.say`{Hi|Hello|Dear} ${to},`,
    ...body,
    `${random.say`{Thanks|Best|Regards|Best wishes}`},\n${from}`,
  );
}
