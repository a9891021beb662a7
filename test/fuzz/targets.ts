import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { GENERAL } from "../support/company.js";
import type { Language } from "./texts.js";

export interface Sent {
  url: string;
  method?: string;
  body?: object | Buffer;
  type?: string;
}

/** A parser, and the calls that bring a text to it and read back what it made. */
export interface Target extends Language {
  service: string;
  name: string;
  calls(text: string): Sent[];
}

const words = (text: string) => text.split("¦");
const query = (fields: Record<string, string>) => `?${new URLSearchParams(fields)}`;
const get = (url: string): Sent => ({ url, method: "GET" });

const SLACK = "https://slack.com/api";
const GMAIL = "https://gmail.googleapis.com/gmail/v1/users/me";
const EVENTS = "https://www.googleapis.com/calendar/v3/calendars/primary/events";
const JIRA = "https://puffinway.atlassian.net/rest/api";
const GITHUB = "https://api.github.com";
const BOX = "https://api.box.com/2.0";
const linear = (query: string, variables = {}): Sent => ({
  url: "https://api.linear.app/graphql",
  body: { query, variables },
});

const SEARCH = {
  tokens: words('"¦ OR ¦ AND ¦ NOT ¦ -¦(¦)¦{¦}¦:¦*¦..¦>¦a b ¦"a" ¦2026-03-01¦@¦,'),
  nests: [
    ["(", ")"],
    ["-(", ")"],
    ["{", "}"],
    ["NOT ", ""],
  ] as const,
};
const search = (examples: string[], modifiers: string, longest: number): Language => ({
  ...SEARCH,
  ...{ examples, longest, tokens: [...SEARCH.tokens, ...words(modifiers)] },
});

const MARKUP: Omit<Language, "longest"> = {
  examples: [
    "# Title\n\n*Bold* [link](https://far.example) `code` @sam #1 ENG-1\n\n- [ ] one\n\n|a|b|\n|-|-|\n|1|2|",
    "h1. Title\n* one\n||a||b||\n|1|2|\n{code}x{code} [~sam] !a.png!",
  ],
  tokens: words(
    "*¦**¦_¦~¦`¦```¦[¦]¦](¦![¦<¦>¦<a ¦<!--¦<@¦<#¦|¦||¦{¦{{¦}¦{quote}¦{code}¦{color:red}¦#¦@¦:¦&¦&amp;¦http://¦www.¦a.¦a@¦+¦^¦!¦??¦- ¦1. ¦fixes #1 ",
  ),
  nests: [
    ["> ", ""],
    ["[", "](a)"],
    ["*_", "_*"],
    ["<div>", "</div>"],
    ["- ", ""],
    ["{panel}", "{panel}"],
    ["*", " a\n"],
  ],
};

const HEADERS =
  "To: rosa.quintero@puffinway.example\r\nSubject: =?utf-8?Q?Caf=C3=A9?=\r\nDate: Mon, 16 Mar 2026 09:00:00 +0000\r\n";
const mail = (text: string): Sent[] => [
  { url: `${GMAIL}/messages/send`, body: { raw: Buffer.from(text).toString("base64url") } },
  get(`${GMAIL}/messages/{{id}}`),
];
const at = (time: string) => ({ dateTime: `2026-03-17T${time}:00`, timeZone: "Europe/London" });

const packet = (line: string) => (line.length + 4).toString(16).padStart(4, "0") + line;
const sha = (content: Buffer) => createHash("sha1").update(content).digest();
const KINDS = ["commit", "tree", "blob", "tag"];
const idOf = (kind: number, content: Buffer) =>
  sha(Buffer.concat([Buffer.from(`${KINDS[kind - 1]} ${content.length}\0`), content]));

function packed(kind: number, content: Buffer, base: Buffer = Buffer.alloc(0)) {
  const head = [(kind << 4) | (content.length & 15)];
  for (let rest = content.length >> 4; rest > 0; rest >>= 7) head.splice(-1, 1, head.at(-1)! | 128, rest & 127);
  return Buffer.concat([Buffer.from(head), base, deflateSync(content)]);
}

const BLOB = Buffer.from("a\n".repeat(32_768));
const COMMIT = "author A <a@far.example> 1700000000 +0000\ncommitter A <a@far.example> 1700000000 +0000\n\nHello\n";

