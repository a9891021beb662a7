import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { inNamespace, lacksNamespaces, SOUNDSTAGE } from "../../../support/namespace.js";
import { soundstage } from "../../../support/process.js";
import { useStage } from "../../../support/stage.js";
import { findProgram, lacks } from "../../../support/toolchains.js";
import { account } from "../account.js";

const stage = useStage();
const python = findProgram("box-python/bin/python");
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

async function expectJobDone(program: string, script: string) {
  const { env } = await account(stage);
  const { status, stdout, stderr } = await inNamespace(
    [...SOUNDSTAGE, "run", "--server", stage.url, "--env", env.id, "--", program, here(script)],
    { stage },
  );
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

describe.skipIf(lacksNamespaces())("under run, with no network but the proxy", () => {
  test.skipIf(lacks("Box's Python SDK", python))("Box's Python SDK does a whole job", () =>
    expectJobDone(python!, "job.py"),
  );

  test("Box's Node SDK does a whole job", () => expectJobDone(process.execPath, "job.cjs"));
});

test("soundstage check proves the graders of box-bench", { timeout: 300_000 }, async () => {
  const suite = here("../../../../testsuites/box-bench.yaml");
  const { stdout, stderr } = await soundstage(["check", "--server", stage.url, suite]);
  expect(stdout, stderr).toMatch(/^ok .* 20 tests played/);
});
