// Exports of Moonbeam Ferries, a company that does not exist.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect } from "vitest";
import { DocumentProblems } from "../../src/files/document.js";
import { importFile } from "../../src/importing/import-file.js";
import { temporaryFolder } from "../support/process.js";

export function saved(name: string, content: string | Uint8Array) {
  const file = join(temporaryFolder(), name);
  writeFileSync(file, content);
  return file;
}

export function zipOf(files: Record<string, unknown>) {
  const bytesOf = (content: unknown) =>
    content instanceof Uint8Array
      ? content
      : Buffer.from(typeof content === "string" ? content : JSON.stringify(content, null, 2));
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)]))),
  );
}

export async function problemsOf(file: string, options = {}): Promise<string[]> {
  const error = await importFile(file, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(DocumentProblems);
  return error.problems.map((problem: string) => problem.replace(/^.*?soundstage-test-\w+\//, ""));
}

export const noteLines = (notes: readonly any[]) => notes.map(({ kind, what, count }) => `${kind}: ${what} (${count})`);

export const ROOT = "1700000100.000100";
const say = (ts: string, user: string | undefined, text: string, more = {}) => ({
  type: "message",
  ts,
  user,
  text,
  ...more,
});

export const slackFiles = {
  "users.json": [
    {
      id: "UZOE",
      team_id: "TMOON",
      name: "zoe",
      real_name: "Zoë Quill",
      tz: "Europe/Oslo",
      is_owner: true,
      profile: { email: "zoe@moonbeam.example", title: "Captain", fields: [], status_expiration: 0 },
    },
    { id: "UIVO", team_id: "TMOON", name: "ivo", tz: "Moon/Tycho", profile: { real_name: "Ivo Tern", phone: null } },
    { id: "UOLD", team_id: "TMOON", name: "old", deleted: true, profile: {} },
    { id: "UTIDE", team_id: "TMOON", name: "tides", is_bot: true, profile: { bot_id: "BTIDE", api_app_id: "ATIDE" } },
  ],
  "channels.json": [
    {
      id: "CGEN",
      name: "general",
      created: 1690000000,
      creator: "UZOE",
      is_general: true,
      members: ["UZOE", "UIVO"],
      topic: { value: "Sailings", creator: "UIVO", last_set: 1700000050 },
      purpose: { value: "", creator: "", last_set: 0 },
      pins: [
        { id: ROOT, type: "C", user: "UIVO", created: 1700000900 },
        { id: "FGONE", type: "F" },
      ],
    },
    { id: "CCAFE", name: "café", created: "1690000001", members: ["UZOE"] },
  ],
  "groups.json": [{ id: "GPAY", name: "payroll", members: ["UZOE"] }],
  "dms.json": [
    { id: "DZI", members: ["UZOE", "UIVO"] },
    { id: "DBOT", members: ["UZOE", "USLACKBOT"] },
  ],
  "mpims.json": [{ id: "GTRIO", name: "mpdm-zoe--ivo--old-1", members: ["UZOE", "UIVO", "UOLD"] }],
  "integration_logs.json": [],
  "general/2023-11-14.json": [
    say("1700000050.000000", "UIVO", "set the channel topic: Sailings", {
      subtype: "channel_topic",
      topic: "Sailings",
    }),
    say(ROOT, "UZOE", "Fog &amp; gulls at <https://moonbeam.example|the pier>", {
      thread_ts: ROOT,
      edited: { user: "UZOE", ts: "1700000160.000000" },
      reactions: [{ name: "wave", users: ["UIVO"], count: 2 }],
    }),
    say("1700000200.000100", undefined, "High tide", {
      subtype: "bot_message",
      bot_id: "BHORN",
      username: "Foghorn",
      icons: { emoji: ":mega:" },
      attachments: [{ image_url: "https://files.example/a.png?t=xoxe-1-2-abc" }],
    }),
    say("1700000300.000100", "UIVO", "The chart", {
      files: [
        { id: "FMAP", name: "chart.pdf", mimetype: "application/pdf", size: 4096, created: 1700000299 },
        { id: "FGONE", mode: "tombstone" },
      ],
    }),
    say("1700000400.000100", "UZOE", "", { subtype: "message_changed" }),
  ],
  "general/2023-11-15.json": [
    say("1700050000.000100", "UFAR", "Seen from our side", {
      thread_ts: ROOT,
      subtype: "thread_broadcast",
      user_profile: { name: "wren", real_name: "Wren Far" },
    }),
    say("1700050001.000100", "UTIDE", "Late reply", { bot_id: "BTIDE", thread_ts: "1600000000.000100" }),
  ],
  "café/2023-11-14.json": [
    say(ROOT, "UZOE", "Buns", { pinned_to: ["CCAFE"] }),
    say("1700000100.000101", "UZOE", "With jam", { thread_ts: ROOT }),
  ],
  "payroll/2023-11-14.json": [say("1700000500.000100", "UZOE", "Paid in shells")],
  "DZI/2023-11-14.json": [say("1700000600.000100", "UIVO", "Psst")],
  "DBOT/2023-11-14.json": [say("1700000650.000100", "USLACKBOT", "Reminder: oars")],
  "mpdm-zoe--ivo--old-1/2023-11-14.json": [say("1700000700.000100", "UOLD", "Farewell")],
};

export const linearCsv = `ID,Team,Title,Description,Status,Estimate,Priority,Project ID,Project,Creator,Assignee,Labels,Cycle Number,Cycle Name,Cycle Start,Cycle End,Created,Updated,Started,Triaged,Completed,Canceled,Archived,Due Date,Parent issue,Initiatives,Project Milestone ID,Project Milestone,SLA Status,Related to,Blocked by,Duplicate of
DECK-1,Deck,Paint the hull,"'- Sand it
- Say ""ahoy"", twice",On the slip,3,High,,Refit,zoe.quill@moonbeam.example,Ivo Tørn,"Bug, Paint",4,Cycle 4,2024-05-06T00:00:00.000Z,2024-05-20T00:00:00.000Z,Tue May 14 2024 08:53:33 GMT+0200 (Central European Summer Time),2024-05-23T16:06:19.000Z,2024-05-15T09:00:00.000Z,,,,,Fri May 31 2024 00:00:00 GMT+0200 (CEST),,Summer,,Launch,Breached,DECK-7,"GAL-2, GAL-99",
DECK-7,Deck,Buy brushes,,Afloat,0.5,No priority,,Refit,zoe.quill@moonbeam.example,,Paint,,,,,2024-05-14T10:00:00.000Z,2024-05-16T10:00:00.000Z,,,2024-05-16T10:00:00.000Z,,,2024-05-17,DECK-1,,,,,DECK-1,,
GAL-2,Galley,Café menu,,Triage,,Urgent,,,Ivo Tørn,,,,,,,2024-05-01T10:00:00.000Z,2024-05-01T10:00:00.000Z,,,,,,,,,,,,,,
GAL-3,Galley,Menu again,,Duplicate,,Low,,,Ivo Tørn,,,,,,,2024-05-02T10:00:00.000Z,2024-05-03T10:00:00.000Z,,,,2024-05-03T10:00:00.000Z,2024-05-04T10:00:00.000Z,,GAL-50,,,,,,,GAL-2
`;
