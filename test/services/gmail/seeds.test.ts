import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadSeed } from "../../../src/environments/seeds/load.js";
import { importFile } from "../../../src/importing/import-file.js";
import { visibleText } from "../../../src/services/gmail/grading/visible.js";
import { builtIn } from "../../../src/services/registry.js";
import { folderWith } from "../../capture/support.js";
import { SMALL } from "./support.js";

const load = (value: object) =>
  loadSeed({ name: "seed", value, lineOf: () => undefined, sourceOf: () => undefined }, builtIn.get("gmail"));
const byDate = (rows: any) =>
  rows.gmail_messages.toSorted((a: any, b: any) => (a.date + a.user_id).localeCompare(b.date + b.user_id));

describe("a seed", () => {
  const gmail_messages = [
    {
      from: "ann@x.example",
      to: ["Bob@x.example"],
      bcc: ["cy@x.example"],
      subject: "Tides",
      body: "High at 9.\nLow at 3.",
      date: "2026-01-01",
      labels: ["Sea"],
      is_unread: true,
    },
    {
      from: "bob@x.example",
      to: ["ann@x.example"],
      subject: "Re: Tides",
      date: "2026-01-02",
      body: "Use 9.\n\nOn 1 January Ann Ash wrote:\n> High at 9.\n> Low at 3.\n> And 7.",
    },
  ];
  const { rows, fingerprint } = load({ ...SMALL, gmail_messages });
  const [sent, copy, blind, reply, own] = byDate(rows);

  test("copies a message to each mailbox, and threads replies in each", () => {
    expect([sent, copy, blind]).toMatchObject([
      { user_id: "ann", label_ids: ["SENT"], is_unread: false, bcc: ["cy@x.example"] },
      {
        user_id: "bob",
        label_ids: [rows.gmail_labels!.find((label) => label.user_id === "bob")!.id],
        is_unread: true,
        bcc: [],
      },
      { user_id: "cy", origin: "received" },
    ]);
    expect([reply.thread_id, own.thread_id, reply.in_reply_to]).toEqual([sent.id, copy.id, sent.message_id]);
  });

  test("is the same when it is whole, or in another order", () => {
    expect([
      load(rows).fingerprint,
      load({ ...SMALL, gmail_messages: gmail_messages.toReversed() }).fingerprint,
    ]).toEqual([fingerprint, fingerprint]);
  });

  test("a reply's visible text lacks what it quotes, but not what it only seems to quote", async () => {
    expect(await visibleText(reply, { rows: async () => [sent, reply] } as any)).toBe("Use 9.\n\n> And 7.");
  });

  test.each([
    [{ gmail_messages: [{ from: "a@y.example", to: ["b@y.example"] }] }, /no user sent or received/],
    [{ gmail_messages: [{ user_id: "ann", id: "first" }] }, /hexadecimal/],
    [{ gmail_messages: [{ user_id: "ann", attachments: [{ name: "a" }] }] }, /no name/],
    [{ gmail_filters: [{ user_id: "ann", criteria: { query: "is:muted" } }] }, /is:muted/],
    [{ gmail_users: [{ id: "ann" }] }, /must be an address/],
  ])("names its fault: %j", (tables, message) => expect(() => load({ ...SMALL, ...tables })).toThrow(message));
});

describe("import", () => {
  const MBOX = `From 1@xxx Mon Mar 02 10:00:00 +0000 2026
X-Gmail-Labels: Inbox,Opened,Category Updates,"Ships, big",Unread
Delivered-To: zoe@acme.example
From: =?UTF-8?Q?Ren=C3=A9?= <rene@far.example>
To: Zoe <zoe@acme.example>
Subject: Berths
Message-ID: <1@far>

Hello.

From here on it is text.
>From this too.

From 2@xxx Tue Mar 03 10:00:00 +0000 2026
X-Gmail-Labels: Sent
From: zoe@acme.example
To: rene@far.example
Date: Tue, 3 Mar 2026 12:30:00 +0100
Subject: Re: Berths
In-Reply-To: <1@far>

Thanks.
`;
  const read = async (text: string, name = "mail.mbox") => importFile(join(folderWith({ [name]: text }), name));

  test("keeps Takeout's labels, threads and text, however the file was saved", async () => {
    const { seed, notes } = await read(MBOX);
    const [first, second] = byDate(seed.rows);
    expect([seed.defaultUser, seed.rows.gmail_labels![0]!.name]).toEqual(["zoe@acme.example", "Ships, big"]);
    expect(first).toMatchObject({
      date: "2026-03-02T10:00:00.000Z",
      is_unread: true,
      label_ids: ["CATEGORY_UPDATES", "INBOX", expect.stringMatching(/^Label_/)],
      body_text: "Hello.\n\nFrom here on it is text.\nFrom this too.",
    });
    expect(second).toMatchObject({
      date: "2026-03-03T11:30:00.000Z",
      origin: "sent",
      label_ids: ["SENT"],
      thread_id: first.id,
    });
    expect(notes).toContainEqual({ kind: "invented", what: "Message-ID headers", count: 1 });
    expect((await read(`\ufeff\r\n${MBOX.replaceAll("\n", "\r\n")}`, "Inbox")).seed.fingerprint).toBe(seed.fingerprint);
  });

  test.each([MBOX.replace("From ", "From\u00a0"), MBOX.replaceAll("\n", "\r")])(
    "names a damaged first line, and does not run the messages together",
    (text) => expect(read(text)).rejects.toThrow(/its first line must be like/),
  );

  test("refuses what is not mail", () => expect(read("a,b\n1,2\n")).rejects.toThrow(/holds no message/));
});
