// Refuses a query that could ask for too much, before it runs and while it does.
import { type FieldNode, valueFromASTUntyped } from "graphql/index.js";
import { ApiError } from "../../kit/errors.js";
import { fieldsIn } from "../../kit/graphql/fields.js";
import type { GraphQLRequest } from "../../kit/graphql/request.js";

const MAX_NODES = 500_000;
/** About twice what the usual query for the whole schema comes to. */
const MAX_INTROSPECTED = 3_000_000;
const INTROSPECTED_LISTS = new Map(
  Object.entries({ types: 2000, fields: 5, possibleTypes: 20, interfaces: 2, args: 2, inputFields: 2, enumValues: 2 }),
);
const MAX_STEPS = 1_000_000;
/** A field that waits may have cost a statement. */
const STEPS = { plain: 2, waiting: 25 };

/** GitHub's measure: each connection counts its page size, times those of the connections above it. */
export function nodeCountOf({ fields, fragments, variables }: GraphQLRequest): number {
  let [nodes, introspected] = [0, 0];
  function walk({ name, arguments: given = [], selectionSet }: FieldNode, times: number, inSchema: boolean): void {
    const [size] = given
      .filter((one) => one.name.value === "first" || one.name.value === "last")
      .map(({ value }) => valueFromASTUntyped(value, variables))
      .filter((value) => typeof value === "number");
    const each = inSchema ? (INTROSPECTED_LISTS.get(name.value) ?? 1) : Math.min(Math.max(size ?? 1, 0), 250);
    if (inSchema) introspected += times;
    else if (size !== undefined) nodes += times * each;
    for (const inner of fieldsIn(selectionSet?.selections ?? [], fragments))
      walk(inner, times * each, inSchema || name.value.startsWith("__"));
  }
  for (const field of fields.values()) walk(field, 1, false);
  if (introspected > MAX_INTROSPECTED)
    throw new ApiError(400, "INTROSPECTION_LIMIT_EXCEEDED", "This query asks for the schema too many times over.");
  if (nodes <= MAX_NODES) return nodes;
  const [asked, most] = [nodes, MAX_NODES].map((count) => count.toLocaleString("en-US"));
  throw new ApiError(
    400,
    "MAX_NODE_LIMIT_EXCEEDED",
    `This query requests up to ${asked} possible nodes which exceeds the maximum limit of ${most}.`,
  );
}

/** Counts what one request's resolvers do, and knows which are still waiting. */
export class Work {
  private steps = 0;
  private readonly waiting = new Set<Promise<unknown>>();

  get isSpent(): boolean {
    return this.steps > MAX_STEPS;
  }

  run(resolve: () => unknown): unknown {
    if (this.isSpent) return null;
    const result = resolve();
    this.steps += result instanceof Promise ? STEPS.waiting : STEPS.plain;
    if (result instanceof Promise) {
      const done = (): unknown => this.waiting.delete(watched);
      const watched: Promise<unknown> = result.then(done, done);
      this.waiting.add(watched);
    }
    return result;
  }

  /** An error can end a field while its siblings still read, and they must not outlast the request or meet a write. */
  async settle(): Promise<void> {
    while (this.waiting.size > 0) {
      await Promise.all(this.waiting);
      await new Promise(setImmediate);
    }
  }
}
