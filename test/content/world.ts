import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { loadSeedFile } from "../../src/environments/seeds/files.js";
import type { LinearTables } from "../../src/services/linear/tables/index.js";
import type { SlackTables } from "../../src/services/slack/tables.js";
import type { RowOf, Tables } from "../../src/store/tables.js";
import type { Solution } from "../../src/suites/solution.js";

export const PRESENT = "2026-03-16T09:00:00.000Z";
export const SUITE_IDS = ["slack-bench", "linear-bench", "workplace-bench"];

export const pathOf = (file: string) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

type RowsOf<T extends Tables> = { [Name in keyof T]: RowOf<T[Name]>[] };

export const slackSeed = await loadSeedFile(pathOf("seeds/slack_default.json"));
export const linearSeed = await loadSeedFile(pathOf("seeds/linear_default.json"));
export const slack = slackSeed.rows as unknown as RowsOf<SlackTables>;
export const linear = linearSeed.rows as unknown as RowsOf<LinearTables>;

export interface WrittenTest {
  id: string;
  prompt: string;
  tags: string[];
  solution: Solution;
  [key: string]: unknown;
}

export const readSuite = (id: string): { tests: WrittenTest[]; [key: string]: unknown } =>
  parse(readFileSync(pathOf(`testsuites/${id}.yaml`), "utf8"));

const suites = new Map(SUITE_IDS.map((id) => [id, readSuite(id)]));

/** By `<suite id>/<test id>`. */
export const tests = new Map(
  [...suites].flatMap(([id, suite]) => suite.tests.map((test) => [`${id}/${test.id}`, test] as const)),
);

export function messagesIn(name: string) {
  const channel = slack.channels.find(({ channel_name }) => channel_name === name)!;
  return slack.messages.filter(({ channel_id }) => channel_id === channel.channel_id);
}

export const issueCalled = (identifier: string) => linear.issues.find((issue) => issue.identifier === identifier)!;
export const linearUser = (name: string) => linear.users.find((user) => user.name === name)!;

export function isOpen({ stateId }: { stateId: string }) {
  const { type } = linear.workflow_states.find(({ id }) => id === stateId)!;
  return !["completed", "canceled", "duplicate"].includes(type);
}
