// Where a row lies in its table depends on what its copy was used for before, and must show nowhere.
import { expect, onTestFinished, test } from "vitest";
import { demandSameReplies, Subject } from "../../src/conformance/subject.js";
import type { Service } from "../../src/services/contract.js";
import { services } from "../../src/services/registry.js";
import type { WrittenCall } from "../../src/services/written-call.js";
import { quoteName } from "../../src/store/database.js";
import { qualifiedName } from "../../src/store/ddl.js";
import { newDatabase, onRealPostgres, sql } from "../support/database.js";
import { Stage } from "../support/stage.js";

/** Without these, a query that asks for no order gets its rows as they are stored. */
const ORDERING_PLANS = ["enable_indexscan", "enable_indexonlyscan", "enable_mergejoin"];

/** Calls that write many rows, where the samples have none of the kind. */
const MORE_WRITES: Record<string, WrittenCall[]> = { github: [{ path: "/repos/puffinway/api/forks", body: {} }] };

type Way = "asc" | "desc";

function storeSql({ tables }: Service, schema: string, names: string[], way: Way) {
  const statements = names.map((name) => {
    const table = qualifiedName(schema, name);
    const order = tables[name]!.key.map((column) => `${quoteName(column)} ${way}`).join(", ");
    return `CREATE TEMP TABLE held AS TABLE ${table}; TRUNCATE ${table};
      INSERT INTO ${table} SELECT * FROM held ORDER BY ${order}; DROP TABLE held`;
  });
  return ["SET soundstage.writer = 'undo'", ...statements].join(";\n");
}

/** Plays the samples, with every table stored by its key before each call. */
async function play(stage: Stage, service: Service, way: Way) {
  const probe = await new Subject(stage.client, service).probe();
  await probe.read();
  const url = stage.databaseUrl!;
  const [{ leases }] = await sql(url, "SELECT leases FROM soundstage.environments WHERE id = $1", [probe.id]);
  const store = (names: string[]) => sql(url, storeSql(service, leases[0].schema, names, way));
  await store(Object.keys(service.tables));
  const send = probe.send.bind(probe);
  probe.send = async (call) => {
    const exchange = await send(call);
    const rows = Object.values((await probe.log()).at(-1)!.changes).flat();
    if (rows.length > 0) await store([...new Set(rows.map((row) => row.__table__))]);
    return exchange;
  };
  const { reads, writes } = service.samples!;
  const replies = await probe.play([...reads, ...writes, ...(MORE_WRITES[service.name] ?? []), ...reads]);
  return { replies, changes: (await probe.log()).map(({ changes }) => changes) };
}

test.skipIf(!onRealPostgres)("every service answers and writes the same, whichever way its rows lie", async () => {
  const databaseUrl = (await newDatabase())!;
  await sql(databaseUrl, ORDERING_PLANS.map((plan) => `ALTER ROLE CURRENT_USER SET ${plan} = off`).join(";"));
  const stage = await new Stage().start({ databaseUrl, sharedReads: false });
  onTestFinished(() => stage.stop());
  for (const service of services) {
    const [rising, falling] = [await play(stage, service, "asc"), await play(stage, service, "desc")];
    demandSameReplies(rising.replies, falling.replies, service.name);
    expect.soft(falling.changes, service.name).toEqual(rising.changes);
  }
});
