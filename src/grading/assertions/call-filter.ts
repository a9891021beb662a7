import type { z } from "zod";
import type { Call } from "../../services/contract.js";
import type { Json, Row } from "../../store/tables.js";
import { allOf, compileCondition } from "../conditions/condition.js";
import { argumentFields } from "../conditions/fields.js";
import { compileWhere } from "../conditions/where.js";
import type { GradedRequest } from "../evidence.js";
import { unknownName } from "../problems.js";
import { replyText } from "../reading/replies.js";
import type { callFilterShape } from "../spec.js";
import { firstFew, show } from "../wording.js";
import type { Compilation, Grading } from "./assertion.js";

const ANY_OPERATION = "*";

export interface MadeCall extends Call {
  readonly request: number;
  /** Its place among the request's calls. */
  readonly step: number;
}

/** Picks calls by their operation, service, arguments, outcome and reply. */
export interface CallFilter {
  readonly outcome: "ok" | "error" | "any";
  /** Completes "a call ...". */
  readonly text: string;
  /** `named` are all the calls to these operations. */
  find(grading: Grading): { named: MadeCall[]; matched: MadeCall[] };
}

export function describeCalls(calls: readonly MadeCall[]): string {
  return firstFew(
    calls,
    (call) =>
      `${call.operation} ${show(call.arguments)}${call.error ? ` (${call.error})` : ""} in request ${call.request}`,
  );
}

const replies = new WeakMap<GradedRequest, string>();

function replyTo(request: GradedRequest): Json {
  if (!request.response || request.fault === "lost_reply") return null;
  if (!replies.has(request)) replies.set(request, replyText(request.response, request.calls));
  return replies.get(request)!;
}

export function compileCallFilter(
  shape: z.output<typeof callFilterShape>,
  usualOutcome: CallFilter["outcome"],
  { place, references, operations, entities, needs }: Compilation,
): CallFilter {
  const { service } = shape;
  const services = entities.services.map(({ name }) => name);
  if (service !== undefined && !services.includes(service))
    place.at("service").report(unknownName("service", service, services));
  const names = [shape.call].flat();
  for (const name of names) if (name !== ANY_OPERATION) operations.push({ name, service, place: place.at("call") });
  const errors = shape.error === undefined ? undefined : [shape.error].flat();
  if (errors && shape.outcome === "ok") place.at("error").report('a call with the outcome "ok" has no error');
  const outcome = errors ? "error" : (shape.outcome ?? usualOutcome);
  const where = allOf(compileWhere(shape.arguments, argumentFields, place.at("arguments"), references));
  const wanted = typeof shape.reply === "string" ? { i_contains: shape.reply } : shape.reply;
  const reply =
    wanted === undefined
      ? undefined
      : compileCondition(wanted, { kind: "text", isProse: true }, place.at("reply"), references);
  needs.replies ||= reply !== undefined;

  return {
    outcome,
    text: [
      `to ${names.join(" or ")}`,
      service && `of ${service}`,
      where.text && `where ${where.text}`,
      errors && `with the error ${errors.join(" or ")}`,
      reply && `whose reply ${reply.text}`,
    ]
      .filter(Boolean)
      .join(" "),
    find(grading) {
      const [named, matched]: [MadeCall[], MadeCall[]] = [[], []];
      for (const request of grading.evidence.requests) {
        if (service !== undefined && request.service !== service) continue;
        let replyHolds: boolean | undefined;
        request.calls.forEach((call, step) => {
          if (!names.includes(call.operation) && !names.includes(ANY_OPERATION)) return;
          named.push({ ...call, request: request.number, step });
          const holds =
            (outcome === "any" || (outcome === "ok") === (call.error === undefined)) &&
            (!errors || errors.includes(call.error!)) &&
            where.holds(call.arguments as Row, grading) &&
            (!reply || (replyHolds ??= reply.holds(replyTo(request), grading)));
          if (holds) matched.push(named.at(-1)!);
        });
      }
      return { named, matched };
    },
  };
}
