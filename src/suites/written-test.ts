import { v5 as uuidOfName } from "uuid";
import { z } from "zod";
import { environmentOptions } from "../environments/options.js";
import { isPlainObject } from "../files/nesting.js";
import { Place, readObject } from "../grading/problems.js";
import { assertionList, type IgnoreFields, ignoreListsOf, part, ruleSettings, specSettings } from "../grading/spec.js";
import { readSolution } from "./solution.js";
import { type Test, testType } from "../protocol/suite.js";

const templateChoice = z.union(
  [
    z.string(),
    z.strictObject({ name: z.string(), impersonateUserId: z.string().optional() }),
    z.strictObject({ name: z.string(), impersonate_user_id: z.string() }),
  ],
  { error: "expected a template's name, or {name, impersonateUserId}" },
);

/** What a test may set, and a suite may set for all of its tests. */
export const settingsShape = z.object({
  seed_template: z.string().optional(),
  impersonate_user_id: z.string().optional(),
  templates: z.array(templateChoice).min(1).optional(),
  ...environmentOptions.shape,
  ...specSettings,
  tags: z.array(z.string()).optional(),
});

export const identifier = z.union([z.string().regex(/^[^\s/]+$/, "may hold neither a space nor a slash"), z.int()]);

export const testShape = z.object({
  id: identifier.optional(),
  name: z.string().optional(),
  description: z.string().optional(),
  prompt: z.string().min(1),
  type: testType.optional(),
  ...settingsShape.shape,
  assertions: assertionList.optional(),
  expected_output: part("spec").optional(),
  solution: part("solution").optional(),
  counterexamples: z.array(part("solution")).optional(),
  metadata: z.unknown().optional(),
});

export type Settings = z.output<typeof settingsShape>;

/** The suite that a test is read into. */
interface Home {
  readonly suiteId: string;
  readonly suiteVersion?: string | undefined;
  readonly defaults: Settings;
  /** Added to the assertions of each test. */
  readonly sharedAssertions?: readonly unknown[] | undefined;
  readonly time: string;
  /** For a test that gives no id. */
  readonly key: string;
}

/** As `readObject`, but a faulty object still gives its sound fields, so that what is inside them is checked too. */
export function readSoundFields<Shape extends z.ZodObject>(
  shape: Shape,
  written: unknown,
  place: Place,
): Partial<z.output<Shape>> {
  const whole = readObject(shape, written, place);
  if (whole || !isPlainObject(written)) return whole ?? {};
  const fields = Object.entries<z.ZodType>(shape.shape).map(([key, field]) => [
    key,
    field.safeParse(written[key]).data,
  ]);
  return withoutBlanks(Object.fromEntries(fields) as Partial<z.output<Shape>>);
}

function templatesOf(test: Settings, defaults: Settings, place: Place): Test["templates"] {
  const source = (test.templates ?? test.seed_template) ? test : defaults;
  if (source.templates && source.seed_template) place.report("give seed_template or templates, not both");
  const choices = source.templates ?? (source.seed_template ? [source.seed_template] : []);
  if (choices.length === 0) place.report("needs seed_template or templates");
  if (choices.length > 1 && (test.impersonate_user_id ?? source.impersonate_user_id)) {
    place.report("with several templates, name each one's user in templates, not in impersonate_user_id");
  }
  return choices.map((choice) => {
    const entry: Record<string, string | undefined> = typeof choice === "string" ? { name: choice } : choice;
    const own = entry.impersonateUserId ?? entry.impersonate_user_id;
    const user = choices.length > 1 ? own : (test.impersonate_user_id ?? own ?? defaults.impersonate_user_id);
    return { name: entry.name!, ...(user !== undefined && { impersonateUserId: user }) };
  });
}

