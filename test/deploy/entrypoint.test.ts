import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { onRealPostgres } from "../support/database.js";
import { finished } from "../support/namespace.js";
import { temporaryFolder } from "../support/process.js";
import { findProgram, lacks } from "../support/toolchains.js";
import { pathWithSoundstage, ROOT } from "./support.js";

function start(folder: string, variables: object = {}) {
  const env = { PATH: pathWithSoundstage(temporaryFolder()), SOUNDSTAGE_DATA_DIR: folder, ...variables };
  const child = spawn(join(ROOT, "deploy/entrypoint.sh"), ["serve", "--port=0", "--proxy-port=0"], { env });
  const ended = finished(child);
  const stop = () => (child.kill(), ended);
  onTestFinished(async () => void (await stop()));
  const listening = async () => {
    for (;;) {
      const text = await Promise.race([once(child.stderr, "data"), ended.then(({ stderr }) => Promise.reject(stderr))]);
      if (String(text).includes("Listening on")) return;
    }
  };
  return { ended, stop, listening };
}

describe.skipIf(lacks("flock", findProgram("flock")))("the image's entrypoint", () => {
  test("ends with one line when there is no key", async () => {
    const { status, stderr } = await start(temporaryFolder(), { SOUNDSTAGE_HOST: "0.0.0.0" }).ended;
    expect(status).toBe(1);
    expect(stderr).toMatch(/^soundstage: .*Set SOUNDSTAGE_API_KEY.*\n$/);
  });

  test.skipIf(!onRealPostgres)("lets one container at a time use a volume", async () => {
    const volume = temporaryFolder();
    const first = start(volume);
    await first.listening();
    expect(await start(volume).ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/Another container/) });
    expect(await first.stop()).toMatchObject({ status: 0 });
    await start(volume).listening();
  });
});
