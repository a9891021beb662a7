import { randomBytes } from "node:crypto";
import fc from "fast-check";
import PostalMime from "postal-mime";
import { describe, expect, test } from "vitest";
import { onRealPostgres, sql } from "../../support/database.js";
import { useStage } from "../../support/stage.js";
import { decode, encode, headerOf, mail, openMail, SMALL } from "./support.js";

const stage = useStage();
const TO_BOB = { To: "bob@x.example", Subject: "Tides" };

describe("sending", () => {
  test("a colleague gets a copy, an outsider none, and only the sender's is the agent's doing", async () => {
    const { send, get, bob, cy, environment } = await openMail(stage);
    const sent = await send(
      mail(
        {
          From: "boss@x.example",
          To: "Bob <BOB+news@x.example>, far@away.example",
          Bcc: "cy@x.example",
          Subject: "Hi",
          "Message-ID": "<mine@x>",
        },
        "It's <fine>",
      ),
    );
    expect(sent).toEqual({ id: expect.stringMatching(/^[0-9a-f]{16}$/), threadId: sent.id, labelIds: ["SENT"] });
    const own = await get(`/messages/${sent.id}`);
    expect(["From", "Bcc", "Date"].map((name) => headerOf(own, name))).toEqual([
      "Ann Ash <ann@x.example>",
      "cy@x.example",
      "Mon, 16 Mar 2026 09:00:00 +0000",
    ]);
    expect(headerOf(own, "Message-ID")).toMatch(/@mail.gmail.com>$/);
    for (const [copy] of [await bob.search(), await cy.search()]) {
      expect(copy).toMatchObject({ labelIds: ["UNREAD", "INBOX"], snippet: "It&#39;s &lt;fine&gt;" });
      expect(headerOf(copy, "Bcc")).toBeUndefined();
      expect(await get(`/messages/${copy.id}`)).toMatchObject({ code: 404, status: "NOT_FOUND" });
    }
    expect(await bob.search("cy")).toEqual([]);
    const own2 = (await environment.diff()).inserts.filter((row: any) => !row.__bookkeeping__);
    expect(own2).toMatchObject([
      { origin: "sent", to: ["bob+news@x.example", "far@away.example"], body_text: "It's <fine>" },
    ]);
  });

  // The subjects put the body at each of base64's three offsets.
  test.runIf(onRealPostgres).each(["a", "ab", "abc"])("a large mail is stored once: %s", async (Subject) => {
    const { environment, post, get, bob } = await openMail(stage);
    const body = randomBytes(750_000).toString("base64").replace(/.{76}/g, "$&\r\n");
    const raw = encode(mail({ To: "cy@x.example", Bcc: "bob@x.example", Subject }, body));
    const { id } = await post("/drafts/send", { id: (await post("/drafts", { message: { raw } })).id });
    const [{ id: copyId }] = (await bob.get("/messages")).messages;
    const copies = [await get(`/messages/${id}?format=raw`), await bob.get(`/messages/${copyId}?format=raw`)];
    expect(copies.map(({ raw }) => [decode(raw).endsWith(`\r\n\r\n${body}`), /^Bcc:/m.test(decode(raw))])).toEqual([
      [true, true],
      [true, false],
    ]);
    const [{ size }] = await sql(
      stage.databaseUrl!,
      "SELECT sum(length(content)) AS size FROM soundstage.bytes JOIN soundstage.byte_holds ON bytes_id = id WHERE owner = $1",
      [environment.id],
    );
    expect(size / body.length).toBeCloseTo(1, 1);
    const requests = await environment.requests();
    expect(requests[0]!.request!.body === JSON.stringify({ message: { raw } })).toBe(true);
    expect(await stage.client.replay({ environment: environment.details, requests })).toMatchObject({
      identical: true,
    });
  });

  test("mail to a group that holds the sender is one message, sent and received", async () => {
    const { send, search, bob } = await openMail(stage);
    expect((await send(mail({ To: "team@x.example" }))).labelIds).toEqual(["UNREAD", "INBOX", "SENT"]);
    expect([(await search()).length, (await bob.search()).length]).toEqual([1, 1]);
  });

  test("bad messages are refused in Gmail's words", async () => {
    const { send, post, get, environment } = await openMail(stage);
    const manyParts = mail(
      { ...TO_BOB, "Content-Type": "multipart/mixed; boundary=b" },
      "--b\r\n\r\nx\r\n".repeat(600),
    );
    expect((await send(mail({ Subject: "x" }))).message).toBe("Recipient address required");
    expect((await send(mail({ To: "bob" }))).message).toBe("Invalid To header");
    expect((await post("/messages/send", { payload: {} })).message).toMatch(/^'raw' RFC822/);
    expect((await post("/messages/send", { raw: "To: bob@x.example" })).message).toMatch(/Base64/);
    expect((await send(manyParts)).code).toBe(400);
    expect((await send(mail(TO_BOB), "abcdef0123456789")).code).toBe(404);
    expect((await get("/messages/nope")).message).toBe("Invalid id value");
    expect(await get("/../bob@x.example/messages")).toMatchObject({
      code: 403,
      message: "Delegation denied for ann@x.example",
    });
    expect((await environment.diff()).inserts).toEqual([]);
  });

  test("a reply joins a thread only with its id, a reference and its subject; the other side needs no id", async () => {
    const { send, get, bob } = await openMail(stage);
    const first = await send(mail(TO_BOB));
    const [copy] = await bob.search();
    const parent = headerOf(copy, "Message-ID");
    const reply = { To: "ann@x.example", Subject: "RE: Tides", "In-Reply-To": parent, References: parent };
    const joins = async (headers: Record<string, string>, threadId?: string) =>
      (await bob.send(mail(headers), threadId)).threadId === copy.threadId;
    expect(await joins(reply, copy.threadId)).toBe(true);
    expect(await joins(reply)).toBe(false);
    expect(await joins({ ...reply, Subject: "Winds" }, copy.threadId)).toBe(false);
    expect(await joins({ To: reply.To, Subject: reply.Subject }, copy.threadId)).toBe(false);
    expect((await get(`/threads/${first.threadId}`, { format: "minimal" })).messages).toHaveLength(3);
    expect((await get("/threads")).threads).toHaveLength(3);
  });
});

