import { statSync } from "node:fs";
import { extname } from "node:path";
import { type Document, DOCUMENT_EXTENSIONS, documentOf, readDocument } from "../../files/document.js";
import type { Suite } from "../../protocol/suite.js";
import { readSuite } from "../../suites/suite-file.js";

export interface FoundSuite<Known> {
  readonly suite: Known | Suite;
  /** For the places of problems. */
  readonly document: Document;
  readonly isFile: boolean;
}

/** A command's SUITE is a file if it is one or looks like one, and otherwise is what `lookUp` finds. */
export async function findSuite<Known>(argument: string, lookUp: () => Promise<Known>): Promise<FoundSuite<Known>> {
  const exists = statSync(argument, { throwIfNoEntry: false })?.isFile();
  if (!exists && !DOCUMENT_EXTENSIONS.includes(extname(argument).toLowerCase())) {
    return { suite: await lookUp(), document: documentOf(argument, undefined), isFile: false };
  }
  const document = await readDocument(argument);
  return { suite: await readSuite(document), document, isFile: true };
}
