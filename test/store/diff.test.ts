import { expect, test } from "vitest";
import type { Change, Origin } from "../../src/store/changes.js";
import { foldAgentDiff, foldDiff } from "../../src/store/diff.js";
import type { Row } from "../../src/store/tables.js";
import { NO_CHANGES } from "../support/company.js";

const place = { __table__: "issues", __service__: "test" };

/** One row's life: each step gives who wrote and what the row became. */
function history(start: Row | null, ...steps: [Origin, Row | null][]): Change[] {
  return steps.map(([origin, after], index) => {
    const before = index === 0 ? start : steps[index - 1]![1];
    return { request: index + 1, origin, service: "test", table: "issues", key: "[1]", before, after, bookkeeping: [] };
  });
}

const row = (state: string, owner = "nobody") => ({ state, owner });

test("the script's changes are marked field by field, and are not the agent's", () => {
  const changes = history(row("todo"), ["script", row("todo", "kim")], ["agent", row("done", "kim")]);
  expect(foldDiff(changes).updates).toEqual([
    { ...place, before: row("todo"), after: row("done", "kim"), __script__: ["owner"] },
  ]);
  expect(foldAgentDiff(changes).updates).toEqual([{ ...place, before: row("todo", "kim"), after: row("done", "kim") }]);
});

test("a row that only the script added is nothing to the agent", () => {
  const changes = history(null, ["script", row("todo")]);
  expect(foldDiff(changes).inserts).toEqual([{ ...row("todo"), ...place, __script__: true }]);
  expect(foldAgentDiff(changes)).toEqual(NO_CHANGES);
});

test("to edit or delete what the script added is a change or a removal", () => {
  const added: [Origin, Row] = ["script", row("todo")];
  expect(foldAgentDiff(history(null, added, ["agent", row("done")]))).toEqual({
    ...NO_CHANGES,
    updates: [{ ...place, before: row("todo"), after: row("done") }],
  });
  const deleted = history(null, added, ["agent", null]);
  expect(foldDiff(deleted)).toEqual(NO_CHANGES);
  expect(foldAgentDiff(deleted).deletes).toEqual([{ ...row("todo"), ...place }]);
});

test("what the agent did stands when the script overwrites or deletes it", () => {
  const reopened = history(row("todo"), ["agent", row("done")], ["script", row("todo")]);
  expect(foldAgentDiff(reopened).updates).toEqual([{ ...place, before: row("todo"), after: row("done") }]);
  const removed = history(null, ["agent", row("todo")], ["script", row("done")], ["script", null]);
  expect(foldAgentDiff(removed).inserts).toEqual([{ ...row("todo"), ...place }]);
});

test("the script's edit of the agent's new row is not credited to the agent", () => {
  const changes = history(null, ["agent", row("todo")], ["script", row("todo", "kim")], ["agent", row("done", "kim")]);
  expect(foldAgentDiff(changes).inserts).toEqual([{ ...row("done"), ...place }]);
});

test("overwriting the script's value counts, even with the value that was there at first", () => {
  const changes = history(row("todo"), ["agent", row("doing")], ["script", row("done")], ["agent", row("todo")]);
  expect(foldAgentDiff(changes).updates).toEqual([{ ...place, before: row("done"), after: row("todo") }]);
});

test("changed then changed back is nothing, whatever the script did to other fields", () => {
  const changes = history(
    row("todo"),
    ["agent", row("done")],
    ["script", row("done", "kim")],
    ["agent", row("todo", "kim")],
  );
  expect(foldAgentDiff(changes)).toEqual(NO_CHANGES);
});
