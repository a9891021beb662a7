import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { draftTestCommand } from "../../src/cli/env-draft-test.js";
import type { Draft } from "../../src/protocol/drafting.js";
import { readDocument } from "../../src/files/document.js";
import { checkTest } from "../../src/suites/check/check-test.js";
import { builtIn } from "../../src/services/registry.js";
import { replyValue, requestOfCall } from "../../src/services/written-call.js";
import { playSolution } from "../../src/suites/solution.js";
import { readSuite } from "../../src/suites/suite-file.js";
import { type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage();
const folder = mkdtempSync(join(tmpdir(), "soundstage-draft-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
afterEach(() => void vi.restoreAllMocks());

const draftOf = (env: TestEnvironment, request = {}) =>
  stage.client.transport.call<Draft>("POST", `/env/${env.id}/draft-test`, request);

/** The drafted test, which must pass all that `soundstage check` asks of one. */
async function checkedDraft(env: TestEnvironment, request = {}) {
  const draft = await draftOf(env, request);
  expect(draft.problems).toEqual([]);
  const file = join(folder, `${env.id}.yaml`);
  writeFileSync(file, draft.yaml);
  const [read] = (await readSuite(await readDocument(file))).tests;
  expect((await checkTest(stage.client, read)).problems).toEqual([]);
  return { ...parse(draft.yaml).tests[0], ...draft };
}

const pathsOf = (draft: any) => draft.solution.calls.map(({ path }: any) => path);

test("ids made during the episode become references and placeholders", async () => {
  const env = await stage.environment({ template: "slack_default" });
  await env.slack("conversations.list");
  const { channel } = await env.slack("conversations.create", { name: "launch", token: "xoxb-not-for-the-draft" });
  await env.slack("chat.postMessage", { channel: "nowhere", text: "Refused" });
  const { ts } = await env.slack("chat.postMessage", { channel: channel.id, text: "Hello" });
  await env.slack("chat.postMessage", { channel: channel.id, text: "Hello", thread_ts: ts });
  await env.fetch(`https://slack.com/api/pins.add?channel=${channel.id}&timestamp=${ts}`);
  await env.slack("chat.postMessage", { channel: "general", text: `Join <#${channel.id}>` });

  const draft = await checkedDraft(env, { prompt: "Open a channel for the launch" });
  expect(draft).toMatchObject({ id: "open-a-channel-for-the", closed_world: true, notes: [] });
  for (const gone of [channel.id, ts, "xoxb", "Refused", "conversations.list"]) expect(draft.yaml).not.toContain(gone);
  expect(draft.assertions).toContainEqual({
    diff_type: "added",
    entity: "messages",
    where: {
      parent_id: { ref: "message.message_id" },
      channel_id: { ref: "channel.channel_id" },
      user_id: "U01AGENBOT9",
      visible_text: { says: "Hello" },
    },
    expected_count: 1,
  });
  expect(draft.solution.calls[3]).toEqual({
    path: "pins.add",
    body: { channel: "{{conversations_create_2.channel.id}}", timestamp: "{{chat_postMessage_4.ts}}" },
  });
});

test("keeps the read that told the agent of a new issue, across services", async () => {
  const env = await stage.environment({ templates: ["slack_default", "linear_default"] });
  const input = { teamId: "7ea30000-0000-4000-8000-000000000001", title: "Blank chart", priority: 2 };
  await env.linear("mutation($input: IssueCreateInput!) { issueCreate(input: $input) { success } }", { input });
  const found = await env.linear(
    '{ issues(filter: { title: { eq: "Blank chart" } }) { nodes { id identifier url } } }',
  );
  const [issue] = found.data.issues.nodes;
  await env.linear(`mutation { commentCreate(input: { issueId: "${issue.id}", body: "Seen twice" }) { success } }`);
  await env.linear('mutation { issueArchive(id: "ENG-15") { success } }');
  await env.slack("chat.postMessage", { channel: "general", text: `Filed ${issue.url}` });

  const draft = await checkedDraft(env, { answer: issue.identifier });
  for (const made of Object.values(issue)) expect(draft.yaml).not.toContain(made);
  expect(draft.type).toBe("compositeEval");
  expect(draft.solution.calls).toHaveLength(5);
  expect(draft.assertions.at(-1)).toEqual({
    answer: { word: { ref: "issue.identifier" }, identifiers: [{ ref: "issue.identifier" }] },
  });
  expect(draft.assertions.at(-2).expected_changes).toEqual({ archivedAt: { to: { exists: true } } });
});

test("leaves out writes that came to nothing, and keeps those that others needed", async () => {
  const env = await stage.environment({ template: "slack_default", as: "U02NOORHADD" });
  const channel = "C02INCIDENTS";
  const { ts } = await env.slack("chat.postMessage", { channel, text: "A slip" });
  await env.slack("chat.delete", { channel, ts });
  await env.slack("conversations.setTopic", { channel, topic: "First thought" });
  await env.slack("conversations.setTopic", { channel, topic: "Second thought" });
  const twin = () => env.slack("chat.postMessage", { channel, text: "Twice" });
  await twin().then(twin);

  const draft = await checkedDraft(env, { prompt: "Tidy up" });
  expect(pathsOf(draft)).toEqual(["conversations.setTopic", "chat.postMessage", "chat.postMessage"]);
  expect(draft.assertions).toMatchObject([
    { expected_count: 2 },
    { expected_changes: { topic_text: { to: { says: "Second thought" } } } },
  ]);
  expect(draft.notes).toEqual(["The solution leaves out 3 writes that made no difference in the end."]);
});

test("follows an upload through its URL", async () => {
  const env = await stage.environment({ template: "slack_default" });
  const { upload_url, file_id } = await env.slack("files.getUploadURLExternal", { filename: "plan.txt", length: "9" });
  await env.fetch(upload_url, { method: "POST", body: "Sail at 9" });
  await env.slack("files.completeUploadExternal", {
    files: JSON.stringify([{ id: file_id }]),
    channel_id: "C01GENERAL99",
  });
  const draft = await checkedDraft(env);
  expect(draft.yaml).not.toContain(file_id);
  expect(draft.assertions[0]).toMatchObject({
    entity: "files",
    where: { name: "plan.txt", content: { says: "Sail at 9" } },
  });
});

test("loosens a time that follows from when the task is done, and asserts nothing of the script", async () => {
  const env = await stage.environment({ template: "slack_default", clock: "2026-03-16T09:00:00Z" });
  await stage.client.addScript(env.id, [
    { as: "U02PRIYARAG", path: "chat.postMessage", body: { channel: "general", text: "Hi" } },
  ]);
  await env.advance(3600);
  await env.slack("reminders.add", { text: "Stretch", time: "in 5 minutes" });
  const draft = await checkedDraft(env, { prompt: "Remind yourself" });
  expect(draft.assertions).toMatchObject([
    { entity: "reminders", where: { text: "Stretch", remind_at: { exists: true } } },
  ]);
  expect(draft.script).toHaveLength(1);
  expect(draft.notes.join()).toContain("slack.reminders.remind_at depends on when");
});

test("drafts a question from an answer alone, and refuses to draft from nothing", async () => {
  const env = await stage.environment({ template: "slack_default" });
  await expect(draftOf(env)).rejects.toMatchObject({
    status: 400,
    message: expect.stringContaining("changed nothing"),
  });
  await expect(draftOf(env, { id: "../up", answer: "29" })).rejects.toMatchObject({ status: 400 });
  expect(await checkedDraft(env, { answer: "29" })).toMatchObject({ type: "retriEval", solution: { answer: "29" } });
});

test("says so when the solution cannot do what was done, and leaves nothing behind", async () => {
  const env = await stage.environment({ template: "slack_default" });
  await env.slack("chat.postMessage", { channel: "general", text: "As Priya", token: "xoxp-fake-priya-admin" });
  const state = async () => [(await stage.client.listEnvs()).length, await stage.client.transport.get("/results")];
  const before = await state();
  expect((await draftOf(env)).problems[0]).toContain('user_id is "U01AGENBOT9"');
  expect(await state()).toEqual(before);
});

test("the command prints the suite", async () => {
  const env = await stage.environment({ template: "slack_default" });
  await env.slack("chat.postMessage", { channel: "general", text: "Hello" });
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const args = [env.id, "--prompt", "Say hello", "--id", "greet", "--server", stage.url];
  await draftTestCommand().parseAsync(args, { from: "user" });
  expect(parse(String(write.mock.calls[0][0]))).toMatchObject({ id: "greet", tests: [{ prompt: "Say hello" }] });
});

const TEAM = "7ea30000-0000-4000-8000-000000000001";
const createIssue = async (env: TestEnvironment, input: object) =>
  (
    await env.linear("mutation($input: IssueCreateInput!) { issueCreate(input: $input) { issue { id } } }", {
      input: { teamId: TEAM, ...input },
    })
  ).data.issueCreate.issue;

test.each([{}, { thread_ts: "1773226829.001800" }])(
  "a permalink becomes a reference to its message: %j",
  async (place) => {
    const env = await stage.environment({ templates: ["slack_default", "linear_default"] });
    const { channel, ts } = await env.slack("chat.postMessage", { channel: "general", text: "It broke", ...place });
    const { permalink } = await env.slack("chat.getPermalink", { channel, message_ts: ts });
    await createIssue(env, { title: "Broken", description: `Reported in ${permalink}` });
    const draft = await checkedDraft(env);
    expect(draft.yaml).not.toContain(ts.replace(".", ""));
    expect(JSON.stringify(draft.assertions)).toContain('{"ref":"message.permalink"}');
  },
);

test("an id that the client made may be any", async () => {
  const env = await stage.environment({ template: "linear_default" });
  const id = "0b9d6c1e-52a7-4f3b-8e44-91c0d2a7f655";
  await createIssue(env, { id, title: "Blank chart" });
  await env.linear(`mutation { commentCreate(input: { issueId: "${id}", body: "Seen twice" }) { success } }`);
  const { assertions } = await checkedDraft(env);
  expect(JSON.stringify(assertions)).not.toContain(id);
  expect(assertions[1].where.issueId).toEqual({ ref: "issue.id" });
});

test("an issue that was made by mistake and trashed is not asked for", async () => {
  const env = await stage.environment({ template: "linear_default" });
  const { id } = await createIssue(env, { title: "The wrong one" });
  await env.linear(`mutation { commentCreate(input: { issueId: "${id}", body: "Oops" }) { success } }`);
  await env.linear(`mutation { issueDelete(id: "${id}") { success } }`);
  await createIssue(env, { title: "The right one" });
  const draft = await checkedDraft(env, { prompt: "File it" });
  expect(draft.assertions).toMatchObject([{ entity: "issues", where: { title: { says: "The right one" } } }]);
  expect(draft.notes).toEqual(["The solution leaves out 3 writes that made no difference in the end."]);
});

test("Block Kit is asked for by its wording, and braces stay text", async () => {
  const env = await stage.environment({ template: "slack_default" });
  const blocks = [{ type: "section", text: { type: "mrkdwn", text: "*Sailing* is off" } }];
  await env.slack("chat.postMessage", { channel: "general", text: "Fallback", blocks: JSON.stringify(blocks) });
  await env.slack("chat.postMessage", { channel: "random", text: "Hi {{customer.name}} and {{!a.b}}" });
  const draft = await checkedDraft(env);
  expect(draft.assertions.map(({ where }: any) => where.visible_text)).toEqual([
    { says: "Sailing is off" },
    { says: "Hi {{customer.name}} and {{!a.b}}" },
  ]);
  expect(JSON.stringify(draft.assertions)).not.toContain("section");
});

test.each([
  ["2026-03-16T10:02:07Z", { gte: "2026-03-16T09:59:00.000Z", lte: "2026-03-16T10:17:07.000Z" }, /60 minutes ahead/],
  ["2026-03-16T10:00:00Z", "2026-03-16T10:00:00.000Z", /just the time that the agent gave/],
])("a message scheduled for %s has a note", async (time, post_at, note) => {
  const env = await stage.environment({ template: "slack_default", clock: "2026-03-16T09:00:00Z" });
  await env.advance(120);
  await env.slack("chat.scheduleMessage", { channel: "general", text: "Soon", post_at: `${Date.parse(time) / 1000}` });
  const draft = await checkedDraft(env);
  expect(draft.assertions[0].where.post_at).toEqual(post_at);
  expect(draft.notes.join()).toMatch(note);
});

test.each(builtIn.all.map((service) => [service.name, service] as const))(
  "the sample writes of %s give a sound draft",
  async (name, service) => {
    const env = await stage.environment({ template: `${name}_default`, clock: "2026-03-16T09:00:00Z" });
    // Calendar's fourth takes an invitation back, which no sound test asks for.
    const calls = service.samples!.writes.slice(0, name === "calendar" ? 3 : 6);
    const { troubles } = await playSolution({ calls } as any, async (call) => {
      const { url, ...init } = requestOfCall(service, call)!;
      const response = await env.fetch(url, { ...init, body: init.body.length > 0 ? init.body : undefined } as any);
      return replyValue(await response.text(), response.headers.get("location")) as any;
    });
    expect(troubles).toEqual([]);
    expect((await checkedDraft(env)).assertions.length).toBeGreaterThan(0);
  },
);
