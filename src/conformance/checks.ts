// The contract suite: what the core needs of every service, ours or a plug-in.
import type { Soundstage } from "../client/soundstage.js";
import { SoundstageError } from "../client/transport.js";
import type { Service } from "../services/contract.js";
import { checkFaults, checkGaps, checkProxy, checkSamples } from "./call-checks.js";
import { checkMalformed } from "./malformed-check.js";
import { checkFork, checkIsolation, checkOrder, checkReplay, checkSeeds, checkUndo } from "./state-checks.js";
import { Breach, Subject } from "./subject.js";

/** In the order to run them in: the first needs a copy whose rows no undo has moved yet. */
export const CHECKS = {
  "total order": checkOrder,
  samples: checkSamples,
  "through the proxy": checkProxy,
  isolation: checkIsolation,
  "undo to the exact start": checkUndo,
  fork: checkFork,
  "byte-exact replay": checkReplay,
  "whole seeds": checkSeeds,
  gaps: checkGaps,
  faults: checkFaults,
  "malformed input": checkMalformed,
};

export type CheckName = keyof typeof CHECKS;

/** How `service`, which the server must have too, fails a check. Undefined if it passes. */
export async function runCheck(name: CheckName, client: Soundstage, service: Service): Promise<string | undefined> {
  let subject: Subject | undefined;
  try {
    await CHECKS[name]((subject = new Subject(client, service)));
    return undefined;
  } catch (error) {
    if (error instanceof Breach || error instanceof SoundstageError) return error.message;
    throw error;
  } finally {
    await subject?.clear();
  }
}
