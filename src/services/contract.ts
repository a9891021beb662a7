import type { Column, Json, RowOf, Tables } from "../store/tables.js";
import type { ServiceActions } from "./actions.js";
import type { ServiceContext } from "./context.js";
import type { ServiceEvents } from "./events.js";
import type { ServiceGrading } from "./grading.js";
import type { Importer } from "./importer.js";
import type { Samples } from "./samples.js";
import type { ServiceTool } from "./tool.js";

export type * from "./context.js";

/** A request whose body has arrived in full, decompressed, so that no lock ever waits on a client. */
export interface WireRequest {
  readonly method: string;
  /** The vendor's URL, whichever entrance the request came through. */
  readonly url: URL;
  /** Names are in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Buffer;
  /**
   * Set when the client called the service's direct URL and so has no proxy: that URL, with no final slash.
   * A URL that the client must call next, such as an upload's, has to start with it.
   */
  readonly directBase?: string;
}

export interface WireResponse {
  readonly status: number;
  /** Names are in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | Buffer;
}

/** A seed's rows, with known columns and the right types, before defaults are filled in. */
export type SeedRows<T extends Tables> = { -readonly [Name in keyof T]: Partial<RowOf<T[Name]>>[] };
export type WholeRows<T extends Tables> = { readonly [Name in keyof T]: readonly RowOf<T[Name]>[] };

/** What a service may use to complete a seed. */
export interface SeedContext {
  /** Keeps bytes with the seed, and gives the hash for a `bytes` column. */
  putBytes(content: Buffer): string;
  /** Bytes that this seed gave or put. */
  getBytes(hash: string): Buffer | undefined;
  /** A file that the seed names. Undefined if it is missing, or lies outside the folders that the seed may read. */
  readFile(path: string): Buffer | undefined;
  warn(message: string): void;
  /** Set when the rows are a template's, followed in each table by those of an environment's `setup`. */
  readonly template?: {
    readonly fingerprint: string;
    /** Whether a row is the template's. It may still be changed, as a counter must be. */
    has(row: object): boolean;
  };
}

/** A template's rows, to be read and never changed. Each index is built once. */
export interface TemplateRows<T extends Tables = Tables> {
  readonly all: WholeRows<T>;
  /** The rows whose column is one of `values`, or is a list that holds one. */
  where<Name extends keyof T & string>(
    table: Name,
    column: keyof T[Name]["columns"] & string,
    values: Iterable<unknown>,
  ): RowOf<T[Name]>[];
  /** The result of `derive`, which is kept with the template. Pass the same function each time. */
  once<Result>(derive: (rows: WholeRows<T>) => Result): Result;
}

/** What the core needs to know of a template's rows. */
export interface SeedSummary {
  /** Whom an environment may impersonate. */
  readonly people: readonly { readonly id: string; readonly email: string | null; readonly name: string }[];
  /** Tokens that act as their own user. */
  readonly tokens: readonly string[];
  /** Timers that the rows imply, such as a reminder's. `at` is an ISO time. */
  readonly timers: readonly { readonly at: string; readonly task: Json }[];
}

/** How the vendor answers when something is wrong that is not the operation's own doing. */
export interface VendorReplies {
  /** Sent for a fault of ours, after the write is rolled back. */
  internalError(): WireResponse;
  /** An outage, with a status from 500 to 599. */
  serverError(status: number): WireResponse;
  rateLimited(limit: { retryAfterSeconds: number; now: Date }): WireResponse;
  expiredToken(): WireResponse;
  /** A refusal of Soundstage's own, in a form that the vendor's clients show and do not retry. */
  refused(reason: string): WireResponse;
  /** For a call that asks for too much, if the vendor has words of its own for that. Otherwise it is `refused`. */
  tooCostly?(reason: string): WireResponse;
}

/** `bucket` takes a burst of `limit` calls, and refills evenly over `windowSeconds`. */
export interface Quota {
  readonly bucket: string;
  readonly limit: number;
  readonly windowSeconds: number;
}

/** A replica of one vendor. Importing it must be cheap: load heavy parts inside `handle`. */
export interface Service<T extends Tables = Tables> {
  readonly name: string;
  /** As people write it, with capitals and spaces. */
  readonly title: string;
  /** Shared by services that take the same credentials. An environment that holds one never reaches the real others. */
  readonly vendor?: string;
  /** Whether its hosts are kept from every environment, and not only from those that hold one of the vendor's services. */
  readonly neverForwarded?: boolean;
  /** Every host at or below these is answered here. */
  readonly domains: readonly string[];
  /** The hosts that clients are known to call. Those outside `domains` are answered too, but not what is below them. */
  readonly hosts: readonly string[];
  /** Those of its hosts on which HTTP/2 is not offered, because a client of theirs is unsound with it. */
  readonly http1Hosts?: readonly string[];
  /** By host, the path prefixes that are answered on a host that also serves others. */
  readonly sharedHosts?: Readonly<Record<string, readonly string[]>>;
  /** As `sharedHosts`, for where tokens are issued. `--allow-host` releases these, for a model that needs a real one. */
  readonly tokenEndpoints?: Readonly<Record<string, readonly string[]>>;
  /** Variables that an agent is given if it has none of that name. `{{dir}}/bundle.pem` is the trusted roots. */
  readonly variables?: Readonly<Record<string, string>>;
  /** Variables from which clients read a token. A real one there is replaced, whatever it begins with. */
  readonly tokenVariables?: readonly string[];
  /** How the vendor's tokens begin. */
  readonly tokenPrefixes: readonly string[];
  /** Query, form or JSON fields that carry a token, to be masked in the request log. */
  readonly tokenFields: readonly string[];
  readonly tables: T;
  readonly replies: VendorReplies;
  readonly events?: ServiceEvents<T>;
  readonly grading?: ServiceGrading<T>;
  readonly tool?: ServiceTool;
  readonly importer?: Importer;
  readonly samples?: Samples;
  /** Whether a query, a form and JSON all mean the same to it, so that a draft may write any call as a POST of JSON. */
  readonly readsArgumentsAnywhere?: boolean;
  /** By table, further columns that a seed may give, in further tables too. `completeSeed` reads them; none is stored. */
  readonly seedShorthand?: Readonly<Record<string, Readonly<Record<string, Column>>>>;

