// That calls are served, recorded, and refused as the core expects.
import { request as httpRequest } from "node:http";
import { text as readText } from "node:stream/consumers";
import { connect as connectTls } from "node:tls";
import { dialProxy, proxyHeaders, requestTunnel, systemNetwork } from "../net/network.js";
import type { FaultRule } from "../protocol/core-types.js";
import type { WireRequest } from "../services/contract.js";
import { messageOfCall, requestOfCall } from "../services/written-call.js";
import { callText, demand, differenceBetween, type Probe, quoted, type Subject, wasRefused, wrote } from "./subject.js";

const NO_SUCH_THING = "soundstage-no-such-thing";

export async function checkSamples(subject: Subject): Promise<void> {
  const { service } = subject;
  const probe = await subject.probe();
  const [before, written] = [await probe.read(), await probe.write()];
  const log = await probe.log();
  for (const [index, { call, text }] of [...before, ...written].entries()) {
    const [line, name, isWrite] = [log[index], callText(call), index >= before.length];
    demand(line, `${name} did not reach the service: ${quoted(text)}`);
    demand(line.error === null, `${name} failed: ${line.error}`);
    demand(!wasRefused(line) && line.gaps.length === 0, `${name} was refused: ${quoted(text)}`);
    demand(
      wrote(line) === isWrite,
      `${name} is among the ${isWrite ? "writes, but changed no" : "reads, but changed a"} row`,
    );
    demand(line.calls.length > 0, `${name} was not recorded with \`context.recordCall\``);
    const foreseen = await service.operationsOf({ ...messageOfCall(call), url: new URL(line.request!.url) });
    for (const { operation } of line.calls) {
      demand(
        foreseen.includes(operation),
        `${name} was recorded as ${operation}, which \`operationsOf\` does not give`,
      );
      demand(await service.hasOperation(operation), `\`hasOperation\` does not know ${operation}`);
    }
  }
  demand(!(await service.hasOperation(NO_SUCH_THING)), "`hasOperation` says yes to anything");
  demand(differenceBetween(before, await probe.read()), "none of `samples.reads` shows what `samples.writes` did");
}

async function statusByProxy(
  { details }: Probe,
  ca: string,
  { method, url, headers, body }: WireRequest,
): Promise<number> {
  const proxy = new URL(details.proxyUrl);
  const target = { host: url.hostname, port: 443 };
  const socket = await requestTunnel(await dialProxy(proxy, systemNetwork), target, proxyHeaders(proxy));
  const createConnection = () => connectTls({ socket, ca, servername: url.hostname });
  return new Promise<number>((resolve, reject) => {
    const options = {
      method,
      path: url.pathname + url.search,
      headers: { ...headers, host: url.host },
      createConnection,
    };
    httpRequest(options, (reply) => readText(reply).then(() => resolve(reply.statusCode!), reject))
      .on("error", reject)
      .end(body);
  }).finally(() => socket.destroy());
}

export async function checkProxy(subject: Subject): Promise<void> {
  const { client, service, samples } = subject;
  const [probe, ca] = [await subject.probe(), await client.getCertificate()];
  for (const call of samples.reads) {
    const request = requestOfCall(service, call);
    const isClaimed = request && requestOfCall(service, { path: request.url.href });
    demand(isClaimed, `${callText(call)} leads to ${request?.url.href}, which the manifest does not claim`);
    const status = await statusByProxy(probe, ca, request);
    demand(status < 400, `through the proxy, ${callText(call)} got the status ${status}`);
  }
  demand((await probe.log()).length === samples.reads.length, "calls through the proxy did not reach the service");
}

export async function checkGaps(subject: Subject): Promise<void> {
  const probe = await subject.probe();
  const { gap } = subject.samples;
  await probe.play([{ path: NO_SUCH_THING }, ...(gap ? [gap] : [])]);
  const [mistake, lack] = await probe.log();
  demand(mistake && wasRefused(mistake) && mistake.error === null, "a path that the vendor lacks must get its error");
  demand(mistake.gaps.length === 0, "a path that the vendor lacks is the agent's mistake, and no gap");
  if (!gap) return;
  demand(lack && lack.gaps.length > 0, `${callText(gap)} was not reported with \`context.reportGap\``);
  demand(wasRefused(lack) && !wrote(lack), `${callText(gap)} is a gap, and must be refused`);
  demand(lack.error === null && lack.response!.status < 500, `${callText(gap)} is a gap, and no fault`);
}

const FAULTS: readonly FaultRule[] = [
  { type: "rate_limit" },
  { type: "server_error", status: 503 },
  { type: "expired_token" },
  { type: "drop" },
  { type: "lost_reply" },
  { type: "latency", ms: 1 },
];

export async function checkFaults(subject: Subject): Promise<void> {
  const first = subject.samples.writes[0]!;
  const untroubled = await subject.probe({ faults: [{ type: "quota" }] });
  const usual = await untroubled.send(first);
  const [{ calls, fault } = { calls: [], fault: null }] = await untroubled.log();
  demand(fault === null && calls[0], "the vendor's quotas refuse the very first call");
  for (const rule of FAULTS) {
    await subject.clear();
    const probe = await subject.probe({ faults: [{ ...rule, operation: calls[0].operation }] });
    const { status, text } = await probe.send(first);
    const [line] = await probe.log();
    const { type } = rule;
    demand(line?.fault === type, `the fault ${type} missed ${calls[0].operation}`);
    demand(wrote(line) === ["lost_reply", "latency"].includes(type), `under ${type}, the wrong rows were left`);
    if (type === "latency") demand(status === usual.status, "latency changed the reply");
    else if (type === "drop" || type === "lost_reply") demand(status === 0, `under ${type} a reply came`);
    else if (type === "server_error")
      demand(status === 503, "`replies.serverError` must have the status that it is given");
    else demand(status > 0 && status < 500 && text !== usual.text, `\`replies\` has no refusal for ${type}`);
  }
}
