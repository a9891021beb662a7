import type { Quota } from "../contract.js";

const UNITS_PER_MINUTE = 15_000;
const SENDS_PER_DAY = 2000;

/** What a call costs, where it is not 5 units. */
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/\.send$|(sendAs|forwardingAddresses)\.(create|update|patch|verify)$/, 100],
  [/\.batch(Delete|Modify)$/, 50],
  [/\.(import|insert)$/, 25],
  [/threads\.delete$/, 20],
  [/drafts\.update$/, 15],
  [/threads\.|(messages|drafts)\.delete$|drafts\.create$/, 10],
  [/history\.list$/, 2],
  [/getProfile$|(labels|settings)\.(.+\.)?(get|list)/, 1],
];

/** Gmail charges all calls to one allowance of units. Here the calls of each price have an allowance of their own. */
export function quotas(operation: string): readonly Quota[] {
  if (!operation.startsWith("users.")) return [];
  const units = UNITS.find(([pattern]) => pattern.test(operation))?.[1] ?? 5;
  const daily = operation.endsWith(".send") ? [{ bucket: "sends", limit: SENDS_PER_DAY, windowSeconds: 86_400 }] : [];
  return [{ bucket: `${units} units`, limit: UNITS_PER_MINUTE / units, windowSeconds: 60 }, ...daily];
}
