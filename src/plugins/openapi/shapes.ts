// Reads JSON Schema as far as a table and a check of a body need it.
import { isPlainObject } from "../../files/nesting.js";

export type Node = Record<string, unknown>;

const TYPES = ["string", "integer", "number", "boolean", "array", "object"] as const;
/** Of references to references, and of schemas made of schemas. */
const DEEPEST = 32;

export interface Shape {
  /** `any` is whatever is not plain: a choice of shapes, or a reference to another file. */
  readonly type: (typeof TYPES)[number] | "any";
  readonly nullable: boolean;
  /** The schema's keywords, with those of its `allOf`. */
  readonly keywords: Node;
  readonly required: readonly string[];
  /** Not yet read, since they may lead back here. */
  readonly properties: ReadonlyMap<string, unknown>;
}

export const nodeOf = (value: unknown): Node => (isPlainObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

const ANY: Shape = { type: "any", nullable: false, keywords: {}, required: [], properties: new Map() };

export class Shapes {
  /** References that lead nowhere in this document. */
  readonly unresolved = new Set<string>();
  private readonly known = new Map<Node, Shape>();

  constructor(private readonly root: Node) {}

  /** What `value` refers to, if it is a reference. */
  resolve(value: unknown): Node {
    let node = nodeOf(value);
    for (let depth = 0; typeof node.$ref === "string"; depth += 1) {
      const target = depth < DEEPEST ? this.at(node.$ref) : undefined;
      if (!isPlainObject(target)) this.unresolved.add(node.$ref);
      node = nodeOf(target);
    }
    return node;
  }

  /** The same object for every reference to one schema, unless the reference adds to it. */
  of(schema: unknown, depth = 0): Shape {
    const given = nodeOf(schema);
    const node = this.resolve(given);
    if (depth > DEEPEST) return ANY;
    if (!this.known.has(node)) {
      this.known.set(node, ANY);
      this.known.set(node, this.read(node, depth));
    }
    const shape = this.known.get(node)!;
    const adds = given !== node && ["readOnly", "writeOnly", "default", "nullable"].some((word) => word in given);
    return adds
      ? { ...shape, nullable: shape.nullable || given.nullable === true, keywords: { ...shape.keywords, ...given } }
      : shape;
  }

  propertiesOf({ properties }: Shape): [string, Shape][] {
    return [...properties].map(([name, schema]) => [name, this.of(schema)]);
  }

  private at(reference: string): unknown {
    if (!reference.startsWith("#/")) return undefined;
    const steps = reference.slice(2).replace(/%7B/gi, "{").replace(/%7D/gi, "}").replaceAll("%20", " ").split("/");
    return steps.reduce<unknown>((value, step) => {
      const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
      return typeof value === "object" && value !== null && Object.hasOwn(value, key)
        ? (value as Node)[key]
        : undefined;
    }, this.root);
  }

  private read(node: Node, depth: number): Shape {
    const choices = listOf(node.anyOf ?? node.oneOf);
    const real = choices.filter((choice) => nodeOf(choice).type !== "null");
    if (real.length > 1 && node.type === undefined && node.properties === undefined) return { ...ANY, keywords: node };
    const parts = [...listOf(node.allOf), ...(real.length === 1 ? real : [])].map((part) => this.of(part, depth + 1));
    const keywords: Node = Object.assign({}, ...parts.map((part) => part.keywords), node);
    const properties = new Map([
      ...parts.flatMap((part) => [...part.properties]),
      ...Object.entries(nodeOf(node.properties)),
    ]);
    const declared = [keywords.type].flat().map((type) => String(type).trim().toLowerCase());
    const types = TYPES.filter((type) => declared.includes(type));
    const isListOfWords = typeof listOf(keywords.enum)[0] === "string";
    const implied = properties.size > 0 ? "object" : keywords.items ? "array" : isListOfWords ? "string" : "any";
    return {
      type: types.length === 0 ? implied : types.length === 1 ? types[0]! : "any",
      nullable:
        [keywords.nullable, keywords["x-nullable"]].includes(true) ||
        declared.includes("null") ||
        real.length < choices.length,
      keywords,
      required: [...new Set([...parts.flatMap((part) => part.required), ...listOf(node.required).map(String)])],
      properties,
    };
  }
}
