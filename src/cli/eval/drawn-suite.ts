import type { Soundstage } from "../../client/soundstage.js";
import { Refusal } from "../../errors.js";
import type { Test } from "../../protocol/suite.js";
import { type DrawFlags, drawOf } from "../support/draw-flags.js";

/** Stands for a suite on the command line, and means a draw of generated tasks. */
export const DRAWN = "tasks";

/** Whether `eval` is to draw its tests. With no flag for the draw, a suite that is called `tasks` comes first. */
export async function isDrawn(client: Soundstage, name: string, flags: DrawFlags): Promise<boolean> {
  const [given] = Object.entries(drawOf(flags)).find(([, value]) => value !== undefined) ?? [];
  if (name !== DRAWN && given) throw new Refusal(400, `--${given} is for a draw of generated tasks: \`eval ${DRAWN}\``);
  return name === DRAWN && (given !== undefined || (await client.listTestSuites({ id: DRAWN })).length === 0);
}

export async function drawTests(client: Soundstage, flags: DrawFlags): Promise<Test[]> {
  const tests: Test[] = [];
  for (const { id } of await client.drawTasks(drawOf(flags))) tests.push(await client.getTest(id));
  return tests;
}
