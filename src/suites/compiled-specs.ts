import { LRUCache } from "lru-cache";
import { type CompiledSpec, compileSpec } from "../grading/compile.js";
import type { Registry } from "../services/registry.js";

// A training loop grades the same few specs over and over.
const caches = new WeakMap<Registry, LRUCache<string, CompiledSpec>>();

function cacheOf(registry: Registry): LRUCache<string, CompiledSpec> {
  if (!caches.has(registry)) {
    caches.set(registry, new LRUCache({ max: 10_000, maxSize: 16_000_000, sizeCalculation: (_, key) => key.length }));
  }
  return caches.get(registry)!;
}

/** `spec`, compiled for an environment with these services. Throws `InvalidInput`. */
export async function compiledSpec(
  spec: unknown,
  serviceNames: readonly string[],
  registry: Registry,
): Promise<CompiledSpec> {
  const [compiled, key] = [cacheOf(registry), JSON.stringify([serviceNames, spec])];
  const cached = compiled.get(key);
  if (cached) return cached;
  const fresh = await compileSpec(
    spec,
    serviceNames.map((name) => registry.get(name)),
  );
  compiled.set(key, fresh);
  return fresh;
}
