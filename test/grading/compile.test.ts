import fc from "fast-check";
import { expect, test } from "vitest";
import { compileSpec } from "../../src/grading/compile.js";
import { operators } from "../../src/grading/conditions/operators.js";
import { grade } from "../../src/grading/grade.js";
import { InvalidInput } from "../../src/grading/problems.js";
import { gradeSchema } from "../../src/grading/result.js";
import { add, edit, recordOf, remove, request, services } from "./world.js";

const guard = (more) => ({ assertions: [{ diff_type: "added", entity: "tasks", expected_count: 0, ...more }] });
const where = (written) => guard({ where: written });

test.each([
  [{}, "assertions: is required"],
  [{ assertions: [] }, "every run would pass"],
  [{ ...guard({}), aggregates: [] }, "aggregates: aggregates are not supported"],
  [{ ...guard({}), closedWorld: true }, 'closedWorld: unknown key "closedWorld"; did you mean "closed_world"?'],
  [guard({ entity: "task" }), 'assertions[0].entity: unknown table "task"; did you mean "tasks"?'],
  [guard({ entity: "users" }), "write desk.users or chat.users"],
  [guard({ diff_type: "add" }), 'assertions[0].diff_type: unknown value "add"; did you mean "added"?'],
  [guard({ expected_count: { min: 2, max: 1 } }), "min is above max"],
  [guard({ expected_count: {} }), "expected min, max or both"],
  [guard({ expected_count: -1 }), "assertions[0].expected_count"],
  [guard({ expected_changes: { title: "x" } }), 'only diff_type "changed"'],
  [guard({ diff_type: "changed", expected_changes: { title: { from: "a", too: "b" } } }), 'did you mean "to"?'],
  [guard({ diff_type: "unchanged", expected_count: 1 }), "takes no count"],
  [where({ titel: "x" }), 'assertions[0].where.titel: unknown column "titel"; did you mean "title"?'],
  [where(JSON.parse('{"__proto__": "x"}')), 'unknown column "__proto__"'],
  [
    where({ or: [{ title: { contain: "x" } }] }),
    'where.or[0].title.contain: unknown operator "contain"; did you mean "contains"?',
  ],
  [where({ title: { regex: "(" } }), "broken pattern: unterminated group"],
  [where({ title: { regex: "[a" } }), "broken pattern"],
  [where({ title: 1700000000.0001 }), "in quotes"],
  [where({ title: ["a", "b"] }), 'use "in"'],
  [where({ title: {} }), "expected a value or an operator"],
  [where({ title: { in: [] } }), "one or more"],
  [where({ title: { contains: "" } }), "at least one character"],
  [where({ "title.x": 1 }), "is not JSON"],
  [where({ not: {} }), "expected some columns"],
  [where({ points: "many" }), "expected a number"],
  [where({ points: { contains: "1" } }), "is for text"],
  [where({ done: "true" }), "expected true or false"],
  [where({ due: "2025-02-30" }), "expected a time"],
  [where({ due: { gt: "03/04/2025" } }), "expected a time"],
  [where({ title: { ref: "later.title" } }), 'unknown earlier assertion on rows "later"'],
  [where({ extra: { in: [{ ref: "a.b" }] } }), "cannot take this reference"],
  [
    { assertions: [{ call: "tasks.destroy", expected_count: 0 }] },
    '"tasks.destroy" is not an operation of desk or chat',
  ],
  [
    {
      assertions: [
        { id: "a", answer: "x" },
        { id: "a", answer: "y" },
      ],
    },
    'also called "a"',
  ],
  [{ assertions: [{ id: "a", call: "*" }, { order: ["a", "b"] }] }, "assertions[1].order[1]"],
  [{ assertions: [{ never: { entity: "tasks", where: { nope: 1 } } }] }, "assertions[0].never.where.nope"],
  [{ assertions: [{ anwser: "x" }] }, "expected one of the keys"],
  [{ ...guard({}), allow: [{ entity: "tasks", fields: ["ownr"] }] }, 'allow[0].fields[0]: unknown column "ownr"'],
])("refuses %j", async (spec, message) => {
  await expect(compileSpec(spec, services)).rejects.toThrow(message);
});

test("reports every problem at once", async () => {
  const { places } = await compileSpec(where({ a: 1, b: 2, title: { nope: 1 } }), services).catch((error) => error);
  expect(places.map(({ path }) => path.slice(3).join("."))).toEqual(["a", "b", "title.nope"]);
});

