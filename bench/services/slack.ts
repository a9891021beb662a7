import { send } from "../http.js";
import type { Scenario } from "../scenario.js";

export const GENERAL = "C01GENERAL99";

export const scenario: Scenario = {
  service: "slack",
  host: "slack.com",
  async act(client) {
    await send(client, "GET", "/api/conversations.list");
    await send(client, "GET", "/api/users.list");
    await send(client, "GET", `/api/conversations.history?channel=${GENERAL}&limit=20`);
    const { ts } = await send(client, "POST", "/api/chat.postMessage", { channel: GENERAL, text: "Hello" });
    await send(client, "POST", "/api/reactions.add", { channel: GENERAL, timestamp: ts, name: "wave" });
  },
  assertions: [
    { diff_type: "added", entity: "messages", where: { message_text: "Hello" }, expected_count: 1 },
    { diff_type: "added", entity: "message_reactions", where: { reaction_type: "wave" }, expected_count: 1 },
  ],
};

/** The same, with a setup of its own in the tables that it reads, so that it gains nothing by other episodes' reads. */
export const withSetup: Scenario = {
  ...scenario,
  setup: {
    slack: {
      users: [{ user_id: "U0BENCH", username: "bench" }],
      channel_members: [{ channel_id: GENERAL, user_id: "U0BENCH" }],
      messages: [{ message_id: "1600000000.000100", channel_id: GENERAL, user_id: "U0BENCH", message_text: "First" }],
    },
  },
};
