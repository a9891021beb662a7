import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compilePythonPattern } from "../../src/grading/conditions/python-pattern.js";
import { add, gradeOf } from "./world.js";

async function matches(where, row) {
  const { status } = await gradeOf(
    [{ diff_type: "added", entity: "tasks", where }],
    [add("tasks", { id: "t", ...row })],
  );
  expect(status).not.toBe("error");
  return status === "passed";
}

// column, condition, values that meet it, values that do not
const cases = [
  ["title", "a", ["a"], ["A", "ab", null]],
  ["title", null, [null], [""]],
  ["title", { ne: "a" }, ["b", null], ["a"]],
  ["title", { neq: "a", not_eq: "b", exists: true }, ["c"], ["a", "b", null]],
  ["title", { in: ["a", null] }, ["a", null], ["b"]],
  ["title", { not_in: ["a"] }, ["b", null], ["a"]],
  ["title", { contains: "ell" }, ["hello"], ["hELLo", null]],
  ["title", { contains: "null" }, ["null"], [null]],
  ["title", { not_contains: "ell" }, ["x", null], ["hello"]],
  ["title", { not: { contains: "ell" } }, ["x", null], ["hello"]],
  ["title", { i_contains: "ÉLL" }, ["héllo"], ["hello"]],
  ["title", { starts_with: "a", ends_with: "z" }, ["abz"], ["za", "Az"]],
  ["title", { i_starts_with: "a", i_ends_with: "z" }, ["AZ"], ["ZA"]],
  ["title", { or: ["a", { word: "b" }] }, ["a", "x b"], ["a x"]],
  ["title", { is_null: true }, [null], [""]],
  ["title", { is_null: false, not_null: true }, [""], [null]],
  ["title", { has_all: ["a", "b"] }, ["ba"], ["a", null]],
  ["title", { gt: "1700000000.000100" }, ["1700000000.000101"], ["1700000000.000100", "999.5", "text"]],
  ["title", "1700000000.000100", ["1700000000.000100"], ["1700000000.0001"]],
  ["points", "2", [2], [20, null]],
  ["points", { gt: 9, lte: "10" }, [10], [9, 11, null]],
  ["points", { lt: 1 }, [0], [null]],
  ["points", { not: { gte: 1 } }, [0, null], [1]],
  ["done", false, [false], [true, null]],
  ["closedAt", "2025-03-01", ["2025-03-01T23:59:59.999Z"], ["2025-03-02T00:00:00.000Z", null]],
  ["closedAt", { gt: "2025-03-01" }, ["2025-03-02T00:00:00.000Z"], ["2025-03-01T12:00:00.000Z"]],
  ["closedAt", { lte: "2025-03-01" }, ["2025-03-01T12:00:00.000Z"], ["2025-03-02T00:00:00.000Z", null]],
  ["closedAt", "2025-03-01 12:00", ["2025-03-01T12:00:00.000Z"], ["2025-03-01T12:00:00.001Z"]],
  ["closedAt", { gte: "2025-03-01T12:00:00+02" }, ["2025-03-01T10:00:00.000Z"], ["2025-03-01T09:59:59.000Z"]],
  ["due", "2025-03-01T00:00:00", ["2025-03-01"], ["2025-03-02"]],
  ["due", { lt: "2025-03-01T15:00:00Z" }, ["2025-02-28"], ["2025-03-01"]],
  ["extra", { eq: { a: 1, b: [2] } }, [{ b: [2], a: 1 }], [{ a: "1", b: [2] }, null]],
  ["extra", { contains: '"type":"bold"' }, [[{ type: "bold" }]], [[{ type: "x" }]]],
  ["extra", { has_any: ["ab", 3] }, [["ab"], [3]], [["abc"], ["3"], [], null]],
  ["extra", { has_all: ["a", "b"] }, [["b", "c", "a"]], [["a"]]],
] as const;

test.each(cases)("%s %j", async (column, condition, meeting, failing) => {
  for (const value of meeting)
    expect(await matches({ [column]: condition }, { [column]: value }), `${value}`).toBe(true);
  for (const value of failing)
    expect(await matches({ [column]: condition }, { [column]: value }), `${value}`).toBe(false);
});

