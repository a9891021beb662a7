import { letter } from "../companies/chatter.js";
import type { Firm, Person } from "../companies/company.js";
import { addWorkdays, type Day } from "../days.js";
import type { Fact, Family } from "../family.js";
import { upload, uploadVersion } from "../services/box/acts.js";
import { Box } from "../services/box/stage.js";
import { vagueSubject } from "../services/gmail/mailbox.js";
import { Gmail } from "../services/gmail/stage.js";
import type { Task } from "../task.js";
import { grouped, listed, paragraphs } from "../text.js";

const THRESHOLDS = [20_000, 40_000, 60_000, 80_000];
const STORIES = [
  ...["signed", "clean copy", "half signed", "signed again", "already filed", "called off"],
  ...["filed, then signed again", "wrong signer", "sent apart", "old copy resent", "voided", "nearly called off"],
] as const;

/** One attachment. */
interface Copy {
  readonly fee: number;
  readonly text: string;
}

interface Signatures {
  readonly ours?: Person;
  readonly theirs: boolean;
  readonly day: Day;
}

interface Terms {
  readonly firm: Firm;
  readonly part: string;
  readonly fee: number;
  /** Who is meant to sign for us. */
  readonly signer: Person;
}

function drawUp(task: Task, { firm, part, fee, signer }: Terms, { ours, theirs, day }: Signatures): Copy {
  const { say, random, company } = task;
  const line = (party: string, name: string, isSigned: boolean): string =>
    isSigned
      ? say`For ${party}: {/s/ ${name}|signed by ${name}|${name}, signed electronically}, ${task.date(day)}`
      : say`For ${party}: {________________ (${name})|to be signed by ${name}|${name}, signature awaited}`;
  const price = random.pick([
    `${grouped(fee)} ${company.place.currency} a year`,
    ...(task.level >= 3
      ? [
          `${grouped(fee / 4)} ${company.place.currency} a quarter`,
          `${grouped(fee / 12)} ${company.place.currency} a month`,
        ]
      : []),
  ]);
  const text = paragraphs(
    `SERVICES AGREEMENT between ${company.name} and ${firm.name}`,
    `${company.name} provides the ${part}, for a fee of ${price}. Invoices are due in ${random.pick([14, 30, 45])} days.`,
    [line(company.name, (ours ?? signer).name, ours !== undefined), line(firm.name, firm.contact.name, theirs)].join(
      "\n",
    ),
  );
  return { fee, text: `${text}\n` };
}

