/** Ids in the built-in seeds. */
export const GENERAL = "C01GENERAL99";
export const AGENT = "U01AGENBOT9";
export const CALLUM = "U02CALLUMRE";
export const PRIYA = "U02PRIYARAG";
export const ENG = "7ea30000-0000-4000-8000-000000000001";
export const CLOCK = "2026-03-16T09:00:00.000Z";

export const NO_CHANGES = { inserts: [], updates: [], deletes: [] };

export const CREATE_ISSUE = `mutation($title: String!) {
  issueCreate(input: { teamId: "${ENG}", title: $title }) { success issue { id identifier createdAt } }
}`;

export const textsOf = (rows: Record<string, unknown>[]) =>
  rows.filter((row) => row.__table__ === "messages").map((row) => row.message_text);
