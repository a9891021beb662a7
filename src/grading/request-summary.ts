import type { Call, Gap, Leniency } from "../services/contract.js";
import type { Origin } from "../store/changes.js";

/** A line of the request log, less what was sent and answered. Enough to grade on. */
export interface RequestSummary {
  /** Counts from 1 within the environment. */
  readonly number: number;
  /** An HTTP call, a timer that came due, an advance of the clock, or steps added to the script. */
  readonly kind: "call" | "timer" | "advance" | "script";
  readonly origin: Origin;
  /** Null unless `kind` is `call` or `timer`. */
  readonly service: string | null;
  /** The environment's time. */
  readonly at: string;
  readonly calls: readonly Call[];
  readonly gaps: readonly Gap[];
  /** Present if the vendor would not have taken the request in this form. */
  readonly leniencies?: readonly Leniency[];
  /** The type of the fault that was injected, if one was. */
  readonly fault: string | null;
  /** What went wrong in Soundstage itself, if anything did. It gives the run the status `error`. */
  readonly error: string | null;
}