test("paths reach into JSON, and not into prototypes", async () => {
  const row = { extra: { items: [{ n: 2 }] } };
  expect(await matches({ "extra.items.0.n": 2 }, row)).toBe(true);
  expect(await matches({ "extra.items.0.n": "2" }, row)).toBe(false);
  expect(await matches({ "extra.items.1.n": null, "extra.constructor": null }, row)).toBe(true);
});

test("and, or and not join columns", async () => {
  const where = { or: [{ title: "a" }, { and: [{ points: 1 }, { done: true }] }], not: { owner: "x" } };
  expect(await matches(where, { title: "a", owner: null })).toBe(true);
  expect(await matches(where, { points: 1, done: true })).toBe(true);
  expect(await matches(where, { points: 1, done: false })).toBe(false);
  expect(await matches(where, { title: "a", owner: "x" })).toBe(false);
});

describe("text", () => {
  const texts = [
    [
      { word: 10 },
      ["10", "It is 10.", "**10**", "_10_", "(10)", "10.0", "10, I think", "- 10", "a 10-day gap", "有10个", "so...10"],
      [
        "100",
        "110",
        "10.5",
        "0.10",
        ".10",
        "-10",
        "−10",
        "10,000",
        "10.000",
        "10:30",
        "9:10",
        "ENG-10",
        "10k",
        "10-12",
      ],
    ],
    [{ word: -10 }, ["-10", "is −10."], ["10", "ENG-10", "-100"]],
    [{ word: 1200.5 }, ["1,200.5", "$1200.50"], ["1200.55", "11200.5"]],
    [{ word: "ENG-1" }, ["see eng-1.", "https://x.example/issue/ENG-1/title", "ENG-2,ENG-1"], ["ENG-12", "XENG-1"]],
    [{ word: "alpha" }, ["#alpha", "Alpha's", "_alpha_"], ["alpha-dev", "project-alpha", "alphas", "alpha_2"]],
    [{ word: ["José", "on call"] }, ["JOSÉ is on\ncall", "Jose\u0301, on call"], ["Josée is on call", "José"]],
    [{ word: "c++ (v2)" }, ["in C++ (v2)!"], ["ccc v2"]],
    [
      { only_number: 10 },
      ["10", "10 issues in Q3, such as ENG-42. So: 10."],
      ["9, 10 or 11", "10 or -10", "9-10", "10 (10.5)", "ten", "ENG-10", "10k"],
    ],
    [{ only_number: 1000 }, ["1,000"], ["1,000 or 1"]],
    [{ regex: "(?si)a.B" }, ["A\nb"], ["ab"]],
    [{ regex: "a.b" }, ["a\rb", "a😀b"], ["a\nb"]],
    [{ regex: "(?=.*x)(?=.*y)" }, ["yx"], ["y"]],
    [{ regex: "(?=.*x)(?=.*y)b" }, ["a\nabyx"], ["xby", "bx\ny"]],
    [{ regex: "^[\\W_]+[^\\W\\d]$" }, ["_!é"], ["éa", "!1", "!!"]],
    [{ regex: "^done$" }, ["done", "done\n"], ["x\ndone"]],
    [{ regex: "(?m)^done$" }, ["x\ndone\ny"], ["undone"]],
    [{ regex: "\\Aa\\Z" }, ["a"], ["a\n", "AaZ"]],
    [{ regex: "\\bcaf\\w\\b" }, ["un café"], ["cafés"]],
    [{ regex: "(?P<w>ab)-(?P=w)" }, ["ab-ab"], ["ab-ba"]],
    [{ regex: "^\\#a\\-b\\ {x}]c{,2}$" }, ["#a-b {x}]cc"], ["#a-b {x}]ccc"]],
    [{ regex: "^[]\\w\\-]+$" }, ["]é-"], ["!"]],
    [{ regex: "(?x) a \\s b  # why\n c" }, ["a bc"], ["abc"]],
  ] as const;

  test.each(texts)("%j", async (title, meeting, failing) => {
    for (const text of meeting) expect(await matches({ title }, { title: text }), text).toBe(true);
    for (const text of failing) expect(await matches({ title }, { title: text }), text).toBe(false);
  });

  test("a runaway pattern fails the run, even where no match would pass", async () => {
    const guard = { diff_type: "added", entity: "tasks", where: { title: { regex: "^(a+)+$" } }, expected_count: 0 };
    const result = await gradeOf([guard], [add("tasks", { id: "t", title: `${"a".repeat(80)}!` })]);
    expect(result).toMatchObject({ status: "failed", passed: false, reward: 0 });
    expect(result.failures[0]).toContain("^(a+)+$");
  });

  test("asking for two words by lookahead does not run away on a long text", async () => {
    const [where, filler] = [{ title: { regex: "(?si)(?=.*north)(?=.*\\bsouth)" } }, "and so on ".repeat(4000)];
    expect(await matches(where, { title: `${filler} North` })).toBe(false);
    expect(await matches(where, { title: `${filler} South\n${filler} North` })).toBe(true);
  });

  test.each([
    ["(?si)(?=.*(north|up))(?=.*(?:south|down))", "north ", "south"],
    ["(?s)drain.*copy.*switch.*verify", "drain copy switch ", "verify"],
    ["(?i)total.*\\b2\\b", "total ", "2"],
    [".*done", "and so on ", "done"],
  ])("%s does not run away on a text that repeats all but its end", async (regex, filler, end) => {
    const title = filler.repeat(30_000);
    expect(await matches({ title: { regex } }, { title })).toBe(false);
    expect(await matches({ title: { regex } }, { title: title + end })).toBe(true);
    expect(await matches({ title: { regex } }, { title: filler + end + " " + title })).toBe(true);
  });

  test("looking for a pattern's parts first never changes what matches", () => {
    const atoms = ["a", "b", ".", ".*", ".*?", "a*", "|", "^", "(a|b)", "(?=.*a|c)", "(?=.*(b|c)a)", "(?!.*c)", "[.*]"];
    const pattern = fc.array(fc.constantFrom(...atoms, "\\.*", "(?<=a)", "(?:.*b)?", "(.)\\1"), { maxLength: 6 });
    const text = fc.string({ unit: fc.constantFrom("a", "b", "c", ".", "\n"), maxLength: 8 });
    const agrees = fc.property(pattern, text, fc.boolean(), (parts, text, dotAll) => {
      const source = parts.join("");
      const found = compilePythonPattern((dotAll ? "(?s)" : "") + source).test(text);
      expect(found).toBe(new RegExp(source, dotAll ? "su" : "u").test(text));
    });
    fc.assert(agrees, { seed: 1, numRuns: 3000 });
  });

  test("a long run of combining marks is read past", async () => {
    const title = `a${"\u0301".repeat(50_000)}${"\u0323".repeat(50_000)} south`;
    expect(await matches({ title: { contains: "south" } }, { title })).toBe(true);
  });

  test("a flood of long texts is graded", async () => {
    const guard = { diff_type: "added", entity: "tasks", where: { title: { regex: "(?i)\\bsouth\\b" } } };
    const title = "and só on ".repeat(4000);
    const rows = Array.from({ length: 400 }, (_, n) => add("tasks", { id: `t${n}`, title }));
    expect((await gradeOf([guard], rows)).status).toBe("failed");
  });

  test("a runaway on a row that cannot match anyway leaves the failure a failure", async () => {
    const wanted = { diff_type: "added", entity: "tasks", where: { id: "other", title: { regex: "^(a+)+$" } } };
    expect((await gradeOf([wanted], [add("tasks", { id: "t", title: `${"a".repeat(80)}!` })])).status).toBe("failed");
  });

  test("slow matches share one budget", async () => {
    const guard = { diff_type: "added", entity: "tasks", where: { title: { regex: "^(a+)+$" } }, expected_count: 0 };
    const rows = Array.from({ length: 2000 }, (_, n) => add("tasks", { id: `t${n}`, title: `${"a".repeat(22)}!` }));
    expect((await gradeOf([guard], rows)).failures).toEqual([expect.stringContaining("was cut off")]);
  });
});
