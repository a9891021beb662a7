import type { Soundstage } from "../../client/soundstage.js";
import { loadSeedFile } from "../../environments/seeds/files.js";
import { DocumentProblems, problemAt, readDocument } from "../../files/document.js";
import { concurrently } from "../concurrently.js";
import { preflight } from "../preflight.js";
import { filterTests } from "../../protocol/suite.js";
import { draftSuite, isSuiteDocument, problemsIn } from "../suite-file.js";
import { checkTest, type TestCheck, type TestCheckOptions } from "./check-test.js";
import { builtIn } from "../../services/registry.js";

export interface FileCheck {
  readonly file: string;
  /** Null if the file is too broken to say more. */
  readonly kind: "suite" | "seed" | null;
  /** Each names the file, the line and the cause. */
  readonly problems: readonly string[];
  readonly warnings?: readonly string[];
  readonly tests: readonly TestCheck[];
}

export interface CheckOptions extends TestCheckOptions {
  /** Called only if a server is needed, which it is not for seeds. */
  client(): Promise<Soundstage>;
  readonly filters: readonly string[];
  readonly concurrency: number;
}

export async function checkFile(file: string, options: CheckOptions): Promise<FileCheck> {
  try {
    const document = await readDocument(file);
    if (!isSuiteDocument(document)) {
      const { warnings } = await loadSeedFile(file, undefined, undefined, options.registry);
      return { file, kind: "seed", problems: [], ...(warnings.length > 0 && { warnings }), tests: [] };
    }
    const draft = await draftSuite(document);
    const all = draft.suite.tests;
    const chosen = filterTests(all, options.filters);
    // A test with no template or no assertions has been reported already.
    const checkable = chosen.filter(
      ({ templates, expected_output }) =>
        templates.length > 0 && (draft.problems.length === 0 || expected_output.assertions),
    );
    const invalid = [
      ...draft.problems,
      ...(checkable.length > 0
        ? await preflight(await options.client(), checkable, all, options.registry ?? builtIn)
        : []),
    ];
    if (invalid.length > 0) throw problemsIn(document, invalid);

    const tests: TestCheck[] = [];
    await concurrently([...chosen.entries()], options.concurrency, async ([index, test]) => {
      tests[index] = await checkTest(await options.client(), test, options);
    });
    const [problems = [], warnings = []] = (["problems", "warnings"] as const).map((kind) =>
      tests.flatMap((test, index) => {
        const path = ["tests", all.indexOf(chosen[index]!)];
        return test[kind].map((finding) => problemAt(document, path, `${test.testId}: ${finding}`));
      }),
    );
    return { file, kind: "suite", problems, ...(warnings.length > 0 && { warnings }), tests };
  } catch (error) {
    if (error instanceof DocumentProblems) return { file, kind: null, problems: error.problems, tests: [] };
    throw error;
  }
}
