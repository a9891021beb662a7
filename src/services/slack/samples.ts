import type { Samples } from "../samples.js";

const channel = "C01GENERAL99";

export const samples: Samples = {
  reads: [
    { method: "GET", path: "conversations.list?limit=50" },
    { method: "GET", path: `conversations.history?channel=${channel}&limit=20` },
    { path: "users.list" },
  ],
  writes: [
    { id: "posted", path: "chat.postMessage", body: { channel, text: "Hello" } },
    { path: "reactions.add", body: { channel, timestamp: "{{posted.ts}}", name: "wave" } },
    { path: "conversations.setTopic", body: { channel, topic: "News" } },
    { path: "chat.delete", body: { channel, ts: "{{posted.ts}}" } },
  ],
  gap: { path: "admin.teams.list" },
};
