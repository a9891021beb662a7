// Reads an OpenAPI 3 or Swagger 2 document into a list of operations.
import { stat } from "node:fs/promises";
import { DocumentProblems, readDocument, unreadable } from "../../files/document.js";
import { listOf, type Node, nodeOf, type Shape, Shapes } from "./shapes.js";

export interface Operation {
  readonly name: string;
  readonly method: string;
  /** With the server's own path before it, and no final slash. */
  readonly path: string;
  readonly query: readonly string[];
  /** `any` if the body is not JSON. */
  readonly body: Shape | undefined;
  /** Of success. */
  readonly status: number;
  readonly reply: Shape | undefined;
}

export interface Api {
  readonly title: string | undefined;
  readonly host: string | undefined;
  readonly operations: readonly Operation[];
  /** Where an API key goes, if not in Authorization. */
  readonly tokenHeader: string | undefined;
  readonly tokenFields: readonly string[];
  readonly shapes: Shapes;
}

type Refuse = (cause: string) => never;

const METHODS = ["get", "post", "put", "patch", "delete"];
const PLACES = ["path", "query", "header", "cookie", "body", "formData", "querystring"];
const LARGEST_MEGABYTES = 32;

function serverOf(root: Node): { host: string | undefined; base: string } {
  const urls = listOf(root.servers).map((server) => {
    const { url, variables } = nodeOf(server);
    return String(url ?? "").replace(/\{([^}]*)\}/g, (_, name: string) =>
      String(nodeOf(nodeOf(variables)[name]).default ?? name),
    );
  });
  const swagger = `${root.host ? `https://${String(root.host)}` : ""}${String(root.basePath ?? "")}`;
  const text = urls.find((url) => /^https:\/\/(?!localhost)/.test(url)) ?? urls[0] ?? swagger;
  const url = URL.parse(text, "https://nowhere");
  return { host: url?.hostname, base: url?.pathname.replace(/\/+$/, "") ?? "" };
}

/** The schema of a request's or a reply's JSON. Undefined if it has no content. */
function shapeIn(shapes: Shapes, message: Node): Shape | undefined {
  if (message.schema !== undefined) return shapes.of(message.schema);
  const content = Object.entries(nodeOf(message.content));
  const [, media] =
    content.find(([type]) => /^(application\/(\S+\+)?json|\*\/\*)/i.test(type) && !/json-patch/i.test(type)) ?? [];
  return content.length === 0 ? undefined : shapes.of(nodeOf(media).schema);
}

function readOperation(
  shapes: Shapes,
  refuse: Refuse,
  node: Node,
  shared: unknown,
): Omit<Operation, "name" | "method" | "path"> {
  const parameters = [...listOf(shared), ...listOf(node.parameters)].map((parameter) => shapes.resolve(parameter));
  const misplaced = parameters.find(({ name, in: place }) => name !== undefined && !PLACES.includes(String(place)));
  if (misplaced)
    refuse(
      `the parameter ${String(misplaced.name)} is \`in\` ${JSON.stringify(misplaced.in)}; expected one of ${PLACES.join(", ")}`,
    );
  const inBody = parameters.find((parameter) => parameter.in === "body");
  const isForm = parameters.some((parameter) => parameter.in === "formData");
  const responses = Object.entries(nodeOf(node.responses));
  const [code = "200", response] = responses.find(([key]) => /^2/.test(key)) ?? [];
  return {
    query: [...new Set(parameters.filter((parameter) => parameter.in === "query").map(({ name }) => String(name)))],
    body: isForm ? shapes.of({}) : shapeIn(shapes, inBody ?? shapes.resolve(node.requestBody)),
    status: /^2\d\d$/.test(code) ? Number(code) : 200,
    reply: shapeIn(shapes, shapes.resolve(response)),
  };
}

function operationsIn(root: Node, shapes: Shapes, base: string, refuse: Refuse): Operation[] {
  const names = new Set<string>();
  return Object.entries(nodeOf(root.paths)).flatMap(([written, value]) => {
    if (!written.startsWith("/")) return [];
    const item = shapes.resolve(value);
    const path = (base + written.replace(/[?#].*/s, "")).replace(/\s/g, encodeURIComponent).replace(/(.)\/+$/, "$1");
    return METHODS.filter((method) => item[method] !== undefined).map((method) => {
      const node = nodeOf(item[method]);
      const stem = String(node.operationId || `${method}${written.replace(/\W+/g, "_").replace(/_$/, "")}`);
      let name = stem;
      for (let count = 2; names.has(name); count += 1) name = `${stem}_${count}`;
      names.add(name);
      const refuseHere: Refuse = (cause) => refuse(`${method.toUpperCase()} ${written}: ${cause}`);
      return { name, method: method.toUpperCase(), path, ...readOperation(shapes, refuseHere, node, item.parameters) };
    });
  });
}

export async function readApi(file: string): Promise<Api> {
  function refuse(cause: string): never {
    throw new DocumentProblems([`${file}: ${cause}`]);
  }
  const { size } = await stat(file).catch((error: unknown) => Promise.reject(unreadable(file, error)));
  if (size > LARGEST_MEGABYTES * 2 ** 20)
    refuse(`is larger than ${LARGEST_MEGABYTES} MB; leave out the paths that you do not need`);
  const root = nodeOf((await readDocument(file)).value);
  if (!/^[23]/.test(String(root.openapi ?? root.swagger)))
    refuse("is not an OpenAPI document: it has no `openapi: 3.x` or `swagger: 2.0`");
  const shapes = new Shapes(root);
  const { host, base } = serverOf(root);
  const operations = operationsIn(root, shapes, base, refuse);
  if (operations.length === 0) {
    const elsewhere = [...shapes.unresolved][0];
    refuse(
      elsewhere
        ? `has its operations in other files, such as ${elsewhere}; bundle it first`
        : "has no operations under `paths`",
    );
  }
  const schemes = Object.values(nodeOf(root.securityDefinitions ?? nodeOf(root.components).securitySchemes));
  const keysIn = (place: string): string[] =>
    schemes
      .map((scheme) => shapes.resolve(scheme))
      .flatMap(({ type, in: where, name }) => (type === "apiKey" && where === place ? String(name) : []))
      .filter((name) => /^(?!authorization$)[\w-]+$/i.test(name));
  const { title } = nodeOf(root.info);
  const tokens = { tokenHeader: keysIn("header")[0], tokenFields: keysIn("query") };
  return { title: typeof title === "string" && title !== "" ? title : undefined, host, operations, shapes, ...tokens };
}
