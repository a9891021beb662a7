import { expect, test } from "vitest";
import { cli, say, suiteOf, useFolder } from "../suites/fixtures.js";
import { useStage } from "../support/stage.js";

const stage = useStage();
const folder = useFolder();
const onServer = (name: string, ...more: string[]) => cli([name, "--server", stage.url, ...more]);

test.each([
  ["run --template slack_base true", true],
  ["eval slack-bench true -s", true],
  ["run --nope -- true", false],
  ["check --nope", false],
])("after %s, a reminder of the two dashes: %s", async (words, isReminded) => {
  const { status, stderr } = await cli(words.split(" "));
  expect([status, stderr.includes("Put -- before the command")]).toEqual([2, isReminded]);
});

test("an unknown template leads to --seeds, unless it is only misspelt", async () => {
  const suite = folder.write("mine.json", suiteOf([say("x")], { seed_template: "shop" }));
  expect((await onServer("check", suite)).stdout).toContain("--seeds DIR");
  expect((await onServer("run", "--template", "shop.yaml", "--", "true")).stderr).toContain("--seeds DIR");
  expect((await onServer("run", "--template", "slack_bsae", "--", "true")).stderr).toMatch(/"slack_base"\?\n$/);
});

test("an unknown suite leads to --testsuites", async () => {
  expect((await onServer("eval", "mine", "--", "true")).stderr).toContain("--testsuites DIR");
});