  /** The vendor's URL for what follows `/services/<name>` in a direct URL: a path and its query. */
  vendorUrl(directPath: string): URL;
  /**
   * Fills in, in place, what a seed may leave out, from the seed alone. Must leave a whole seed as it is, and must
   * bear missing columns and dangling references, which are reported afterwards. Returns problems of its own finding.
   * It is also given a whole seed with a few rows added, an environment's `setup`, and must complete those alike.
   */
  completeSeed(rows: SeedRows<T>, seed: SeedContext): string[];
  /**
   * Of tables that can grow large, the template's rows that `completeSeed` needs in order to complete `added`. A table
   * that is left out is given whole. The core checks keys and references against all the rows by itself.
   */
  setupNeeds?(added: SeedRows<T>, template: TemplateRows<T>): Partial<WholeRows<T>>;
  summarise(rows: WholeRows<T>): SeedSummary;

  /** Answers the agent's mistakes in the vendor's words. Throws only for a fault of ours. */
  handle(request: WireRequest, context: ServiceContext<T>): Promise<WireResponse>;
  /** `context.now` is the timer's time. A timer cannot be cancelled, so the task may find nothing left to do. */
  runTimer?(task: Json, context: ServiceContext<T>): Promise<void>;
  /** The operations that a request asks for, without running it; none if it cannot be read. Used to aim faults. */
  operationsOf(request: WireRequest): Promise<string[]>;
  /** Whether the vendor has an operation of this name, implemented here or not. */
  hasOperation(name: string): Promise<boolean>;
  /** The vendor's real quotas that a call to `operation` draws on. Some depend on the request's arguments. */
  quotas(operation: string, request?: WireRequest): readonly Quota[];
  /** What a person can do that the API cannot. */
  actions?(): Promise<ServiceActions<T>>;
  /** Markdown that says what is served and what is a gap, for the service's page in the manual. */
  coverage?(): Promise<string>;
}

/** The time of seeded rows that give none. */
export const SEED_TIME = "2025-01-01T00:00:00.000Z";
