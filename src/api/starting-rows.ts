import { Refusal } from "../errors.js";
import { setupSwaps } from "../report/starts.js";
import { withSwaps } from "../report/swaps.js";
import { builtIn } from "../services/registry.js";
import type { Rows } from "../store/tables.js";
import type { Platform } from "./platform.js";

function unlessGone(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}

/** By service. Worked out on demand, so that grading stores nothing but the templates' fingerprints. */
export async function startingRows(
  { suites, templates, registry }: Platform,
  runId: string,
): Promise<Record<string, Rows>> {
  const run = await suites.results.find(runId);
  if (!run) throw new Refusal(404, "run not found");
  const fingerprints = Object.values(run.detail?.templateFingerprints ?? {});
  const found = await Promise.all(fingerprints.map((id) => templates.versions.find(id)));
  const versions = found.filter((version) => version !== undefined);
  const test = run.testId === null ? undefined : await suites.getTest(run.testId).catch(unlessGone);
  const swaps = await setupSwaps(
    test?.options?.setup ?? {},
    versions.filter(({ service }) => builtIn.find(service)),
  );
  const entries = versions.map(async (version) => {
    const { service } = version;
    return [service, withSwaps(await templates.versions.rowsOf(version), registry.get(service).tables, swaps[service])];
  });
  return Object.fromEntries(await Promise.all(entries)) as Record<string, Rows>;
}
