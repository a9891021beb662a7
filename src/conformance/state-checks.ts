// That all of a service's state is in its rows, and all that it says follows from them.
import { setTimeout as sleep } from "node:timers/promises";
import { demand, demandSameReplies, demandSameRows, type Subject } from "./subject.js";

export async function checkIsolation(subject: Subject): Promise<void> {
  const [writer, bystander] = [await subject.probe(), await subject.probe()];
  const [replies, rows] = [await bystander.read(), await bystander.rows()];
  await writer.write();
  await writer.read();
  demandSameReplies(
    replies,
    await bystander.read(),
    "one environment's writes showed in another; keep no state outside the tables",
  );
  demandSameRows(rows, await bystander.rows(), "one environment's writes changed another's rows");
}

export async function checkUndo(subject: Subject): Promise<void> {
  const probe = await subject.probe();
  const start = await probe.rows();
  const [written, end] = [await probe.write(), await probe.rows()];
  await subject.client.resetEnv(probe.id);
  demandSameRows(start, await probe.rows(), "a reset did not lead back to the start");
  demandSameReplies(written, await probe.write(), "after a reset the same writes went otherwise");
  demandSameRows(end, await probe.rows(), "after a reset the same writes left other rows");
  await subject.clear();
  demandSameRows(start, await (await subject.probe()).rows(), "a copy that was used before is not clean");
}

/** Undo puts a row back at another place in its table, which shows in a list that has no total order. */
export async function checkOrder(subject: Subject): Promise<void> {
  const probe = await subject.probe();
  const before = await probe.read();
  await probe.write();
  const { updates, deletes } = await subject.client.diffEnv(probe.id);
  demand(
    subject.samples.onlyAdds || updates.length + deletes.length > 0,
    "one of `samples.writes` must change or remove a row of the template",
  );
  await subject.client.resetEnv(probe.id);
  demandSameReplies(before, await probe.read(), "the same rows were listed otherwise; give every list a total order");
}

export async function checkFork(subject: Subject): Promise<void> {
  const parent = await subject.probe();
  const { snapshotId } = await subject.client.snapshotEnv(parent.id);
  const written = await parent.write();
  const fork = async (from?: string) =>
    subject.adopt((await subject.client.forkEnv(parent.id, { snapshotId: from }))[0]!);
  const [late, rows] = [await fork(), await parent.rows()];
  demandSameRows(rows, await late.rows(), "a fork is not like its parent");
  demandSameReplies(await parent.read(), await late.read(), "a fork answers otherwise than its parent");
  demandSameReplies(written, await (await fork(snapshotId)).write(), "in a fork the same writes went otherwise");
  demandSameRows(rows, await parent.rows(), "a fork's writes changed its parent");
}

export async function checkReplay(subject: Subject): Promise<void> {
  const { client } = subject;
  const probe = await subject.probe();
  await probe.read();
  await probe.write();
  await probe.read();
  // Long enough for the machine's clock to show in a time that is given in seconds.
  await sleep(1_000);
  const log = { environment: await client.getEnv(probe.id), requests: await client.getRequests(probe.id) };
  const { difference } = await client.replay(log);
  demand(
    difference === null,
    `the ${difference?.part} of request ${difference?.request} was «${difference?.recorded}» and then ` +
      `«${difference?.replayed}»; take the time and ids from the context`,
  );
}

/** A template that is saved and imported again must be the same one. */
export async function checkSeeds({ client, service, template }: Subject): Promise<void> {
  const name = `${template}-exported`;
  const { seed } = await client.exportTemplate(template);
  await client.createTemplate({ name, service: service.name, seed });
  const [original, copy] = [await client.getTemplate(template), await client.getTemplate(name)];
  await client.deleteTemplate(name);
  demand(original.fingerprint === copy.fingerprint, "`completeSeed` changed a seed that was whole already");
}
