import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkBlocks } from "../../../src/services/slack/blocks/check.js";
import { SlackError } from "../../../src/services/slack/errors.js";
import { slack } from "../../../src/services/slack/manifest.js";
import { shownText } from "../../../src/services/slack/messages/text.js";
import { decodeCursor, encodeCursor } from "../../../src/services/slack/paging.js";
import { parseQuery } from "../../../src/services/slack/search/query.js";
import { highlight, scorerOf } from "../../../src/services/slack/search/words.js";

const seeded = { seed: 1, numRuns: 500 };
const mixOf = (...pieces) =>
  fc.string({
    unit: fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", minLength: 1, maxLength: 1 })),
    maxLength: 20,
  });

function refusalOf(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof SlackError) return error;
    throw error;
  }
}

describe("text", () => {
  test.each([
    ["(see https://a.example/b_(c))", "(see <https://a.example/b_(c)>)"],
    ["(https://a.example), *https://b.example*", "(<https://a.example>), *<https://b.example>*"],
    [
      "<https://a.example|R&D> <#C1|eng> <!here> <!subteam^S1>",
      "<https://a.example|R&amp;D> <#C1|eng> <!here> <!subteam^S1>",
    ],
    ["a <b> &amp; c & d", "a &lt;b&gt; &amp; c &amp; d"],
    ["mail ann@acme.example.", "mail <mailto:ann@acme.example|ann@acme.example>."],
    ["👍🏽 ❤️ 🇺🇦 👩‍💻 1️⃣ © 1", ":+1::skin-tone-4: :heart: :flag-ua: :female-technologist: :one: © 1"],
  ])("%s is shown as %s", (sent, shown) => expect(shownText(sent)).toBe(shown));

  test("what Slack shows can be posted again unchanged", () => {
    const text = mixOf("<", ">", "&", " ", "|", "<@U1>", "https://a.example", "a@b.example", "&amp;", "🎉");
    fc.assert(
      fc.property(text, (sent) => void expect(shownText(shownText(sent))).toBe(shownText(sent))),
      seeded,
    );
  });
});

describe("blocks", () => {
  const plain = (text) => ({ type: "plain_text", text });
  const button = { type: "button", text: plain("Go"), action_id: "go" };

  test.each([
    [[{ type: "paragraph" }], "unsupported type: paragraph [json-pointer:/blocks/0/type]"],
    [[{}], "missing required field: type [json-pointer:/blocks/0]"],
    [[{ type: "header" }], "missing required field: text [json-pointer:/blocks/0]"],
    [[{ type: "section", text: "bare" }], "must provide an object [json-pointer:/blocks/0/text]"],
    [[{ type: "section", text: plain("") }], "must be more than 0 characters [json-pointer:/blocks/0/text/text]"],
    [
      [{ type: "section", text: plain("x".repeat(3001)) }],
      "must be less than 3001 characters [json-pointer:/blocks/0/text/text]",
    ],
    [
      [{ type: "section", text: { type: "mrkdwn", text: "x", emoji: true } }],
      "invalid additional property: emoji [json-pointer:/blocks/0/text]",
    ],
    [
      [{ type: "header", text: { type: "mrkdwn", text: "x" } }],
      "must be a valid enum value [json-pointer:/blocks/0/text/type]",
    ],
    [
      [{ type: "rich_text", elements: [{ type: "text", text: "x" }] }],
      "unsupported type: text [json-pointer:/blocks/0/elements/0/type]",
    ],
    [
      [{ type: "actions", elements: [button, button] }],
      '`action_id` "go" already exists [json-pointer:/blocks/0/elements/1/action_id]',
    ],
    [Array(51).fill({ type: "divider" }), "no more than 50 items allowed [json-pointer:/blocks]"],
  ])("fault %# is pointed at", (blocks, line) => {
    expect(refusalOf(() => checkBlocks(blocks))).toMatchObject({
      code: "invalid_blocks",
      fields: { response_metadata: { messages: [`[ERROR] ${line}`] } },
    });
  });

  test("the common kinds pass", () => {
    const image = { type: "image", image_url: "https://a.example/a.png", alt_text: "A" };
    const list = {
      type: "rich_text_list",
      style: "ordered",
      elements: [{ type: "rich_text_section", elements: [{ type: "user", user_id: "U1" }] }],
    };
    const blocks = [
      { type: "header", text: plain("Title") },
      {
        type: "section",
        fields: [plain("a")],
        accessory: { type: "static_select", options: [{ text: plain("a"), value: "a" }] },
      },
      { type: "context", elements: [image, { type: "mrkdwn", text: "a" }] },
      { type: "actions", elements: [button, { type: "timepicker", initial_time: "09:30" }] },
      { type: "input", label: plain("Why"), element: { type: "plain_text_input" } },
      {
        type: "rich_text",
        elements: [list, { type: "rich_text_preformatted", elements: [{ type: "text", text: "{}" }] }],
      },
      image,
    ];
    expect(checkBlocks(blocks)).toBe(blocks);
  });
});

