import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { SoundstageError } from "../../src/client/transport.js";
import { startCluster } from "../../src/store/cluster/cluster.js";
import { GENERAL, textsOf } from "../support/company.js";
import { newDatabase, onRealPostgres, sql } from "../support/database.js";
import { callSlack, serve, type ServerProcess, temporaryFolder } from "../support/process.js";
import { TestEnvironment } from "../support/stage.js";

const ROUNDS = Number(process.env.SOUNDSTAGE_TEST_RUNS ?? 6);
const LANES = 4;

const seed = {
  teams: [{ team_id: "T1", team_name: "Nodes" }],
  users: [{ user_id: "U1", username: "agent" }],
  channels: [{ channel_id: GENERAL, channel_name: "general", team_id: "T1" }],
  channel_members: [{ channel_id: GENERAL, user_id: "U1" }],
};

describe.skipIf(!onRealPostgres)("several nodes on one Postgres", () => {
  test("start at once on an empty database, share a CA, and grade an episode that alternates between them", async () => {
    const [DATABASE_URL, caDir] = [await newDatabase(), temporaryFolder()];
    const nodes = await Promise.all([1, 2, 3].map(() => serve(["--ca-dir", caDir], { DATABASE_URL })));
    expect(new Set(await Promise.all(nodes.map(({ client }) => client.getCertificate()))).size).toBe(1);
    const [a, b] = nodes as [ServerProcess, ServerProcess];

    const { environmentId } = await a.client.initEnv({ templateName: "slack_default" });
    const { runId } = await b.client.startRun(environmentId);
    const stage = { caFile: join(caDir, "ca.pem") } as any;
    const [viaA, viaB] = await Promise.all(
      [a, b].map(async ({ client }) => new TestEnvironment(stage, await client.getEnv(environmentId))),
    );
    onTestFinished(async () => void (await Promise.all([viaA!.disconnect(), viaB!.disconnect()])));
    const { channel } = await viaA!.slack("conversations.create", { name: "shared" });
    const { ts } = await viaB!.slack("chat.postMessage", { channel: channel.id, text: "across" });
    await viaA!.slack("reactions.add", { channel: channel.id, timestamp: ts, name: "eyes" });

    const assertions = ["channels", "channel_members", "messages", "message_reactions"].map((entity) => ({
      diff_type: "added",
      entity,
      expected_count: 1,
    }));
    const grade = await b.client.evaluateRun({ runId, expectedOutput: { assertions, closed_world: true } });
    expect(grade).toMatchObject({ passed: true, score: { passed: 4, total: 4 } });
    await a.client.deleteEnv(environmentId);
    await expect(viaB!.slack("auth.test")).rejects.toThrow();
  });

  test(
    `under load, ${ROUNDS} kills of a node and of Postgres lose no write and spoil no schema`,
    { timeout: 900_000 },
    async () => {
      const folder = join(temporaryFolder(), "postgres");
      const cluster = (await startCluster({ folder, durable: true }))!;
      onTestFinished(() => cluster.stop());
      const flags = ["--ca-dir", temporaryFolder()];
      const startNode = () => vi.waitFor(() => serve(flags, { DATABASE_URL: cluster.url }), 120_000);
      const nodes = [await startNode(), await startNode()];
      await nodes[0]!.client.createTemplate({ name: "small", seed });

      const tally = { turn: 0, episodes: 0, acknowledged: 0, unavailable: 0 };
      class Interrupted extends Error {}

      /** One try, on the next node. Anything but an answer, a 503 or a dead node fails the test. */
      async function attempt<Result>(work: (node: ServerProcess) => Promise<Result>): Promise<Result> {
        try {
          return await work(nodes[tally.turn++ % 2]!);
        } catch (error) {
          const status = error instanceof SoundstageError ? error.status : undefined;
          if (status === 503) tally.unavailable += 1;
          else if (status !== undefined || !(error instanceof SoundstageError || error instanceof TypeError))
            throw error;
          await sleep(20);
          throw new Interrupted();
        }
      }
      const skipInterrupted = (error: unknown) => (error instanceof Interrupted ? undefined : Promise.reject(error));
      async function persist<Result>(work: (node: ServerProcess) => Promise<Result>): Promise<Result> {
        for (;;) {
          const done = await attempt(work).then((result) => ({ result }), skipInterrupted);
          if (done) return done.result;
        }
      }
      const slack = (id: string, method: string, fields: Record<string, string>) => async (node: ServerProcess) => {
        const { status, body } = await callSlack(node, id, method, { channel: GENERAL, ...fields });
        if (!body.ok) throw new SoundstageError(JSON.stringify(body), status);
        return body;
      };

      async function episode() {
        const { environmentId: id } = await persist(({ client }) => client.initEnv({ templateName: "small" }));
        expect((await persist(slack(id, "conversations.history", {}))).messages).toEqual([]);
        const texts = [1, 2, 3].map((count) => `${id} ${count}`);
        const acknowledged = [];
        for (const text of texts) {
          if (await attempt(slack(id, "chat.postMessage", { text })).catch(skipInterrupted)) acknowledged.push(text);
        }
        const journalled = textsOf((await persist(({ client }) => client.diffEnv(id))).inserts);
        const stored = (await persist(slack(id, "conversations.history", {}))).messages.map(
          (message: any) => message.text,
        );
        expect(stored.reverse()).toEqual(journalled);
        expect(journalled).toEqual(expect.arrayContaining(acknowledged));
        expect(texts).toEqual(expect.arrayContaining(journalled));
        await persist(({ client }) => client.deleteEnv(id));
        tally.episodes += 1;
        tally.acknowledged += acknowledged.length;
      }

      let loading = true;
      const load = Promise.all(
        Array.from({ length: LANES }, async () => {
          while (loading) await episode();
        }),
      );
      async function serviceResumes() {
        const target = tally.episodes + 2 * LANES;
        await Promise.race([load, vi.waitFor(() => expect(tally.episodes).toBeGreaterThan(target), 120_000)]);
      }
      try {
        for (let round = 0; round < ROUNDS; round += 1) {
          await serviceResumes();
          await nodes[round % 2]!.stop("SIGKILL");
          nodes[round % 2] = await startNode();
          await serviceResumes();
          // A fast shutdown, then a crash, in turn. The cluster starts it again.
          const postmaster = Number(readFileSync(join(folder, "postmaster.pid"), "utf8").split("\n")[0]);
          process.kill(postmaster, round % 2 === 0 ? "SIGINT" : "SIGQUIT");
        }
        await serviceResumes();
      } finally {
        loading = false;
      }
      await load;
      expect(tally.unavailable).toBeGreaterThan(0);
      expect(tally.acknowledged).toBeGreaterThan(tally.episodes);

      // An initEnv whose reply was lost leaves an environment, which would expire in time.
      const { client } = nodes[0]!;
      for (const { environmentId } of await persist((node) => node.client.listEnvs()))
        await client.deleteEnv(environmentId);
      const schemas = await sql(
        cluster.url,
        "SELECT nspname AS name FROM pg_namespace WHERE nspname LIKE 'soundstage\\_%' ORDER BY 1",
      );
      const idle = "SELECT schema_name AS name FROM soundstage.copies WHERE idle_since IS NOT NULL ORDER BY 1";
      expect(await sql(cluster.url, idle)).toEqual(schemas);
      for (const table of [
        ...schemas.map(({ name }) => `${name}.messages`),
        "soundstage.journal",
        "soundstage.requests",
      ]) {
        expect(await sql(cluster.url, `SELECT FROM ${table}`)).toEqual([]);
      }
    },
  );
});
