import type { DrawnTask, DrawRequest, TaskFamily, TaskPage } from "../protocol/tasks.js";
import type { EnvironmentDetails, EnvironmentSummary, InitEnvRequest } from "../protocol/environments.js";
import type {
  AdvanceRequest,
  ForkDetails,
  ForkRequest,
  ReplayRequest,
  ReplayResult,
  RequestEntry,
  RequestPage,
} from "../protocol/episodes.js";
import type {
  EvaluateRunRequest,
  Evaluation,
  Result,
  ResultPage,
  ResultQuery,
  RunRecordReply,
} from "../protocol/evaluation.js";
import type { DiffRunRequest, RunDiff, StartedRun, StartRunRequest } from "../protocol/runs.js";
import type { Health, ServiceDescription } from "../protocol/server.js";
import type { SubscribeRequest, SubscriptionDetails } from "../protocol/subscriptions.js";
import type { CreateSuiteRequest, SuiteQuery, WrittenTest } from "../protocol/suites.js";
import type {
  CreatedTemplate,
  CreateTemplateRequest,
  TemplateDetails,
  TemplateFromEnvironmentRequest,
  TemplateSummary,
  WarmedTemplate,
  WarmTemplateRequest,
} from "../protocol/templates.js";
import type { CaptureDocument } from "../protocol/capture.js";
import type { Draft, DraftRequest } from "../protocol/drafting.js";
import type { Diff, LoggedRequest, Rows, ScriptStep } from "../protocol/core-types.js";
import type { Suite, SuiteSummary, Test } from "../protocol/suite.js";
import { SoundstageError, type SoundstageOptions, Transport } from "./transport.js";

const envPath = (envId: string): string => `/env/${encodeURIComponent(envId)}`;
const suitePath = (suite: string): string => `/testSuites/${encodeURIComponent(suite)}`;
const templatePath = (nameOrId: string): string => `/templates/${encodeURIComponent(nameOrId)}`;

/** The management API. An environment that it makes is deleted at the end of an `await using` block. */
export class Soundstage {
  /** For routes that have no method here. */
  readonly transport: Transport;

  constructor(options: SoundstageOptions = {}) {
    this.transport = new Transport(options);
  }

  get baseUrl(): string {
    return this.transport.baseUrl;
  }

  health(): Promise<Health> {
    return this.transport.get("/health");
  }

  /** Unlike `health`, this rejects while the database is out of reach or the server is stopping. */
  async ready(): Promise<void> {
    await this.transport.get("/ready");
  }

  /** In Prometheus's text format. */
  getMetrics(): Promise<string> {
    return this.transport.text("GET", "/metrics");
  }

  /** The certificate of the proxy's CA, as PEM. */
  getCertificate(): Promise<string> {
    return this.transport.text("GET", "/ca.pem");
  }

  async listServices(): Promise<ServiceDescription[]> {
    return (await this.transport.get<{ services: ServiceDescription[] }>("/services")).services;
  }

  async listTemplates(): Promise<TemplateSummary[]> {
    return (await this.transport.get<{ templates: TemplateSummary[] }>("/templates")).templates;
  }

  getTemplate(nameOrId: string): Promise<TemplateDetails> {
    return this.transport.get(templatePath(nameOrId));
  }

  createTemplate(request: CreateTemplateRequest): Promise<CreatedTemplate> {
    return this.transport.call("POST", "/templates", request);
  }

  createTemplateFromEnvironment(request: TemplateFromEnvironmentRequest): Promise<CreatedTemplate> {
    return this.transport.call("POST", "/templates/from-environment", request);
  }

  exportTemplate(nameOrId: string): Promise<{ service: string; seed: Record<string, unknown> }> {
    return this.transport.get(`${templatePath(nameOrId)}/seed`);
  }

  /** Builds idle copies before a job, so that its environments and forks start at once. */
  warmTemplate(nameOrId: string, request: WarmTemplateRequest): Promise<WarmedTemplate> {
    return this.transport.call("POST", `${templatePath(nameOrId)}/warm`, request);
  }

  async deleteTemplate(nameOrId: string): Promise<void> {
    await this.transport.call("DELETE", templatePath(nameOrId));
  }

