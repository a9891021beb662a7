import type { ServiceDescription } from "../protocol/server.js";
import type { Swaps } from "../store/journal.js";
import type { Rows } from "../store/tables.js";
import type { Episode } from "../suites/eval/episode.js";
import type { Summary } from "../suites/eval/summary.js";

// A report is a page with parts: compressed JSON values, each with an id. The one called "index" lists the others.

export interface EpisodeListing extends Pick<Episode, "testId" | "trial" | "status" | "tags"> {
  /** The id of its `ReportedEpisode`. */
  readonly part: string;
  readonly name: string;
  /** What went wrong, in a few words. */
  readonly failure: string;
  readonly hasGaps: boolean;
  readonly timedOut: boolean;
  readonly crashed: boolean;
  /** Differs between two versions of a test. */
  readonly fingerprint: string;
}

export interface Evaluation {
  /** The name of its folder. */
  readonly label: string;
  readonly startedAt: string;
  readonly summary: Summary;
  readonly episodes: readonly EpisodeListing[];
}

export interface ReportIndex {
  readonly schemas: Readonly<Record<string, ServiceDescription["tables"]>>;
  readonly current: Evaluation;
  readonly baseline?: Evaluation;
}

export interface ReportedEpisode extends Omit<Episode, "journal" | "test"> {
  readonly spec: unknown;
  /** The ids of the `TemplateRows` that it started from, where those were saved. */
  readonly templateParts: readonly string[];
  /** By service, what its setup did to those rows. */
  readonly setup: Readonly<Record<string, Swaps>>;
}

export interface TemplateRows {
  readonly service: string;
  readonly fingerprint?: string;
  readonly rows: Rows;
  /** Of a plug-in, which whoever writes the report need not have. */
  readonly tables?: ServiceDescription["tables"];
}
