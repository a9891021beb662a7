import { text, time } from "soundstage/plugin";

// Seeds, diffs and assertions use these names. Bookkeeping is what the service sets by itself.
export const tables = {
  items: {
    key: ["id"],
    columns: {
      id: text(),
      name: text(),
      created_by: text({ references: "api_users", nullable: true }),
      created_at: time({ default: "2025-01-01T00:00:00.000Z", bookkeeping: true }),
    },
  },
};
