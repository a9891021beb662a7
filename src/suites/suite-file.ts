import { stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import { v5 as uuidOfName } from "uuid";
import { z } from "zod";
import { type Document, DocumentProblems, type Path, problemAt } from "../files/document.js";
import { isNestedDeeperThan, isPlainObject } from "../files/nesting.js";
import { DEEPEST_SPEC } from "../grading/compile.js";
import { Place, type Problem } from "../grading/problems.js";
import { assertionList, part } from "../grading/spec.js";
import type { Suite } from "../protocol/suite.js";
import { identifier, readSoundFields, readTests, settingsShape } from "./written-test.js";

const ID_NAMESPACE = "0c5a3f7e-9b64-4d2a-8e17-52d9b6a4c0f3";

export const suiteShape = z.object({
  $schema: z.string().optional(),
  id: identifier.optional(),
  name: z.string().optional(),
  description: z.string().optional(),
  version: z.union([z.string().min(1), z.number()]).optional(),
  shared_assertions: assertionList.optional(),
  // Agent Diff's files carry these. A test's templates say which services it has.
  service: z.string().optional(),
  owner: z.string().optional(),
  ...settingsShape.shape,
  tests: z.array(part("test")).min(1),
});

export const fileSlug = (path: string): string => basename(path, extname(path)).replace(/\s+/g, "-");

export function isSuiteDocument({ value }: Document): boolean {
  return isPlainObject(value) && Object.hasOwn(value, "tests");
}

export function slugOf({ name, value }: Document): string {
  const id = identifier.safeParse(isPlainObject(value) ? value.id : undefined);
  return id.success ? String(id.data) : fileSlug(name);
}

export function problemsIn(document: Document, problems: readonly Problem[]): DocumentProblems {
  return new DocumentProblems(problems.map(({ path, message }) => problemAt(document, path, message)));
}

/** An unquoted decimal as long as `1700000000.000100` is a name, whose digits a number would not keep. */
function keepingDigits(document: Document, value: unknown, path: Path): unknown {
  if (Array.isArray(value)) return value.map((item, index) => keepingDigits(document, item, [...path, index]));
  if (isPlainObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, keepingDigits(document, item, [...path, key])]),
    );
  }
  const source = typeof value === "number" && value >= 1e8 ? document.sourceOf(path) : undefined;
  return source && /^\d{9,}\.\d{6,}$/.test(source) ? source : value;
}

/** As much of a suite as is sound, to be checked further, and what is wrong with its form. */
export async function draftSuite(
  document: Document,
  slug = slugOf(document),
): Promise<{ suite: Suite; problems: Problem[] }> {
  const place = new Place();
  if (isNestedDeeperThan(document.value, DEEPEST_SPEC)) {
    throw problemsIn(document, [{ path: [], message: `may nest at most ${DEEPEST_SPEC} levels` }]);
  }
  const written = readSoundFields(suiteShape, keepingDigits(document, document.value, []), place);
  const id = uuidOfName(Buffer.from(slug), ID_NAMESPACE);
  const time = (await stat(document.name).catch(() => ({ mtime: new Date() }))).mtime.toISOString();
  // As it was written, or 1.10 would be 1.1.
  const version =
    typeof written.version === "number" ? (document.sourceOf(["version"]) ?? String(written.version)) : written.version;
  const home = {
    suiteId: id,
    suiteVersion: version,
    defaults: written,
    sharedAssertions: written.shared_assertions,
    time,
  };
  const tests = readTests(written.tests ?? [], home, place.at("tests"));
  const { name = slug, description = "", owner = "file" } = written;
  const suite: Suite = {
    id,
    slug,
    name,
    description,
    ...(version !== undefined && { version }),
    owner,
    visibility: "public",
    created_at: time,
    updated_at: time,
    tests,
  };
  return { suite, problems: place.problems };
}

/** Checks a suite's form. `validateTest` checks each test against its templates. */
export async function readSuite(document: Document, slug?: string): Promise<Suite> {
  const { suite, problems } = await draftSuite(document, slug);
  if (problems.length > 0) throw problemsIn(document, problems);
  return suite;
}
