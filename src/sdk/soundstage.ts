import { Soundstage as Client } from "../client/soundstage.js";
import type { Result } from "../protocol/evaluation.js";
import { Episode, type EpisodeOptions, type TaskRef } from "./episode.js";

/** The management API, and episodes on it. */
export class Soundstage extends Client {
  /** Starts an episode of a generated task or a test, or with no task of the templates in `options`. */
  episode(task: TaskRef | undefined, options: EpisodeOptions = {}): Promise<Episode> {
    return Episode.start(this, task, options);
  }
}

/** `Soundstage` under Agent Diff's name, with the two methods that it spells otherwise. */
export class AgentDiff extends Soundstage {
  getBaseUrl(): string {
    return this.baseUrl;
  }

  getResultsForRun(runId: string): Promise<Result> {
    return this.getResults(runId);
  }
}