describe("MIME", () => {
  const binary = Buffer.from(Array.from({ length: 1000 }, (_, index) => index % 256));
  const message = Buffer.from(
    mail(
      {
        to: "=?UTF-8?B?QsO4Yg==?= <bob@x.example>",
        Subject: "=?ISO-8859-1?Q?Caf=E9?= =?UTF-8?B?5p2x5Lqs?=",
        "Content-Type": 'multipart/mixed; boundary="outer"',
      },
      [
        ...["--outer", "Content-Type: multipart/alternative; boundary=inner", ""],
        ...[
          "--inner",
          "Content-Type: text/plain; charset=windows-1252",
          "Content-Transfer-Encoding: quoted-printable",
          "",
          "Cr=E8me for =805, sail=",
          "ing soon",
        ],
        ...[
          "--inner",
          "Content-Type: text/html; charset=shift_jis",
          "Content-Transfer-Encoding: base64",
          "",
          "PHA+k/qWezwvcD4=",
          "--inner--",
        ],
        ...[
          "--outer",
          "Content-Type: application/pdf",
          "Content-Disposition: attachment; filename*=UTF-8''r%C3%A9sum%C3%A9.pdf",
          "Content-Transfer-Encoding: base64",
          "",
          binary.toString("base64"),
          "--outer--",
          "",
        ],
      ].join("\r\n"),
    ),
  );

  test("parts, character sets, encoded headers and attachments, in every format", async () => {
    const { send, bob } = await openMail(stage);
    await send(message);
    const [full] = await bob.search("cafe creme sailing 東京 日本 filename:pdf has:attachment to:bøb");
    const [alternatives, file] = full.payload.parts;
    expect([headerOf(full, "Subject"), headerOf(full, "to")]).toEqual(["Café東京", "Bøb <bob@x.example>"]);
    expect(alternatives.parts.map((part: any) => [part.partId, decode(part.body.data)])).toEqual([
      ["0.0", "Crème for €5, sailing soon"],
      ["0.1", "<p>日本</p>"],
    ]);
    expect(file).toMatchObject({ partId: "1", filename: "résumé.pdf", body: { size: 1000 } });
    const path = `/messages/${full.id}`;
    expect(Buffer.from((await bob.get(`${path}/attachments/${file.body.attachmentId}`)).data, "base64url")).toEqual(
      binary,
    );
    expect((await bob.get(`${path}/attachments/other`)).code).toBe(400);
    const raw = await bob.get(path, { format: "RAW" });
    expect(raw.payload).toBeUndefined();
    expect(decode(raw.raw).endsWith(message.toString())).toBe(true);
    expect((await bob.get(path, { format: "metadata", metadataHeaders: "subject" })).payload).toEqual({
      mimeType: "multipart/mixed",
      headers: [{ name: "Subject", value: "Café東京" }],
    });
    expect(Object.keys(await bob.get(path, { format: "minimal" }))).toEqual([
      "id",
      "threadId",
      "labelIds",
      "snippet",
      "sizeEstimate",
      "historyId",
      "internalDate",
    ]);
  });

  test("a seeded message is real MIME to another parser", async () => {
    const gmail_messages = [
      {
        from: "cy@x.example",
        to: ["ann@x.example"],
        subject: "Üç gemi",
        body: "İyi günler",
        attachments: [
          { filename: "ü.csv", text: "a,b\n1,2\n" },
          { filename: "x.png", base64: binary.toString("base64") },
        ],
      },
    ];
    const { get, search } = await openMail(stage, { service: "gmail", seed: { ...SMALL, gmail_messages } });
    const [{ id }] = await search();
    const parsed = await PostalMime.parse(
      Buffer.from((await get(`/messages/${id}`, { format: "raw" })).raw, "base64url"),
    );
    expect([parsed.from!.name, parsed.subject, parsed.text!.trim()]).toEqual(["Cy Çelik", "Üç gemi", "İyi günler"]);
    expect(parsed.attachments.map(({ filename, content }) => [filename, Buffer.from(content as ArrayBuffer)])).toEqual([
      ["ü.csv", Buffer.from("a,b\n1,2\n")],
      ["x.png", binary],
    ]);
  });

  test("no damaged message is a fault of ours", async () => {
    const { post, get } = await openMail(stage);
    const edit = fc.tuple(
      fc.nat(700),
      fc.nat(40),
      fc.constantFrom("\0", "\n", "\r\n\r\n", "\xff", "=?", "--outer", '"', ":", "; charset=x", "__proto__", ""),
    );
    const damaged = fc
      .array(edit, { maxLength: 6 })
      .map((edits) =>
        edits.reduce(
          (text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut),
          message.toString("latin1"),
        ),
      );
    await fc.assert(
      fc.asyncProperty(
        damaged,
        fc.constantFrom("/messages/send", "/messages", "/messages/import"),
        async (text, path) => {
          const reply = await post(path, { raw: encode(Buffer.from(text, "latin1")) });
          expect(reply.id ? (await get(`/messages/${reply.id}`)).id : reply.code).toBe(reply.id ?? 400);
        },
      ),
      { seed: 1, numRuns: 80 },
    );
  });
});