describe("parsers", () => {
  test("a cursor opens its own list only, and a forged one is refused or harmless", () => {
    const key = fc.string({ unit: "grapheme", minLength: 1 }).filter((text) => !text.includes("\0"));
    fc.assert(
      fc.property(key, fc.oneof(fc.string(), fc.base64String()), (text, forged) => {
        const cursor = encodeCursor("user", text);
        expect(decodeCursor("user", cursor)).toBe(text);
        expect(refusalOf(() => decodeCursor("team", cursor))?.code).toBe("invalid_cursor");
        if (forged) expect(refusalOf(() => decodeCursor("user", forged))?.code).toBe("invalid_cursor");
      }),
      seeded,
    );
  });

  test("any query parses, and highlighting adds only its marks", () => {
    const query = mixOf(" ", '"', "-", "*", "in:", "has:", ":", "<@", ">", "\\", "(", "[", "%", "login", "寿司");
    fc.assert(
      fc.property(query, (text) => {
        const { terms } = parseQuery(text);
        expect(terms.every((term) => term.text !== "")).toBe(true);
        for (const term of terms.filter(({ isNegated, text }) => !isNegated && /^[a-z]+$/.test(text)))
          expect(scorerOf([term])(term.text)).toBe(1);
        const unmarked = (marked) => marked.replace(/[\uE000\uE001]/g, "");
        expect(unmarked(highlight(text, terms))).toBe(unmarked(text));
      }),
      seeded,
    );
  });
});

describe("seeds", () => {
  const complete = (rows) => {
    const whole: any = { ...Object.fromEntries(Object.keys(slack.tables).map((name) => [name, []])), ...rows };
    return { whole, problems: slack.completeSeed(whole, {} as any) };
  };

  test("what is left out is worked out, once", () => {
    const { whole, problems } = complete({
      users: [{ user_id: "U1", real_name: "Ann Lee" }],
      channels: [{ channel_id: "C1", channel_name: "general" }],
      messages: [{ ts: "1700000000.500000", channel_id: "C1", user_id: "U1" }],
    });
    expect(problems).toEqual([]);
    expect(whole).toMatchObject({
      users: [{ username: "ann.lee" }],
      channels: [{ team_id: "T01WORKSPACE", is_general: true, created_at: "2023-11-14T22:13:20.500Z" }],
      messages: [{ message_id: "1700000000.500000", created_at: "2023-11-14T22:13:20.500Z" }],
    });
    expect(complete(structuredClone(whole)).whole).toEqual(whole);
  });

  test("every problem is reported with its place", () => {
    const { problems } = complete({
      users: [{ user_id: "U1", timezone: "Mars/Olympus" }, {}],
      messages: [{ message_id: "M1" }, { message_id: "1700000000.000001", parent_id: "1700000000.000009" }, {}],
      message_reactions: [{ message_id: "1700000000.000008" }],
    });
    expect(problems.map((problem) => problem.split(":")[0])).toEqual([
      "messages[0].message_id",
      "messages[1].parent_id",
      "message_reactions[0].message_id",
      "users[0].timezone",
    ]);
  });
});
