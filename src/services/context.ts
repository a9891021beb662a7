// The part of the service contract that a service is handed with each request.
import type { Kysely } from "kysely";
import type { DatabaseOf, Json, Tables } from "../store/tables.js";

/** Draws from the environment's seed. Draws of a call that writes nothing are taken back. */
export interface Ids {
  /** Has the form of a version 4 UUID. */
  uuid(): string;
  characters(alphabet: string, length: number): string;
  /** From 0 up to, but not including, `bound`. */
  integer(bound: number): number;
}

/** One operation that a request asked for: a method, or a top-level GraphQL field. */
export interface Call {
  readonly operation: string;
  /** Decoded, and without the token. */
  readonly arguments: Readonly<Record<string, Json>>;
  /** The vendor's error code, if the call failed. */
  readonly error?: string;
}

/** Something that the vendor has and the replica lacks. */
export interface Gap {
  readonly operation: string;
  readonly detail: string;
}

/** A request in a form that the vendor would not take, and that is taken here unless `strictWire` is set. */
export interface Leniency {
  readonly operation: string;
  /** What the vendor does with it. */
  readonly detail: string;
}

/** Bytes by their SHA-256 in hexadecimal. A `bytes` column holds such a hash, and bytes that no row names are collected. */
export interface ByteStore {
  put(content: Buffer): Promise<string>;
  putMany(contents: readonly Buffer[]): Promise<string[]>;
  /** `hash` must come from a row of this environment, never from the request. */
  get(hash: string): Promise<Buffer>;
  getMany(hashes: readonly string[]): Promise<Buffer[]>;
}

/** Text that the hits of a search hold somewhere in some columns, in any case. */
export interface TextSought {
  /** It has a key of one column. */
  readonly table: string;
  readonly columns: readonly string[];
  /** Each is a run of small ASCII letters and digits. Any other is taken to be in every row. */
  readonly pieces: readonly string[];
  readonly need: "every" | "any";
}

/** All that a service may use to answer one request. It is dead once the request ends. */
export interface ServiceContext<T extends Tables = Tables> {
  /**
   * The environment's tables, in the request's transaction; raw SQL needs no schema name. Any SQL error is a fault
   * of ours, so check before writing. A write must be a top-level INSERT, UPDATE or DELETE. Objects and arrays are
   * sent as JSON. Every list needs a total order, since undo moves rows physically.
   */
  readonly db: Kysely<DatabaseOf<T>>;
  /** The same tables. What is written through this handle is marked as bookkeeping. */
  readonly bookkeeping: Kysely<DatabaseOf<T>>;
  /** The impersonated user. A token that the seed lists overrides it; that is the service's to resolve. */
  readonly actorId: string;
  readonly strictAuth: boolean;
  /** The environment's time, fixed for the request. Two requests may see the same time. */
  readonly now: Date;
  readonly hasSetClock: boolean;
  /**
   * Milliseconds, for the vendor's short time limits; only differences mean anything. It follows real time or, under
   * a set clock, advances alone, so that an agent is not made late by the second that each write takes.
   */
  readonly stopwatch: number;
  readonly ids: Ids;
  readonly bytes: ByteStore;
  /** Runs `work`; if it throws, takes back its writes and timers and throws on. Not for concurrent use. */
  atomically<Result>(work: () => Promise<Result>): Promise<Result>;
  /**
   * The keys of some rows, among which are all that hold the text, so that a search of a large template need not read
   * the rest. Undefined if it has to. That can differ from one call to the next, so a reply must not show which it was.
   */
  likelyRows(sought: TextSought): Promise<string[] | undefined>;
  recordCall(call: Call): void;
  reportGap(gap: Gap): void;
  /** Marks the request. False under `strictWire`, when the service must do as the vendor does. */
  tolerates(leniency: Leniency): boolean;
  /** Has `runTimer` called with `task` once the environment's time reaches `at`. */
  schedule(at: Date, task: Json): void;
}
