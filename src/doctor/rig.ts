import { pino } from "pino";
import { messageOf } from "../errors.js";
import { loadAuthority } from "../proxy/authority.js";
import { type RunningProxy, startProxy } from "../proxy/listener.js";
import { type Capture, openCapture } from "../capture/capture.js";
import { type CapturedService, describeCapture } from "../capture/describe.js";
import type { CaptureDocument } from "../protocol/capture.js";
import { BUNDLE_VARIABLES, EXTRA_ROOT_VARIABLES } from "../capture/files.js";
import { loopbackNetwork } from "../capture/isolation/loopback.js";

/** A reserved name, so that a client that ignores the proxy has nowhere to go. */
const HOST = "soundstage-doctor.invalid";
export const PROBE_URL = `https://${HOST}/probe`;

const PROBED: CapturedService = {
  name: "doctor",
  title: "Doctor",
  neverForwarded: true,
  domains: [HOST],
  hosts: [],
  tokenPrefixes: [],
  vendorUrl: () => new URL(PROBE_URL),
};

/** Keeps the runtimes themselves off the network. */
const OFFLINE = { GOTOOLCHAIN: "local", GOPROXY: "off", DENO_NO_UPDATE_CHECK: "1", GIT_TERMINAL_PROMPT: "0" };

export type Way = Pick<Capture, "variables" | "wrap">;

/** A proxy with no database behind it, and the three ways to point a command at it. */
export interface Rig {
  readonly dir: string;
  /** HTTPS_PROXY and the CA variables alone. */
  readonly byHand: Way;
  readonly launched: Way;
  readonly isolated: Way | undefined;
  readonly isolationProblem: string | null;
  /** How many requests the proxy has answered. */
  arrivals(): number;
}

async function countingProxy(onRequest: () => void): Promise<RunningProxy & { document: CaptureDocument }> {
  const logger = pino({ enabled: false });
  const authority = await loadAuthority({ domains: [HOST], logger });
  const proxy = await startProxy({
    host: "127.0.0.1",
    port: 0,
    authority,
    logger,
    services: [PROBED],
    maxBodyBytes: 1024,
    egress: { mode: "deny", allowHosts: [], managementPort: 0 },
    gateway: {
      authenticate: async () => ({ environmentId: "doctor", services: [PROBED.name] }),
      async serve() {
        onRequest();
        return { type: "reply", response: { status: 200, headers: {}, body: "" } };
      },
    },
  });
  const proxyUrl = `http://agent:doctor@127.0.0.1:${proxy.port}`;
  const certificate = authority.certificate();
  return {
    ...proxy,
    document: describeCapture({ proxyUrl, certificate, services: [PROBED], held: [], seedTokens: [] }),
  };
}

function setByHand(document: CaptureDocument, { variables }: Capture): Record<string, string> {
  const kept = ["HTTPS_PROXY", ...BUNDLE_VARIABLES, ...EXTRA_ROOT_VARIABLES];
  const leftOut = document.variables.map(({ name }) => name).filter((name) => !kept.includes(name));
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !leftOut.includes(name)));
}

export async function withRig<Result>(work: (rig: Rig) => Promise<Result>): Promise<Result> {
  const undo: (() => Promise<void>)[] = [];
  function owned<Thing extends { close(): Promise<void> }>(thing: Thing): Thing {
    undo.unshift(thing.close);
    return thing;
  }

  try {
    let arrivals = 0;
    const { port, document } = owned(await countingProxy(() => arrivals++));
    const capture = owned(await openCapture(document, { variables: OFFLINE }));
    let { wrap } = capture;
    let isolated: Way | undefined;
    let isolationProblem: string | null = null;
    try {
      // From here not even the lookup of a name can leave the machine.
      ({ wrap } = owned(await loopbackNetwork([port, capture.relay.port])));
      isolated = owned(await openCapture(document, { variables: OFFLINE, isolate: true }));
    } catch (error) {
      isolationProblem = messageOf(error);
    }
    return await work({
      dir: capture.dir,
      byHand: { variables: setByHand(document, capture), wrap },
      launched: { variables: capture.variables, wrap },
      isolated,
      isolationProblem,
      arrivals: () => arrivals,
    });
  } finally {
    for (const close of undo) await close();
  }
}
