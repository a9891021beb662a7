// That nothing an agent sends is a fault of ours.
import type { WrittenCall } from "../services/written-call.js";
import { mangled } from "./mangling.js";
import { callText, demand, quoted, type Subject } from "./subject.js";

const MOST_LISTED_FAULTS = 10;
/** Of more forms than this, an even sample is sent. */
const MOST_FORMS_OF_A_CALL = 120;

function evenSample(forms: readonly WrittenCall[]): WrittenCall[] {
  const step = Math.max(1, forms.length / MOST_FORMS_OF_A_CALL);
  return Array.from({ length: Math.floor(forms.length / step) }, (_, index) => forms[Math.floor(index * step)]!);
}

/** Each sample is mangled in the state in which it succeeded. Whatever is accepted must then be readable too. */
export async function checkMalformed(subject: Subject): Promise<void> {
  const { client } = subject;
  const probe = await subject.probe();
  const calls = [...(await probe.read()), ...(await probe.write())].map(({ call }) => call);
  await client.resetEnv(probe.id);
  const faults = new Map<string, string>();
  const note = (cause: string, where: string): void =>
    void (faults.has(cause) || faults.set(cause, `${where}: ${cause}`));
  for (const call of calls) {
    const { snapshotId } = await client.snapshotEnv(probe.id);
    const { requestCount: after } = await client.getEnv(probe.id);
    for (const form of evenSample(mangled(call))) {
      const { status } = await probe.send(form);
      if (status === 0) note("there was no reply", callText(form));
    }
    await probe.read();
    for (const { error, request, response } of await client.getRequests(probe.id, { after })) {
      const cause = error ?? ((response?.status ?? 0) >= 500 ? `the status was ${response!.status}` : undefined);
      if (cause === undefined) continue;
      const { method, url = "a timer", body } = request ?? {};
      note(cause, `${method} ${quoted(url)} ${quoted(body ?? "")}`);
    }
    await client.restoreEnv(probe.id, snapshotId);
    await probe.send(call);
  }
  demand(faults.size === 0, [...faults.values()].slice(0, MOST_LISTED_FAULTS).join("\n"));
}
