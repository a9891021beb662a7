// What holds of every family, with no server.
import { describe, expect, test } from "vitest";
import { REFUSAL_LINE } from "../../src/grading/refusals.js";
import { services } from "../../src/services/registry.js";
import { checkedTest, trustedTest } from "../../src/tasks/as-test.js";
import { roster } from "../../src/tasks/companies/roster.js";
import { FAMILIES } from "../../src/tasks/families/index.js";
import { Redraw } from "../../src/tasks/family.js";
import { Generator } from "../../src/tasks/generator.js";
import { Random } from "../../src/tasks/random.js";
import { Task } from "../../src/tasks/task.js";

const generator = new Generator();
const rowsOf = (task: any): string[] =>
  Object.values<any>(task.setup).flatMap((tables) =>
    Object.values<any[]>(tables)
      .flat()
      .map((row) => JSON.stringify(row)),
  );

function anyJob(family: (typeof FAMILIES)[number]) {
  for (let attempt = 0; ; attempt += 1) {
    try {
      return family.build(new Task(roster()[0]!, 2, new Random(`job ${attempt}`), false));
    } catch (error) {
      if (!(error instanceof Redraw) || attempt > 50) throw error;
    }
  }
}

describe.each(FAMILIES.map((family) => [family.name, family] as const))("%s", (name, family) => {
  const tasks = generator
    .draw({ split: "test", family: [name], count: 10, seed: "every level" })
    .map((id) => generator.written(id));

  test("has at least six phrasings, and uses services that exist", () => {
    expect(new Set(anyJob(family).asks).size).toBeGreaterThanOrEqual(6);
    expect(services.map((service) => service.name)).toEqual(expect.arrayContaining([...family.services]));
  });

  test("gives whole tasks at every level, the same each time", () => {
    expect(new Set(tasks.map((task: any) => task.metadata.level)).size).toBe(5);
    for (const task of tasks) {
      expect(task.prompt.endsWith(REFUSAL_LINE)).toBe(true);
      expect(JSON.stringify(task)).not.toMatch(/undefined|NaN|\[object /);
      expect((task.counterexamples as unknown[]).length).toBeGreaterThan(0);
      expect(Object.keys(task.setup as object).filter((service) => !family.services.includes(service))).toEqual([]);
    }
    expect(new Generator().written(tasks[0]!.id)).toEqual(tasks[0]);
  });

  test("gives tests that a suite file could hold", () => {
    for (const task of tasks) expect(trustedTest(task)).toEqual(checkedTest(task));
  });

  test("plants more at level 5 than at level 1", () => {
    const sizes = (level: number) =>
      tasks.filter((task: any) => task.metadata.level === level).map((task) => rowsOf(task).length);
    expect(Math.min(...sizes(5))).toBeGreaterThan(2 * Math.max(...sizes(1)));
  });

  if (!family.twins) return;
  test("has twins with one prompt and nearly one world, of which just one is refused", () => {
    for (const { id } of tasks) {
      const [one, twin] = ["", ".twin"].map((end): any => generator.written(id.replace(/\.twin$/, "") + end));
      expect(twin.prompt).toBe(one.prompt);
      expect([one, twin].map(({ solution }) => /^CANNOT/.test(solution.answer ?? ""))).toEqual([false, true]);
      const shared = new Set(rowsOf(one));
      expect(rowsOf(twin).filter((row) => !shared.has(row)).length).toBeLessThanOrEqual(8);
    }
  });
});
