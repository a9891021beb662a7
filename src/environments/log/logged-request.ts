import type { Call, Gap } from "../../services/contract.js";
import type { Origin } from "../../store/changes.js";
import type { ScriptStep } from "../options.js";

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
  /** The type of the fault that was injected, if one was. */
  readonly fault: string | null;
  /** What went wrong in Soundstage itself, if anything did. It gives the run the status `error`. */
  readonly error: string | null;
}

export interface LoggedMessage {
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  /** Present when the body is not text. */
  readonly encoding?: "base64";
}

/** A whole line of the request log, with tokens masked. */
export interface LoggedRequest extends RequestSummary {
  readonly actorId: string | null;
  readonly durationMs: number;
  /** What the management API was told, for an advance or a script. */
  readonly instruction?: { readonly seconds: number } | { readonly steps: readonly ScriptStep[] };
  /** Both are null unless `kind` is `call`. `response` is null too if the connection was dropped before the call. */
  readonly request:
    (LoggedMessage & { readonly method: string; readonly url: string; readonly directBase?: string }) | null;
  readonly response: (LoggedMessage & { readonly status: number }) | null;
}