/** Pushes a branch of one commit, whose parts may be replaced. Each level of `folders` holds the next twice. */
function push({ commit = COMMIT, name = "a.txt", folders = 0, extra = [] as Buffer[] }): Sent[] {
  const entry = (head: string, id: Buffer) => Buffer.concat([Buffer.from(`${head}\0`), id]);
  const trees = [entry(`100644 ${name}`, idOf(3, BLOB))];
  while (trees.length <= folders)
    trees.push(Buffer.concat(["a", "b"].map((folder) => entry(`40000 ${folder}`, idOf(2, trees.at(-1)!)))));
  const head = Buffer.from(`tree ${idOf(2, trees.at(-1)!).toString("hex")}\n${commit}`);
  const objects = [packed(3, BLOB), ...trees.map((tree) => packed(2, tree)), packed(1, head), ...extra];
  const pack = Buffer.concat([
    Buffer.from("PACK\0\0\0\x02"),
    Buffer.from([0, 0, objects.length >> 8, objects.length & 255]),
    ...objects,
  ]);
  const command = packet(`${"0".repeat(40)} ${idOf(1, head).toString("hex")} refs/heads/fuzz\0report-status`);
  const body = Buffer.concat([Buffer.from(`${command}0000`), pack, sha(pack)]);
  return [
    {
      url: "https://github.com/puffinway/handbook.git/git-receive-pack",
      body,
      type: "application/x-git-receive-pack-request",
    },
    get(`${GITHUB}/repos/puffinway/handbook/commits/fuzz`),
    get(`${GITHUB}/repos/puffinway/handbook/git/trees/fuzz?recursive=1`),
  ];
}

const json = (text: string) => Buffer.from(text);
const PARAGRAPH = '{"type":"paragraph","content":[{"type":"text","text":"a","marks":[{"type":"strong"}]}]}';

