import type { Soundstage } from "../client/soundstage.js";
import { SoundstageError } from "../client/transport.js";
import { Place, type Problem } from "../grading/problems.js";
import { withTestEnvironment } from "./test-run.js";
import type { Test } from "../protocol/suite.js";
import { validateTest } from "./validation.js";
import type { Registry } from "../services/registry.js";

/** What would stop tests from being run and graded on this server. Paths start at the test's place in `all`. */
export async function preflight(
  client: Soundstage,
  tests: readonly Test[],
  all: readonly Test[],
  registry: Registry,
): Promise<Problem[]> {
  const place = new Place();
  const worlds = new Map<string, readonly string[] | undefined>();
  for (const test of tests) {
    const at = place.at("tests", all.indexOf(test));
    const world = JSON.stringify([test.templates, test.options]);
    if (!worlds.has(world)) {
      // No run is started, since it would be listed among the episodes.
      const services = await withTestEnvironment(client, test, async (made) =>
        made.services.map(({ service }) => service),
      ).catch((error: unknown) => {
        if (error instanceof SoundstageError && error.status === 400) return at.report(error.message);
        throw error;
      });
      worlds.set(world, services);
    }
    const services = worlds.get(world);
    if (services) await validateTest(test, services, at, registry);
  }
  return place.problems;
}
