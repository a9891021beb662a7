// A user's program. .ci/installation type-checks and runs it against the installed tarball.
import assert from "node:assert/strict";
import { BashExecutorProxy, type Diff, startServer } from "soundstage";
import { operationMaker, restService, type RestSession, text } from "soundstage/plugin";

await using server = await startServer({ egress: "deny" });
const { client } = server;
await using env = await client.initEnv({ templateName: "slack_default" });

const executor = new BashExecutorProxy(env, { client, skills: ["slack"] });
await executor.execute("curl -s https://slack.com/api/chat.postMessage -d channel=C01GENERAL99 -d text=Hello");
await executor.close();

const diff: Diff = await client.diffEnv(env.environmentId);
assert.deepEqual(
  diff.inserts.map((row) => row.message_text),
  ["Hello"],
);
assert.ok((await client.listTestSuites()).length > 0);
for (const path of ["/", "/inspector/inspector.js", "/openapi.json"]) {
  assert.equal((await fetch(server.url + path)).status, 200, path);
}

// @ts-expect-error The types must be real ones, and not `any`.
await assert.rejects(client.initEnv({ templateName: 1 }));

const tables = { notes: { key: ["id"], columns: { id: text() } } };
const list = operationMaker<RestSession<typeof tables>>()({
  name: "notes.list",
  route: "GET /notes",
  // @ts-expect-error The kit knows a plug-in's columns.
  run: (_request, { db }) => db.selectFrom("notes").select("title").execute(),
});
assert.ok(
  await restService({ name: "notes", hosts: ["notes.example"], tables, operations: [list] }).hasOperation("notes.list"),
);