test("refuses nesting that would overflow the stack", async () => {
  let condition: unknown = "x";
  for (let level = 0; level < 50_000; level++) condition = { not: condition };
  await expect(compileSpec(where({ title: condition }), services)).rejects.toThrow("nest at most");
});

test("accepts notes, an empty where and ignore lists of unknown columns", async () => {
  const notes = { description: "d", metadata: { a: 1 }, _why: 1 };
  const spec = {
    ...guard({ ...notes, where: {} }),
    ...notes,
    version: "0.1",
    ignore_fields: { global: ["x"], y: ["z"] },
  };
  expect((await compileSpec(spec, services)).assertions).toHaveLength(1);
});

test("any spec gives a grade or a list of problems", async () => {
  const text = fc.oneof(
    fc.constantFrom("a", "10", "2025-03-01", "(", "(a+)+", "\\", "[]", "\ud800", "\0", " ", "-", "/"),
    fc.string({ unit: fc.constantFrom(..."a1 ()[]{}|\\^$.*+?-,#P<>=iZbw") }),
  );
  const scalar = fc.oneof(text, fc.integer({ min: -1, max: 3 }), fc.double(), fc.boolean(), fc.constant(null));
  const rarely = (usual) =>
    fc.oneof({ arbitrary: usual, weight: 30 }, { arbitrary: fc.jsonValue({ maxDepth: 2 }), weight: 1 });
  const keyed = (keys, value) => fc.dictionary(fc.constantFrom(...keys), value, { minKeys: 1, maxKeys: 1 });
  const reference = fc.record({ ref: fc.constantFrom("first.title", "first.extra", "first.points", "first.due") });
  const operand = rarely(fc.oneof(text, scalar, fc.array(scalar, { maxLength: 2 }), reference));
  const simple = fc.oneof(scalar, keyed([...operators.keys()], operand), keyed([...operators.keys()], operand));
  const condition = fc.oneof(
    simple,
    simple,
    keyed(["not"], simple),
    keyed(["and", "or"], fc.array(simple, { maxLength: 2 })),
  );
  const clause = rarely(keyed(["title", "points", "done", "due", "closedAt", "extra", "extra.a"], condition));
  const optional = (required, others) => fc.record({ ...required, ...others }, { requiredKeys: Object.keys(required) });
  const count = rarely(fc.oneof(fc.nat(2), fc.record({ min: fc.nat(2) })));
  const table = { entity: rarely(fc.constant("tasks")) };
  const assertion = fc.oneof(
    optional(
      { ...table, diff_type: fc.constantFrom("added", "removed", "unchanged"), where: clause },
      { expected_count: count },
    ),
    optional({ ...table, diff_type: fc.constant("changed") }, { where: clause, expected_changes: clause }),
    fc.record({ never: rarely(optional(table, { where: clause })) }),
    optional({ call: rarely(fc.constant("*")) }, { arguments: clause, expected_count: count }),
    fc.record({ answer: condition }),
  );
  const first = { id: "first", diff_type: "added", entity: "tasks" };
  const specs = optional(
    { assertions: rarely(assertion.map((one) => [first, one])) },
    {
      closed_world: rarely(fc.boolean()),
      allow: rarely(fc.array(optional(table, { where: clause }), { maxLength: 1 })),
    },
  );
  const row = { id: "a", title: "a (10", points: 1, done: true, due: "2025-03-01", closedAt: null, extra: { a: [1] } };
  const record = recordOf(
    [
      add("tasks", row),
      edit("tasks", { ...row, id: "b" }, { title: null, points: 2 }),
      remove("tasks", { ...row, id: "c" }),
    ],
    { answer: "10", requests: [request(1, [{ operation: "tasks.list", arguments: row }])] },
  );

  const seen = { passed: 0, failed: 0, error: 0, refused: 0 };
  const property = fc.asyncProperty(rarely(specs), async (spec) => {
    try {
      const result = gradeSchema.parse(grade(await compileSpec(spec, services), record));
      expect(result.passed).toBe(result.failures.length === 0);
      expect(result.passed).toBe(result.reward === 1);
      seen[result.status]++;
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
      expect(error.message).not.toBe("");
      seen.refused++;
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 3000 });
  expect(Math.min(seen.passed, seen.failed, seen.refused)).toBeGreaterThan(50);
}, 60_000);