export const TARGETS: Target[] = [
  {
    ...{ service: "slack", name: "search" },
    ...search(
      ['from:@rosa "the ferry" in:#general after:2026-01-01 invoic*'],
      "from:¦in:¦has:¦during:¦on:¦<@¦is:thread ",
      2_000,
    ),
    calls: (query) => [{ url: `${SLACK}/search.all`, body: { query, highlight: true } }],
  },
  {
    ...{ service: "slack", name: "markup", ...MARKUP, longest: 12_000 },
    calls: (text) => [
      { url: `${SLACK}/chat.postMessage`, body: { channel: GENERAL, text: text.repeat(3), link_names: true } },
      { url: `${SLACK}/chat.postMessage`, body: { channel: GENERAL, markdown_text: text } },
    ],
  },
  {
    ...{ service: "slack", name: "times of reminders", longest: 20_000 },
    ...{
      examples: ["in 15 minutes", "every 2 weeks at 10:30am", "1900000000", "on March 3 2027 at 9"],
      tokens: words("every ¦in ¦at ¦day ¦monday, ¦1 ¦pm¦:¦next ¦years "),
    },
    calls: (time) => [{ url: `${SLACK}/reminders.add`, body: { text: "Hello", time } }],
  },
  {
    ...{ service: "linear", name: "GraphQL", longest: 100_000 },
    examples: [
      '{ issues(first: 2, filter: { createdAt: { gt: "-P2W" }, number: { lt: 7 }, dueDate: { lt: "2026-04-01" } }) { nodes { id } } }',
      "{ a: viewer { ...F } } fragment F on User { id }",
    ],
    tokens: words("{¦}¦id ¦...F ¦viewer { id } ¦[¦(¦$a¦@skip(if: true) ¦and: [{¦parent: {¦#"),
    nests: [
      ["{ a ", "}"],
      ["{ ... on Query ", "}"],
    ],
    calls: (text) => [linear(text)],
  },
  {
    ...{ service: "linear", name: "Markdown and search", ...MARKUP, longest: 250_000 },
    calls: (text) => [
      linear('mutation($text: String) { issueUpdate(id: "ENG-1", input: { description: $text }) { success } }', {
        text,
      }),
      linear("query($term: String!) { searchIssues(term: $term) { nodes { id branchName } } }", {
        term: text.slice(-1_000),
      }),
    ],
  },
  {
    ...{ service: "gmail", name: "MIME", longest: 400_000 },
    examples: [
      `${HEADERS}\r\nHello.`,
      `${HEADERS}Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\nContent-Type: text/html; charset=latin1\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<p>Caf=E9</p>\r\n--b\r\nContent-Disposition: attachment; filename*0*=utf-8''a\r\nContent-Transfer-Encoding: base64\r\n\r\nSGk=\r\n--b--`,
    ],
    tokens: words(
      "\r\n¦\r\n ¦--b\r\n¦--b\r\n\r\n¦=?utf-8?B?¦?=¦=¦;¦; a=b¦<¦>¦(¦,¦:¦@¦a@b.example, ¦Cc: ¦X: y\r\n¦References: <a@b> ¦Re: ",
    ),
    nests: [
      [`${HEADERS}Content-Type: message/rfc822\r\n\r\n`, ""],
      [`${HEADERS}Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n`, "\r\n--b--"],
    ],
    calls: mail,
  },
  {
    service: "gmail",
    name: "HTML",
    ...MARKUP,
    longest: 400_000,
    calls: (text) => mail(`${HEADERS}Content-Type: text/html\r\n\r\n${text}`),
  },
  {
    ...{ service: "gmail", name: "search" },
    ...search(
      ['from:(rosa OR ewan) "the ferry" newer_than:2d larger:5M after:2026/01/01 a AROUND 5 b'],
      "from:¦label:¦before:¦older_than:¦size:¦ AROUND 3 ¦filename:",
      1_500,
    ),
    calls: (q) => [get(`${GMAIL}/threads${query({ q })}`)],
  },
  {
    ...{ service: "calendar", name: "recurrence", longest: 4_000 },
    examples: [
      "RRULE:FREQ=WEEKLY;COUNT=4;INTERVAL=2;BYDAY=MO,TU",
      "RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30",
      "RRULE:FREQ=MONTHLY;BYDAY=1MO;BYSETPOS=3;UNTIL=20300101T000000Z",
      "RRULE:FREQ=DAILY;BYHOUR=1,2\nEXDATE;TZID=Europe/London:20260318T150000\nRDATE:20270101T000000Z",
    ],
    tokens: words(
      ";¦,¦,1¦=¦;BYSECOND=1,2,3¦;BYYEARDAY=366¦;BYWEEKNO=53¦;BYSETPOS=-366¦;COUNT=99999¦\nEXRULE:FREQ=DAILY¦\nRRULE:FREQ=SECONDLY¦\nRDATE:99991231T235959Z",
    ),
    calls: (text) => [
      { url: EVENTS, body: { start: at("15:00"), end: at("15:30"), recurrence: text.split("\n") } },
      get(`${EVENTS}/{{id}}/instances?timeMin=9000-01-01T00:00:00Z`),
      get(`${EVENTS}?singleEvents=true&orderBy=startTime&timeMin=2026-03-16T00:00:00Z&maxResults=20`),
    ],
  },
  {
    ...{ service: "calendar", name: "quickAdd and search", longest: 1_500 },
    ...{
      examples: ["Lunch at Galley on March 3 2027 1pm-2pm for 45 minutes", "Review in 3 weeks"],
      tokens: words('at ¦in ¦for ¦1 ¦pm¦:¦/¦years ¦every day ¦tomorrow ¦ to ¦"'),
    },
    calls: (text) => [{ url: `${EVENTS}/quickAdd${query({ text })}` }, get(EVENTS + query({ q: text }))],
  },
  {
    ...{ service: "jira", name: "JQL", longest: 30_000 },
    examples: [
      'project = IT AND text ~ "lap*" AND created > -5d ORDER BY due',
      'status WAS IN (Done, 3) DURING ("2026-01-01", endOfMonth(2)) OR key > IT-12',
      "timespent > 4h AND id = 10001 AND votes < 3",
    ],
    tokens: [
      ...SEARCH.tokens,
      ...words(' IN ¦ ~ ¦ = ¦labels = a OR ¦text ~ "a?" AND ¦now()¦ CHANGED ¦cf[1]¦?¦\\u00¦, key'),
    ],
    nests: SEARCH.nests,
    calls: (jql) => [{ url: `${JIRA}/3/search/jql`, body: { jql } }],
  },
  {
    ...{ service: "jira", name: "ADF", longest: 100_000 },
    examples: [
      PARAGRAPH,
      '{"type":"heading","attrs":{"level":2},"content":[{"type":"date","attrs":{"timestamp":"1700000000000"}}]}',
      `{"type":"orderedList","attrs":{"order":3},"content":[{"type":"listItem","content":[${PARAGRAPH}]}]}`,
    ],
    tokens: [
      `${PARAGRAPH},`,
      ...words('{"type":"rule"},¦null,¦[],¦{},¦{"type":"table"},¦{"type":"mention","attrs":{}},¦*¦{'),
    ],
    nests: [
      ['{"type":"blockquote","content":[', "]}"],
      ['{"type":"bulletList","content":[{"type":"listItem","content":[', "]}]}"],
    ],
    calls: (text) => [
      { url: `${JIRA}/3/issue/IT-12/comment`, body: json(`{"body":{"type":"doc","version":1,"content":[${text}]}}`) },
      get(`${JIRA}/2/issue/IT-12/comment?expand=renderedBody`),
    ],
  },
  {
    ...{ service: "jira", name: "wiki markup", ...MARKUP, longest: 32_000 },
    calls: (body) => [
      { url: `${JIRA}/2/issue/IT-12/comment`, body: { body } },
      get(`${JIRA}/3/issue/IT-12/comment?expand=renderedBody`),
    ],
  },
  {
    ...{ service: "github", name: "search" },
    ...search(
      [
        'org:puffinway is:open "time zone" comments:1..5 created:>2026-01-01',
        "repo:puffinway/api path:src/**/*.ts size:>10 fare",
      ],
      "label:¦path:¦**/¦*a¦created:¦/¦in:title ",
      280,
    ),
    calls: (q) =>
      ["issues", "code", "commits", "repositories"].map((what) => get(`${GITHUB}/search/${what}${query({ q })}`)),
  },
  {
    ...{ service: "github", name: "GraphQL", longest: 100_000 },
    examples: [
      '{ repository(owner: "puffinway", name: "api") { issues(first: 2, filterBy: { since: "2026-01-01T00:00:00Z" }) { nodes { id } } issue(number: 1) { id } } }',
    ],
    tokens: words("{¦}¦id ¦...F ¦viewer { id } ¦[¦(¦$a¦@skip(if: true) ¦#"),
    nests: [
      ["{ a ", "}"],
      ["{ ... on Query ", "}"],
    ],
    calls: (query) => [{ url: `${GITHUB}/graphql`, body: { query } }],
  },
  {
    ...{ service: "github", name: "Markdown", ...MARKUP, longest: 65_000 },
    calls: (text) => [
      { url: `${GITHUB}/repos/puffinway/api/issues`, body: { title: "Hello", body: text } },
      { url: `${GITHUB}/markdown`, body: { text } },
    ],
  },
  {
    ...{ service: "github", name: "commits in a pack", longest: 200_000 },
    ...{
      examples: [COMMIT],
      tokens: words(
        `parent ${"1".repeat(40)}\n¦author ¦<¦>¦ +9999¦gpgsig a\n b\n¦encoding x\n¦fixes #1 ¦Co-authored-by: `,
      ),
    },
    calls: (commit) => push({ commit }),
  },
  {
    ...{
      service: "github",
      name: "trees in a pack",
      longest: 5_000,
      examples: ["a.txt", "bomb-of-15-deep"],
      tokens: words("/¦..¦.git¦\0¦100644 "),
    },
    calls: (name) => push({ name, folders: name.length % 3 === 0 ? name.length % 60 : 0 }),
  },
  {
    // Each begins with the sizes of the blob and of the result. \x80 copies the whole blob.
    ...{ service: "github", name: "deltas in a pack", longest: 100_000 },
    ...{
      examples: ["\x80\x80\x04\x80\x80\x04\x80", "\x80\x80\x04\x80\x80\x80\x80\x10\x80"],
      tokens: words("\x80¦\xff¦\x01a¦\x90\x01¦\x7f"),
    },
    calls: (delta) => push({ extra: [packed(7, Buffer.from(delta, "latin1"), idOf(3, BLOB))] }),
  },
  {
    ...{ service: "box", name: "search" },
    ...search(['"service agreement" AND renewal NOT draft'], "a OR ", 1_500),
    calls: (text) => [get(`${BOX}/search${query({ query: text })}`)],
  },
  {
    ...{ service: "box", name: "metadata queries" },
    ...search(
      ["value > :a AND counterparty LIKE :b OR value IN (:a, :a)"],
      "value = :a OR ¦ IS NULL¦ ILIKE ¦%a¦_",
      5_000,
    ),
    calls: (text) =>
      [text, "counterparty ILIKE :b"].map((query) => ({
        url: `${BOX}/metadata_queries/execute_read`,
        body: { from: "enterprise.contract", query, query_params: { a: 1, b: text }, ancestor_folder_id: "0" },
      })),
  },
];
