import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";
import { finished, SOUNDSTAGE } from "../support/namespace.js";

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const officeSeed = {
  _defaultUser: "U1",
  teams: [{ team_id: "T1", team_name: "Office" }],
  users: [{ user_id: "U1", username: "agent", email: "agent@office.example" }],
  user_teams: [{ user_id: "U1", team_id: "T1", role: "admin" }],
  channels: ["general", "random", "design"].map((name, index) => ({
    channel_id: `C${index + 1}`,
    channel_name: name,
    team_id: "T1",
  })),
  channel_members: ["C1", "C2", "C3"].map((channel_id) => ({ channel_id, user_id: "U1" })),
  messages: [{ message_id: "1700000000.000100", channel_id: "C1", user_id: "U1", message_text: "Welcome" }],
};

export const post = (text: string, channel = "C1") => ({ path: "chat.postMessage", body: { channel, text } });

export const posted = (word: string) => ({
  diff_type: "added",
  entity: "messages",
  where: { channel_id: "C1", message_text: { word } },
  expected_count: 1,
});

/** A sound test: say one word in #general. */
export const say = (word: string, more = {}) => ({
  id: word,
  prompt: `Say ${word}`,
  assertions: [posted(word)],
  solution: { calls: [post(word)] },
  ...more,
});

export const suiteOf = (tests: unknown[], more = {}) => ({
  seed_template: "slack_office",
  closed_world: true,
  tests,
  ...more,
});

/** A temporary folder for the length of a test file. */
export function useFolder() {
  const root = mkdtempSync(join(tmpdir(), "soundstage-suites-"));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  const path = (name: string) => join(root, name);
  return {
    root,
    path,
    write(name: string, content: unknown) {
      writeFileSync(path(name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
      return path(name);
    },
    read: (name: string) => readFileSync(path(name), "utf8"),
    lines: (name: string) =>
      readFileSync(path(name), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
  };
}

export function startCli(args: string[], variables = {}) {
  const [program, ...first] = SOUNDSTAGE;
  const child = spawn(program, [...first, ...args], { env: { ...process.env, ...variables } });
  return { child, ended: finished(child) };
}

export const cli = (args: string[], variables = {}) => startCli(args, variables).ended;