describe("a mailbox", () => {
  test("labels, trash, the batch forms and history", async () => {
    const { call, get, post, search } = await openMail(stage);
    const start = (await get("/profile")).historyId;
    const insert = async (Subject: string) =>
      (await post("/messages", { raw: encode(mail({ From: "z@y.example", Subject })), labelIds: ["INBOX", "UNREAD"] }))
        .id;
    const [a, b] = [await insert("A"), await insert("B")];
    const label = await post("/labels", {
      name: "Big Ships",
      color: { textColor: "#ffffff", backgroundColor: "#4a86e8" },
    });
    expect((await post("/labels", { name: "big-ships" })).code).toBe(409);
    expect((await post("/labels", { name: "Inbox" })).code).toBe(400);
    expect(
      (await post("/labels", { name: "x", color: { textColor: "#123456", backgroundColor: "#ffffff" } })).code,
    ).toBe(400);
    for (const id of ["Big Ships", "SENT"])
      expect((await post(`/messages/${a}/modify`, { addLabelIds: [id] })).message).toBe(`Invalid label: ${id}`);
    expect(await post("/messages/batchModify", { ids: [a, b], addLabelIds: [label.id] })).toBeUndefined();
    await post(`/threads/${a}/modify`, { removeLabelIds: ["UNREAD", "INBOX"] });
    expect(await get(`/labels/${label.id}`)).toMatchObject({ messagesTotal: 2, messagesUnread: 1, threadsTotal: 2 });
    expect(await call("PATCH", `/labels/${label.id}`, { name: "Boats" })).toMatchObject({
      name: "Boats",
      color: label.color,
    });
    expect((await call("PUT", `/labels/${label.id}`, { name: "Boats" })).color).toBeUndefined();
    expect((await post(`/messages/${b}/trash`)).labelIds).toEqual(["UNREAD", label.id, "TRASH"]);
    expect([
      (await search("label:boats")).length,
      (await get("/messages", { includeSpamTrash: "true" })).messages.length,
    ]).toEqual([1, 2]);
    await post(`/threads/${b}/untrash`);
    await call("DELETE", `/labels/${label.id}`);
    expect((await get(`/messages/${a}`)).labelIds).toBeUndefined();
    await post("/messages/batchDelete", { ids: [a] });
    await call("DELETE", `/threads/${b}`);
    expect(await get("/messages")).toEqual({ resultSizeEstimate: 0 });

    const { history, historyId } = await get("/history", { startHistoryId: start });
    expect(history.map((record: any) => Object.keys(record)[2]).join(" ")).toMatch(
      /^(messagesAdded ){2}(labelsAdded ){2}labelsRemoved .* messagesDeleted messagesDeleted$/,
    );
    const page = await get("/history", { startHistoryId: start, historyTypes: "messageAdded", maxResults: "1" });
    const rest = await get("/history", {
      startHistoryId: start,
      historyTypes: "messageAdded",
      pageToken: page.nextPageToken,
    });
    expect([...page.history, ...rest.history].map((record) => record.messagesAdded[0].message.id)).toEqual([a, b]);
    expect(await get("/history", { startHistoryId: historyId })).toEqual({ historyId });
    expect([(await get("/history", { startHistoryId: "1" })).code, (await get("/history")).code]).toEqual([404, 400]);
  });

  test("a draft keeps its id, changes its message, and is gone once sent", async () => {
    const { call, get, post, bob } = await openMail(stage);
    const draft = await post("/drafts", { message: { raw: encode(mail({ Subject: "Later" })) } });
    expect((await post("/drafts/send", { id: draft.id })).message).toBe("Recipient address required");
    const updated = await call("PUT", `/drafts/${draft.id}`, {
      message: { raw: encode(mail(TO_BOB, "Second")), threadId: draft.message.threadId },
    });
    expect(updated).toMatchObject({ id: draft.id, message: { labelIds: ["DRAFT"] } });
    expect(updated.message.id).not.toBe(draft.message.id);
    expect((await get("/drafts", { q: "second" })).drafts).toHaveLength(1);
    expect((await get(`/drafts/${draft.id}`)).message.snippet).toBe("Second");
    expect(await bob.search()).toEqual([]);
    const sent = await post("/drafts/send", { id: draft.id });
    expect(sent).toMatchObject({ labelIds: ["SENT"], threadId: draft.message.threadId });
    expect([(await get(`/drafts/${draft.id}`)).code, (await bob.search())[0].snippet]).toEqual([404, "Second"]);
  });

  test("import goes by the Date header and by filters, insert by neither", async () => {
    const { post, get } = await openMail(stage);
    await post("/settings/filters", { criteria: { from: "z@y.example" }, action: { addLabelIds: ["STARRED"] } });
    const raw = encode(mail({ From: "z@y.example", Date: "Tue, 1 Jul 2025 12:00:00 +0200 (CEST)" }));
    const read = async (path: string) => get(`/messages/${(await post(path, { raw })).id}`);
    expect(await read("/messages/import")).toMatchObject({
      internalDate: String(Date.UTC(2025, 6, 1, 10)),
      labelIds: ["STARRED"],
    });
    const inserted = await read("/messages");
    expect([new Date(Number(inserted.internalDate)).getUTCFullYear(), inserted.labelIds]).toEqual([2026, undefined]);
  });
});

