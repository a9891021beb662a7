/** Those that refuse something are set well above real use, and docs/operation.md lists them. */
export const LIMITS = {
  /** Of a request to a service, after decompression. */
  serviceBodyBytes: 16 * 1024 * 1024,
  /** Of a request to the management API, which may carry a whole seed. */
  managementBodyBytes: 128 * 1024 * 1024,
  /** Of a file that a seed names. */
  seedFileBytes: 64 * 1024 * 1024,
  jsonDepth: 100,
  /** That one call may keep an unloaded database busy. It is more for a large body, and on a slow database. */
  callSeconds: 1.25,
  /** That one statement may take before its call is sent to the slow lane. Nearly every call needs far less. */
  firstTrySeconds: 0.1,
  /** After which a client that hangs up on the wait for a copy is not to blame. Every common one waits longer. */
  copyWaitSeconds: 4,
  statementsPerCall: 10_000,
  readBytesPerCall: 192 * 1024 * 1024,
  /** Of the rows that one call writes, before and after. */
  journalBytesPerCall: 64 * 1024 * 1024,
  /** Of a reply, besides the files in it. */
  replyBytes: 16 * 1024 * 1024,
  /** Characters in a run's record. A larger one would hold other episodes up, and is graded on another thread. */
  gradedInPlace: 256 * 1024,
  requestsPerEnvironment: 50_000,
  rowsWrittenPerEnvironment: 200_000,
  logBytesPerEnvironment: 256 * 1024 * 1024,
  /** Over all of an environment's services. */
  setupRows: 20_000,
  forksAtOnce: 256,
  subscriptionsPerEnvironment: 20,
  /** Of those made through a vendor's API, the ones written last are delivered to. */
  webhooksPerEnvironment: 20,
} as const;

/** No clock starts or is moved beyond this, so that its steps stay within years of four digits. */
export const LAST_TIME = Date.parse("9000-01-01T00:00:00Z");

export const DEFAULT_MAX_ENVIRONMENTS = 10_000;
export const DEFAULT_MAX_IDLE_COPIES = 500;
export const DEFAULT_IDLE_SECONDS = 30 * 60;
