import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLOCK, GENERAL, textsOf } from "../support/company.js";
import { newDatabase, onRealPostgres, sql } from "../support/database.js";
import { callSlack, serve, soundstage, temporaryFolder } from "../support/process.js";

const FREE_PORTS = ["--port", "0", "--proxy-port", "0"];

async function expectOneLine(args: string[], env: NodeJS.ProcessEnv, ...parts: string[]) {
  const { status, stderr } = await soundstage(["serve", ...FREE_PORTS, ...args], env);
  expect(stderr.trimEnd().split("\n")).toHaveLength(1);
  for (const part of parts) expect(stderr).toContain(part);
  expect(status).toBe(1);
}

async function busyPort() {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return String((server.address() as AddressInfo).port);
}

const postgresPid = (dataDir: string) =>
  Number(readFileSync(join(dataDir, "postgres/postmaster.pid"), "utf8").split("\n")[0]);

test.each(["--port", "--proxy-port"])("a busy %s is one line", async (flag) => {
  const port = await busyPort();
  await expectOneLine(["--throwaway", flag, port], { DATABASE_URL: await newDatabase() }, port, "already in use", flag);
});

test("an unreachable database is one line, without its password", async () => {
  const DATABASE_URL = `postgresql://user:hunter2@127.0.0.1:${await busyPort()}/name`;
  const { stderr } = await soundstage(["serve", "--throwaway", ...FREE_PORTS], { DATABASE_URL });
  expect(stderr).toMatch(/^soundstage: Cannot reach the database at 127.0.0.1:\d+\/name .*DATABASE_URL.\n$/);
  expect(stderr).not.toContain("hunter2");
});

test("a host to allow that is no host is one line", async () => {
  await expectOneLine(["--throwaway", "--allow-host", "a b/c"], {}, '"a b/c" is not a host to allow');
});

test("an unwritable data folder is one line", async () => {
  const file = join(temporaryFolder(), "file");
  writeFileSync(file, "");
  await expectOneLine(["--data-dir", join(file, "data")], {}, "Cannot write to the data folder", "--data-dir");
});

test("a data folder from another Postgres major is one line", async () => {
  const dataDir = temporaryFolder();
  mkdirSync(join(dataDir, "postgres"));
  writeFileSync(join(dataDir, "postgres/PG_VERSION"), "99\n");
  await expectOneLine(["--data-dir", dataDir], {}, "made by Postgres 99", "Install Postgres 99");
});

test("PGlite says that nothing is kept, writes no database, and refuses workers", async () => {
  const dataDir = temporaryFolder();
  const server = await serve(["--store", "pglite", "--data-dir", dataDir]);
  await expect.poll(() => server.log()).toContain("nothing is kept");
  expect(existsSync(join(dataDir, "postgres"))).toBe(false);
  await expectOneLine(["--throwaway", "--workers", "2"], { SOUNDSTAGE_STORE: "pglite" }, "PGlite serves one process");
});

test("a user's seed replaces a built-in one, and start-up says so", async () => {
  const seeds = temporaryFolder();
  writeFileSync(
    join(seeds, "slack_default.yaml"),
    "teams: [{ team_id: T1, team_name: Mine }]\nusers: [{ user_id: U1, username: me }]",
  );
  const server = await serve(["--throwaway", "--seeds", seeds], { DATABASE_URL: await newDatabase() });
  const { environmentId } = await server.client.initEnv({ templateName: "slack_default" });
  expect((await callSlack(server, environmentId, "auth.test")).body.team).toBe("Mine");
  expect(server.log()).toContain("replaces the built-in template slack_default");
});

describe.skipIf(!onRealPostgres)("on real Postgres", () => {
  test("data from a newer release, and a schema that is not ours, are each one line", async () => {
    const DATABASE_URL = (await newDatabase())!;
    await sql(DATABASE_URL, "CREATE SCHEMA soundstage");
    await expectOneLine(["--throwaway"], { DATABASE_URL }, "did not make");
    await sql(DATABASE_URL, "CREATE TABLE soundstage.stored_format AS SELECT 99 AS version");
    await expectOneLine(["--throwaway"], { DATABASE_URL }, "newer release", "Upgrade Soundstage");
  });

  test("an environment, its diff, its clock and the CA survive SIGTERM and kill -9; one server has the folder", async () => {
    const dataDir = temporaryFolder();
    const first = await serve(["--data-dir", dataDir]);
    const plan = { templateName: "slack_default", clock: CLOCK, randomSeed: 1 };
    const { environmentId, proxyUrl } = await first.client.initEnv({
      ...plan,
      faults: [{ type: "latency", ms: 1_500, nth: 1 }],
    });
    const { runId } = await first.client.startRun(environmentId);
    const certificate = await first.client.getCertificate();
    await expectOneLine(["--data-dir", dataDir], {}, "Another server is already using", "--data-dir");

    const inFlight = callSlack(first, environmentId, "chat.postMessage", { channel: GENERAL, text: "drained" });
    await vi.waitFor(async () => expect((await first.client.getEnv(environmentId)).requestCount).toBe(1), 60_000);
    const pid = postgresPid(dataDir);
    expect(await first.stop("SIGTERM")).toBe(0);
    expect((await inFlight).body.ok).toBe(true);
    expect(() => process.kill(pid, 0)).toThrow();

    const second = await serve(["--data-dir", dataDir]);
    await callSlack(second, environmentId, "chat.postMessage", { channel: GENERAL, text: "acknowledged" });
    await second.stop("SIGKILL");

    const third = await serve(["--data-dir", dataDir]);
    expect(textsOf((await third.client.diffRun(runId)).diff.inserts)).toEqual(["drained", "acknowledged"]);
    expect(new URL((await third.client.getEnv(environmentId)).proxyUrl).password).toBe(new URL(proxyUrl).password);
    expect(await third.client.getCertificate()).toBe(certificate);
    const { environmentId: fresh } = await third.client.initEnv(plan);
    for (const text of ["drained", "acknowledged"])
      await callSlack(third, fresh, "chat.postMessage", { channel: GENERAL, text });
    expect(await third.client.diffEnv(fresh)).toEqual(await third.client.diffEnv(environmentId));

    process.kill(postgresPid(dataDir), "SIGKILL");
    await vi.waitFor(() => expect(third.log()).toContain("starting it again"), 60_000);
    await vi.waitFor(async () => expect((await third.client.diffRun(runId)).diff.inserts).toHaveLength(2), 60_000);
  });

  test("workers share the ports and the metrics, and one that dies is replaced", async () => {
    const server = await serve(["--throwaway", "--workers", "2"], { DATABASE_URL: await newDatabase() });
    const workers = () =>
      execFileSync("pgrep", ["-P", String(server.child.pid)], { encoding: "utf8" })
        .trim()
        .split("\n");
    const { environmentId } = await server.client.initEnv({ templateName: "slack_default" });
    const texts = Array.from({ length: 12 }, (_, index) => `message ${index + 10}`);
    await Promise.all(
      texts.map((text) => callSlack(server, environmentId, "chat.postMessage", { channel: GENERAL, text })),
    );
    expect(textsOf((await server.client.diffEnv(environmentId)).inserts).sort()).toEqual(texts);
    expect(await server.client.transport.text("GET", "/metrics")).toContain('{service="slack",outcome="ok"} 12');

    const [victim] = workers();
    process.kill(Number(victim), "SIGKILL");
    await vi.waitFor(() => expect(workers().filter((pid) => pid !== victim)).toHaveLength(2), 60_000);
    await vi.waitFor(() => server.client.getEnv(environmentId), 60_000);
    expect(await server.stop()).toBe(0);
  });
});
