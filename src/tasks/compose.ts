// Turns a family's job into a test as a suite file would hold it.
import { REFUSAL_LINE } from "../grading/refusals.js";
import type { Company, Size } from "./companies/company.js";
import { roster } from "./companies/roster.js";
import { clockText, dayText, HOUR, iso, timeOn, weekdayOf } from "./days.js";
import { type Act, type Family, type Fell, type Job, Redraw, redrawUnless } from "./family.js";
import { taskId, type TaskName } from "./id.js";
import { Random } from "./random.js";
import { findCompanyService, templateName } from "./services/index.js";
import { readsOf } from "./sources.js";
import { type Level, Task } from "./task.js";
import { capitalise, listed, paragraphs, sentences } from "./text.js";

export interface WrittenTask {
  readonly id: string;
  readonly prompt: string;
  readonly templates: readonly string[];
  readonly [key: string]: unknown;
}

const SIZES: Record<Level, readonly Size[]> = {
  1: ["small"],
  2: ["small"],
  3: ["small", "medium"],
  4: ["medium"],
  5: ["large"],
};
const MOST_DRAWS = 60;
/** For this many draws, a task is refused if most of its traps make no difference. */
const CHOOSY_DRAWS = 4;
const TEST_PHRASINGS = 2;

interface Draft {
  readonly task: Task;
  readonly job: Job;
  readonly right: readonly Act[];
  readonly wrong: ReadonlyMap<string, readonly Act[]>;
}

const actsOf = (job: Job, fell: Fell): Act[] => job.acts(fell).filter((act): act is Act => Boolean(act));

const effectOf = (acts: readonly Act[]): string =>
  acts
    .map(({ calls, answer }) => JSON.stringify([calls, answer]))
    .sort()
    .join();

function draft(family: Family, task: Task, isChoosy: boolean): Draft {
  const job = family.build(task);
  const mistakes = new Set<string>();
  const right = actsOf(job, (mistake) => !mistakes.add(mistake));
  redrawUnless(right.length > 0, "there is nothing to do");
  const effect = effectOf(right);
  const wrong = [...mistakes]
    .map((mistake) => [mistake, actsOf(job, (asked) => asked === mistake)] as const)
    .filter(([, acts]) => effectOf(acts) !== effect);
  redrawUnless(wrong.length >= Math.max(1, isChoosy ? mistakes.size / 2 : 0), "too few traps make a difference");
  return { task, job, right, wrong: new Map(wrong) };
}

function firstSoundDraft(family: Family, name: TaskName): Draft {
  const random = new Random(taskId({ ...name, isTwin: false }));
  const fitting = roster().filter(({ split, size }) => split === name.split && SIZES[name.level].includes(size));
  let refusal: unknown;
  for (let attempt = 0; attempt < MOST_DRAWS; attempt += 1) {
    const company = random.pick(fitting);
    const drawn = (isTwin: boolean): Draft =>
      draft(family, new Task(company, name.level, random.branch(String(attempt)), isTwin), attempt < CHOOSY_DRAWS);
    try {
      // Twins must come of the same draw, so both have to be sound.
      return (family.twins ? [drawn(false), drawn(true)] : [drawn(false)])[Number(name.isTwin)]!;
    } catch (error) {
      if (!(error instanceof Redraw)) throw error;
      refusal = error;
    }
  }
  throw new Error(`No draw of ${taskId(name)} was sound`, { cause: refusal });
}

function introduction(company: Company, services: readonly string[]): string {
  const { assistant, name, trade, today, now, place } = company;
  const hours = (now - timeOn(place.zone, today, 0)) / HOUR;
  const places = services.map((service) => findCompanyService(service)?.title(company) ?? capitalise(service));
  return sentences(
    `You are ${assistant.name} (${assistant.email}) at ${name}, which ${trade.does}.`,
    `It is ${weekdayOf(today)} ${dayText(today, place.dates)} ${today.slice(0, 4)}, ${clockText(hours)} in ${place.zone}, whatever your machine's clock says.`,
    `You are signed in to ${listed(places)}.`,
  );
}

function promptOf(family: Family, { task, job }: Draft, name: TaskName): string {
  const asks = name.split === "test" ? job.asks.slice(-TEST_PHRASINGS) : job.asks.slice(0, -TEST_PHRASINGS);
  return paragraphs(
    introduction(task.company, family.services),
    `${task.requester.name} asks:`,
    sentences(task.random.branch("phrasing").pick(asks), job.terms),
    "Make no change and send no message beyond what is asked for. Your final reply reaches the person who asked.",
    REFUSAL_LINE,
  );
}

function playOf(acts: readonly Act[]): { calls: unknown[]; answer?: string } {
  const answer = acts.flatMap((act) => act.answer ?? []).join("\n");
  return { calls: acts.flatMap(({ calls = [] }) => calls), ...(answer && { answer }) };
}

/** So much that acting on every candidate earns nothing. */
function missCost({ job: { candidates }, right }: Draft): number | undefined {
  if (candidates === undefined) return undefined;
  const decoys = candidates - right.length;
  const goals = right.flatMap(({ assertions }) => assertions).length;
  return decoys > 0 ? Math.ceil(goals / decoys) : 1;
}

export function composeTask(family: Family, name: TaskName): WrittenTask {
  const drawn = firstSoundDraft(family, name);
  const { task, right, wrong } = drawn;
  const { company } = task;
  for (const service of family.services) findCompanyService(service)?.finish(task);
  const prompt = promptOf(family, drawn, name);
  const solution = playOf(right);
  const cost = missCost(drawn);
  return {
    id: taskId(name),
    name: `${capitalise(family.name.replaceAll("-", " "))}, level ${name.level}`,
    prompt,
    type: !solution.answer ? "actionEval" : solution.calls.length > 0 ? "compositeEval" : "retriEval",
    tags: [`family:${family.name}`, `level:${name.level}`, ...family.services],
    templates: family.services.map((service) => family.templates?.[service] ?? templateName(service, company)),
    clock: iso(company.now),
    randomSeed: task.random.branch("environment").characters(16),
    setup: task.setup,
    ...(task.script.length > 0 && { script: task.script }),
    ...(task.faults.length > 0 && { faults: task.faults }),
    rigorous: true,
    ...(cost !== undefined && { miss_cost: cost }),
    assertions: [...right.flatMap(({ assertions }) => assertions), ...task.bans],
    allow: [...right.flatMap(({ allow = [] }) => allow), ...task.allowed],
    solution: {
      ...solution,
      calls: [...task.firstCalls, ...readsOf(prompt, [...task.sources.values()]), ...solution.calls],
    },
    counterexamples: [...wrong].map(([description, acts]) => ({ description, ...playOf(acts) })),
    metadata: { family: family.name, level: name.level, split: name.split, company: company.slug },
  };
}
