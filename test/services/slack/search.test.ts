import fc from "fast-check";
import { expect, test } from "vitest";
import { useStage } from "../../support/stage.js";
import { errorOf, openWorkspace, TS } from "./workspace.js";

const stage = useStage();
const nameOf = Object.fromEntries(Object.entries(TS).map(([name, ts]) => [ts, name]));

async function found(client, query, more = {}) {
  const { messages } = await client.search.messages({ query, sort: "timestamp", sort_dir: "asc", ...more });
  return messages.matches.map(({ ts }) => nameOf[ts] ?? "new").join(" ");
}

test("terms and modifiers find what they should", async () => {
  const { ann } = await openWorkspace(stage);
  for (const [query, expected] of Object.entries({
    LOGIN: "outage secondReply salary",
    "login works": "secondReply",
    "login -works": "outage salary",
    "login OR handbook": "",
    log: "",
    "log*": "outage secondReply salary",
    deploy: "firstReply secondReply",
    '"deploy"': "",
    '"service is down"': "outage",
    '"down is service"': "",
    "“login fails”": "outage",
    invalid_grant: "firstReply",
    "%": "outage",
    _: "firstReply",
    café: "lunch",
    寿司: "lunch",
    "🎉": "lunch",
    "<@UANN>": "direct",
    "login in:eng": "outage secondReply",
    "login in:<#CPAY|payroll>": "salary",
    "login -in:#eng": "salary",
    "in:general in:food": "welcome lunch",
    "in:nowhere": "",
    "in:@bob": "direct",
    "in:<@UBOB>": "direct",
    "from:<@UBOB> in:eng": "outage report",
    "from:helper": "old secondReply",
    'from:"Cat Diaz"': "lunch",
    "from:me -is:thread": "welcome salary",
    "to:me": "direct",
    "is:dm": "direct",
    "is:thread": "outage firstReply secondReply",
    "with:@helper": "outage firstReply secondReply",
    "has:pin": "welcome",
    "has:link": "welcome",
    "has:file": "report salary",
    "has::+1:": "outage",
    "hasmy::eyes:": "",
    // The outage began at 01:06 UTC on the 21st, which is the 20th for Ann.
    "on:2025-02-20": "outage firstReply secondReply",
    "before:2025-02-20": "old welcome",
    "after:2025-02-23": "lunch direct",
    "during:2023": "old",
    "during:february in:food": "lunch",
    "on:2025-02-31": "",
  })) {
    expect(await found(ann, query), query).toBe(expected);
  }
});

test("nothing private of others is found, by a person or a bot", async () => {
  const { bot, ann, cat } = await openWorkspace(stage);
  for (const client of [bot, cat]) {
    for (const query of ["secret", "in:payroll", "in:CPAY", "thanks", "in:DANNBOB"])
      expect(await found(client, query)).toBe("");
    expect((await client.search.files({ query: "certificate" })).files.matches).toMatchObject([{ id: "FREPORT" }]);
  }
  const files = async (query) => (await ann.search.files({ query })).files.matches.map(({ id }) => id);
  expect([
    await files("certificate"),
    await files("certificate in:eng"),
    await files("type:csv"),
    await files("-from:me"),
  ]).toEqual([["FPAY", "FREPORT"], ["FREPORT"], ["FPAY"], ["FREPORT"]]);
});

test("the text of blocks is searched, and their structure is not", async () => {
  const { bot } = await openWorkspace(stage);
  await bot.chat.postMessage({
    channel: "CENG",
    text: "x",
    blocks: [{ type: "section", text: { type: "mrkdwn", text: "*Quarterly* plan" } }],
  });
  expect([await found(bot, "quarterly"), await found(bot, "section")]).toEqual(["new", ""]);
});

test("a word finds its own forms and no other word, and what history shows can be searched for", async () => {
  const { bot } = await openWorkspace(stage);
  const texts = ["not them", "noted themes", "retries", "fix", "İzmir", "🦑", "Q&A", "R&amp;D", "<@UCAT> <#CENG>"];
  for (const text of texts) await bot.chat.postMessage({ channel: "CENG", text, username: "Émile" });
  await bot.chat.postMessage({ channel: "CENG", text: "@bob", link_names: true, username: "Émile" });
  for (const [query, expected] of Object.entries({
    notes: ["noted themes"],
    theme: ["noted themes"],
    them: ["not them"],
    retry: ["retries"],
    fixes: ["fix"],
    İzmir: ["İzmir"],
    izmir: ["İzmir"],
    ":squid:": [":squid:"],
    "Q&amp;A": ["Q&amp;A"],
    "R&D": ["R&amp;D"],
    "@cat": ["<@UCAT> <#CENG>"],
    "#eng": ["<@UCAT> <#CENG>"],
    "<@UBOB>": ["<@UBOB>"],
    "@bob": ["<@UBOB>"],
  })) {
    const { messages } = await bot.search.messages({ query: `${query} from:émile` });
    expect(
      messages.matches.map(({ text }) => text),
      query,
    ).toEqual(expected);
  }
});

test("results are sorted, paged and highlighted", async () => {
  const { ann } = await openWorkspace(stage);
  expect(await found(ann, "login", { sort: undefined, sort_dir: undefined })).toBe("outage salary secondReply");
  const { messages } = await ann.search.messages({
    query: "login",
    sort: "timestamp",
    count: 2,
    page: 2,
    highlight: true,
  });
  expect(messages).toMatchObject({
    total: 3,
    paging: { count: 2, total: 3, page: 2, pages: 2 },
    pagination: { total_count: 3, page: 2, per_page: 2, page_count: 2, first: 3, last: 3 },
    matches: [
      {
        username: "bob",
        channel: { id: "CENG", name: "eng" },
        text: expect.stringContaining("The \uE000login\uE001 service"),
      },
    ],
  });
  const first = await ann.search.messages({ query: "login", count: 2, cursor: "*" });
  const second = await ann.search.messages({ query: "login", count: 2, cursor: first.messages.paging.next_cursor });
  expect(second.messages).toMatchObject({ matches: { length: 1 }, paging: { next_cursor: "" } });
  expect(await errorOf(ann.search.messages({ query: " " }))).toBe("no_query");
});

test("any query is answered, and a filter and its negation split the messages between them", async () => {
  const { ann } = await openWorkspace(stage);
  const value = fc.oneof(
    fc.constantFrom(
      "eng",
      "@bob",
      "me",
      "thread",
      "pin",
      ":+1:",
      "2025-02-21",
      "0000",
      "9999-12-31",
      "week",
      "login",
      "%",
      "\\",
      "(",
    ),
    fc.stringMatching(/^[^\s"“”*<-][^\s"“”]{0,8}$/),
  );
  const modifier = fc.constantFrom(
    "",
    "in:",
    "from:",
    "to:",
    "with:",
    "is:",
    "has:",
    "hasmy:",
    "type:",
    "before:",
    "after:",
    "on:",
    "during:",
  );
  const total = async (query) => (await ann.search.all({ query, highlight: true })).messages.total;
  await fc.assert(
    fc.asyncProperty(modifier, value, async (name, text) => {
      expect((await total(name + text)) + (await total(`-${name}${text}`))).toBe(Object.keys(TS).length);
    }),
    { seed: 1, numRuns: 60 },
  );
});
