// The bounds on a call that only its outcome shows, and what a call that passes any bound is told.
import { TooCostly } from "../../errors.js";
import type { Call, Gap, Service, WireRequest, WireResponse } from "../../services/contract.js";
import { jsonLength, replyTooLarge } from "../../services/kit/bounded.js";
import { LIMITS } from "../limits.js";
import type { Excess } from "../locking/turns.js";

/** The arguments of a refused call are logged up to this length. */
const KEPT_ARGUMENTS = 64 * 1024;

/** `fileBytes` is the size of the files that the call read, which a reply may hold in base64. */
export function checkReply({ body }: WireResponse, fileBytes: number): void {
  if (body.length > LIMITS.replyBytes + 2 * fileBytes) throw replyTooLarge();
}

/** One variable of a query may stand for the arguments of any number of operations, and each is logged. */
export function checkCalls(calls: readonly Call[]): void {
  const most = 2 * LIMITS.serviceBodyBytes;
  if (jsonLength(calls, most) > most) throw new TooCostly("its arguments are too large");
}

/** All that the request asked for is on record as tried and refused, so that a ban on trying still holds. */
export async function refusalFor(
  service: Service,
  request: WireRequest,
  recorded: readonly Call[],
  { code, reason }: Excess,
): Promise<{ response: WireResponse; calls: Call[] }> {
  const operations = recorded.length > 0 ? [] : await service.operationsOf(request).catch(() => []);
  const named = operations.length > 0 ? operations : [request.url.pathname];
  const keepsArguments = jsonLength(recorded, KEPT_ARGUMENTS) <= KEPT_ARGUMENTS;
  const calls = recorded.length > 0 ? recorded : named.map((operation) => ({ operation, arguments: {} }));
  const { replies } = service;
  const message = `The request was refused because ${reason}. Ask for less at a time.`;
  return {
    response: replies.tooCostly?.(message) ?? replies.refused(message),
    calls: calls.map((call) => ({ ...call, ...(!keepsArguments && { arguments: {} }), error: code })),
  };
}

/** For work that was left undone with nobody to refuse. It is no error, since the agent's rows may be the cause. */
export const gapOf = (operation: string, { reason }: Excess): Gap => ({
  operation,
  detail: `Given up because ${reason}`,
});
