import { type ExecutionResult, failure, NOT_RUN, withNote } from "./executor.js";

export type Proposal =
  | { readonly kind: "command"; readonly language: string; readonly content: string }
  /** `content` is the whole file as it would be. `previous` is null for a new file. */
  | { readonly kind: "file_edit"; readonly path: string; readonly previous: string | null; readonly content: string };

/** True approves and false rejects. `edit` is the content to use instead; `reject` is a reason, for the model. */
export type Decision = boolean | { readonly edit: string } | { readonly reject: string };

export type Approver = (proposal: Proposal) => Decision | Promise<Decision>;

/** An approver may wait for a person for ever, and must not keep a cancelled call waiting too. */
export function untilAborted(approve: Approver | undefined, signal: AbortSignal): Approver | undefined {
  if (!approve) return undefined;
  return (proposal) => {
    let stop = (): void => {};
    return new Promise<Decision>((resolve, reject) => {
      stop = () => reject(signal.reason);
      signal.addEventListener("abort", stop);
      Promise.resolve(approve(proposal)).then(resolve, reject);
    }).finally(() => signal.removeEventListener("abort", stop));
  };
}

/** Carries a proposal out as it was approved. Anything but a clear approval rejects it. */
export async function ifApproved(
  approve: Approver | undefined,
  proposal: Proposal,
  act: (content: string) => Promise<ExecutionResult>,
): Promise<ExecutionResult> {
  const decision = approve ? await approve(proposal) : true;
  if (decision === true) return act(proposal.content);
  const { edit, reject } = (decision || {}) as { edit?: unknown; reject?: unknown };
  if (typeof edit !== "string" || reject !== undefined) {
    return failure(reject ? `Rejected: ${String(reject)}` : "Rejected.", NOT_RUN);
  }
  const changed = edit === proposal.content ? undefined : "It was edited before it was approved.";
  return withNote(await act(edit), changed);
}
