import { mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { unlessCurrent } from "../../scripts/unless-current.mjs";
import { temporaryFolder } from "../support/process.js";

test("a product is made again when a source is edited or renamed, or the last try failed, and only then", async () => {
  const [source, output] = [temporaryFolder(), temporaryFolder()];
  const build = async (name: string, failure?: Error) => {
    await unlessCurrent(output, [source], () => {
      mkdirSync(output);
      writeFileSync(join(output, name), "");
      if (failure) throw failure;
    });
    return readdirSync(output).filter((file) => file !== "source-hash");
  };
  writeFileSync(join(source, "a.ts"), "1");
  expect([await build("first"), await build("needless")]).toEqual([["first"], ["first"]]);
  writeFileSync(join(source, "a.ts"), "2");
  expect(await build("edited")).toEqual(["edited"]);
  renameSync(join(source, "a.ts"), join(source, "b.ts"));
  await expect(build("half", new Error("broken"))).rejects.toThrow("broken");
  expect(await build("renamed")).toEqual(["renamed"]);
});
