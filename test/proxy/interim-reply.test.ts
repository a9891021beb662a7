import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { useStage } from "../support/stage.js";

const stage = useStage();

test.each([
  ["python-requests/2.32.3", 1],
  // undici takes one that it did not ask for as a bad response.
  ["node", 0],
])("a POST from %s gets %i interim replies before the vendor's", async (agent, count) => {
  const { hostname, port, password } = new URL((await stage.environment({ template: "slack_base" })).proxyUrl);
  const headers = {
    "user-agent": agent,
    "proxy-authorization": `Basic ${btoa(`agent:${password}`)}`,
    "content-type": "application/json",
  };
  let interim = 0;
  const sent = request({
    hostname,
    port,
    method: "POST",
    path: "https://slack.com/api/api.test",
    headers,
    agent: false,
  });
  const [reply] = await once(sent.on("continue", () => (interim += 1)).end('{"word":"kept"}'), "response");
  expect([interim, JSON.parse(await text(reply))]).toMatchObject([count, { args: { word: "kept" } }]);
});
