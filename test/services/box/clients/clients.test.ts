import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { lacksNamespaces, runIsolated } from "../../../support/namespace.js";
import { useStage } from "../../../support/stage.js";
import { findProgram, lacks } from "../../../support/toolchains.js";
import { account } from "../account.js";

const stage = useStage();
const python = findProgram("box-python/bin/python");

async function expectJobDone(program: string, script: string) {
  const { env } = await account(stage);
  const { status, stdout, stderr } = await runIsolated(stage, env.id, [
    program,
    fileURLToPath(new URL(script, import.meta.url)),
  ]);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    clash: "item_name_in_use",
    found: ["Größe.txt"],
    current: "kelpie é",
    past: "first",
    shared: "Größe.txt",
    seenByBob: ["From a client", "Private.txt"],
    restored: "active",
    largeIsWhole: true,
  });
}

describe.skipIf(lacksNamespaces())("with no network but the proxy", () => {
  test.skipIf(lacks("Box's Python SDK", python))("Box's Python SDK does a whole job", () =>
    expectJobDone(python!, "job.py"),
  );

  test("Box's Node SDK does a whole job", () => expectJobDone(process.execPath, "job.cjs"));
});
