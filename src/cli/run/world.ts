// What makes an environment move while a command runs: faults and a script. Also what ends the command.
import { z } from "zod";
import { type FaultRule, faultRule, type ScriptStep, scriptStep } from "../../environments/options.js";
import { DocumentProblems, type Path, problemAt, readDocument } from "../../files/document.js";
import type { RunFlags } from "./flags.js";

export interface World {
  readonly faults?: FaultRule[];
  readonly script?: ScriptStep[];
  readonly until?: Record<string, unknown>[];
}

async function readList<Item>(path: string | undefined, item: z.ZodType<Item>): Promise<Item[] | undefined> {
  if (path === undefined) return undefined;
  const document = await readDocument(path);
  const { data, error } = z.array(item).safeParse(document.value);
  if (error) throw new DocumentProblems(error.issues.map((at) => problemAt(document, at.path as Path, at.message)));
  return data;
}

export async function readWorld(flags: RunFlags): Promise<World> {
  return {
    faults: await readList(flags.faults, faultRule),
    script: await readList(flags.script, scriptStep),
    until: await readList(flags.until, z.record(z.string(), z.unknown())),
  };
}
