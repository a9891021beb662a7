import { setImmediate as letOthersRun } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { Refusal } from "../errors.js";
import { suggestion } from "../files/suggestion.js";
import type { Suite, Test } from "../protocol/suite.js";
import { type Draw, type DrawnTask, type TaskFamily, type TaskPage, TASKS_PER_PAGE } from "../protocol/tasks.js";
import { checkedTest, HOME, trustedTest } from "./as-test.js";
import type { Split } from "./companies/company.js";
import { roster } from "./companies/roster.js";
import { composeTask, type WrittenTask } from "./compose.js";
import { FAMILIES } from "./families/index.js";
import type { Family } from "./family.js";
import { BENCHMARK, parseTaskId, taskId, type TaskName, TASKS_VERSION } from "./id.js";
import { Random } from "./random.js";
import { COMPANY_SERVICES, seedOf, templateName } from "./services/index.js";
import type { Level } from "./task.js";
import { times } from "./text.js";

const LEVELS: readonly Level[] = [1, 2, 3, 4, 5];
const SEED_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789";
const USUAL_COUNT = 100;

/** Tasks by their ids. Nothing is stored, so every node gives the same. */
export class Generator {
  readonly families: readonly Family[];
  // The rollouts of a group ask for one task, at their start and at their grade.
  private readonly tests = new LRUCache<string, Test>({ max: 512 });

  constructor(further: readonly Family[] = []) {
    this.families = [...FAMILIES, ...further];
  }

  describeFamilies(): TaskFamily[] {
    return this.families.map(({ name, summary, services, heldOut = false, twins = false }) => ({
      ...{ name, summary, services: [...services], heldOut, twins },
    }));
  }

  /** The task as a suite file would hold it. */
  written(id: string): WrittenTask {
    const name = parseTaskId(id);
    const family = this.familyCalled(name.family, name.split);
    if (name.isTwin && !family.twins) throw new Refusal(400, `invalid task id: ${family.name} has no twins`);
    return composeTask(family, name);
  }

  test(id: string): Test {
    const known = this.tests.get(id);
    if (known) return known;
    const { family } = parseTaskId(id);
    const isBuiltIn = FAMILIES.some(({ name }) => name === family);
    const test = (isBuiltIn ? trustedTest : checkedTest)(this.written(id));
    this.tests.set(id, test);
    return test;
  }

  /** The ids of a draw. Every family comes once before any comes again, and levels take turns. */
  draw({ split = "train", count = USUAL_COUNT, seed = "0", level, family, service, offset = 0 }: Draw): string[] {
    const families = this.fitting(split, family, service);
    const levels = (level as Level[] | undefined) ?? LEVELS;
    const stream = new Random(`draw ${TASKS_VERSION} ${split} ${seed}`);
    const order = stream.shuffle(families);
    return times(Math.max(0, count - offset), (step) => {
      const index = offset + step;
      const [round, position] = [Math.floor(index / order.length), index % order.length];
      const random = stream.branch(String(index));
      const { name, twins = false } = order[position]!;
      const rest = { seed: random.characters(10, SEED_LETTERS), isTwin: twins && random.chance(0.5) };
      return taskId({ split, family: name, level: levels[(round + position) % levels.length]!, ...rest });
    });
  }

  async page(draw: Draw): Promise<TaskPage> {
    const { count = USUAL_COUNT, offset = 0 } = draw;
    const end = Math.min(count, offset + TASKS_PER_PAGE);
    const tasks: DrawnTask[] = [];
    for (const id of this.draw({ ...draw, count: end })) {
      const { family, level, split } = parseTaskId(id);
      const services = [...this.familyCalled(family, split).services];
      tasks.push({ id, prompt: this.written(id).prompt, family, level, services });
      await letOthersRun();
    }
    return { tasks, ...(end < count && { nextOffset: end }) };
  }

  /** The project's benchmark: one task of the test split for each built-in family and level. */
  benchmarkIds(): string[] {
    return FAMILIES.flatMap(({ name: family, twins = false }) =>
      LEVELS.map((level) => {
        const random = new Random(`${BENCHMARK} ${family} ${level}`);
        const name: TaskName = {
          split: "test",
          family,
          level,
          seed: random.characters(10, SEED_LETTERS),
          isTwin: twins && random.chance(0.5),
        };
        return taskId(name);
      }),
    );
  }

  async benchmark(): Promise<Suite> {
    const tests: Test[] = [];
    for (const id of this.benchmarkIds()) {
      tests.push(this.test(id));
      await letOthersRun();
    }
    const description = "A frozen draw from the test split: one generated task for each family and level.";
    const about = {
      id: HOME.suiteId,
      slug: BENCHMARK,
      name: BENCHMARK,
      description,
      owner: "generator",
      version: HOME.suiteVersion,
    };
    return { ...about, visibility: "public", created_at: HOME.time, updated_at: HOME.time, tests };
  }

  /** A company's template, as a seed file would hold it. */
  template(name: string): { service: string; seed: Record<string, unknown> } | undefined {
    for (const service of COMPANY_SERVICES) {
      const company = roster().find((one) => templateName(service.name, one) === name);
      if (company) return { service: service.name, seed: seedOf(service, company) };
    }
    return undefined;
  }

  private familyCalled(name: string, split: Split): Family {
    const family = this.families.find((one) => one.name === name);
    const known = this.families.map((one) => one.name);
    if (!family) throw new Refusal(400, `unknown task family ${JSON.stringify(name)}${suggestion(name, known)}`);
    if (family.heldOut && split !== "test") throw new Refusal(400, `the family ${name} is only in the test split`);
    return family;
  }

  private fitting(split: Split, names?: readonly string[], services?: readonly string[]): Family[] {
    const used = new Set(this.families.flatMap((family) => family.services));
    const unknown = services?.find((name) => !used.has(name));
    if (unknown !== undefined) {
      throw new Refusal(400, `no task family uses the service ${JSON.stringify(unknown)}${suggestion(unknown, used)}`);
    }
    const named = names ? [...new Set(names)].map((name) => this.familyCalled(name, split)) : this.families;
    const found = named
      .filter(({ heldOut }) => split === "test" || !heldOut)
      .filter((family) => services?.some((name) => family.services.includes(name)) ?? true);
    if (found.length === 0) throw new Refusal(400, `no family of the ${split} split fits these filters`);
    return found;
  }
}
