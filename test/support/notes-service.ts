import { pino } from "pino";
import { onTestFinished } from "vitest";
import { Environments } from "../../src/environments/environments.js";
import { loadSeed } from "../../src/environments/seeds/load.js";
import { Templates } from "../../src/environments/templates/templates.js";
import { documentOf } from "../../src/files/document.js";
import { Imports } from "../../src/server/imports.js";
import { builtIn, Registry } from "../../src/services/registry.js";
import { evolveTables } from "../../src/store/migrations/evolve.js";
import { openStore } from "../../src/store/open.js";
import { bytes, text } from "../../src/store/tables.js";
import { newDatabase } from "./database.js";

// The core, with a service that is made up: a request runs whatever the test hands it.

const logger = pino({ level: "silent" });
export const notes = { key: ["id"], columns: { id: text(), title: text(), body: bytes({ nullable: true }) } };
let work: (context: any) => Promise<unknown>;

export const serviceWith = (tables: any): any => ({
  ...builtIn.get("slack"),
  ...{ name: "notes", domains: ["notes.example"], hosts: ["notes.example"], events: undefined, setupNeeds: undefined },
  tables,
  seedShorthand: { notes: { file: text() }, merges: { into: text(), from: text() } },
  completeSeed(rows: any, seed: any) {
    for (const note of rows.notes.filter(({ file }: any) => file)) {
      const content = seed.readFile(note.file);
      if (content) note.body = seed.putBytes(content);
      else seed.warn(`${note.file} cannot be read`);
    }
    for (const merge of rows.merges) {
      const [into, from] = [merge.into, merge.from].map((id) => rows.notes.find((note: any) => note.id === id));
      into.body = seed.putBytes(Buffer.concat([into.body, from.body].map(seed.getBytes)));
      rows.notes = rows.notes.filter((note: any) => note !== from).map((note: any) => ({ ...note }));
    }
    return [];
  },
  summarise: () => ({ people: [{ id: "me", email: null, name: "Me" }], tokens: [], timers: [] }),
  handle: async (_: unknown, context: any) => ({
    status: 200,
    headers: {},
    body: JSON.stringify((await work(context)) ?? null),
  }),
});

/** Each start is as another node's, or a restart's, on the same database. */
export async function newStore() {
  const databaseUrl = await newDatabase();
  const store = await openStore({
    databaseUrl,
    store: databaseUrl ? "auto" : "pglite",
    dataDir: "",
    durable: false,
    connections: 2,
    logger,
  });
  onTestFinished(() => store.close());
  return async function startWith(tables: any, sharedReads = true) {
    const { database } = store;
    const service = serviceWith(tables);
    const registry = new Registry([service]);
    await evolveTables(database, [service]);
    const templates = new Templates(database, registry, [], logger, new Imports(registry, []));
    const environments = new Environments({
      database,
      registry,
      templates,
      logger,
      idleSeconds: 600,
      maxEnvironments: 50,
      maxIdleCopies: 50,
      sharedReads,
    });
    onTestFinished(() => environments.pool.stop());
    return {
      database,
      environments,
      templates,
      save: (seed: unknown) => templates.save("mine", loadSeed(documentOf("mine", seed), service)),
      create: (setup?: any) => environments.create({ templates: [{ name: "mine" }], setup: setup && { notes: setup } }),
      rows: async (id: string) => (await environments.rows(id)).rows,
      async call(id: string, what: typeof work) {
        work = what;
        const request = { method: "POST", url: new URL("https://notes.example/"), headers: {}, body: Buffer.alloc(0) };
        const { entry } = await environments.answer(id, request, "notes");
        return entry ? (entry.error ?? JSON.parse(entry.response!.body)) : "refused";
      },
    };
  };
}