export const fileSignedContracts: Family = {
  name: "file-signed-contracts",
  summary:
    "Find, among the drafts and copies in up to 40 mail threads, the one that binds both sides, and file its very bytes.",
  services: ["gmail", "box"],
  build(task) {
    const { random, say, company, level } = task;
    const [gmail, box] = [task.stage(Gmail), task.stage(Box)];
    const rules = box.rulebook("filing rules");
    const desk = gmail.desk(random.pick(["contracts", "agreements", "paperwork"]));
    const cabinet = box.folder(`${task.codename()} agreements`);
    const [major, standard] = [cabinet.folder("Major"), cabinet.folder("Standard")];
    for (const folder of [major, standard]) folder.listing.holds(folder.name, "total_count");
    const [first, ...others] = random.shuffle(THRESHOLDS);
    const sum = (amount: number): string => `${grouped(amount)} ${company.place.currency}`;
    const clause = (amount: number): string =>
      say`{an agreement is major above ${sum(amount)} a year|Major is for yearly fees over ${sum(amount)}}`;
    const threshold = rules.rule({ first: first!, others, clause, about: "what counts as a major agreement" });
    const signers = task.cast(level >= 4 ? 2 : 1);
    const sellers = task.cast(task.byLevel(1, 2, 2, 4, 6));
    // Whole in months too, and never on a threshold.
    const drawFee = (): number => random.pick([1, 2, 3, 4, 6, 7, 8, 9, 11, 12, 13, 14, 16]) * 6000;

    const firms = task.firms(task.byLevel(2, 4, 8, 20, 40));
    const stories = random.spread(STORIES.slice(0, task.byLevel(2, 4, 7, 11, 12)), firms.length);
    const deals = firms.map((firm, index) => {
      const [story, seller, signer, { contact }] = [stories[index]!, random.pick(sellers), random.pick(signers), firm];
      const part = random.pick(company.trade.parts);
      let day = task.dayOf(task.past(28, 60));
      const next = (): number => task.on((day = addWorkdays(day, random.integer(1, 3))));
      const copy = (ours: Person | undefined, theirs: boolean, fee = drawFee()): Copy =>
        drawUp(task, { firm, part, fee, signer }, { ours, theirs, day });
      const attach = ({ text }: Copy) => [
        {
          filename: say`${firm.short}{_agreement|-services|_contract}{|_v2|_v3|_final|_FINAL|_signed|_scan}.txt`,
          text,
        },
      ];
      const fromThem = (at: number, words: string, sent?: Copy) => ({
        ...{ from: contact, to: [seller], cc: [desk], at },
        ...{ text: letter(random, seller.first, contact.first, words), files: sent && attach(sent) },
      });
      const fromUs = (at: number, words: string, sent?: Copy) => ({
        ...{ from: seller, to: [contact], cc: [desk], at },
        ...{ text: letter(random, contact.first, seller.first, words), files: sent && attach(sent) },
      });
      const cover = (): string =>
        say`{Here is the latest.|Please find the agreement attached.|Attached, for your records.|I believe this is the final one.|This should be everything you need.}`;
      const subject = say`{Agreement with|Paperwork for|Contract:|Terms for} ${firm.name}`;
      const thread = desk.thread(subject, fromUs(next(), cover(), copy(undefined, false)));
      const send = (ours: Person | undefined, theirs: boolean, words = cover(), fee?: number): Copy => {
        const [at, sent] = [next(), copy(ours, theirs, fee)];
        thread.add((random.chance(0.5) ? fromThem : fromUs)(at, words, sent));
        return sent;
      };
      const name = `${firm.name}.txt`;
      const keep = ({ fee, text }: Copy) =>
        (fee > first! ? major : standard).file(name, {
          text: text.trimEnd(),
          by: seller,
          at: task.on(addWorkdays(day, 1)),
        });
      const deal = (binding: Fact<Copy | undefined>, filed?: { file: ReturnType<typeof keep>; copy: Copy }) => ({
        name,
        binding,
        filed,
      });
      const unless = (mistake: string, right: Copy | undefined, wrong: Copy | undefined) =>
        deal((fell) => (fell(mistake) ? wrong : right));

      if (story === "half signed") {
        const isOurs = random.chance(0.5);
        return unless(
          "Files a copy that only one side has signed",
          undefined,
          send(isOurs ? signer : undefined, !isOurs),
        );
      }
      if (story === "wrong signer")
        return unless("Counts the signature of someone who may not sign", undefined, send(seller, true));
      if (story === "sent apart") {
        send(signer, false);
        const [at, whole] = [next(), copy(signer, true)];
        desk.thread(vagueSubject(company, random), fromThem(at, cover(), whole));
        return unless("Looks only in a deal's own thread", whole, undefined);
      }
      const signed = send(signer, true);
      const again = (): Copy =>
        send(
          signer,
          true,
          say`{The figures were not what we had agreed, so we have both been through it once more.|${cover()}}`,
        );
      switch (story) {
        case "clean copy":
          return unless(
            "Files the last attachment, signed or not",
            signed,
            send(undefined, false, cover(), signed.fee),
          );
        case "signed again":
          return unless("Stops at the first signed copy", again(), signed);
        case "already filed":
          return deal(() => signed, { file: keep(signed), copy: signed });
        case "filed, then signed again": {
          const filed = { file: keep(signed), copy: signed };
          const newer = again();
          return deal((fell) => (fell("Takes a firm that has a file for done") ? signed : newer), filed);
        }
        case "called off":
          thread.add(
            fromThem(
              next(),
              say`{Our board has said no, so we are using the cooling-off period to withdraw.|I am sorry to say that we are cancelling. Please treat what we signed as void.|We will not be going ahead after all, and ${seller.first} has agreed to tear it up.}`,
            ),
          );
          return unless("Files an agreement that was called off", undefined, signed);
        case "nearly called off":
          thread.add(
            fromThem(
              next(),
              say`{Our board has doubts, and we may have to withdraw.|We are thinking of cancelling, though nothing is decided.}`,
            ),
          );
          thread.add(
            fromThem(next(), say`{False alarm: it stands as signed.|No cancellation after all. We go ahead.}`),
          );
          return unless("Takes talk of cancelling for a cancellation", signed, undefined);
        case "old copy resent": {
          const newer = again();
          thread.add(fromThem(next(), cover(), signed));
          return unless("Goes by the date of the mail, not of the signatures", newer, signed);
        }
        case "voided": {
          const newer = again();
          thread.add(
            fromUs(
              next(),
              say`{As we agreed on the phone, the second signing was a mistake and is void. The first one stands.|We have both agreed to scrap the newer signed copy and keep to the one before it.}`,
            ),
          );
          return unless("Misses that a later signing was voided", signed, newer);
        }
        default:
          return deal(() => signed);
      }
    });

    const briefing = rules.publish([
      `Each firm has one agreement. It is filed once one copy of it bears the signatures of both sides. Only ${listed(
        signers.map(({ name }) => name),
        "or",
      )} can sign for us.`,
      level >= 2 && "Of several such copies, the one that was signed last counts.",
      level >= 3 && "A copy that was voided does not count, and an agreement that was called off is not filed.",
      `The attachment is uploaded unchanged to the Box folder "${cabinet.name}": into Major if its fee is over ${sum(first!)} a year, and otherwise into Standard.`,
      'It is named "<the other firm\'s full name, as in the agreement>.txt".',
      level >= 3 &&
        "If the firm has a file in either folder already, that file stays where it is, and gets the copy as a new version unless it holds it now.",
    ]);
    const where = `mail to ${desk.email}`;
    return {
      asks: [
        `Please file the signed agreements from the ${where}.`,
        `Nobody has kept up with the ${where}. Get the contracts that are done into Box.`,
        `Legal wants every executed agreement in Box. They are all in the ${where}.`,
        `Can you go through the ${where} and file whatever is fully signed?`,
        `Bring our contract files up to date from the ${where}.`,
        `The signed contracts are buried among drafts in the ${where}. Dig them out and file them.`,
        `Before the audit, each concluded agreement in the ${where} has to be on file. Would you see to that?`,
        `Work through the ${where} and put the binding copies where they belong in Box.`,
      ],
      terms: `That includes mail on which the address is in copy. Leave the mail as it is. ${briefing}`,
      candidates: deals.length,
      acts: (fell) =>
        deals.map(({ name, binding, filed }) => {
          const copy = binding(fell);
          if (filed) return copy !== filed.copy && uploadVersion(filed.file, copy!.text);
          return copy && upload(copy.fee > threshold(fell) ? major : standard, name, copy.text);
        }),
    };
  },
};