describe("settings", () => {
  test("filters and forwarding act on what arrives, and cannot loop", async () => {
    const { send, bob, cy } = await openMail(stage);
    const filter = {
      criteria: { from: "ann@x.example, zed@x.example", subject: "tides", negatedQuery: "neap" },
      action: { removeLabelIds: ["INBOX"], forward: "cy@x.example" },
    };
    expect((await bob.post("/settings/filters", filter)).reason).toBe("failedPrecondition");
    expect(
      (await bob.post("/settings/forwardingAddresses", { forwardingEmail: "far@away.example" })).verificationStatus,
    ).toBe("pending");
    await bob.post("/settings/forwardingAddresses", { forwardingEmail: "cy@x.example" });
    await cy.post("/settings/forwardingAddresses", { forwardingEmail: "bob@x.example" });
    await cy.call("PUT", "/settings/autoForwarding", {
      enabled: true,
      emailAddress: "bob@x.example",
      disposition: "markRead",
    });
    const made = await bob.post("/settings/filters", filter);
    expect((await bob.post("/settings/filters", filter)).message).toBe("Filter already exists");
    expect(await bob.get("/settings/filters")).toEqual({ filter: [{ id: made.id, ...filter }] });
    await send(mail(TO_BOB, "spring"));
    await send(mail(TO_BOB, "neap"));
    expect((await bob.search()).map(({ labelIds }) => labelIds)).toEqual([["UNREAD", "INBOX"], ["UNREAD"]]);
    expect((await cy.search()).map(({ labelIds }) => labelIds)).toEqual([["INBOX"]]);
    expect(await bob.call("DELETE", `/settings/filters/${made.id}`)).toBeUndefined();
  });

  test("someone who is away answers once in four days, and never another responder", async () => {
    const { call, send, search, bob, environment } = await openMail(stage);
    const away = { enableAutoReply: true, responseBodyHtml: "<b>At sea</b>", endTime: String(Date.UTC(2026, 2, 24)) };
    expect(await bob.call("PUT", "/settings/vacation", away)).toMatchObject(away);
    await call("PUT", "/settings/vacation", away);
    for (const days of [0, 1, 4, 5]) {
      await environment.advance(days * 86_400 + 1);
      await send(mail(TO_BOB));
    }
    expect((await search("in:inbox")).map((reply) => [reply.snippet, headerOf(reply, "Subject")])).toEqual([
      ["At sea", "Re: Tides"],
      ["At sea", "Re: Tides"],
    ]);
    expect(await bob.search("in:inbox")).toHaveLength(4);
  });

  test("only a verified address can be sent as", async () => {
    const { call, get, post, send } = await openMail(stage);
    const from = async (headers = {}) =>
      headerOf(await get(`/messages/${(await send(mail({ ...TO_BOB, ...headers }))).id}`), "From");
    expect((await post("/settings/sendAs", { sendAsEmail: "bob@x.example" })).verificationStatus).toBe("pending");
    expect(await from({ From: "bob@x.example" })).toBe("Ann Ash <ann@x.example>");
    await post("/settings/sendAs", { sendAsEmail: "team@x.example", displayName: "Équipe, X", isDefault: true });
    expect(await from()).toBe("Équipe, X <team@x.example>");
    expect(await call("PATCH", "/settings/sendAs/team@x.example", { signature: "Bye" })).toMatchObject({
      displayName: "Équipe, X",
      signature: "Bye",
    });
    await call("DELETE", "/settings/sendAs/team@x.example");
    expect((await get("/settings/sendAs")).sendAs[0]).toMatchObject({ isPrimary: true, isDefault: true });
    await call("PUT", "/settings/language", { displayLanguage: "nb" });
    expect([await get("/settings/language"), (await get("/settings/imap")).enabled]).toEqual([
      { displayLanguage: "nb" },
      false,
    ]);
  });
});

