import { expect, test } from "vitest";
import { GENERAL } from "../support/company.js";
import { onRealPostgres, sql } from "../support/database.js";
import { useStage } from "../support/stage.js";

const stage = useStage({});
const SOON = { timeout: 60_000, interval: 250 };

const seedOf = (text: string, messages = 1) => ({
  teams: [{ team_id: "T1", team_name: "Harbour" }],
  users: [{ user_id: "U1", username: "agent" }],
  channels: [{ channel_id: GENERAL, channel_name: "general", team_id: "T1" }],
  channel_members: [{ channel_id: GENERAL, user_id: "U1" }],
  messages: Array.from({ length: messages }, (_, at) => ({
    ...{ message_id: `${1_600_000_000 + at}.000100`, channel_id: GENERAL, user_id: "U1" },
    message_text: `${text} ${at}`,
  })),
});

async function create(name: string, seed: Record<string, unknown>, service = "slack") {
  await stage.client.createTemplate({ name, service, seed });
  return (await stage.client.getTemplate(name)).fingerprint;
}

async function keptOf(version: string) {
  const [kept] = await sql(
    stage.databaseUrl!,
    `SELECT (SELECT count(*) FROM soundstage.template_versions WHERE id = $1)::int AS versions,
       (SELECT count(*) FROM soundstage.template_rows WHERE version_id = $1)::int AS chunks,
       (SELECT count(*) FROM soundstage.byte_holds WHERE owner = $1)::int AS files,
       (SELECT count(*) FROM soundstage.copies WHERE version_id = $1)::int AS copies`,
    [version],
  );
  return kept;
}

const NOTHING = { versions: 0, chunks: 0, files: 0, copies: 0 };

test.skipIf(!onRealPostgres)(
  "a deleted template is freed, once no environment, name or file has its rows",
  async () => {
    const { client } = stage;
    const builtIn = await create("same-as-a-file", (await client.exportTemplate("slack_base")).seed);
    const shared = await create("one-name", seedOf("Shared"));
    await create("another-name", seedOf("Shared"));
    const [older, inUse] = [await create("renewed", seedOf("Older")), await create("renewed", seedOf("In use"))];
    const { seed } = await client.exportTemplate("box_default");
    const withFiles = await create(
      "with-files",
      JSON.parse(JSON.stringify(seed).replace("Kittiwake", "Fulmar")),
      "box",
    );
    expect((await keptOf(withFiles)).files).toBeGreaterThan(0);
    // It has no copy yet, and will need the rows to build one.
    const env = await stage.environment({ templates: ["renewed", "linear_base"] });
    for (const name of ["same-as-a-file", "one-name", "renewed", "with-files"]) await client.deleteTemplate(name);

    await expect.poll(() => Promise.all([older, withFiles].map(keptOf)), SOON).toEqual([NOTHING, NOTHING]);
    for (const version of [builtIn, shared]) expect((await keptOf(version)).versions).toBe(1);
    expect((await env.slack("conversations.history", { channel: GENERAL })).messages).toMatchObject([
      { text: "In use 0" },
    ]);
    await client.deleteEnv(env.id);
    await expect.poll(() => keptOf(inUse), SOON).toEqual(NOTHING);

    expect(await create("renewed", seedOf("In use"))).toBe(inUse);
    expect((await (await stage.environment({ template: "renewed" })).rows()).messages).toHaveLength(1);
  },
);

test("a seed that is large enough for another thread gives the same template, and the same refusals", async () => {
  const { seed } = await stage.client.exportTemplate("box_default");
  const padding = { _padding: "x".repeat(300_000) };
  expect(await create("padded", { ...seed, ...padding }, "box")).toBe(
    (await stage.client.getTemplate("box_default")).fingerprint,
  );
  const changed = JSON.parse(JSON.stringify(seed).replace("Kittiwake", "Gannet"));
  await create("padded", { ...changed, ...padding }, "box");
  expect((await stage.client.exportTemplate("padded")).seed).toEqual(changed);

  const faulty = { ...seedOf("Faulty"), users: [{ user_id: "U1", usernme: "agent" }] };
  const refusals = [faulty, { ...faulty, ...padding }].map((given) =>
    create("faulty", given).catch((error) => [error.status, error.message]),
  );
  expect(await refusals[0]).toEqual([400, expect.stringContaining("usernme")]);
  expect(await refusals[1]).toEqual(await refusals[0]);
});

test("a pool can be filled before a job, which then builds nothing", async () => {
  await create("job", seedOf("Job", 1_500));
  expect(await stage.client.warmTemplate("job", { copies: 5 })).toMatchObject({ copies: 5, built: 5 });
  expect(await stage.client.warmTemplate("job", { copies: 6 })).toMatchObject({ copies: 6, built: 1 });
  const copies = async () =>
    [...(await (await fetch(`${stage.url}/metrics`)).text()).matchAll(/^\w+_copies (\d+)/gm)].reduce(
      (sum, [, count]) => sum + Number(count),
      0,
    );
  const before = await copies();
  const first = await stage.environment({ template: "job" });
  const forks = await stage.client.forkEnv(first.id, { count: 5 });
  expect(await copies()).toBe(before);
  const rows = await first.rows();
  expect(rows.messages).toHaveLength(1_500);
  for (const { environmentId } of forks) expect(await stage.client.getRows(environmentId)).toEqual(rows);
  await expect(stage.client.warmTemplate("job", { copies: 501 })).rejects.toThrow("--max-idle-copies");
});

test("copies that are built while others are leased and written to hold the template's rows alone", async () => {
  await create("busy", seedOf("Busy", 1_500));
  await stage.client.warmTemplate("busy", { copies: 1 });
  const live = async (keep: boolean) => {
    const env = await stage.environment({ template: "busy" });
    const { messages } = await stage.client.getRows(env.id, { tables: ["messages"] });
    await env.slack("chat.postMessage", { channel: GENERAL, text: "Mine" });
    if (!keep) await stage.client.deleteEnv(env.id);
    return messages!.length;
  };
  const lanes = Array.from({ length: 4 }, async () => [await live(false), await live(true), await live(true)]);
  const [counts] = await Promise.all([Promise.all(lanes), stage.client.warmTemplate("busy", { copies: 6 })]);
  expect(counts.flat()).toEqual(Array(12).fill(1_500));
});