  async initEnv(request: InitEnvRequest): Promise<EnvironmentDetails & AsyncDisposable> {
    return this.disposable(await this.transport.call<EnvironmentDetails>("POST", "/initEnv", request));
  }

  async listEnvs(): Promise<EnvironmentSummary[]> {
    return (await this.transport.get<{ environments: EnvironmentSummary[] }>("/env")).environments;
  }

  getEnv(envId: string): Promise<EnvironmentDetails> {
    return this.transport.get(envPath(envId));
  }

  async deleteEnv(envId: string): Promise<void> {
    await this.transport.call("DELETE", envPath(envId));
  }

  /**
   * The variables and files that point a process at an environment, for a launcher of your own. Given the `proxyUrl`
   * in place of the id, it needs no key.
   */
  async getCapture(envId: string): Promise<CaptureDocument> {
    // Loaded late, to keep zod out of the cost of importing the package.
    return (await import("../capture/fetch.js")).fetchCapture(this, envId);
  }

  /** `from` and `to` are snapshot ids or request numbers; by default the start and now. */
  async diffEnv(envId: string, span: { from?: string | number; to?: string | number } = {}): Promise<Diff> {
    return (await this.transport.get<{ diff: Diff }>(`${envPath(envId)}/diff`, span)).diff;
  }

  /** The whole request log, or what follows the request numbered `after`. */
  async getRequests(envId: string, { after = 0 }: { after?: number } = {}): Promise<RequestEntry[]> {
    const requests: RequestEntry[] = [];
    for (let next: number | null = after; next !== null;) {
      const page: RequestPage = await this.transport.get(`${envPath(envId)}/requests`, { after: next, limit: 1_000 });
      requests.push(...page.requests);
      next = page.next;
    }
    return requests;
  }

  async getRows(envId: string, { service, tables }: { service?: string; tables?: string[] } = {}): Promise<Rows> {
    return (await this.transport.get<{ rows: Rows }>(`${envPath(envId)}/rows`, { service, tables: tables?.join() }))
      .rows;
  }

  snapshotEnv(envId: string): Promise<{ snapshotId: string }> {
    return this.transport.call("POST", `${envPath(envId)}/snapshots`);
  }

  async restoreEnv(envId: string, snapshotId: string): Promise<void> {
    await this.transport.call("POST", `${envPath(envId)}/restore`, { snapshotId });
  }

  async resetEnv(envId: string): Promise<void> {
    await this.transport.call("POST", `${envPath(envId)}/reset`);
  }

  /** Has it live for at least `seconds` from now. Resolves with when it will expire. */
  async extendEnv(envId: string, seconds: number): Promise<string> {
    return (await this.transport.call<{ expiresAt: string }>("POST", `${envPath(envId)}/extend`, { seconds }))
      .expiresAt;
  }

  /** Makes `count` forks, by default one. */
  async forkEnv(envId: string, request: ForkRequest = {}): Promise<(ForkDetails & AsyncDisposable)[]> {
    const { forks } = await this.transport.call<{ forks: ForkDetails[] }>("POST", `${envPath(envId)}/fork`, request);
    return forks.map((fork) => this.disposable(fork));
  }

  advanceClock(envId: string, by: AdvanceRequest): Promise<{ now: string }> {
    return this.transport.call("POST", `${envPath(envId)}/advance`, by);
  }

  /** Has other users act. Resolves with the calls that ran at once. */
  async addScript(envId: string, steps: readonly ScriptStep[]): Promise<LoggedRequest[]> {
    return (await this.transport.call<{ requests: LoggedRequest[] }>("POST", `${envPath(envId)}/script`, { steps }))
      .requests;
  }

  /** Has a service's events sent to a URL, or kept for a socket. */
  subscribe(envId: string, request: SubscribeRequest): Promise<SubscriptionDetails> {
    return this.transport.call("POST", `${envPath(envId)}/subscriptions`, request);
  }

  async unsubscribe(envId: string, subscriptionId: string): Promise<void> {
    await this.transport.call("DELETE", `${envPath(envId)}/subscriptions/${encodeURIComponent(subscriptionId)}`);
  }

