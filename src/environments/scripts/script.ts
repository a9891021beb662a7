import { Refusal } from "../../errors.js";
import { suggestion } from "../../files/suggestion.js";
import { parseTime } from "../../files/times.js";
import { Place } from "../../grading/problems.js";
import type { SeedSummary, Service, WireRequest } from "../../services/contract.js";
import type { Registry } from "../../services/registry.js";
import { requestOfCall } from "../../services/written-call.js";
import { actionRequest, inputProblems } from "../calls/own-requests.js";
import { runCall } from "../calls/run-call.js";
import type { SettledStep, State } from "../environment.js";
import type { ScriptStep } from "../options.js";
import { checkTrigger, fillStep } from "./triggers.js";
import { addTimer, type LockedEnvironment } from "../locking/locked-environment.js";

/** The people of each of an environment's services. */
export type Cast = ReadonlyMap<string, SeedSummary["people"]>;

/** The id of the person with this id or email. */
export function personId(people: SeedSummary["people"], idOrEmail: string, place: string): string {
  const person =
    people.find(({ id }) => id === idOrEmail) ??
    people.find(({ email }) => email?.toLowerCase() === idOrEmail.toLowerCase());
  if (person) return person.id;
  const known = people.flatMap(({ id, email }) => (email ? [id, email] : [id]));
  throw new Refusal(400, `${place}: the template has no user "${idOrEmail}"${suggestion(idOrEmail, known)}`);
}

function settle(step: ScriptStep, cast: Cast, place: string): SettledStep {
  const service = step.service ?? (cast.size === 1 ? [...cast.keys()][0] : undefined);
  const people = service === undefined ? undefined : cast.get(service);
  if (service === undefined || !people) {
    throw new Refusal(400, `${place}.service: must be one of ${[...cast.keys()].join(", ")}`);
  }
  return { ...step, service, as: personId(people, step.as, `${place}.as`) };
}

/** Checks a script and sets its steps going from `now`. */
export function addScript(
  registry: Registry,
  state: State,
  steps: readonly ScriptStep[],
  cast: Cast,
  now: number,
): void {
  const services = [...cast.keys()].map((name) => registry.get(name));
  const place = new Place();
  for (const [index, given] of steps.entries()) {
    const step = settle(given, cast, `script[${index}]`);
    if (step.when) {
      checkTrigger(step, services, place.at("script", index));
      state.triggers.push({ step, left: step.times ?? 1 });
      continue;
    }
    const at = step.at === undefined ? now + (step.afterSeconds ?? 0) * 1000 : parseTime(step.at)!.getTime();
    addTimer(state.timers, { at: Math.max(now, Math.round(at)), step });
  }
  place.throwIfAny();
}

function requestOfStep(service: Service, { action, path = "", ...step }: ScriptStep): WireRequest | undefined {
  return action === undefined ? requestOfCall(service, { ...step, path }) : actionRequest(action, step.with);
}

/** `place` goes before a member's name in a refusal. */
export async function checkAction(service: Service, step: ScriptStep, place: string): Promise<void> {
  const [name, byName] = [step.action!, (await service.actions?.())?.byName ?? {}];
  if (!Object.hasOwn(byName, name)) {
    const names = Object.keys(byName);
    const known = names.length === 0 ? "" : suggestion(name, names) || `; it has ${names.join(", ")}`;
    throw new Refusal(400, `${place}action: ${service.name} has no action "${name}"${known}`);
  }
  const { error } = byName[name]!.input.safeParse((step.when ? fillStep(step, () => "1") : step).with ?? {});
  if (error) throw new Refusal(400, place + inputProblems(error));
}

/** Refuses a step that asks for what the vendor does not have, which would otherwise fail unseen. */
export async function checkOperations(
  registry: Registry,
  steps: readonly ScriptStep[],
  held: readonly { service: string }[],
): Promise<void> {
  for (const [index, step] of steps.entries()) {
    const name = step.service ?? (held.length === 1 ? held[0]!.service : undefined);
    if (!held.some(({ service }) => service === name) || (step.when && /^\{\{/.test(step.path ?? ""))) continue;
    const service = registry.get(name!);
    if (step.action !== undefined) {
      await checkAction(service, step, `script[${index}].`);
      continue;
    }
    const request = requestOfStep(service, step.when ? fillStep(step, () => "1") : step);
    if (!request) throw new Refusal(400, `script[${index}].path: is not a URL of ${name}`);
    const operations = await service.operationsOf(request);
    if (operations.length === 0) {
      throw new Refusal(
        400,
        `script[${index}]: ${name} finds no operation in this ${request.method} to "${step.path}"`,
      );
    }
    for (const operation of operations) {
      if (await service.hasOperation(operation)) continue;
      throw new Refusal(400, `script[${index}]: the operation "${operation}" is unknown to ${name}`);
    }
  }
}

/** False if the service refused the call. */
export async function runStep(locked: LockedEnvironment, step: SettledStep, at: Date): Promise<boolean> {
  const service = locked.registry.get(step.service);
  const request = requestOfStep(service, step);
  // A placeholder has made the path another's URL.
  if (!request) return false;
  const { entry } = await runCall(locked, service, request, { origin: "script", actorId: step.as }, at);
  return entry!.calls.every(({ error }) => error === undefined);
}
