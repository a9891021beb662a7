// Finds the resources of an API: the things that plain operations create, read, list, update and delete.
import { groupBy } from "../../services/kit/lists.js";
import type { Api, Operation } from "./document.js";
import type { Shape, Shapes } from "./shapes.js";

export type Verb = "list" | "create" | "get" | "update" | "remove";

/** A resource's fields, and the member of the message that holds them, if they are wrapped. */
export interface Payload {
  readonly wrapper: string | undefined;
  readonly shape: Shape;
}

export interface Action {
  readonly verb: Verb;
  readonly operation: Operation;
  readonly body: Payload | undefined;
  /** For a list, its items. Undefined if the reply does not hold the resource. */
  readonly reply: Payload | undefined;
}

export interface Resource {
  /** The last word of its paths, as in `orders`. */
  readonly noun: string;
  readonly shape: Shape;
  readonly key: string;
  readonly actions: Action[];
}

/** Each slows the making of an environment's first copy. */
export const MOST_RESOURCES = 60;

export const parameterIn = (segment: string): string | undefined => /^\{([^{}]+)\}$/.exec(segment)?.[1];
export const folded = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");
export const singular = (noun: string): string =>
  noun
    .replace(/ies$/, "y")
    .replace(/(ss|x|ch|sh)es$/, "$1")
    .replace(/(?<!s)s$/, "");

const hasFields = (shape: Shape | undefined): shape is Shape => shape?.type === "object" && shape.properties.size > 0;

function collectionPathOf({ path }: Operation): string {
  return path.replace(/\/\{[^{}/]+\}$/, "");
}

function verbOf(operation: Operation): Verb | undefined {
  const isOfItem = collectionPathOf(operation) !== operation.path;
  const verbs: Record<string, Verb> = isOfItem
    ? { GET: "get", PUT: "update", PATCH: "update", DELETE: "remove" }
    : { GET: "list", POST: "create", PUT: "update" };
  return verbs[operation.method];
}

function single(shapes: Shapes, shape: Shape | undefined, noun: string): Payload | undefined {
  if (!hasFields(shape)) return undefined;
  const wrappers = ["data", "result", "item", folded(singular(noun))];
  const inner = shapes.propertiesOf(shape).find(([name, one]) => wrappers.includes(folded(name)) && hasFields(one));
  const isWrapped = inner && !shape.properties.has("id") && shape.properties.size <= 4;
  return isWrapped ? { wrapper: inner[0], shape: inner[1] } : { wrapper: undefined, shape };
}

function listed(shapes: Shapes, shape: Shape | undefined): Payload | undefined {
  if (!shape || shape.properties.has("id")) return undefined;
  const candidates = shape.type === "array" ? [[undefined, shape] as const] : shapes.propertiesOf(shape);
  const lists = candidates
    .filter(([name, { type }]) => type === "array" && !/^(errors|warnings|links)$/.test(name ?? ""))
    .map(([wrapper, { keywords }]) => ({ wrapper, shape: shapes.of(keywords.items) }))
    .filter((list) => hasFields(list.shape));
  return lists.length === 1 ? lists[0] : undefined;
}

/** Undefined if the operation is not plain. */
function actionOf(shapes: Shapes, operation: Operation, noun: string): Action | undefined {
  const verb = verbOf(operation);
  if (verb === undefined) return undefined;
  const takesBody = verb === "create" || verb === "update";
  const body = takesBody ? single(shapes, operation.body, noun) : undefined;
  const reply = verb === "list" ? listed(shapes, operation.reply) : single(shapes, operation.reply, noun);
  const isRead = verb === "list" || verb === "get";
  const isReplyPlain = !isRead && (operation.reply === undefined || operation.reply.type !== "array");
  return (takesBody && !body) || (!reply && !isReplyPlain) ? undefined : { verb, operation, body, reply };
}

function keyOf(shapes: Shapes, shape: Shape, noun: string, parameter: string | undefined): string | undefined {
  const names = shapes
    .propertiesOf(shape)
    .flatMap(([name, { type }]) => (["string", "integer", "number"].includes(type) ? name : []));
  const [thing, asked] = [folded(singular(noun)), folded(parameter ?? "id")];
  const wanted = [asked, asked.replace(thing, ""), "id", `${thing}id`, "uuid"];
  return wanted.flatMap((name) => names.filter((one) => folded(one) === name))[0];
}

function resourceAt(shapes: Shapes, path: string, operations: readonly Operation[]): Resource | undefined {
  const segments = path.split("/");
  const noun = segments.at(-1)!;
  if (!/^\w[\w.-]*$/.test(noun) || segments.some((segment) => segment.includes("{") && !parameterIn(segment)))
    return undefined;
  const actions = operations.flatMap((operation) => actionOf(shapes, operation, noun) ?? []);
  const item = operations.find((operation) => operation.path !== path);
  // Without either, a POST is something done, such as /orders/{id}/cancel.
  if (!item && !actions.some(({ verb }) => verb === "list")) return undefined;
  for (const verb of ["get", "list", "create", "update"]) {
    const shape = actions.find((action) => action.verb === verb)?.reply?.shape;
    const key = shape && keyOf(shapes, shape, noun, item && parameterIn(item.path.slice(path.length + 1)));
    if (key === undefined) continue;
    const holdsIt = (reply: Payload | undefined): boolean =>
      reply?.shape.properties.has(key) === true && !reply.shape.properties.has("deleted");
    const kept = actions
      .filter((action) => holdsIt(action.reply) || !["get", "list"].includes(action.verb))
      // A PUT to the collection must say in its body which one it is about.
      .filter(
        ({ verb, operation, body }) => verb !== "update" || operation.path !== path || body!.shape.properties.has(key),
      )
      .map((action) => (holdsIt(action.reply) ? action : { ...action, reply: undefined }));
    return { noun, shape: shape!, key, actions: kept };
  }
  return undefined;
}

/** Paths with the same last word and the same schema, such as /tasks and /projects/{id}/tasks, are one resource. */
export function findResources({ shapes, operations }: Api): Resource[] {
  const byPath = groupBy(operations, (operation) => collectionPathOf(operation).replace(/\{[^}]*\}/g, "{}"));
  const found = [...byPath.values()].flatMap((all) => {
    const path = collectionPathOf(all[0]!);
    // One parameter may go by several names in the paths of one resource.
    const alike = all.map((one) => ({ ...one, path: path + one.path.slice(collectionPathOf(one).length) }));
    return resourceAt(shapes, path, alike) ?? [];
  });
  const hasItems = ({ actions }: Resource): boolean => actions.some(({ verb }) => verb !== "list" && verb !== "create");
  const resources: Resource[] = [];
  for (const resource of [...found.filter(hasItems), ...found.filter((one) => !hasItems(one))]) {
    const owner = resources.find(({ shape }) => shape === resource.shape);
    const isSame = (other: Resource): boolean =>
      singular(other.noun) === singular(resource.noun) &&
      other.key === resource.key &&
      (other.shape === resource.shape || !hasItems(resource));
    const same = resources.find(isSame);
    if (same) same.actions.push(...resource.actions);
    // Another list of the same things, such as /orders/overdue, has a rule that the document does not state.
    else if (!owner && resources.length < MOST_RESOURCES) resources.push(resource);
  }
  return resources;
}
