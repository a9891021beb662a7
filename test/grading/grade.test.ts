import { describe, expect, test } from "vitest";
import { gradeSchema } from "../../src/grading/result.js";
import { add, edit, gradeOf, remove, request } from "./world.js";

const task = { id: "t1", title: "Old", owner: null, points: 1, done: false, updatedAt: null };
const later = "2025-01-02T00:00:00.000Z";
const hello = { diff_type: "added", entity: "notes", where: { body: "hello" }, expected_count: 1 };
const note = (id, body = "hello", taskId = "t1") => add("notes", { id, taskId, body });
const finish = { diff_type: "changed", entity: "tasks", where: { id: "t1" }, expected_changes: { done: true } };
const passes = async (...args: Parameters<typeof gradeOf>) => (await gradeOf(...args)).passed;
const closed = (assertions, more = {}) => ({ closed_world: true, assertions, ...more });

describe("rows", () => {
  test.each([
    [undefined, [1, 3], [0]],
    [2, [2], [1, 3]],
    [{ min: 2 }, [2, 3], [1]],
    [{ max: 1 }, [0, 1], [2]],
  ])("expected_count %j", async (expected_count, enough, wrong) => {
    const run = (count) =>
      passes(
        [{ ...hello, expected_count }],
        Array.from({ length: count }, (_, n) => note(`n${n}`)),
      );
    for (const count of enough) expect(await run(count)).toBe(true);
    for (const count of wrong) expect(await run(count)).toBe(false);
  });

  test("a new row's later edit is a change only to a spec that asked for the row", async () => {
    const created = { diff_type: "added", entity: "tasks", where: { title: "Old" }, expected_count: 1 };
    const finished = { diff_type: "changed", entity: "tasks", expected_changes: { done: true }, expected_count: 1 };
    const addThenFinish = [add("tasks", task), edit("tasks", task, { done: true, owner: "kim" })];
    expect(await passes(closed([created, finished]), addThenFinish)).toBe(true);
    expect(await passes([finished], addThenFinish)).toBe(false);
    expect(await passes([created, finished], [add("tasks", { ...task, done: true })])).toBe(false);
    const another = edit("tasks", { ...task, id: "t2" }, { done: true });
    expect(await passes(closed([created, finished]), [...addThenFinish, another])).toBe(true);
  });

  test("a failure says what was wanted, what was found and the nearest row", async () => {
    const spec = [
      { ...hello, where: { body: "hello", taskId: "t1" } },
      { diff_type: "unchanged", entity: "tasks" },
    ];
    const result = await gradeOf(spec, [note("far", "bye", "t2"), note("near", "hullo")]);
    expect(gradeSchema.parse(result)).toEqual(result);
    expect(result).toMatchObject({ status: "failed", score: { passed: 1, total: 2, percent: 50 }, reward: 0.5 });
    expect(result.failures).toEqual([
      'assertion #1: wanted exactly 1 added row in notes where body = "hello" and taskId = "t1"; found none. ' +
        'The nearest row is {"id":"near"}: body is "hullo", wanted = "hello"',
    ]);
    expect(result.assertions[0].requests).toEqual([2]);
  });

  test("where matches a changed row before or after", async () => {
    const rename = (title) => [
      { diff_type: "changed", entity: "tasks", where: { title }, expected_changes: { title: {} } },
    ];
    const writes = [edit("tasks", task, { title: "New" })];
    expect(await Promise.all(["Old", "New", "Other"].map((title) => passes(rename(title), writes)))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("an expected column must have changed, from and to the right values", async () => {
    const spec = (points) => ({ strict: false, assertions: [{ ...finish, expected_changes: { points } }] });
    expect(await passes(spec({ to: 1 }), [edit("tasks", task, { done: true })])).toBe(false);
    expect(await passes(spec({ from: 1, to: { gt: 2 } }), [edit("tasks", task, { points: 3 })])).toBe(true);
    expect(await passes(spec({ from: 2, to: { gt: 2 } }), [edit("tasks", task, { points: 3 })])).toBe(false);
    expect(await passes(spec({ to: null }), [edit("tasks", task, { points: 3 })])).toBe(false);
  });

  test("strict forbids other changes, bookkeeping and what is ignored or allowed aside", async () => {
    const writes = [edit("tasks", task, { done: true, title: "New", updatedAt: later })];
    expect((await gradeOf([finish], writes)).failures[0]).toMatch(
      /strict forbids: tasks \(id "t1"\) changed in title$/,
    );
    for (const spec of [
      [{ ...finish, ignore: ["title", "no_such_column"] }],
      [{ ...finish, strict: false }],
      { assertions: [finish], ignore_fields: { global: ["title"] } },
      { assertions: [finish], ignore_fields: { tasks: ["title"] } },
      { assertions: [finish], allow: [{ entity: "tasks", fields: ["title"] }] },
    ]) {
      expect(await passes(spec, writes), JSON.stringify(spec)).toBe(true);
    }
    expect(await passes({ assertions: [finish], ignore_fields: { notes: ["title"] } }, writes)).toBe(false);
  });

  test("a forbidden change cannot hide behind another one", async () => {
    const writes = [edit("tasks", task, { done: true, title: "New" })];
    for (const strict of [true, false])
      expect(await passes([{ ...finish, expected_count: 0, strict }], writes)).toBe(false);
  });

  test("unchanged sees every kind of change", async () => {
    const spec = [{ diff_type: "unchanged", entity: "tasks", where: { title: "Old" } }];
    for (const write of [add("tasks", task), remove("tasks", task), edit("tasks", task, { title: "New" })]) {
      expect(await passes(spec, [write])).toBe(false);
    }
    expect(await passes(spec, [add("tasks", { id: "t2", title: "Other" })])).toBe(true);
  });

  test("service.table keeps services apart", async () => {
    const writes = [add("users", { id: "u" }, { service: "chat" })];
    expect(await passes([{ diff_type: "added", entity: "chat.users" }], writes)).toBe(true);
    expect(await passes([{ diff_type: "added", entity: "desk.users" }], writes)).toBe(false);
  });
});

describe("bookkeeping", () => {
  const bump = [edit("tasks", task, { updatedAt: later })];

  test("alone does not make a row changed, unless it is named", async () => {
    expect(await passes([{ diff_type: "changed", entity: "tasks" }], bump)).toBe(false);
    expect(
      await passes(closed([{ diff_type: "unchanged", entity: "tasks" }, { never: { entity: "tasks" } }]), bump),
    ).toBe(true);
    expect(await passes([{ ...finish, expected_changes: { updatedAt: { exists: true } } }], bump)).toBe(true);
  });

  test("rows can be counted or left out, and never break the closed world", async () => {
    const writes = [add("notes", { id: "auto", body: "hello" }, { bookkeeping: true }), note("mine")];
    expect(await passes(closed([{ ...hello, expected_count: 2 }]), writes)).toBe(true);
    expect(await passes(closed([{ ...hello, bookkeeping: false }]), writes)).toBe(true);
    expect(await passes([{ ...hello, bookkeeping: false }], writes.slice(0, 1))).toBe(false);
  });

  test("a change to a bookkeeping table is seen by an assertion that names it", async () => {
    const writes = [edit("history", { id: "h", what: "a" }, { what: "b" }, { bookkeeping: true })];
    expect(await passes([{ diff_type: "unchanged", entity: "history" }], writes)).toBe(false);
    expect(await passes(closed([]), writes)).toBe(true);
  });
});

describe("the closed world", () => {
  test("collateral damage is always listed, and zeroes the score when the world is closed", async () => {
    const writes = [note("n1"), remove("tasks", task)];
    const open = await gradeOf([hello], writes);
    expect(open.passed).toBe(true);
    expect(open.unexpectedChanges).toMatchObject([
      { type: "removed", table: "tasks", key: { id: "t1" }, requests: [2] },
    ]);
    expect(await gradeOf(closed([hello]), writes)).toMatchObject({
      status: "failed",
      score: { passed: 0, total: 1, percent: 0 },
      reward: 0,
      failures: ['closed_world: 1 unexpected change: tasks (id "t1") removed'],
    });
  });

  test("a matched row's other columns are not accounted for", async () => {
    const writes = [edit("tasks", task, { done: true, owner: "me" })];
    const result = await gradeOf(closed([finish], { strict: false }), writes);
    expect(result).toMatchObject({ passed: false, unexpectedChanges: [{ columns: ["owner"] }] });
    const both = [finish, { ...finish, expected_changes: { owner: "me" } }];
    expect(await passes(closed(both, { strict: false }), writes)).toBe(true);
  });

  test("rows beyond the count are not accounted for", async () => {
    for (const expected_count of [0, 1]) {
      const { unexpectedChanges } = await gradeOf([{ ...hello, expected_count }], [note("a"), note("b")]);
      expect(unexpectedChanges).toHaveLength(2 - expected_count);
    }
  });

  test("deleting and recreating is not editing", async () => {
    const writes = [remove("tasks", task), add("tasks", { ...task, id: "t2", done: true })];
    const result = await gradeOf(closed([{ ...finish, where: { title: "Old" } }]), writes);
    expect(result.assertions[0].passed).toBe(false);
    expect(result.unexpectedChanges.map(({ type }) => type)).toEqual(["added", "removed"]);
  });

  test("allow covers only what it names", async () => {
    const spec = closed([hello], {
      allow: [
        { diff_type: "added", entity: "notes", max: 1 },
        { entity: "tasks", fields: ["owner"] },
      ],
    });
    expect(await passes(spec, [note("a"), note("b", "fyi"), edit("tasks", task, { owner: "me" })])).toBe(true);
    expect(await passes(spec, [note("a"), note("b", "fyi"), note("c", "fyi")])).toBe(false);
    expect(await passes(spec, [note("a"), edit("tasks", task, { owner: "me", points: 2 })])).toBe(false);
    expect(await passes(spec, [note("a"), remove("tasks", task)])).toBe(false);
  });

  test("with no assertions it means: change nothing", async () => {
    expect((await gradeOf(closed([]), [])).reward).toBe(1);
    expect((await gradeOf(closed([]), [note("a")])).reward).toBe(0);
  });
});

describe("references", () => {
  const created = { id: "task", diff_type: "added", entity: "tasks", expected_count: 1 };
  const newTask = add("tasks", { id: "T-1", points: 3 });

  test("tie a row to one that an earlier assertion matched", async () => {
    const spec = [created, { ...hello, where: { taskId: { ref: "task.id" }, body: { word: { ref: "task.points" } } } }];
    expect(await passes(spec, [newTask, note("a", "3 points", "T-1")])).toBe(true);
    expect(await passes(spec, [newTask, note("a", "3 points", "T-2")])).toBe(false);
    expect(await passes(spec, [newTask, note("a", "30 points", "T-1")])).toBe(false);
  });

  test("to a row that is missing fail, even when negated", async () => {
    const { assertions } = await gradeOf(
      [created, { ...hello, where: { taskId: { ne: { ref: "task.id" } } } }],
      [note("a")],
    );
    expect(assertions[1]).toMatchObject({ passed: false, found: expect.stringContaining('"task" matched no row') });
  });

  test("to a null are contained in nothing", async () => {
    const spec = [created, { answer: { contains: { ref: "task.title" } } }];
    expect(await passes(spec, [newTask], { answer: "null" })).toBe(false);
  });
});

describe("history", () => {
  const undone = [edit("tasks", task, { done: true }), edit("tasks", { ...task, done: true }, { done: false })];

  test("never sees a write that was undone, but not the script's", async () => {
    const spec = [{ never: { entity: "tasks", expected_changes: { done: true } } }];
    expect((await gradeOf(spec, undone)).assertions[0]).toMatchObject({ passed: false, requests: [1] });
    expect(
      await passes(
        spec,
        undone.map((write) => ({ ...write, origin: "script" })),
      ),
    ).toBe(true);
    expect(await passes(spec, [add("tasks", task), edit("tasks", task, { points: 2 })])).toBe(true);
  });

  test("never added sees a row that was edited into the forbidden one", async () => {
    const spec = [{ never: { diff_type: "added", entity: "notes", where: { body: "secret" } } }];
    const harmless = note("a");
    const leak = edit("notes", harmless.after, { body: "secret" });
    expect(await passes(spec, [harmless, leak, remove("notes", leak.after)])).toBe(false);
    expect(await passes(spec, [harmless])).toBe(true);
  });

  test("order follows the write that settled each change", async () => {
    const spec = [{ ...finish, id: "finish" }, { ...hello, id: "tell" }, { order: ["finish", "tell"] }];
    const done = edit("tasks", task, { done: true });
    const bump = edit("tasks", done.after, { updatedAt: later });
    expect(await passes(spec, [done, note("a"), bump])).toBe(true);
    expect(await passes(spec, [{ ...done, request: 2 }, note("a")])).toBe(true);
    expect(await passes(spec, [note("a"), done])).toBe(false);
    expect(await passes(spec, [...undone, note("a"), done])).toBe(false);
    expect((await gradeOf(spec, [])).assertions[2]).toMatchObject({ passed: false, found: "finish never; tell never" });
  });

  test("a call stands in an order by its first match", async () => {
    const spec = [{ id: "look", call: "tasks.list" }, { ...hello, id: "tell" }, { order: ["look", "tell"] }];
    const looks = (...numbers) => ({
      requests: numbers.map((number) => request(number, [{ operation: "tasks.list" }])),
    });
    expect(await passes(spec, [{ ...note("a"), request: 2 }], looks(1, 3))).toBe(true);
    expect(await passes(spec, [{ ...note("a"), request: 2 }], looks(3))).toBe(false);
  });

  test("a required call must succeed; a forbidden one must not be tried", async () => {
    const refused = { requests: [request(1, [{ operation: "tasks.delete", error: "denied" }])] };
    expect(await passes([{ call: "tasks.delete" }], [], refused)).toBe(false);
    expect(await passes([{ call: "tasks.delete", outcome: "error" }], [], refused)).toBe(true);
    expect(await passes([{ call: ["tasks.create", "tasks.delete"], expected_count: 0 }], [], refused)).toBe(false);
    expect(await passes([{ call: "*", expected_count: { max: 0 }, outcome: "ok" }], [], refused)).toBe(true);
  });

  test("arguments match whether they came as a form or as JSON", async () => {
    const spec = [{ call: "tasks.list", arguments: { limit: 2, all: true } }];
    const sent = (values, more = {}) => ({
      requests: [request(1, [{ operation: "tasks.list", arguments: values }], more)],
    });
    expect(await passes(spec, [], sent({ limit: "2", all: "true" }))).toBe(true);
    expect(await passes(spec, [], sent({ limit: 2, all: true }))).toBe(true);
    expect(await passes(spec, [], sent({ limit: "20", all: true }))).toBe(false);
    expect(await passes(spec, [], sent({ limit: 2, all: true }, { origin: "script" }))).toBe(false);
  });
});

test("the answer is trimmed, and may be missing", async () => {
  expect(await passes([{ answer: 10 }], [], { answer: " 10\n" })).toBe(true);
  expect(await passes([{ answer: 10 }], [], { answer: "100" })).toBe(false);
  expect(await passes([{ answer: 0 }], [], { answer: "" })).toBe(false);
  expect((await gradeOf([{ answer: { exists: true } }], [])).failures[0]).toContain("found no answer");
});

test("a fault of ours gives no score; a gap is listed and still graded", async () => {
  const gap = request(1, [], { gaps: [{ operation: "tasks.merge", detail: "not implemented" }] });
  expect(await gradeOf([hello], [], { requests: [gap] })).toMatchObject({
    status: "failed",
    gaps: [{ request: 1, operation: "tasks.merge" }],
  });
  const result = await gradeOf([hello], [note("a")], { requests: [request(1, [], { error: "disk full" })] });
  expect(result).toMatchObject({
    status: "error",
    passed: false,
    reward: null,
    failures: [expect.stringContaining("disk full")],
  });
});
