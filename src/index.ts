export { type InProcessServer, startServer } from "./server/in-process.js";
export { act, type Bot, type BotOptions, startBot, waitFor, type WaitOptions } from "./client/bot.js";
export { AgentDiff, Soundstage } from "./sdk/soundstage.js";
export { Episode, type EpisodeOptions, type Grade, type TaskRef, UngradedError } from "./sdk/episode.js";
export { SoundstageError, type SoundstageOptions } from "./client/transport.js";
export type { ServerOptions } from "./server/options.js";

export type { ActRequest, ActResult, WaitRequest, WaitResult } from "./protocol/bots.js";
export type { EnvironmentDetails, EnvironmentSummary, InitEnvRequest } from "./protocol/environments.js";
export type {
  AdvanceRequest,
  ForkDetails,
  ForkRequest,
  ReplayRequest,
  ReplayResult,
  RequestEntry,
} from "./protocol/episodes.js";
export type {
  EvaluateRunRequest,
  Evaluation,
  Result,
  ResultPage,
  ResultQuery,
  RunRecordReply,
} from "./protocol/evaluation.js";
export type { DiffRunRequest, RunDiff, StartedRun, StartRunRequest } from "./protocol/runs.js";
export type { Health, ServiceDescription } from "./protocol/server.js";
export type { SubscribeRequest, SubscriptionDetails } from "./protocol/subscriptions.js";
export type { CreateSuiteRequest, SuiteQuery, WrittenTest } from "./protocol/suites.js";
export type {
  CreatedTemplate,
  CreateTemplateRequest,
  TemplateDetails,
  TemplateFromEnvironmentRequest,
  TemplateSummary,
} from "./protocol/templates.js";
export type { DrawnTask, DrawRequest, TaskFamily } from "./protocol/tasks.js";
export type { CaptureDocument } from "./protocol/capture.js";
export type { Draft, DraftRequest } from "./protocol/drafting.js";
export type { Diff, DiffRow, DiffUpdate, FaultRule, LoggedRequest, ScriptStep } from "./protocol/core-types.js";
export type { Suite, SuiteSummary, Test } from "./protocol/suite.js";

export type { Approver, Decision, Proposal } from "./executors/approval.js";
export {
  type ExecuteOptions,
  type ExecutionResult,
  type Executor,
  type FileEdit,
  formatResult,
} from "./executors/executor.js";
export type { HostTool } from "./executors/host-tools.js";
export { type CodeBlock, executeMarkdown, extractCodeBlocks } from "./executors/markdown.js";
export type { ExecutorOptions } from "./executors/options.js";
export { BashExecutorProxy, PythonExecutorProxy, TypeScriptExecutorProxy } from "./executors/proxies.js";
export { terminalApproval, type TerminalApprovalOptions } from "./executors/terminal-approval.js";

export { containerSandbox, type ContainerOptions } from "./executors/sandboxes/container.js";
export { localSandbox } from "./executors/sandboxes/local.js";
export { restrictedSandbox } from "./executors/sandboxes/restricted.js";
export {
  type Mount,
  type OpenSandbox,
  type Sandbox,
  SandboxError,
  type SandboxProcess,
  type SandboxSetup,
} from "./executors/sandboxes/sandbox.js";
