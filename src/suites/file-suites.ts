import { existsSync, readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Logger } from "pino";
import { messageOf, Refusal, StartupError } from "../errors.js";
import { DOCUMENT_EXTENSIONS, readDocument } from "../files/document.js";
import type { Suite, Test } from "../protocol/suite.js";
import { fileSlug, readSuite, slugOf } from "./suite-file.js";

const BUILT_IN_SUITES = fileURLToPath(new URL("../../testsuites", import.meta.url));

export interface FileSuites {
  /** By slug. A broken file keeps its slug, so that the suite it was meant to replace is not used in its place. */
  readonly suites: ReadonlyMap<string, Suite | Refusal>;
  readonly tests: ReadonlyMap<string, Test>;
}

export function suiteFilesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((entry) => !entry.startsWith(".") && DOCUMENT_EXTENSIONS.includes(extname(entry).toLowerCase()))
      .sort()
      .map((entry) => join(folder, entry));
  } catch (error) {
    throw new StartupError(`Cannot read the suite folder ${folder} (${messageOf(error)}). Correct --testsuites.`);
  }
}

/** The built-in suites, and a user's files in place of those with the same slug. */
export async function loadFileSuites(userFiles: readonly string[], logger: Logger): Promise<FileSuites> {
  const builtIn = existsSync(BUILT_IN_SUITES) ? suiteFilesIn(BUILT_IN_SUITES) : [];
  const suites = new Map<string, Suite | Refusal>();
  const paths = new Map<string, string>();
  for (const path of new Set([...builtIn, ...userFiles])) {
    let slug = fileSlug(path);
    try {
      const document = await readDocument(path);
      const earlier = paths.get(slugOf(document));
      if (earlier && !builtIn.includes(earlier) && !paths.has(slug)) {
        logger.warn(`${path} has the same id as ${earlier}, so it goes by ${slug}`);
      } else {
        slug = slugOf(document);
        if (earlier)
          logger.info(`${path} replaces ${builtIn.includes(earlier) ? `the built-in suite ${slug}` : earlier}`);
      }
      suites.set(slug, await readSuite(document, slug));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      logger.warn(`The suite ${slug} cannot be loaded:\n${error.message}`);
      suites.set(slug, error);
    }
    paths.set(slug, path);
  }
  const tests = [...suites.values()].flatMap((suite) => (suite instanceof Refusal ? [] : suite.tests));
  return { suites, tests: new Map(tests.map((test) => [test.id, test])) };
}
