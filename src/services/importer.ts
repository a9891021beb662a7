// The part of the service contract that reads a user's own data.
import type { Converted, ImportOptions } from "./kit/importing/draft.js";

/** What is known of a path before anything reads it. */
export interface ImportSource {
  readonly path: string;
  /** In lower case, with its dot; empty for a folder. */
  readonly extension: string;
  /** The names in it, if it is a folder. */
  readonly entries?: readonly string[];
  /** The first bytes of a file. */
  readonly start: Buffer;
}

export interface Importer {
  /** Completes "template import takes ...". */
  readonly takes: string;
  /** `surely` wins over another service's `perhaps`, as when two vendors export CSV. */
  recognises(source: ImportSource): "surely" | "perhaps" | "no";
  convert(path: string, options: ImportOptions): Promise<Converted>;
}
