import type { Logger } from "pino";
import type { EnvironmentPlan } from "../environments/options.js";
import type { Templates } from "../environments/templates/templates.js";
import { Refusal } from "../errors.js";
import type { Database } from "../store/database.js";

export interface SuiteCatalogOptions {
  readonly database: Database;
  readonly templates: Templates;
  /** The user's folders, which come after the built-in one. */
  readonly folders: readonly string[];
  readonly logger: Logger;
}

export class SuiteCatalog {
  constructor(private readonly options: SuiteCatalogOptions) {}

  /** Called once at start-up. */
  static async open(options: SuiteCatalogOptions): Promise<SuiteCatalog> {
    return new SuiteCatalog(options);
  }

  /** The environment that a test asks for, with the test's canonical id. */
  async planOf(_testId: string): Promise<EnvironmentPlan & { testId: string }> {
    throw new Refusal(404, "test not found");
  }

  /** Deletes runs older than `days`, and their results. Called every minute, on every node. */
  async pruneResults(days: number): Promise<void> {
    await this.options.database.query("DELETE FROM soundstage.runs WHERE created_at < now() - $1 * interval '1 day'", [
      days,
    ]);
  }
}
