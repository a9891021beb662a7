import { type Database, prepared, type Queryable } from "../store/database.js";
import type { Suite, Test } from "../protocol/suite.js";
import type { Settings } from "./written-test.js";

export type SuiteHeader = Omit<Suite, "tests">;

const HEADER = "id, slug, name, description, visibility, 'api' AS owner, created_at, updated_at";
const FIND_TEST = prepared("SELECT test FROM soundstage.tests WHERE id = $1");

async function insertTests(target: Queryable, tests: readonly Test[], firstPosition: number): Promise<void> {
  await Promise.all(
    tests.map((test, index) =>
      target.query("INSERT INTO soundstage.tests VALUES ($1, $2, $3, $4)", [
        test.id,
        test.suiteId,
        firstPosition + index,
        test,
      ]),
    ),
  );
}

/** The suites that were made through the API. A stored test never changes. */
export class StoredSuites {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  async headers(): Promise<SuiteHeader[]> {
    const select = `SELECT ${HEADER} FROM soundstage.suites ORDER BY created_at DESC, id`;
    return (await this.database.query<SuiteHeader>(select)).rows;
  }

  async testsOf(suiteId: string): Promise<Test[]> {
    const select = "SELECT test FROM soundstage.tests WHERE suite_id = $1 ORDER BY position";
    return (await this.database.query<{ test: Test }>(select, [suiteId])).rows.map(({ test }) => test);
  }

  async defaultsOf(suiteId: string): Promise<Settings | undefined> {
    const select = "SELECT defaults FROM soundstage.suites WHERE id = $1";
    return (await this.database.query<{ defaults: Settings }>(select, [suiteId])).rows[0]?.defaults;
  }

  async findTest(id: string): Promise<Test | undefined> {
    return (await this.database.query<{ test: Test }>(FIND_TEST, [id])).rows[0]?.test;
  }

  create({ id, slug, name, description, visibility, created_at, tests }: Suite, defaults: Settings): Promise<void> {
    return this.database.transaction(async (transaction) => {
      const values = [id, slug, name, description, visibility, created_at, defaults];
      await transaction.query("INSERT INTO soundstage.suites VALUES ($1, $2, $3, $4, $5, $6, $6, $7)", values);
      await insertTests(transaction, tests, 0);
    });
  }

  /** Adds tests to a suite that has `count` of them. False, with nothing added, if it has gained others meanwhile. */
  append(suiteId: string, count: number, tests: readonly Test[]): Promise<boolean> {
    return this.database.transaction(async (transaction) => {
      await transaction.query("UPDATE soundstage.suites SET updated_at = now() WHERE id = $1", [suiteId]);
      const later = "SELECT 1 FROM soundstage.tests WHERE suite_id = $1 AND position = $2";
      if ((await transaction.query(later, [suiteId, count])).rows.length > 0) return false;
      await insertTests(transaction, tests, count);
      return true;
    });
  }
}
