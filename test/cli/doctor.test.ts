import { spawn } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../capture/support.js";
import { finished, inNamespace, lacksNamespaces, SOUNDSTAGE } from "../support/namespace.js";
import { findProgram, lacks } from "../support/toolchains.js";

describe.skipIf(lacksNamespaces())("soundstage doctor", () => {
  test("tells what HTTPS_PROXY captures from what needs the launcher", async () => {
    const { status, stdout } = await inNamespace([...SOUNDSTAGE, "doctor", "node fetch"]);
    expect(stdout).toMatch(/Node fetch +NOT captured +captured +Start it with `soundstage run`\n/);
    expect(stdout).toContain("--isolate works");
    expect(status).toBe(0);
  });

  test.skipIf(lacks("PHP", findProgram("php")))("names --isolate where only that will do", async () => {
    const { stdout } = await inNamespace([...SOUNDSTAGE, "doctor", "--json", "php file"]);
    expect(JSON.parse(stdout).clients).toMatchObject([{ proxyVariable: false, run: false, isolate: true }]);
  });

  test("fails, with the client's own words, when nothing captures it", async () => {
    const dir = folderWith({ curl: "#!/bin/sh\necho broken >&2; exit 1" });
    chmodSync(join(dir, "curl"), 0o755);
    const result = await inNamespace([...SOUNDSTAGE, "doctor", "curl"], {
      env: { PATH: `${dir}:${process.env.PATH}` },
    });
    expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("Fails even under --isolate: broken") });
  });
});

test("an unknown client is a usage error", async () => {
  const [node, program] = SOUNDSTAGE;
  expect(await finished(spawn(node!, [program!, "doctor", "cobol"]))).toMatchObject({ status: 2 });
});
