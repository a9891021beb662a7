import { setTimeout as sleep } from "node:timers/promises";
import { acknowledgementIn } from "../environments/calls/own-requests.js";
import { parseEnvironmentId } from "../environments/environment.js";
import { parcelsOf } from "../environments/events/derivation.js";
import { readRecord } from "../environments/lifecycle/runs.js";
import { checkAction, personId } from "../environments/scripts/script.js";
import { Refusal } from "../errors.js";
import type { RequestSummary } from "../grading/request-summary.js";
import { show } from "../grading/wording.js";
import {
  actReply,
  type ActRequest,
  actRequest,
  type ActResult,
  waitReply,
  type WaitRequest,
  waitRequest,
  type WaitResult,
} from "../protocol/bots.js";
import { compiledSpec } from "../suites/compiled-specs.js";
import type { Platform } from "./platform.js";
import { jsonRoute, type Route } from "./route.js";

const USUAL_WAIT_SECONDS = 10;
const POLL_MS = 50;
const MOST_CALLS_TOLD = 10;

/** Has `look` called at first and after each new request, until it finds something. Any node may have served those. */
async function watch<Found>(
  platform: Platform,
  id: string,
  seconds: number,
  look: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const deadline = performance.now() + seconds * 1000;
  for (let seen = -1; ; await sleep(POLL_MS)) {
    const isLast = performance.now() >= deadline || platform.draining();
    const { position } = await platform.environments.get(id);
    const found = position === seen ? undefined : await look();
    if (found !== undefined || isLast) return found;
    seen = position;
  }
}

/** The only service, or the only one that has the action. */
async function serviceWith({ registry }: Platform, names: readonly string[], action: string): Promise<string> {
  const actions = await Promise.all(names.map((name) => registry.get(name).actions?.()));
  const able = names.filter((_, index) => names.length === 1 || Object.hasOwn(actions[index]?.byName ?? {}, action));
  if (able.length === 0) throw new Refusal(400, `action: none of ${names.join(", ")} has "${action}"`);
  return able.length === 1 ? able[0]! : "";
}

async function act(platform: Platform, id: string, { timeoutSeconds, ...step }: ActRequest): Promise<ActResult> {
  const { environments, registry } = platform;
  const cast = await environments.summariesOf(await environments.get(id));
  const service = step.service ?? (await serviceWith(platform, [...cast.keys()], step.action));
  if (!cast.has(service)) throw new Refusal(400, `service: must be one of ${[...cast.keys()].join(", ")}`);
  personId(cast.get(service)!.people, step.as, "as");
  await checkAction(registry.get(service), step, "");

  const [entry] = await environments.addScript(id, [{ ...step, service }]);
  if (!entry) throw new Refusal(429, "the environment has reached a limit");
  if (entry.error !== null) throw new Error(entry.error);
  const result = JSON.parse(entry.response!.body) as Record<string, unknown>;
  if (entry.response!.status !== 200) {
    throw new Refusal(409, `${step.as} cannot ${step.action} (${String(result.error)}): ${String(result.detail)}`);
  }
  const parcels = parcelsOf(entry);
  let after = entry.number;
  const look = async (): Promise<ActResult["acknowledgement"] | undefined> => {
    const { requests } = await environments.requests(id, after, 1_000);
    after = requests.at(-1)?.number ?? after;
    const answer = requests.find((line) => acknowledgementIn(line)?.request === entry.number);
    return answer && (JSON.parse(answer.response!.body) as Record<string, unknown>);
  };
  const isAsked = parcels.some(({ question }) => question !== undefined);
  const answer = isAsked ? await watch(platform, id, timeoutSeconds ?? USUAL_WAIT_SECONDS, look) : undefined;
  return { request: entry.number, result, heard: parcels.length > 0, acknowledgement: answer ?? null };
}

function latestCalls(requests: readonly RequestSummary[]): string {
  const calls = requests.flatMap(({ number, origin, calls }) =>
    calls.map(({ operation, arguments: given, error }) => {
      const outcome = error === undefined ? "" : ` failed: ${error}`;
      return `  ${number}. ${origin === "script" ? "(script) " : ""}${operation} ${show(given)}${outcome}`;
    }),
  );
  if (calls.length === 0) return "No call was made.";
  const title = calls.length > MOST_CALLS_TOLD ? `The last ${MOST_CALLS_TOLD} of ${calls.length} calls:` : "The calls:";
  return [title, ...calls.slice(-MOST_CALLS_TOLD)].join("\n");
}

async function wait(platform: Platform, id: string, request: WaitRequest): Promise<WaitResult> {
  const { environments, registry, grader } = platform;
  const { until, after = 0, timeoutSeconds = USUAL_WAIT_SECONDS } = request;
  const assertions = [until].flat().map((one) => ("entity" in one ? { diff_type: "added", ...one } : one));
  if (assertions.some((one) => "judge" in one)) throw new Refusal(400, "until: a judge cannot be waited for");
  const services = (await environments.get(id)).leases.map(({ service }) => service);
  const spec = await compiledSpec({ assertions, strict: false }, services, registry);
  const needs = { ...spec.needs, derived: true };

  let detail = "";
  const met = await watch(platform, id, timeoutSeconds, async () => {
    const record = await environments.locks.take(id, (locked) => readRecord(locked, after, () => needs), {
      reading: true,
    });
    const { passed, failures, assertions: results } = await grader.grade(spec, record);
    detail = [...failures, latestCalls(record.requests)].join("\n");
    const requests = [...new Set(results.flatMap((result) => result.requests))];
    return passed ? { rows: (await grader.matchedRows(spec, record)).flat(), requests } : undefined;
  });
  return met ? { met: true, ...met, detail: null } : { met: false, rows: [], requests: [], detail };
}

export const botRoutes: readonly Route[] = [
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/act",
    summary: "Do what a person does in the vendor's interface, and wait for the app's acknowledgement",
    body: actRequest,
    reply: actReply,
    handle: ({ platform, params, body }) => act(platform, parseEnvironmentId(params.id!), body),
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/wait",
    summary: "Wait until the agent has written a matching row or made a matching call",
    body: waitRequest,
    reply: waitReply,
    handle: ({ platform, params, body }) => wait(platform, parseEnvironmentId(params.id!), body),
  }),
];
