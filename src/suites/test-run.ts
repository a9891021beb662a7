import type { EnvironmentDetails } from "../protocol/environments.js";
import type { Soundstage } from "../client/soundstage.js";
import { SoundstageError } from "../client/transport.js";
import { messageOf } from "../errors.js";
import { messageOfCall, replyValue } from "../services/written-call.js";
import type { Json } from "../store/tables.js";
import { NoReply, type Send } from "./solution.js";
import type { Test } from "../protocol/suite.js";

/** A run in a new environment. */
export interface TestRun {
  readonly environmentId: string;
  readonly runId: string;
  readonly services: readonly string[];
  /** Calls a service by its direct URL, as the agent. */
  readonly send: Send;
}

function directSender({ transport }: Soundstage, { services }: EnvironmentDetails): Send {
  return async (call) => {
    const { service, path } = call;
    const { environmentUrl } = services.find((one) => one.service === service) ?? services[0]!;
    // An earlier reply may give a whole URL to call, such as an upload's.
    const start = path.indexOf(`${environmentUrl}/`);
    const target = start >= 0 ? path.slice(start) : `${environmentUrl}/${path.replace(/^\//, "")}`;
    // Whatever the path, the management key that goes with this request opens nothing but the service.
    if (!new URL(target, "http://base").pathname.startsWith(environmentUrl))
      throw new NoReply("the path leaves the service");
    const { method, headers, body } = messageOfCall(call);
    const reply = await transport
      .send(target, { method, headers, redirect: "manual", body: body.length > 0 ? new Uint8Array(body) : undefined })
      .catch((error: unknown) => {
        throw new NoReply(error instanceof SoundstageError ? "there was no reply" : messageOf(error));
      });
    return replyValue(reply.text, reply.headers.get("location")) as Json;
  };
}

/** Makes a test's environment, and deletes it once `work` is done. */
export async function withTestEnvironment<Result>(
  client: Soundstage,
  test: Test,
  work: (environment: EnvironmentDetails) => Promise<Result>,
  ttlSeconds?: number,
): Promise<Result> {
  const environment = await client.initEnv({ ...test.options, templates: test.templates, ttlSeconds });
  try {
    return await work(environment);
  } finally {
    // It expires by itself, and a failure here must not hide the result.
    await client.deleteEnv(environment.environmentId).catch(() => {});
  }
}

/** The same, with a run started in it. */
export function withTestRun<Result>(
  client: Soundstage,
  test: Test,
  work: (testRun: TestRun) => Promise<Result>,
  { ttlSeconds, testId }: { ttlSeconds?: number; testId?: string } = {},
): Promise<Result> {
  const run = async (environment: EnvironmentDetails): Promise<Result> => {
    const { environmentId } = environment;
    const { runId } = await client.startRun({ envId: environmentId, testId });
    const services = environment.services.map(({ service }) => service);
    return work({ environmentId, runId, services, send: directSender(client, environment) });
  };
  return withTestEnvironment(client, test, run, ttlSeconds);
}
