import type { Environments } from "../environments/environments.js";
import type { EnvironmentPlan } from "../environments/options.js";
import { grade } from "../grading/grade.js";
import { replyValue, requestOfCall } from "../services/written-call.js";
import { foldAgentDiff } from "../store/diff.js";
import type { Json } from "../store/tables.js";
import { compiledSpec } from "../suites/compiled-specs.js";
import { NoReply, playSolution, type Solution } from "../suites/solution.js";
import { isAgentCall, readLog } from "./log.js";

export interface Trial {
  readonly passed: boolean;
  /** Why it did not pass, and which calls went wrong. */
  readonly problems: string[];
  /** The indexes of the calls that were sent, and of those among them that wrote something. */
  readonly sent: number[];
  readonly writes: number[];
  /** `service.table.column` for each column that kept a row from matching. */
  readonly mismatches: string[];
}

const TRIAL_SECONDS = 600;

/** Plays a solution, less one call if asked, in a new environment, and grades it. */
export async function tryOut(
  environments: Environments,
  plan: EnvironmentPlan,
  spec: unknown,
  solution: Solution,
  omitted?: number,
): Promise<Trial> {
  const { id, leases } = await environments.create({ ...plan, ttlSeconds: TRIAL_SECONDS });
  try {
    const playback = await playSolution(
      solution,
      async ({ service = leases[0]!.service, ...call }) => {
        const request = requestOfCall(environments.registry.require(service), call);
        const outcome = request && (await environments.serve(id, request, service));
        if (outcome?.type !== "reply") throw new NoReply("there was no reply");
        return replyValue(String(outcome.response.body), outcome.response.headers.location) as Json;
      },
      omitted,
    );
    // Graded from the log, since a run would outlive the environment and be listed among the user's own.
    const entries = await readLog(environments, id);
    const changes = entries.flatMap((entry) => entry.writes);
    const derived = await environments.derive(id, changes);
    const record = { agentDiff: foldAgentDiff(changes), changes, requests: entries, answer: playback.answer, derived };
    const services = leases.map(({ service }) => service);
    const result = grade(await compiledSpec(spec, services, environments.registry), record);
    const requests = entries.filter(isAgentCall);
    const refusals = requests.flatMap(({ calls }, position) =>
      solution.calls[playback.sent[position]!]?.may_fail
        ? []
        : calls.flatMap(({ operation, error }) => (error === undefined ? [] : `${operation} was refused: ${error}`)),
    );
    return {
      passed: result.passed,
      problems: [...refusals, ...playback.troubles, ...result.failures],
      sent: playback.sent,
      writes: playback.sent.filter((_, position) =>
        changes.some(({ request }) => request === requests[position]?.number),
      ),
      mismatches: result.assertions.flatMap(
        ({ nearest }) => nearest?.mismatches.map(({ column }) => `${nearest.service}.${nearest.table}.${column}`) ?? [],
      ),
    };
  } finally {
    await environments.delete(id);
  }
}
