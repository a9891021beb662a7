/** Makes a value on first use, as in `lazy(() => import("./api.js"))`, which keeps a manifest cheap to import. */
export function lazy<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}
