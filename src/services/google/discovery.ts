// The parts of a discovery document that the replicas read.
import type { DescribedOperation } from "../kit/rest/api.js";

export interface Schema {
  readonly $ref?: string;
  readonly type?: string;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema;
  readonly items?: Schema;
}

export interface Method {
  readonly id: string;
  readonly path: string;
  readonly httpMethod: string;
  readonly parameters?: Readonly<Record<string, { readonly location: string }>>;
  readonly request?: { readonly $ref: string };
  readonly response?: { readonly $ref: string };
  readonly scopes?: readonly string[];
  readonly mediaUpload?: { readonly accept: readonly string[]; readonly maxSize: string };
}

interface Resource {
  readonly methods?: Readonly<Record<string, Method>>;
  readonly resources?: Readonly<Record<string, Resource>>;
}

export interface Discovery extends Resource {
  readonly name: string;
  readonly version: string;
  readonly rootUrl: string;
  readonly servicePath: string;
  readonly schemas: Readonly<Record<string, Schema>>;
  readonly auth: { readonly oauth2: { readonly scopes: Readonly<Record<string, unknown>> } };
}

/** By the method's id less the API's name, as in `users.messages.send`. */
export function methodsOf(discovery: Discovery): Map<string, Method> {
  const within = ({ methods = {}, resources = {} }: Resource): Method[] => [
    ...Object.values(methods),
    ...Object.values(resources).flatMap(within),
  ];
  return new Map(within(discovery).map((method) => [method.id.slice(discovery.name.length + 1), method]));
}

export function describedOperations(discovery: Discovery): DescribedOperation[] {
  return [...methodsOf(discovery)].map(([name, { httpMethod, path, parameters = {}, request }]) => ({
    name,
    route: `${httpMethod} /${discovery.servicePath}${path}`,
    query: Object.keys(parameters).filter((key) => parameters[key]!.location === "query"),
    body: Object.keys((request && discovery.schemas[request.$ref]?.properties) ?? {}),
  }));
}
