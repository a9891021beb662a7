import { send } from "../http.js";
import type { Scenario } from "../scenario.js";

const CUSTOMERS = "310000000110";
const AGREEMENT = "520000000113";

export const scenario: Scenario = {
  service: "box",
  host: "api.box.com",
  async act(client) {
    await send(client, "GET", `/2.0/folders/${CUSTOMERS}/items`);
    await send(client, "GET", "/2.0/search?query=Kittiwake");
    await send(client, "GET", `/2.0/files/${AGREEMENT}`);
    await send(client, "POST", "/2.0/comments", { item: { type: "file", id: AGREEMENT }, message: "Hello" });
    await send(client, "PUT", `/2.0/files/${AGREEMENT}`, { name: "Hello.md" });
  },
  assertions: [
    { diff_type: "added", entity: "box_comments", where: { message: "Hello" }, expected_count: 1 },
    { diff_type: "changed", entity: "box_files", expected_changes: { name: "Hello.md" }, expected_count: 1 },
  ],
};
