import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fetch as undiciFetch, ProxyAgent } from "undici";
import { afterAll, beforeAll, inject } from "vitest";
import type { EnvironmentDetails, InitEnvRequest } from "../../src/protocol/environments.js";
import { act } from "../../src/client/bot.js";
import { Soundstage } from "../../src/client/soundstage.js";
import { violations } from "../../src/environments/seeds/integrity.js";
import { createLogger } from "../../src/server/logger.js";
import type { ServerOptions } from "../../src/server/options.js";
import { type RunningServer, startServer } from "../../src/server/start.js";
import { newDatabase } from "./database.js";

export type EnvironmentChoice = InitEnvRequest & {
  template?: string;
  service?: string;
  seed?: Record<string, unknown>;
  as?: string;
};

export class TestEnvironment {
  readonly id: string;
  readonly proxyUrl: string;
  private readonly dispatcher: ProxyAgent;

  constructor(
    private readonly stage: Stage,
    readonly details: EnvironmentDetails,
  ) {
    this.id = details.environmentId;
    this.proxyUrl = details.proxyUrl;
    this.dispatcher = new ProxyAgent({ uri: this.proxyUrl, requestTls: { ca: readFileSync(stage.caFile) } });
  }

  /** A drop-in for fetch that goes through the proxy. */
  readonly fetch = async (input: string | URL | Request, init?: RequestInit): Promise<Response> => {
    // Node's own Request serialises the body, since this undici does not know Node's FormData.
    const request = new Request(input, init);
    const body = request.body ? Buffer.from(await request.arrayBuffer()) : undefined;
    const { method, redirect, signal } = request;
    const options = { method, redirect, signal, body, headers: [...request.headers], dispatcher: this.dispatcher };
    return (await undiciFetch(request.url, options)) as unknown as Response;
  };

  /** The reply of a Slack method, called with a form. */
  async slack(method: string, fields: Record<string, string> = {}): Promise<any> {
    const init = { method: "POST", body: new URLSearchParams(fields) };
    return (await this.fetch(`https://slack.com/api/${method}`, init)).json();
  }

  async linear(query: string, variables?: Record<string, unknown>): Promise<any> {
    const headers = { "content-type": "application/json" };
    const init = { method: "POST", headers, body: JSON.stringify({ query, variables }) };
    return (await this.fetch("https://api.linear.app/graphql", init)).json();
  }

  diff() {
    return this.stage.client.diffEnv(this.id);
  }

  requests() {
    return this.stage.client.getRequests(this.id);
  }

  rows(service?: string) {
    return this.stage.client.getRows(this.id, { service });
  }

  act(as: string, action: string, input?: Record<string, unknown>): Promise<any> {
    return act(this.stage.client, this.id, { as, action, with: input });
  }

  advance(seconds: number) {
    return this.stage.client.advanceClock(this.id, { seconds });
  }

  disconnect() {
    return this.dispatcher.destroy();
  }
}

export class Stage {
  server!: RunningServer;
  client!: Soundstage;
  /** Undefined on PGlite. */
  databaseUrl: string | undefined;
  private folder!: string;
  private readonly made: TestEnvironment[] = [];
  private readonly seeded = new Set<string>();

  get url() {
    return this.server.url;
  }

  get caDir() {
    return join(this.folder, "ca");
  }

  get caFile() {
    return join(this.caDir, "ca.pem");
  }

  async start(options: ServerOptions = {}) {
    this.folder = mkdtempSync(join(inject("runFolder"), "stage-"));
    this.databaseUrl = options.store === "pglite" ? undefined : (options.databaseUrl ?? (await newDatabase()));
    this.server = await startServer({
      throwaway: true,
      caDir: this.caDir,
      dataDir: this.databaseUrl && this.folder,
      databaseUrl: this.databaseUrl,
      store: this.databaseUrl ? "auto" : "pglite",
      egress: "deny",
      logger: createLogger(process.env.SOUNDSTAGE_TEST_LOG ? "debug" : "error", "pretty"),
      ...options,
    });
    this.client = new Soundstage({ baseUrl: this.url, apiKey: options.apiKey });
    return this;
  }

  async environment({ template, service, seed, as, ...request }: EnvironmentChoice = {}) {
    const templateName = seed ? await this.templateOf(service, seed) : template;
    return this.adopt(await this.client.initEnv({ templateName, impersonateUserId: as, ...request }));
  }

  /** Wraps an environment that was made some other way, such as a fork. */
  adopt(details: EnvironmentDetails) {
    const environment = new TestEnvironment(this, details);
    this.made.push(environment);
    return environment;
  }

  /** Tables have no foreign keys, so this is what catches a service that leaves a dangling reference. */
  async checkIntegrity() {
    const problems = [];
    const tablesOf = new Map((await this.client.listServices()).map(({ name, tables }) => [name, tables as any]));
    for (const { environmentId, services, requestCount } of await this.client.listEnvs()) {
      for (const { service } of requestCount > 0 ? services : []) {
        const rows = await this.client.getRows(environmentId, { service }).catch((error) => {
          if (error.status !== 404) throw error;
        });
        for (const { table, column, cause } of rows ? violations(tablesOf.get(service), rows) : []) {
          problems.push(`${service}.${table}.${column}: ${cause}`);
        }
      }
    }
    if (problems.length > 0) throw new Error(`An environment's rows are not sound:\n${problems.join("\n")}`);
  }

  /** Leaves the server with no environment, for the next file. */
  async clear() {
    await Promise.all(this.made.splice(0).map((environment) => environment.disconnect()));
    for (const { environmentId } of await this.client.listEnvs()) await this.client.deleteEnv(environmentId);
  }

  async stop() {
    await Promise.all(this.made.map((environment) => environment.disconnect()));
    await this.server?.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async templateOf(service: string | undefined, seed: Record<string, unknown>) {
    const name = `seed-${createHash("sha256").update(JSON.stringify(seed)).digest("hex").slice(0, 12)}`;
    if (!this.seeded.has(name)) await this.client.createTemplate({ name, service, seed });
    this.seeded.add(name);
    return name;
  }
}

let shared: { stage: Stage; started?: Promise<Stage> } | undefined;

/**
 * A real server, on a database of its own, for the length of a test file. In a project that shares, files that give
 * no options get their worker's server in turn, with its pool warm and no environment in it.
 */
export function useStage(options?: ServerOptions) {
  const isShared = options === undefined && process.env.SOUNDSTAGE_TEST_SHARED !== undefined;
  const held: NonNullable<typeof shared> = isShared ? (shared ??= { stage: new Stage() }) : { stage: new Stage() };
  const { stage } = held;
  beforeAll(async () => void (await (held.started ??= stage.start(options))));
  afterAll(async () => {
    try {
      if (stage.client) await stage.checkIntegrity();
    } finally {
      await (isShared ? stage.clear() : stage.stop());
    }
  });
  return stage;
}
