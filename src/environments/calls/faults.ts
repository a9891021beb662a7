import { Refusal } from "../../errors.js";
import type { Service, WireRequest, WireResponse } from "../../services/contract.js";
import type { Settings, State } from "../environment.js";
import { fractionOf } from "../locking/ids.js";
import type { FaultRule } from "../options.js";

const DEFAULT_RETRY_AFTER_SECONDS = 1;
const DEFAULT_ERROR_STATUS = 503;

/** What to do instead of, or besides, answering a call. */
export interface Injection {
  readonly type: FaultRule["type"];
  /** The call is not run: it gets this reply, or none at all. */
  readonly instead?: WireResponse | "drop";
  readonly delayMs: number;
}

type TimedRule = Exclude<FaultRule, { type: "quota" }>;

/** A rule that could never fire would pass for an agent that copes well. */
export async function checkFaults(rules: readonly FaultRule[], services: readonly Service[]): Promise<void> {
  for (const [index, { service: name, operation }] of rules.entries()) {
    const aimedAt = services.filter((service) => service.name === (name ?? service.name));
    if (aimedAt.length === 0) throw new Refusal(400, `faults[${index}].service: the environment has no "${name}"`);
    if (operation === undefined) continue;
    const known = await Promise.all(aimedAt.map((service) => service.hasOperation(operation)));
    if (!known.includes(true)) throw new Refusal(400, `faults[${index}].operation: "${operation}" is unknown`);
  }
}

/** Decides the faults of one call. All that it remembers is in `state`, so faults rewind and replay. */
export class FaultInjector {
  constructor(
    private readonly settings: Settings,
    private readonly state: State,
    private readonly service: Service,
    private readonly operations: readonly string[],
    private readonly request?: WireRequest,
  ) {}

  /** Latencies add up. Of the other rules that hit, the first wins. */
  beforeCall(now: Date): Injection | undefined {
    let delayMs = 0;
    let chosen: Omit<Injection, "delayMs"> | undefined;
    for (const [index, rule] of this.aimedRules()) {
      if (rule.type === "lost_reply") continue;
      if (rule.type === "quota") chosen ??= this.overQuota(rule, now);
      else if (!this.hits(rule, index)) continue;
      else if (rule.type === "latency") delayMs += rule.ms;
      else chosen ??= { type: rule.type, instead: this.replyFor(rule, now) };
    }
    if (chosen) return { ...chosen, delayMs };
    return delayMs > 0 ? { type: "latency", delayMs } : undefined;
  }

  /** Only calls that wrote are counted for a lost reply. */
  losesReply(): boolean {
    return this.aimedRules().filter(([index, rule]) => rule.type === "lost_reply" && this.hits(rule, index)).length > 0;
  }

  private aimedRules(): [number, FaultRule][] {
    return [...this.settings.faults.entries()].filter(
      ([, { service, operation }]) =>
        (service === undefined || service === this.service.name) &&
        (operation === undefined || this.operations.includes(operation)),
    );
  }

  private hits({ type, nth, every, probability, times }: TimedRule, index: number): boolean {
    const tally = this.state.faults[index]!;
    tally.counted += 1;
    // A token that has expired stays expired.
    const once = nth !== undefined && every === undefined && probability === undefined && type !== "expired_token";
    const first = nth ?? every ?? 1;
    const hit =
      tally.hit < (times ?? (once ? 1 : Infinity)) &&
      tally.counted >= first &&
      (tally.counted - first) % (every ?? 1) === 0 &&
      fractionOf(`fault ${index} ${this.settings.randomSeed}`, tally.counted) < (probability ?? 1);
    if (hit) tally.hit += 1;
    return hit;
  }

  private replyFor(rule: TimedRule, now: Date): WireResponse | "drop" {
    const { replies } = this.service;
    if (rule.type === "rate_limit") {
      return replies.rateLimited({ retryAfterSeconds: rule.retryAfterSeconds ?? DEFAULT_RETRY_AFTER_SECONDS, now });
    }
    if (rule.type === "server_error") return replies.serverError(rule.status ?? DEFAULT_ERROR_STATUS);
    return rule.type === "expired_token" ? replies.expiredToken() : "drop";
  }

  /** Each bucket takes a burst of its whole limit and drains evenly over its window. */
  private overQuota(rule: FaultRule, now: Date): Omit<Injection, "delayMs"> | undefined {
    const { state, service } = this;
    const time = now.getTime() + state.waited;
    const operations = rule.operation === undefined ? this.operations : [rule.operation];
    const quotas = new Map(
      operations.flatMap((name) => service.quotas(name, this.request)).map((quota) => [quota.bucket, quota]),
    );
    const filled = [...quotas.values()].map(({ bucket, limit, windowSeconds }) => {
      const name = `${service.name} ${bucket}`;
      const emptyAt = Math.max(state.quotas[name] ?? 0, time) + Math.floor((windowSeconds * 1000) / limit);
      return { name, emptyAt, excessMs: emptyAt - time - windowSeconds * 1000 };
    });
    const retryAfterSeconds = Math.ceil(Math.max(0, ...filled.map(({ excessMs }) => excessMs)) / 1000);
    if (retryAfterSeconds === 0) {
      for (const { name, emptyAt } of filled) state.quotas[name] = emptyAt;
      return undefined;
    }
    // A set clock stands still while the agent waits, so the wait is taken as served.
    if (this.settings.clock !== null) state.waited += retryAfterSeconds * 1000;
    return { type: "quota", instead: service.replies.rateLimited({ retryAfterSeconds, now }) };
  }
}
