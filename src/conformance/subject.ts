// A service on a server, as the contract's checks see it.
import type { Soundstage } from "../client/soundstage.js";
import { SoundstageError } from "../client/transport.js";
import type { EnvironmentDetails, InitEnvRequest } from "../protocol/environments.js";
import type { RequestEntry } from "../protocol/episodes.js";
import type { Service } from "../services/contract.js";
import type { Samples } from "../services/samples.js";
import { messageOfCall, replyValue, type WrittenCall } from "../services/written-call.js";
import type { Json, Rows } from "../store/tables.js";
import { playSolution } from "../suites/solution.js";

/** The service does not keep the contract. The message says how. */
export class Breach extends Error {}

export function demand(isKept: unknown, breach: string): asserts isKept {
  if (!isKept) throw new Breach(breach);
}

export interface Exchange {
  readonly call: WrittenCall;
  /** 0 if the connection was dropped. */
  readonly status: number;
  readonly text: string;
  readonly location: string | null;
}

const SAME_EVERY_TIME = { clock: "2026-03-16T09:00:00Z", randomSeed: "contract" };
const LONGEST_QUOTE = 200;

export const quoted = (text: string): string =>
  text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;

export function callText({ method = "POST", path, body }: WrittenCall): string {
  return `${method} ${quoted(path)}${body === undefined ? "" : ` ${quoted(JSON.stringify(body))}`}`;
}

/** One environment of the service under test. */
export class Probe {
  readonly id: string;

  constructor(
    private readonly subject: Subject,
    readonly details: EnvironmentDetails,
  ) {
    this.id = details.environmentId;
  }

  async send(call: WrittenCall): Promise<Exchange> {
    const base = this.details.services[0]!.environmentUrl;
    const start = call.path.indexOf(`${base}/`);
    const path = start >= 0 ? call.path.slice(start) : `${base}/${call.path.replace(/^\//, "")}`;
    const { method, headers, body } = messageOfCall(call);
    const init = {
      method,
      headers,
      redirect: "manual",
      body: body.length > 0 ? new Uint8Array(body) : undefined,
    } as const;
    try {
      const reply = await this.subject.client.transport.send(path, init);
      return { call, status: reply.status, text: reply.text, location: reply.headers.get("location") };
    } catch (error) {
      if (!(error instanceof SoundstageError)) throw error;
      return { call, status: 0, text: "", location: null };
    }
  }

  async play(calls: Samples["reads"]): Promise<Exchange[]> {
    const exchanges: Exchange[] = [];
    const { troubles } = await playSolution({ calls: [...calls] }, async (call) => {
      const exchange = await this.send(call);
      exchanges.push(exchange);
      return replyValue(exchange.text, exchange.location) as Json;
    });
    demand(troubles.length === 0, `${troubles[0]}; the last reply was ${quoted(exchanges.at(-1)?.text ?? "")}`);
    return exchanges;
  }

  read(): Promise<Exchange[]> {
    return this.play(this.subject.samples.reads);
  }

  write(): Promise<Exchange[]> {
    return this.play(this.subject.samples.writes);
  }

  rows(): Promise<Rows> {
    return this.subject.client.getRows(this.id);
  }

  /** The agent's calls. */
  async log(): Promise<RequestEntry[]> {
    const lines = await this.subject.client.getRequests(this.id);
    return lines.filter(({ kind, origin }) => kind === "call" && origin === "agent");
  }
}

export class Subject {
  readonly samples: Samples;
  readonly template: string;
  private readonly open = new Set<string>();

  constructor(
    readonly client: Soundstage,
    readonly service: Service,
  ) {
    const { samples, name } = service;
    demand(samples?.reads.length && samples.writes.length, "the manifest needs `samples`, with reads and writes");
    this.samples = samples;
    this.template = samples.template ?? `${name}_default`;
  }

  async probe(options: InitEnvRequest = {}): Promise<Probe> {
    return this.adopt(await this.client.initEnv({ templateName: this.template, ...SAME_EVERY_TIME, ...options }));
  }

  adopt(details: EnvironmentDetails): Probe {
    this.open.add(details.environmentId);
    return new Probe(this, details);
  }

  /** Deletes the environments made so far, whose copies the next ones then reuse. */
  async clear(): Promise<void> {
    for (const id of this.open) await this.client.deleteEnv(id);
    this.open.clear();
  }
}

/** A reply may hold direct URLs, which name their environment. */
const neutral = (text: string): string => text.replace(/\/api\/env\/[0-9a-f]{32}\//g, "/api/env/ID/");

/** The first reply that differs between two plays of the same calls, in words. */
export function differenceBetween(first: readonly Exchange[], second: readonly Exchange[]): string | undefined {
  for (const [index, { call, status, text }] of first.entries()) {
    const [was, is] = [`${status} ${neutral(text)}`, `${second[index]!.status} ${neutral(second[index]!.text)}`];
    if (was === is) continue;
    let at = 0;
    while (was[at] === is[at]) at += 1;
    const around = (reply: string): string => reply.slice(Math.max(0, at - 40), at + 40);
    return `${callText(call)} gave «${around(was)}» and then «${around(is)}»`;
  }
  return undefined;
}

export function demandSameReplies(first: readonly Exchange[], second: readonly Exchange[], breach: string): void {
  const difference = differenceBetween(first, second);
  demand(difference === undefined, `${breach}: ${difference}`);
}

export function demandSameRows(first: Rows, second: Rows, breach: string): void {
  const table = Object.keys(first).find((name) => JSON.stringify(first[name]) !== JSON.stringify(second[name]));
  demand(table === undefined, `${breach}: the table ${table} differs`);
}

export const wrote = ({ changes: { inserts, updates, deletes } }: RequestEntry): boolean =>
  inserts.length + updates.length + deletes.length > 0;

export const wasRefused = ({ calls, response }: RequestEntry): boolean =>
  (response?.status ?? 500) >= 400 || calls.some(({ error }) => error !== undefined);
