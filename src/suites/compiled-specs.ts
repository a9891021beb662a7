import { LRUCache } from "lru-cache";
import { Refusal } from "../errors.js";
import { type CompiledSpec, compileSpec } from "../grading/compile.js";
import { findService } from "../services/registry.js";

// A training loop grades the same few specs over and over.
const compiled = new LRUCache<string, CompiledSpec>({
  max: 10_000,
  maxSize: 16_000_000,
  sizeCalculation: (_spec, key) => key.length,
});

/** `spec`, compiled for an environment with these services. Throws `InvalidInput`. */
export async function compiledSpec(spec: unknown, serviceNames: readonly string[]): Promise<CompiledSpec> {
  const key = JSON.stringify([serviceNames, spec]);
  const cached = compiled.get(key);
  if (cached) return cached;
  const services = serviceNames.map((name) => {
    const service = findService(name);
    if (!service) throw new Refusal(400, `there is no service called ${JSON.stringify(name)}`);
    return service;
  });
  const fresh = await compileSpec(spec, services);
  compiled.set(key, fresh);
  return fresh;
}