describe("search", () => {
  const to = ["ann@x.example"];
  const gmail_messages = [
    {
      subject: "A",
      date: "2026-03-01T07:59:00Z",
      from: "bob@x.example",
      to,
      body: "The night ferry sails at ten",
      labels: ["INBOX", "Work/Big Ships"],
      is_unread: true,
      message_id: "a@x",
    },
    {
      subject: "B",
      date: "2026-03-01T08:00:00Z",
      from: "Zoë Quay <zoe@port.example>",
      to: ["cy@x.example"],
      cc: to,
      body: "ferry night",
      attachments: [{ filename: "plan.csv", text: "berth,4".repeat(2000) }],
    },
    {
      subject: "C plan",
      date: "2026-03-15T12:00:00Z",
      from: "ann@x.example",
      to: ["bob@x.example"],
      bcc: ["cy@x.example"],
      body: "Ferries",
    },
    { subject: "D", date: "2026-03-10T12:00:00Z", from: "news@port.example", to, body: "ferry", labels: ["TRASH"] },
    {
      subject: "E",
      date: "2026-01-10T12:00:00Z",
      from: "news@port.example",
      to,
      body_html: "<p>Cheap <b>fares</b></p>",
      labels: ["STARRED", "CATEGORY_PROMOTIONS"],
      headers: { "List-Id": "<deals.port.example>" },
    },
  ];
  const seed = { ...SMALL, gmail_messages };

  test("operators", async () => {
    const { search } = await openMail(stage, { service: "gmail", seed });
    const expected = {
      "": "ABCE",
      FERRY: "AB",
      ferr: "",
      '"night ferry"': "A",
      "-ferry": "CE",
      "ferry -from:bob": "B",
      "sails OR fares": "AE",
      "{sails fares}": "AE",
      "ferry sails OR berth": "AB",
      "(ferry sails) OR fares": "AE",
      "night AROUND 2 at": "A",
      "night AROUND 1 at": "",
      "ferry AND ten": "A",
      "+ferries": "C",
      "from:me": "C",
      "from:zoe": "B",
      'from:"Bob Birch"': "A",
      "from:@port.example": "BE",
      "from:(bob OR zoe)": "AB",
      "to:bob": "C",
      "cc:me": "B",
      "bcc:cy": "C",
      plan: "BC",
      "subject:plan": "C",
      "subject:(c plan)": "C",
      "filename:plan.csv": "B",
      "has:attachment": "B",
      "list:deals.port.example": "E",
      "rfc822msgid:<a@x>": "A",
      "label:work-big-ships": "A",
      'label:"Work/Big Ships"': "A",
      "label:none": "",
      "has:userlabels": "A",
      "has:nouserlabels": "BCE",
      "is:unread": "A",
      "is:read in:inbox": "B",
      "is:starred": "E",
      "in:sent": "C",
      "in:trash": "D",
      "in:anywhere ferry": "ABD",
      "in:archive": "CE",
      "category:promotions": "E",
      "category:primary": "ABC",
      "after:2026/03/01": "BC",
      "before:2026-3-1": "AE",
      "after:03/02/2026": "C",
      [`before:${Date.UTC(2026, 1) / 1000}`]: "E",
      "newer_than:2d": "C",
      "older_than:1m": "E",
      "larger:10K": "B",
      "smaller:10k": "ACE",
      "((ferry": "AB",
      "ferry) ten": "A",
      "ferry:sails": "A",
    };
    const found: Record<string, string> = {};
    for (const q of Object.keys(expected))
      found[q] = (await search(q))
        .map((message) => headerOf(message, "Subject")[0])
        .sort()
        .join("");
    expect(found).toEqual(expected);
  });

  test("an operator that is not implemented is a gap, and no query is a fault", async () => {
    const { get, environment } = await openMail(stage, { service: "gmail", seed });
    expect((await get("/messages", { q: "ferry -has:yellow-star" })).reason).toBe("not_implemented");
    expect((await environment.requests()).at(-1)!.gaps).toMatchObject([
      { detail: expect.stringContaining("has:yellow-star") },
    ]);
    const piece = fc.constantFrom(
      ..."( ) { } \" - OR AROUND 9 from: label: after: larger: older_than: 99999y 0 \0 % \\ ' é 東 ferry 9999/12/31 99999999999".split(
        " ",
      ),
      " ",
      " ",
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 14 }), async (pieces) => {
        expect((await get("/threads", { q: pieces.join("") })).code ?? 200).toBeLessThan(500);
      }),
      { seed: 1, numRuns: 120 },
    );
  });

  test("pages of a large mailbox hold every match once, whether it is common or rare", async () => {
    const many = Array.from({ length: 2400 }, (_, index) => ({
      from: "z@y.example",
      to,
      date: new Date(Date.UTC(2025, 0, 1, Math.floor(index / 2))).toISOString(),
      subject: `${index >= 1200 ? "Re: " : ""}Topic ${index % 1200}`,
      body: `${index % 7 === 0 ? "common" : ""} ${index % 400 === 0 ? "rare" : ""}`,
    }));
    const { get } = await openMail(stage, { service: "gmail", seed: { ...SMALL, gmail_messages: many } });
    async function count(list: string, q: string, maxResults: string) {
      const ids = [];
      let pageToken = "";
      do {
        const page = await get(`/${list}`, { q, maxResults, pageToken });
        ids.push(...page[list].map(({ id }: any) => id));
        pageToken = page.nextPageToken;
      } while (pageToken);
      expect(new Set(ids).size).toBe(ids.length);
      return ids.length;
    }
    expect([
      await count("messages", "", "999"),
      await count("messages", "common", "200"),
      await count("messages", "rare", "100"),
      await count("messages", "rare", "2"),
    ]).toEqual([2400, 343, 6, 6]);
    expect([
      await count("threads", "", "500"),
      await count("threads", "rare", "100"),
      await count("threads", "rare", "1"),
    ]).toEqual([1200, 3, 3]);
    expect((await get("/messages", { pageToken: "nonsense" })).code).toBe(400);
  });
});
