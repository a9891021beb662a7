import type { Quota } from "../contract.js";

const CALLS: Quota = { bucket: "calls", limit: 1000, windowSeconds: 60 };
const UPLOADS: Quota = { bucket: "uploads", limit: 240, windowSeconds: 60 };
const SEARCHES: readonly Quota[] = [
  { bucket: "searches a second", limit: 6, windowSeconds: 1 },
  { bucket: "searches a minute", limit: 60, windowSeconds: 60 },
];

export function quotas(operation: string): readonly Quota[] {
  if (/^(authorization\.|downloads\.(content|shared))/.test(operation)) return [];
  if (operation === "search.searchForContent") return [CALLS, ...SEARCHES];
  return /^uploads\.upload|SessionCommit$/.test(operation) ? [CALLS, UPLOADS] : [CALLS];
}
