import { clientsBySize } from "../episode.js";
import { send } from "../http.js";
import { startServer, UNSHARED } from "../processes.js";
import { compareTimes } from "../report.js";
import type { Measure, Scenario } from "../scenario.js";
import { interleave, timed } from "../statistics.js";

const ME = "/gmail/v1/users/me";
const SIZES = [100_000, 1_000];
const RAW = Buffer.from("To: rosa.quintero@puffinway.example\r\nSubject: Hello\r\n\r\nHello").toString("base64url");

export const scenario: Scenario = {
  service: "gmail",
  host: "gmail.googleapis.com",
  async act(client) {
    await send(client, "GET", `${ME}/labels`);
    const { messages } = await send(client, "GET", `${ME}/messages?q=from:ewan+has:attachment`);
    await send(client, "GET", `${ME}/threads/${messages[0].threadId}`);
    await send(client, "POST", `${ME}/messages/send`, { raw: RAW });
    await send(client, "POST", `${ME}/messages/${messages[0].id}/modify`, { addLabelIds: ["STARRED"] });
  },
  assertions: [
    { diff_type: "added", entity: "gmail_messages", where: { origin: "sent", subject: "Hello" }, expected_count: 1 },
    {
      diff_type: "changed",
      entity: "gmail_messages",
      expected_changes: { label_ids: { to: { has_any: ["STARRED"] } } },
      expected_count: 1,
    },
  ],
};

/** The word `everyN` is in one message of N. Threads have two messages, and fifty people write. */
function seedOf(size: number): object {
  const gmail_messages = Array.from({ length: size }, (_, index) => ({
    from: `person${(index >> 1) % 50}@far.example`,
    to: ["agent@bench.example"],
    date: new Date(Date.UTC(2020, 0, 1, 0, 30 * index)).toISOString(),
    subject: `${index % 2 ? "Re: " : ""}Booking ${index >> 1}`,
    body: `The ferry leaves at ten. ${[5, 40, 200].map((step) => (index % step ? "" : `every${step}`)).join(" ")} ticket${index}`,
    labels: index === 7 ? ["INBOX", "STARRED"] : undefined,
  }));
  return { gmail_users: [{ email: "agent@bench.example" }], gmail_messages };
}

const READS = {
  "Page of messages": "messages",
  "Page of threads": "threads",
  "Search, a word in 1 of 5": "messages?q=every5",
  "Search, a word in 1 of 40": "messages?q=every40",
  "Search, a word in 1 of 200": "messages?q=every200",
  "Search, one old message": "messages?q=ferry+ticket3",
  "Search, no match": "messages?q=zeppelin",
  "Search, a sender and a phrase": "messages?q=from:person7@far.example+%22at+ten%22",
  "Search, a rare label": "messages?q=is:starred",
  "Search, a day": "messages?q=after:2020/01/05+before:2020/01/06",
  "Search of threads, 1 of 40": "threads?q=every40",
};

export const measure: Measure = async (scale) => {
  const server = await startServer("soundstage", "durable", UNSHARED);
  const clients = await clientsBySize(server, scenario, SIZES, seedOf);
  for (const [name, path] of Object.entries(READS)) {
    const reads = clients.map((client) => () => timed(() => send(client, "GET", `${ME}/${path}`)));
    await interleave(10, reads);
    const [large, small] = await interleave(Math.ceil(100 * scale), reads);
    compareTimes(`${name}, gmail at 100,000 messages; at 1,000`, large!, small!, { atMost: 3 });
  }
  await Promise.all(clients.map((client) => client.destroy()));
  await server.stop();
};
