import { messageOf, TooCostly } from "../../errors.js";
import type { Service, WireRequest, WireResponse } from "../../services/contract.js";
import { afterWrite } from "./after-write.js";
import { checkReply, gapOf, refusalFor } from "./excess.js";
import { OutOfTime } from "../../store/allowance.js";
import { FaultInjector } from "./faults.js";
import { handleOwn, isOwnRequest } from "./own-requests.js";
import type { Outcome } from "../gateway.js";
import type { LoggedRequest } from "../log/logged-request.js";
import { maskExchange } from "../log/masking.js";
import { type Actor, CLOCK_STEP_MS, type LockedEnvironment } from "../locking/locked-environment.js";

export interface Answer {
  readonly outcome: Outcome;
  /** An injected latency, to be waited out once the lock is free. */
  readonly delayMs: number;
  readonly entry?: LoggedRequest;
  readonly wrote: boolean;
}

const elapsedSince = (start: number): number => Math.round((performance.now() - start) * 100) / 100;

/** Such a call is refused once it is run. */
const noneIfCostly = (error: unknown): string[] | Promise<never> =>
  error instanceof TooCostly || error instanceof RangeError ? [] : Promise.reject(error);

/** Runs one HTTP call and logs it. Only the agent's calls meet faults. `isOverdue` replays one that took too long. */
export async function runCall(
  locked: LockedEnvironment,
  service: Service,
  request: WireRequest,
  actor: Actor,
  now: Date = locked.now(),
  isOverdue = false,
): Promise<Answer> {
  const start = performance.now();
  const { settings } = locked.environment;
  const line = { kind: "call", service: service.name, at: now.toISOString(), ...actor } as const;
  const isOwn = isOwnRequest(request);
  const faulty = actor.origin === "agent" && !isOwn && settings.faults.length > 0;
  const operations = faulty ? await service.operationsOf(request).catch(noneIfCostly) : [];
  const injector = faulty ? new FaultInjector(settings, locked.state, service, operations, request) : undefined;
  const injection = injector?.beforeCall(now);
  const delayMs = injection?.delayMs ?? 0;

  if (injection?.instead) {
    const response = injection.instead === "drop" ? undefined : injection.instead;
    const entry = locked.log({
      ...line,
      ...maskExchange(service, request, response),
      calls: operations.map((operation) => ({ operation, arguments: {}, error: injection.type })),
      fault: injection.type,
    });
    return { outcome: response ? { type: "reply", response } : { type: "drop" }, delayMs, entry, wrote: false };
  }

  const outcome = await locked.perform(service, actor, now, async (context) => {
    if (isOverdue) throw new OutOfTime();
    const response = isOwn
      ? await handleOwn(service, request, context, locked.leaseOf(service.name)!.actorId)
      : await service.handle(request, context);
    checkReply(response, locked.fileBytes);
    return response;
  });
  const { result, failure, excess, wrote, gaps, leniencies } = outcome;
  const { response, calls } = excess
    ? await refusalFor(service, request, outcome.calls, excess)
    : { response: result ?? service.replies.internalError(), calls: outcome.calls };
  // The vendor would have had an answer of its own, so the operator hears of it.
  if (excess?.code === "out_of_range") gaps.push(gapOf(calls[0]!.operation, excess));
  const lost = wrote && injector?.losesReply() === true;
  const entry = locked.log(
    {
      gaps,
      ...(leniencies.length > 0 && { leniencies }),
      ...line,
      ...maskExchange(service, request, response, calls),
      fault: lost ? "lost_reply" : (injection?.type ?? null),
      error: failure === undefined ? null : messageOf(failure),
      durationMs: elapsedSince(start),
    },
    failure,
  );
  if (wrote && settings.clock !== null) locked.state.time = Math.max(locked.state.time, now.getTime() + CLOCK_STEP_MS);
  if (wrote) await afterWrite(locked, entry);
  return { outcome: lost ? { type: "drop" } : { type: "reply", response }, delayMs, entry, wrote };
}

/** Runs a call of the agent's, or says why the environment cannot take it. */
export async function runAgentCall(
  locked: LockedEnvironment,
  service: Service,
  request: WireRequest,
  isOverdue = false,
): Promise<Answer> {
  const refusal = (response: WireResponse): Answer => ({
    outcome: { type: "reply", response },
    delayMs: 0,
    wrote: false,
  });
  const limit = locked.exhausted();
  if (limit) return refusal(service.replies.refused(`This Soundstage environment has reached its limit of ${limit}`));
  const lease = locked.leaseOf(service.name);
  if (lease)
    return runCall(locked, service, request, { origin: "agent", actorId: lease.actorId }, locked.now(), isOverdue);
  const response = service.replies.refused(`This Soundstage environment has no ${service.name} template`);
  const line = { kind: "call", origin: "agent", service: service.name, at: locked.now().toISOString() } as const;
  return { ...refusal(response), entry: locked.log({ ...line, ...maskExchange(service, request, response) }) };
}
