import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import type { EnvironmentPlan } from "../environments/options.js";
import type { Templates } from "../environments/templates/templates.js";
import { Refusal } from "../errors.js";
import { suggestion } from "../files/suggestion.js";
import { Place } from "../grading/problems.js";
import type { Database } from "../store/database.js";
import { UUID } from "../uuid.js";
import { type FileSuites, loadFileSuites, suiteFilesIn } from "./file-suites.js";
import { Results } from "./results.js";
import { StoredSuites, type SuiteHeader } from "./stored-suites.js";
import type { Suite, Test } from "../protocol/suite.js";
import { validateTest } from "./validation.js";

export interface SuiteCatalogOptions {
  readonly database: Database;
  readonly templates: Templates;
  /** The user's folders, which come after the built-in one. */
  readonly folders: readonly string[];
  readonly logger: Logger;
  /** Makes tests on demand, whose specs need no checking here. */
  readonly maker?: {
    findTest(reference: string): Promise<Test | undefined>;
    findSuite(reference: string): Promise<Suite | undefined>;
  };
}

/** Every suite and test, from files or stored. By slug or name, the newest stored suite comes before any file. */
export class SuiteCatalog {
  readonly stored: StoredSuites;
  readonly results: Results;
  private readonly userFiles: readonly string[];
  private readonly storedTests = new LRUCache<string, Test>({ max: 5_000 });
  private readonly validated = new WeakSet<Test>();
  private loading: Promise<FileSuites> | undefined;

  constructor(private readonly options: SuiteCatalogOptions) {
    this.stored = new StoredSuites(options.database);
    this.results = new Results(options.database, options.templates.registry);
    this.userFiles = options.folders.flatMap(suiteFilesIn);
  }

  /** Files are read when first needed, unless the user gave some: start-up then says what they replace. */
  static async open(options: SuiteCatalogOptions): Promise<SuiteCatalog> {
    const catalog = new SuiteCatalog(options);
    if (catalog.userFiles.length > 0) await catalog.files();
    return catalog;
  }

  async list(): Promise<SuiteHeader[]> {
    const fromFiles = [...(await this.files()).suites.values()].flatMap((suite) =>
      suite instanceof Refusal ? [] : suite,
    );
    return [...(await this.stored.headers()), ...fromFiles];
  }

  /** `reference` is an id, a slug or a name. */
  async getSuite(reference: string): Promise<Suite> {
    const all = await this.list();
    const wanted = reference.toLowerCase();
    const bySlug = all.find(({ id, slug }) => id === wanted || slug === reference);
    const file = (await this.files()).suites.get(reference);
    if (!bySlug && file instanceof Refusal) throw file;
    const named = bySlug ?? all.find(({ name }) => name.toLowerCase() === wanted);
    const found = named ?? (await this.options.maker?.findSuite(reference));
    if (!found)
      throw new Refusal(
        404,
        `test suite not found${suggestion(
          reference,
          all.map(({ slug }) => slug),
        )}`,
      );
    return "tests" in found ? (found as Suite) : { ...found, tests: await this.stored.testsOf(found.id) };
  }

  /** `reference` is a UUID, `<suite>/<test>` or a generated task's id. */
  async getTest(reference: string): Promise<Test> {
    const made = await this.options.maker?.findTest(reference);
    if (made) {
      this.validated.add(made);
      return made;
    }
    if (UUID.test(reference)) {
      const id = reference.toLowerCase();
      const known = this.storedTests.get(id) ?? (await this.files()).tests.get(id);
      if (known) return known;
      const stored = await this.stored.findTest(id);
      if (!stored) throw new Refusal(404, "test not found");
      this.storedTests.set(id, stored);
      return stored;
    }
    const [, suite, key] = /^(.+)\/([^/]+)$/.exec(reference) ?? [];
    if (!suite || !key)
      throw new Refusal(400, "invalid test id; expected a UUID or <suite>/<test>, or the id of a generated task");
    const { tests } = await this.getSuite(suite);
    const test = tests.find((one) => one.key === key);
    if (!test)
      throw new Refusal(
        404,
        `test not found${suggestion(
          key,
          tests.map((one) => one.key),
        )}`,
      );
    return test;
  }

  /** The environment that a test asks for, with the test's canonical id. */
  async planOf(reference: string): Promise<EnvironmentPlan & { testId: string }> {
    const test = await this.getTest(reference);
    if (!this.validated.has(test)) await this.validate(test);
    return { ...test.options, templates: test.templates, testId: test.id };
  }

  /** Deletes runs older than `days`, and their results. Called every minute, on every node. */
  pruneResults(days: number): Promise<void> {
    return this.results.prune(days);
  }

  /** A faulty spec in a file is refused before an agent has spent an episode on it. */
  private async validate(test: Test): Promise<void> {
    const found = await Promise.all(test.templates.map(({ name }) => this.options.templates.find(name)));
    // The caller may bring templates of its own.
    if (!found.every((template) => template !== undefined)) return;
    const place = new Place().at(test.key);
    await validateTest(
      test,
      found.map(({ service }) => service),
      place,
      this.options.templates.registry,
    );
    place.throwIfAny();
    this.validated.add(test);
  }

  private files(): Promise<FileSuites> {
    return (this.loading ??= loadFileSuites(this.userFiles, this.options.logger));
  }
}
