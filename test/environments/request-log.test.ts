import { expect, test } from "vitest";
import { GENERAL } from "../support/company.js";
import { useStage } from "../support/stage.js";

const stage = useStage();
const SECRET = "xoxb-not-a-real-secret";
const API_TEST = "https://slack.com/api/api.test";

function multipart() {
  const form = new FormData();
  form.set("token", SECRET);
  form.set("file", new Blob([new Uint8Array([0, 255, 254])]));
  return form;
}

test.each<[string, string, RequestInit]>([
  ["a header", API_TEST, { headers: { authorization: `Bearer ${SECRET}` } }],
  ["a bare header", API_TEST, { headers: { authorization: SECRET } }],
  ["another header", API_TEST, { headers: { "x-slack-token": SECRET, cookie: `d=${SECRET}` } }],
  ["the query", `${API_TEST}?a=1&token=${SECRET}`, {}],
  ["a form", API_TEST, { method: "POST", body: new URLSearchParams({ token: SECRET, echo: SECRET }) }],
  [
    "JSON",
    API_TEST,
    { method: "POST", headers: { "content-type": "application/json" }, body: `{"token": "${SECRET}"}` },
  ],
  ["broken JSON", API_TEST, { method: "POST", body: `{"token": "${SECRET}", ` }],
  ["multipart", API_TEST, { method: "POST", body: multipart() }],
])("a token in %s is masked", async (_, url, init) => {
  const env = await stage.environment({ template: "slack_base" });
  await env.fetch(url, init);
  const [line] = await env.requests();
  const decoded = Buffer.from(line!.request!.body, line!.request!.encoding ?? "utf8").toString("latin1");
  expect(JSON.stringify(line) + decoded).not.toContain("not-a-real-secret");
  await stage.client.deleteEnv(env.id);
});

test("the log is paged, and each line has its call, its reply and its rows", async () => {
  const env = await stage.environment({ template: "slack_default" });
  await env.slack("auth.test");
  const posted = await env.slack("chat.postMessage", { channel: GENERAL, text: "nul \0 kept apart" });
  await env.slack("chat.postMessage", { channel: "C0", text: "refused" });

  const page = (after: number) => stage.client.transport.get<any>(`/env/${env.id}/requests`, { after, limit: 2 });
  const first = await page(0);
  expect(first.next).toBe(2);
  expect(first.requests[1]).toMatchObject({
    number: 2,
    origin: "agent",
    calls: [{ operation: "chat.postMessage", arguments: { channel: GENERAL } }],
    changes: { inserts: [{ message_text: "nul \uFFFD kept apart" }] },
  });
  expect(JSON.parse(first.requests[1].response.body)).toEqual(posted);
  expect(await page(2)).toMatchObject({
    next: null,
    requests: [{ number: 3, calls: [{ error: "channel_not_found" }], changes: { inserts: [] } }],
  });
  expect(await page(2 ** 40)).toEqual({ next: null, requests: [] });
});
