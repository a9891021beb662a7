import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkFile } from "../../src/suites/check/check-file.js";
import { temporaryFolder } from "../support/process.js";
import { useStage } from "../support/stage.js";

const stage = useStage();

const seed = {
  _defaultUser: "U1",
  users: [{ user_id: "U1" }, { user_id: "U2" }],
  channels: [{ channel_id: "C1", channel_name: "general" }],
  channel_members: ["U1", "U2"].map((user_id) => ({ channel_id: "C1", user_id })),
  messages: [{ message_id: "1700000000.000100", channel_id: "C1", user_id: "U2" }],
};

async function problemsOf(content: string | Buffer) {
  await stage.client.createTemplate({ name: "pier", service: "slack", seed });
  const file = join(temporaryFolder(), "suite.yaml");
  writeFileSync(file, content);
  const { problems } = await checkFile(file, { client: async () => stage.client, filters: [], concurrency: 1 });
  return problems.map((problem) => problem.replace(file, ""));
}

test.each(["2026-03-16 09:00", "2026-03-16T14:30:00+05:30", "16 March 2026 9:00 AM"])(
  "a suite in UTF-16 with no quotes, and times such as %s, grades its solution",
  async (time) => {
    const yaml = `seed_template: pier
clock: ${time}
closed_world: true
tests:
  - prompt: Answer, and wait
    script:
      - as: U2
        when: { entity: messages, where: { parent_id: 1700000000.000100 } }
        path: reactions.add
        body: { channel: C1, timestamp: 1700000000.000100, name: wave }
    assertions:
      - diff_type: added
        entity: messages
        where:
          parent_id: { in: [1700000000.000100, 1700000000.000000] }
          created_at: { gte: ${time}, lt: 2026-03-16T09:30:00Z, in: [2026-03-16] }
      - { call: reactions.get, arguments: { timestamp: 1700000000.000100 } }
      - answer: { contains: wave }
    solution:
      calls:
        - { path: chat.postMessage, body: { channel: C1, thread_ts: 1700000000.000100, text: Aye } }
        - { id: seen, path: reactions.get, body: { channel: C1, timestamp: 1700000000.000100 } }
      answer: "{{seen.message.reactions.0.name}}"
`;
    expect(await problemsOf(Buffer.from(`\uFEFF${yaml.replaceAll("\n", "\r\n")}`, "utf16le"))).toEqual([]);
  },
);

test("faults of the suite, of a test's form and of its assertions come at once", async () => {
  const yaml = `seed_template: pier
clock: 03/04/2026
tests:
  - 7
  - tags: none
    assertions:
      - { diff_type: added, entity: mesages }
    solution: { calls: [{ body: {} }] }
  - { prompt: p, assertions: 3 }
`;
  const places = (await problemsOf(yaml)).map((problem) => problem.split(": ", 2).join(" "));
  expect(places.sort()).toEqual([
    ":2 clock",
    ":4 tests[0]",
    ":5 tests[1].prompt",
    ":5 tests[1].tags",
    ":7 tests[1].assertions[0].entity",
    ":8 tests[1].solution.calls[0].path",
    ":9 tests[2].assertions",
  ]);
});
