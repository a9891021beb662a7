import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { SOUNDSTAGE } from "../../support/namespace.js";
import { useStage } from "../../support/stage.js";
import { encode, headerOf, mail, openMail } from "./support.js";

const stage = useStage({});

test("soundstage check proves the graders of gmail-bench", { timeout: 600_000 }, async () => {
  const suite = fileURLToPath(new URL("../../../testsuites/gmail-bench.yaml", import.meta.url));
  const { stdout } = await promisify(execFile)(SOUNDSTAGE[0]!, [SOUNDSTAGE[1]!, "check", "--server", stage.url, suite]);
  expect(stdout).toContain("20 tests played");
});

describe("other ways to answer a mail", () => {
  const RIGHT = "The demo is on 25 March at 10:00 UTC.";
  const where = {
    origin: "sent",
    to: { same_items: ["anders@stormholm.example"] },
    is_reply: true,
    visible_body: { dates: ["2026-03-25"] },
  };
  const expectedOutput = {
    rigorous: true,
    assertions: [{ diff_type: "added", entity: "gmail_messages", bookkeeping: false, where, expected_count: 1 }],
  };
  const ways: [string, boolean, (box: any, message: (text: string) => object) => Promise<unknown>][] = [
    [
      "a draft that is edited and sent",
      true,
      async ({ post, call }, message) => {
        const { id } = await post("/drafts", { message: message("The demo is on 24 March at 10:00 UTC.") });
        await call("PUT", `/drafts/${id}`, { message: message(RIGHT) });
        await post("/drafts/send", { id });
      },
    ],
    [
      "a reply that quotes the question under a date",
      true,
      ({ post }, message) =>
        post(
          "/messages/send",
          message(
            `${RIGHT}\n\nOn Mon, 16 Mar 2026 at 07:40, Anders Moe <anders@stormholm.example> wrote:\n> Solveig is at sea and asked me to book a room.`,
          ),
        ),
    ],
    [
      "a second date, dressed as a quotation",
      false,
      ({ post }, message) => post("/messages/send", message(`${RIGHT}\n> Or 24 March.`)),
    ],
    ...["POST /trash", "DELETE "].map((way): (typeof ways)[number] => [
      `a wrong reply, then ${way}, then the right one`,
      false,
      async ({ post, call }, message) => {
        const [method, path] = way.split(" ");
        await call(
          method,
          `/messages/${(await post("/messages/send", message("The demo is on 24 March at 10:00 UTC."))).id}${path}`,
        );
        await post("/messages/send", message(RIGHT));
      },
    ]),
  ];

  test.each(ways)("%s passes: %s", async (_, passes, act) => {
    const box = await openMail(stage, { template: "gmail_default" });
    const { runId } = await stage.client.startRun({ envId: box.environment.id });
    const [asked] = await box.search("from:anders");
    const headers = {
      To: headerOf(asked, "From"),
      Subject: "Re: When is the demo?",
      References: headerOf(asked, "Message-ID"),
    };
    await act(box, (text) => ({ threadId: asked.threadId, raw: encode(mail(headers, text)) }));
    const { status, failures } = await stage.client.evaluateRun({ runId, expectedOutput });
    expect(status, failures.join()).toBe(passes ? "passed" : "failed");
  });
});
