import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { inNamespace, lacksNamespaces, SOUNDSTAGE } from "../../support/namespace.js";
import { soundstage } from "../../support/process.js";
import { useStage } from "../../support/stage.js";
import { lacks } from "../../support/toolchains.js";
import { GOOGLE_PYTHON, replyChecker } from "../google/discovery.js";

const stage = useStage();
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

async function doesTheJob(command: string[]) {
  const environment = await stage.environment({ template: "calendar_default", clock: "2026-03-16T09:00:00Z" });
  const run = ["run", "--server", stage.url, "--env", environment.id, "--"];
  const { status, stdout, stderr } = await inNamespace([...SOUNDSTAGE, ...run, ...command], { stage });
  expect(status, stderr).toBe(0);
  // The last is an hour earlier in UTC, as London's clocks have changed.
  expect(JSON.parse(stdout.split("\n")[0]!)).toEqual({
    starts: ["2026-03-20T14:00:00Z", "2026-03-26T14:00:00Z", "2026-04-03T13:00:00Z"],
    refusal: 403,
  });
  const requests: any[] = await environment.requests();
  expect(requests.flatMap(({ gaps }) => gaps)).toEqual([]);
  const calls = requests.filter(({ request }) => new URL(request.url).pathname.startsWith("/calendar/v3/"));
  expect(calls.length).toBeGreaterThan(3);
  const check = replyChecker("calendar.v3");
  for (const { request, response } of calls) check(request.method, request.url, response.status, response.body ?? "");
}

describe.skipIf(lacksNamespaces())("under run, with a refresh token and no network", () => {
  test.skipIf(lacks("Google's Python client", GOOGLE_PYTHON))("Google's Python client books a series", () =>
    doesTheJob([GOOGLE_PYTHON!, here("job.py")]),
  );

  test("Google's Node client books a series", () => doesTheJob([process.execPath, here("job.mjs")]));
});

test("soundstage check proves the graders of calendar-bench", { timeout: 300_000 }, async () => {
  const { stdout, stderr } = await soundstage([
    "check",
    "--server",
    stage.url,
    here("../../../testsuites/calendar-bench.yaml"),
  ]);
  expect(stdout, stderr).toMatch(/^ok .* 20 tests played/);
});
