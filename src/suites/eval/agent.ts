import type { TestRun } from "../test-run.js";
import type { Test } from "../../protocol/suite.js";
import type { AgentExit } from "./episode.js";
import type { Transcript } from "./transcript.js";

export interface Assignment extends TestRun {
  readonly test: Test;
  readonly trial: number;

  /** Aborted when the whole evaluation is interrupted. */
  readonly signal: AbortSignal;
}

export interface Attempt {
  readonly answer: string;
  readonly exit: AgentExit;
  readonly transcript: Transcript | null;
  readonly warning?: string;
}

/** Acts in an environment. It rejects only for what is not the agent's own doing. */
export type Agent = (assignment: Assignment) => Promise<Attempt>;
