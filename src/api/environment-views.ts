import { type Environment, setupOf, type WholeEnvironment } from "../environments/environment.js";
import type { Subscription } from "../environments/events/subscriptions.js";
import { directPath } from "./direct.js";
import type { Platform } from "./platform.js";
import type { EnvironmentDetails, EnvironmentSummary } from "../protocol/environments.js";
import type { SubscriptionDetails } from "../protocol/subscriptions.js";

export function summaryOf({ id, leases, settings, position, createdAt, expiresAt }: Environment): EnvironmentSummary {
  const first = leases[0]!;
  return {
    environmentId: id,
    service: first.service,
    templateSchema: first.template,
    schemaName: first.schema ?? "",
    environmentUrl: directPath(id, first.service),
    services: leases.map(({ service, template, versionId, actorId }) => ({
      service,
      templateName: template,
      templateFingerprint: versionId,
      impersonateUserId: actorId,
      environmentUrl: directPath(id, service),
    })),
    createdAt,
    expiresAt,
    requestCount: position,
    testId: settings.testId,
    parentId: settings.parentId,
  };
}

export function subscriptionView({ id, events, ...rest }: Subscription): SubscriptionDetails {
  return { subscriptionId: id, ...rest, events: events && [...events] };
}

/** `base` is the address by which the caller reached the API. */
export function proxyUrlOf({ password }: Environment, platform: Platform, base: URL): string {
  return `http://agent:${password}@${platform.proxyAddress(base.hostname)}`;
}

export function detailsOf(environment: WholeEnvironment, platform: Platform, base: URL): EnvironmentDetails {
  const { randomSeed, clock, startedAt, strictAuth, strictWire, faults, script } = environment.settings;
  return Object.assign(summaryOf(environment), {
    proxyUrl: proxyUrlOf(environment, platform, base),
    randomSeed,
    clock,
    startedAt,
    now: new Date(clock === null ? Date.now() : environment.state.time).toISOString(),
    strictAuth,
    strictWire,
    setup: setupOf(environment),
    faults: [...faults],
    script: [...script],
    subscriptions: environment.subscriptions.map(subscriptionView),
  });
}