function joinIgnoreLists(layers: readonly IgnoreFields[]): IgnoreFields {
  const joined = new Map<string, string[]>();
  for (const [table, columns] of layers.flatMap((layer) => [...ignoreListsOf(layer)])) {
    joined.set(table, [...(joined.get(table) ?? []), ...columns]);
  }
  return joined.size ? Object.fromEntries(joined) : undefined;
}

function withoutBlanks<Value extends object>(value: Value): Value {
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined)) as Value;
}

function specOf(
  test: Partial<z.output<typeof testShape>>,
  { defaults, sharedAssertions = [] }: Home,
  place: Place,
): Test["expected_output"] {
  const whole = z.looseObject(specSettings).safeParse(test.expected_output ?? {});
  if (!whole.success) {
    for (const { path, message } of whole.error.issues)
      place.at("expected_output", ...(path as string[])).report(message);
    return {};
  }
  if (test.expected_output !== undefined && test.assertions)
    place.report("give assertions or expected_output, not both");
  if (test.expected_output === undefined && !test.assertions) place.report("needs assertions");
  const layers = [whole.data, test, defaults];
  // The test's own come first, so that they keep their numbers in messages.
  const allow = layers.flatMap((layer) => layer.allow ?? []);
  const assertions = whole.data.assertions ?? test.assertions;
  const rules = (Object.keys(ruleSettings) as (keyof typeof ruleSettings)[]).map(
    (key) => [key, layers.find((layer) => layer[key] !== undefined)?.[key]] as const,
  );
  return withoutBlanks({
    ...whole.data,
    assertions: Array.isArray(assertions) ? [...(assertions as unknown[]), ...sharedAssertions] : assertions,
    ...Object.fromEntries(rules),
    allow: allow.length ? allow : undefined,
    ignore_fields: joinIgnoreLists(layers.map((layer) => layer.ignore_fields)),
  });
}

/** Checks a test's form and fills in its suite's defaults. Its spec is checked later, against its templates. */
function readTest(written: unknown, home: Home, place: Place): Test {
  const test = readSoundFields(testShape, written, place);
  /** A field that was faulty is not also reported as missing. */
  const unlessFaulty = (...keys: (keyof typeof test)[]): Place =>
    !isPlainObject(written) || keys.some((key) => written[key] !== undefined && test[key] === undefined)
      ? new Place()
      : place;
  const { defaults, suiteId, time } = home;
  const key = String(test.id ?? home.key);
  const templates = templatesOf(test, defaults, unlessFaulty("templates", "seed_template"));
  const counterexamples = (test.counterexamples ?? []).flatMap(
    (item, index) => readSolution(item, place.at("counterexamples", index)) ?? [],
  );
  return {
    id: uuidOfName(Buffer.from(key), suiteId),
    key,
    suiteId,
    ...(home.suiteVersion !== undefined && { suiteVersion: home.suiteVersion }),
    name: test.name ?? key,
    prompt: test.prompt ?? "",
    type: test.type ?? "actionEval",
    tags: [...new Set([...(defaults.tags ?? []), ...(test.tags ?? [])])],
    seed_template: templates[0]?.name ?? "",
    templates,
    options: environmentOptions.parse({ ...defaults, ...test }),
    expected_output: specOf(test, home, unlessFaulty("assertions", "expected_output")),
    solution: test.solution == null ? null : (readSolution(test.solution, place.at("solution")) ?? null),
    counterexamples,
    metadata: test.metadata,
    created_at: time,
    updated_at: time,
  };
}

/** Reads the tests at `place`, whose ids must differ from each other and from `taken`. None may be run if any is faulty. */
export function readTests(
  written: readonly unknown[],
  home: Omit<Home, "key">,
  place: Place,
  taken: readonly string[] = [],
): Test[] {
  const keys = new Set(taken);
  return written.map((item, index) => {
    const test = readTest(item, { ...home, key: `test_${taken.length + index + 1}` }, place.at(index));
    if (keys.has(test.key)) place.at(index, "id").report(`an earlier test is also called "${test.key}"`);
    keys.add(test.key);
    return test;
  });
}
