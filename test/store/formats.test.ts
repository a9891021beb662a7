import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { STORED_FORMAT } from "../../src/store/migrations/migrate.js";
import { NO_CHANGES, textsOf } from "../support/company.js";
import { newDatabase, onRealPostgres, sql } from "../support/database.js";
import { Stage } from "../support/stage.js";

const formats = Array.from({ length: STORED_FORMAT }, (_, index) => index + 1);

/** Every column, index and function of ours, with the pooled schemas' own names taken out. */
async function layoutOf(url: string) {
  const rows = await sql(
    url,
    `SELECT concat_ws(' ', table_schema, table_name, column_name, data_type, is_nullable, column_default) AS line
     FROM information_schema.columns WHERE table_schema LIKE 'soundstage%'
     UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname LIKE 'soundstage%'
     UNION ALL SELECT regexp_replace(prosrc, '\\s+', ' ', 'g') FROM pg_proc WHERE pronamespace = 'soundstage'::regnamespace`,
  );
  return [...new Set(rows.map(({ line }) => line.replace(/soundstage_[0-9a-f]{16}/g, "copy")))].sort();
}

test.skipIf(!onRealPostgres).each(formats)(
  "stored format %i opens whole, and goes on from where it was",
  async (format) => {
    const read = (name: string) => readFileSync(`test/fixtures/stored-format-${format}/${name}`, "utf8");
    const expected = JSON.parse(read("expected.json"));
    const { environmentId, runId } = expected;
    const databaseUrl = (await newDatabase())!;
    await sql(databaseUrl, read("dump.sql"));
    const [stage, fresh] = [await new Stage().start({ databaseUrl }), await new Stage().start()];
    onTestFinished(async () => void (await Promise.all([stage.stop(), fresh.stop()])));
    const { client } = stage;

    // A change to the core's tables without a migration fails here, as does one to a service's that is not applied.
    for (const template of ["slack_base", "linear_base"]) await fresh.environment({ template });
    expect(await layoutOf(databaseUrl)).toEqual(await layoutOf(fresh.databaseUrl!));

    const env = stage.adopt(await client.getEnv(environmentId));
    expect({ slack: await env.rows("slack"), linear: await env.rows("linear") }).toMatchObject(expected.rows);
    expect(await env.diff()).toMatchObject(expected.diff);
    expect(await env.requests()).toMatchObject(expected.requests);
    expect(await client.getResults(runId)).toMatchObject({ ...expected.result, passed: true });
    // Format 1 had no such column.
    expect((await client.getResults(runId)).diff!.inserts.find(({ file_id }) => file_id)).toHaveProperty(
      "content_hash",
    );
    expect((await client.evaluateRun({ runId })).passed).toBe(true);

    const fork = stage.adopt(await client.getEnv(expected.forkId));
    expect({ slack: await fork.rows("slack"), linear: await fork.rows("linear") }).toMatchObject(expected.rows);
    const { fileId, bytes, pattern } = expected.upload;
    const { file } = await fork.slack("files.info", { file: fileId });
    const downloaded = Buffer.from(await (await fork.fetch(file.url_private)).arrayBuffer());
    expect(downloaded.equals(Buffer.alloc(bytes, pattern, "hex"))).toBe(true);
    expect(await client.replay({ environment: env.details, requests: expected.requests })).toMatchObject({
      identical: true,
    });
    // A column that is new to a released table, and is not marked `addedLater`, fails here.
    for (const { templateName, templateFingerprint } of env.details.services) {
      await fresh.client.createTemplate({ name: templateName, ...(await client.exportTemplate(templateName)) });
      expect((await fresh.client.getTemplate(templateName)).fingerprint).toBe(templateFingerprint);
    }

    expect((await env.slack("auth.test")).error).toBe("ratelimited");
    await env.advance(3_600);
    expect(textsOf((await env.diff()).inserts).filter(Boolean)).toEqual(["Written", "Later"]);
    await client.restoreEnv(environmentId, expected.snapshotId);
    expect(await env.diff()).toMatchObject({ ...NO_CHANGES, inserts: [{ message_text: "Written" }] });
    const another = await stage.environment({ testId: expected.testId });
    await client.resetEnv(environmentId);
    for (const service of ["slack", "linear"]) expect(await env.rows(service)).toEqual(await another.rows(service));
  },
);