  /** Writes a closed-world test, with its solution, that asks for what the agent did in an environment. */
  draftTest(envId: string, request: DraftRequest = {}): Promise<Draft> {
    return this.transport.call("POST", `${envPath(envId)}/draft-test`, request);
  }

  replay(log: ReplayRequest): Promise<ReplayResult> {
    return this.transport.call("POST", "/replay", log);
  }

  startRun(request: string | StartRunRequest): Promise<StartedRun> {
    return this.transport.call("POST", "/startRun", typeof request === "string" ? { envId: request } : request);
  }

  diffRun(request: string | DiffRunRequest): Promise<RunDiff> {
    return this.transport.call("POST", "/diffRun", typeof request === "string" ? { runId: request } : request);
  }

  /** Grades the run against `expectedOutput`, or else against its test. A run may be graded again. */
  evaluateRun(request: string | EvaluateRunRequest): Promise<Evaluation> {
    return this.transport.call("POST", "/evaluateRun", typeof request === "string" ? { runId: request } : request);
  }

  /** A run's latest grade, with its diff. It outlives the environment. */
  getResults(runId: string): Promise<Result> {
    return this.transport.get(`/results/${encodeURIComponent(runId)}`);
  }

  /** By service, the rows of a graded run's templates and of its test's setup. They outlive the environment. */
  async getStartingRows(runId: string): Promise<Record<string, Rows>> {
    const path = `/results/${encodeURIComponent(runId)}/starting-rows`;
    return (await this.transport.get<{ rows: Record<string, Rows> }>(path)).rows;
  }

  /** One page of runs, newest first. */
  listResults(query: ResultQuery = {}): Promise<ResultPage> {
    return this.transport.get("/results", query);
  }

  /** All that a run is graded on, while its environment lives. */
  getRunRecord(runId: string): Promise<RunRecordReply> {
    return this.transport.get(`/runs/${encodeURIComponent(runId)}/record`);
  }

  async listTestSuites(query: SuiteQuery = {}): Promise<SuiteSummary[]> {
    return (await this.transport.get<{ testSuites: SuiteSummary[] }>("/testSuites", query)).testSuites;
  }

  /** `suite` is an id, a slug or a name. */
  getTestSuite(suite: string): Promise<Suite> {
    return this.transport.get(suitePath(suite), { expand: "tests" });
  }

  createTestSuite(request: CreateSuiteRequest): Promise<SuiteSummary> {
    return this.transport.call("POST", "/testSuites", request);
  }

  async addTests(suite: string, tests: readonly WrittenTest[]): Promise<Test[]> {
    return (await this.transport.call<{ tests: Test[] }>("POST", `${suitePath(suite)}/tests`, { tests })).tests;
  }

  /** Generated tasks. The same request gives the same tasks on every server. */
  async drawTasks({ level, family, service, ...request }: DrawRequest = {}): Promise<DrawnTask[]> {
    const query = { ...request, level: level?.toString(), family: family?.toString(), service: service?.toString() };
    const tasks: DrawnTask[] = [];
    for (let offset: number | undefined = 0; offset !== undefined;) {
      const page: TaskPage = await this.transport.get("/tasks", { ...query, offset });
      tasks.push(...page.tasks);
      offset = page.nextOffset;
    }
    return tasks;
  }

  async listTaskFamilies(): Promise<TaskFamily[]> {
    return (await this.transport.get<{ families: TaskFamily[] }>("/taskFamilies")).families;
  }

  /** `testId` is a UUID, `<suite>/<test>` or a generated task's id. */
  getTest(testId: string): Promise<Test> {
    return this.transport.get(`/tests/${encodeURIComponent(testId)}`);
  }

  private disposable<Details extends EnvironmentDetails>(details: Details): Details & AsyncDisposable {
    // One that has expired, or was deleted inside the block, needs no cleaning up.
    const value = (): Promise<void> =>
      this.deleteEnv(details.environmentId).catch((error: unknown) => {
        if (!(error instanceof SoundstageError && error.status === 404)) throw error;
      });
    return Object.defineProperty(details, Symbol.asyncDispose, { value }) as Details & AsyncDisposable;
  }
}
