import { expect, test } from "vitest";
import { htmlText, markdownText } from "../../src/services/kit/visible-text.js";
import { linear } from "../../src/services/linear/manifest.js";
import { slack } from "../../src/services/slack/manifest.js";

const rows = {
  users: [{ user_id: "U1", real_name: "Maya Okafor", name: "Maya Okafor", displayName: "maya" }],
  channels: [{ channel_id: "C1", channel_name: "general" }],
};
const world = {
  rows: async (table) => rows[table] ?? [],
  find: async (table, where) =>
    rows[table]?.find((row) => Object.entries(where).every(([key, value]) => row[key] === value)),
} as any;
const mrkdwn = (text) => ({ type: "mrkdwn", text });

test.each([
  [
    { message_text: "*Hi* _<@U1|Bo>_, `see` <#C1> &amp; ~not~ <https://a.example/x_y_z|this>" },
    "Hi @Maya Okafor, see #general &  this (https://a.example/x_y_z)",
  ],
  [{ message_text: "<https://a.example| > <!date^0^{date} {time}|noon> <!here>" }, "  1970-01-01 00:00 @here"],
  [
    { message_text: "Unseen", blocks: [{ type: "section", block_id: "unseen", fields: [mrkdwn("*Issue*\nENG-48")] }] },
    "Issue\nENG-48",
  ],
  [
    {
      blocks: [
        { type: "header", text: { type: "plain_text", text: "*A*" }, fields: [mrkdwn("unseen")] },
        { type: "image", alt_text: "unseen" },
      ],
    },
    "*A*",
  ],
  [
    {
      blocks: [
        { type: "actions", elements: [{ type: "button", text: mrkdwn("Go"), value: "unseen" }] },
        { type: "markdown", text: "**B**\\." },
      ],
    },
    "Go\nB.",
  ],
  [
    {
      blocks: [
        {
          type: "rich_text",
          elements: [
            {
              type: "rich_text_list",
              style: "ordered",
              elements: [
                {
                  elements: [
                    { type: "user", user_id: "U1" },
                    { type: "text", text: "x", style: { strike: true } },
                  ],
                },
              ],
            },
          ],
        },
      ],
    },
    "1. @Maya Okafor",
  ],
  [
    {
      message_text: "Hi",
      attachments: [{ fallback: "unseen", title: "T", fields: [{ title: "N", value: 3 }], text: [1] }],
    },
    "Hi\nT\nN\n3",
  ],
])("a Slack message %j", async (message, seen) => {
  expect(await slack.grading.tables.messages.text({ message_text: "", ...message } as any, world)).toBe(seen);
});

test("a Linear comment", async () => {
  const body =
    "@maya, @Maya Okafor and https://linear.app/x/profiles/maya: <b>[it](https://a.example)</b>\n\n[a]: b 'unseen'";
  expect(await linear.grading.tables.comments.text({ body } as any, world)).toBe(
    "@Maya Okafor, @Maya Okafor and @Maya Okafor: <b>it (https://a.example)</b>",
  );
});

test("Markdown and HTML leave out what is hidden", async () => {
  expect(await markdownText("3. a ~~b~~\n4. c <!-- d --> ![e](f)", { html: true })).toBe("3. a\n4. c");
  const html =
    '<style>a</style><p>B&amp;<i hidden>c</i><br>D</p><div style="DISPLAY: none"><b>e</b></div><a href="f"></a>';
  expect(await htmlText(html)).toBe("B&\nD");
  expect(await htmlText(`${"<b>".repeat(50_000)}deep`)).toContain("deep");
});

test.each([
  ['<style>.a, #b { display: none }</style><p class="x a">1</p><p id="b">2</p>3', "3"],
  ['<p class="a">1</p><style>.a{display:none} p.a{display:block}</style>', "1"],
  ['<style>.a{display:none} div .a{display:block}</style><div><p class="a">1</p></div>', "1"],
  [
    '<style>@media print { .a{display:none} .b{display:none} } .c{opacity:0}</style><i class="b">1</i><i class="c">2</i>',
    "1",
  ],
  ['<p style="color:#FFF">1</p><font color="white">2</font><p style="font-size:1px">3</p>4', "4"],
  ['<div style="background:#111"><p style="color:#fff">1</p></div>', "1"],
  ['<div style="font-size:0">1<p style="font-size:16px">2</p></div>', "2"],
  ['<div style="display:none"><p style="display:block">1</p></div>2', "2"],
])("styles are read as a browser would: %s", async (html, shown) => expect(await htmlText(html)).toBe(shown));

test("HTML in Markdown loses its styles, so they hide nothing", async () => {
  expect(await markdownText('a <span style="display:none">b</span>', { html: true })).toBe("a b");
});
