import { restService } from "soundstage/plugin";
import { operations } from "./operations.js";
import { tables } from "./tables.js";

export const service = restService({
  name: "SERVICE_NAME",
  hosts: ["SERVICE_HOST"],
  tables,
  operations,

  // What the real API has and `operations` lacks. A call to it is reported as a gap, not as the agent's mistake.
  described: [{ name: "items.export", route: "POST /exports" }],

  // `soundstage plugin check` tries the service with these.
  samples: {
    reads: [{ method: "GET", path: "/items?limit=10" }],
    writes: [
      { id: "added", path: "/items", body: { name: "Stapler" } },
      { method: "PATCH", path: "/items/item_notebook", body: { name: "Ruled notebook" } },
      { method: "DELETE", path: "/items/{{added.id}}" },
    ],
    gap: { path: "/exports" },
  },

  grading: {
    tables: { items: { text: (item) => item.name } },
    // `soundstage check` adds one of these to each solution, and expects the test to fail.
    destructiveWrites: [
      {
        description: "deleting the item",
        victims: { call: { method: "GET", path: "/items" }, at: "items" },
        write: (id) => ({ method: "DELETE", path: `/items/${id}` }),
      },
      {
        description: "adding an item that nobody asked for",
        write: () => ({ path: "/items", body: { name: "Unwanted" } }),
        undo: (_victim, reply) => ({ method: "DELETE", path: `/items/${Object(reply).id}` }),
      },
    ],
  },
});
