import type { RequestSummary } from "../../grading/request-summary.js";
import type { ScriptStep } from "../options.js";

export type { RequestSummary };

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
  /** What the management API was told, for an advance or a script; or the question whose time ran out. */
  readonly instruction?:
    { readonly seconds: number } | { readonly steps: readonly ScriptStep[] } | { readonly lapsed: string };
  /** Both are null unless `kind` is `call`. `response` is null too if the connection was dropped before the call. */
  readonly request:
    (LoggedMessage & { readonly method: string; readonly url: string; readonly directBase?: string }) | null;
  readonly response: (LoggedMessage & { readonly status: number }) | null;
}
