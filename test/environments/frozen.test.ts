import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { GENERAL } from "../support/company.js";
import { newDatabase, onRealPostgres } from "../support/database.js";
import { Stage } from "../support/stage.js";

/** A way to a database that can stand still, with its connections open and new ones accepted, as a stopped process's are. */
async function freezable(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const path = `${url.searchParams.get("host")}/.s.PGSQL.${url.port}`;
  const sockets = new Set<Socket>();
  let isFrozen = false;
  const server = createServer((client) => {
    const postgres = connect(path);
    for (const [from, to] of [
      [client, postgres],
      [postgres, client],
    ] as const) {
      sockets.add(from);
      from
        .on("data", (data) => to.write(data))
        .on("error", () => {})
        .on("close", () => to.destroy());
      if (isFrozen) from.pause();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return {
    url: `postgresql://${url.username}@127.0.0.1:${(server.address() as AddressInfo).port}${url.pathname}?sslmode=disable`,
    freeze(frozen: boolean) {
      isFrozen = frozen;
      for (const socket of sockets) socket[frozen ? "pause" : "resume"]();
    },
  };
}

test.skipIf(!onRealPostgres)(
  "while Postgres is frozen, /ready and calls get a 503, and only those runs are errors",
  async () => {
    const database = await freezable((await newDatabase())!);
    const stage = await new Stage().start({ databaseUrl: database.url, logger: pino({ level: "silent" }) });
    onTestFinished(() => stage.stop());
    const statusOf = async (path: string) => (await fetch(stage.url + path)).status;
    const testId = "slack-bench/post-message";
    const [caller, idler] = [await stage.environment({ testId }), await stage.environment({ testId })];
    const runs = await Promise.all([caller, idler].map(({ id }) => stage.client.startRun(id)));
    await caller.slack("auth.test");

    database.freeze(true);
    const call = fetch(`${stage.url}${caller.details.environmentUrl}/chat.postMessage?channel=${GENERAL}&text=Hello`);
    expect(
      await Promise.all([statusOf("/api/platform/ready"), statusOf("/metrics"), call.then(({ status }) => status)]),
    ).toEqual([503, 503, 503]);
    expect(await statusOf("/api/platform/health")).toBe(200);

    database.freeze(false);
    await expect.poll(() => statusOf("/api/platform/ready"), { timeout: 60_000 }).toBe(200);
    const grades = await Promise.all(runs.map(({ runId }) => stage.client.evaluateRun({ runId })));
    expect(grades.map(({ status }) => status)).toEqual(["error", "failed"]);
  },
);
