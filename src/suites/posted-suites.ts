import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Templates } from "../environments/templates/templates.js";
import { Refusal } from "../errors.js";
import { isNestedDeeperThan, isPlainObject } from "../files/nesting.js";
import { DEEPEST_SPEC } from "../grading/compile.js";
import { InvalidInput, Place, readObject } from "../grading/problems.js";
import type { StoredSuites } from "./stored-suites.js";
import { type Suite, type Test, visibility } from "../protocol/suite.js";
import { suiteShape } from "./suite-file.js";
import { servicesOf, validateTest } from "./validation.js";
import { readTests, type Settings, settingsShape } from "./written-test.js";

const postedSuite = suiteShape.extend({
  name: z.string().trim().min(1).max(200),
  visibility: visibility.optional(),
  tests: z.array(z.unknown()).optional(),
});

/** Agent Diff's clients send null for what is left out, spell two keys their own way, and may send a spec as text. */
function inFileForm(posted: unknown): unknown {
  if (!isPlainObject(posted)) return posted;
  const spellings = new Map([
    ["environmentTemplate", "seed_template"],
    ["impersonateUserId", "impersonate_user_id"],
  ]);
  const given = Object.entries(posted).filter(([, value]) => value !== null);
  const test = Object.fromEntries(given.map(([key, value]) => [spellings.get(key) ?? key, value]));
  if (typeof test.expected_output !== "string") return test;
  try {
    const spec: unknown = JSON.parse(test.expected_output);
    return isNestedDeeperThan(spec, DEEPEST_SPEC) ? test : { ...test, expected_output: spec };
  } catch {
    // It is reported as not being an object.
    return test;
  }
}

async function checkedTests(
  posted: readonly unknown[],
  home: { suiteId: string; defaults: Settings; taken: readonly string[] },
  templates: Templates,
): Promise<Test[]> {
  const place = new Place().at("tests");
  const tests = readTests(posted.map(inFileForm), { ...home, time: new Date().toISOString() }, place, home.taken);
  place.throwIfAny();
  for (const [index, test] of tests.entries()) {
    const services = await servicesOf(test, templates, place.at(index));
    if (!services) continue;
    await validateTest(test, services, place.at(index), templates.registry);
    // A template may be given by its id, but is shown by its name.
    for (const choice of test.templates) choice.name = (await templates.get(choice.name)).name;
    test.seed_template = test.templates[0]!.name;
  }
  place.throwIfAny();
  return tests;
}

/** Stores a whole suite or, if any of it is wrong, nothing. */
export async function createSuite(posted: unknown, stored: StoredSuites, templates: Templates): Promise<Suite> {
  const place = new Place();
  const written = readObject(postedSuite, posted, place);
  if (!written || place.problems.length > 0) throw new InvalidInput(place.problems);
  const { name, description = "", visibility = "private" } = written;
  const id = randomUUID();
  const defaults = settingsShape.parse(written);
  const tests = await checkedTests(written.tests ?? [], { suiteId: id, defaults, taken: [] }, templates);
  const slug = String(written.id ?? (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [id]).join("-"));
  const time = new Date().toISOString();
  const suite = { id, slug, name, description, visibility, owner: "api", created_at: time, updated_at: time, tests };
  await stored.create(suite, defaults);
  return suite;
}

export async function addTests(
  { id, slug }: Suite,
  posted: { readonly tests: readonly unknown[]; readonly defaultEnvironmentTemplate?: string | undefined },
  stored: StoredSuites,
  templates: Templates,
): Promise<Test[]> {
  const own = await stored.defaultsOf(id);
  if (!own) throw new Refusal(409, `the suite ${slug} comes from a file; add the tests there`);
  const template = posted.defaultEnvironmentTemplate;
  const defaults = template === undefined ? own : { ...own, templates: undefined, seed_template: template };
  // Checking reads templates, which cannot be done inside a transaction, so a race is settled by trying again.
  for (;;) {
    const taken = (await stored.testsOf(id)).map(({ key }) => key);
    const tests = await checkedTests(posted.tests, { suiteId: id, defaults, taken }, templates);
    if (await stored.append(id, taken.length, tests)) return tests;
  }
}
