// Serves a list of operations, and tells what the replica lacks from what the vendor lacks too.
import { z } from "zod";
import type { Json, Tables } from "../../../store/tables.js";
import type { ServiceContext, WireRequest, WireResponse } from "../../contract.js";
import { formFields, isObject, parseJson, type JsonObject } from "../bodies.js";
import { type ApiError, notImplemented } from "../errors.js";
import { groupBy } from "../lists.js";
import { runOperation } from "../operation.js";
import { emptyReply, jsonReply, Reply } from "../replies.js";
import type { RestOperation } from "./operation.js";
import { Router } from "./router.js";

/** An operation in the vendor's own description of its API. */
export interface DescribedOperation {
  readonly name: string;
  readonly route: string;
  readonly query?: readonly string[];
  /** The top-level fields that a body may set. */
  readonly body?: readonly string[];
}

/** Why a request's arguments could not be read. */
export type Invalid =
  | { readonly part: "json"; readonly cause?: string }
  | { readonly part: "query" | "body"; readonly issues: readonly z.core.$ZodIssue[]; readonly sent: Json };

export interface RestDefinition<T extends Tables, Session> {
  readonly operations: readonly RestOperation<Session>[];
  readonly described?: readonly DescribedOperation[];
  /** Query parameters that any operation takes, and that `open` or `finish` deals with. */
  readonly commonParameters?: readonly string[];
  /** Query parameters and fields that hold a credential, and so stay out of the record of a call. */
  readonly tokenFields?: readonly string[];
  /** The path to route by, if not the URL's own. */
  pathOf?(request: WireRequest): string;
  /** Finds out who is calling, and whether they may. */
  open(request: WireRequest, context: ServiceContext<T>, operation: RestOperation<Session>): Promise<Session>;
  /** The body as a value, if it may be other than JSON. */
  readBody?(request: WireRequest, operation: RestOperation<Session>): Promise<Json | undefined>;
  /** Makes the reply from what an operation gave, if that takes more than writing it as JSON. */
  finish?(result: unknown, call: { request: WireRequest; session: Session; status: number }): WireResponse;
  invalid(problem: Invalid, operation: RestOperation<Session>): ApiError;
  /** For a route that the vendor lacks too. `methods` are those that the path does take. */
  noSuchRoute(request: WireRequest, methods: readonly string[]): ApiError;
  refuse(error: ApiError, request: WireRequest, context: ServiceContext<T>): WireResponse;
}

type Target<Session> = { readonly name: string; readonly operation?: RestOperation<Session> };

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

const isSet = (value: Json | undefined): boolean =>
  Array.isArray(value) ? value.length > 0 : ![undefined, null, "", false, "false"].includes(value as string);

function queryOf({ url }: WireRequest): JsonObject {
  const fields = [...groupBy(formFields(url.searchParams), ([name]) => name)];
  return Object.fromEntries(
    fields.map(([name, all]) => [name, all.length > 1 ? all.map(([, value]) => value) : all[0]![1]]),
  );
}

export function defaultReply(result: unknown, status: number): WireResponse {
  if (result instanceof Reply) return result;
  return result === undefined ? emptyReply(status) : jsonReply(result, status);
}

export class RestApi<T extends Tables, Session> {
  private readonly router = new Router<Target<Session>>();
  private readonly described: ReadonlyMap<string, readonly DescribedOperation[]>;
  private readonly gaps = new Map<RestOperation<Session>, { query: string[]; body: string[] }>();

  constructor(readonly definition: RestDefinition<T, Session>) {
    const { operations, described = [] } = definition;
    this.described = groupBy(described, ({ name }) => name);
    for (const operation of operations) this.router.add(operation.route, { name: operation.name, operation });
    const served = new Set(operations.map(({ name }) => name));
    for (const { name, route } of described) if (!served.has(name)) this.router.add(route, { name });
  }

  operationsOf(request: WireRequest): string[] {
    const match = this.find(request);
    return match ? [match.target.name] : [];
  }

  hasOperation(name: string): boolean {
    return this.described.has(name) || this.definition.operations.some((operation) => operation.name === name);
  }

  /** What the vendor's operation takes and ours does not. */
  gapsOf(operation: RestOperation<Session>): { query: string[]; body: string[] } {
    let found = this.gaps.get(operation);
    if (found) return found;
    const { query, body, ignores = [], gaps = [] } = operation;
    const vendors = this.described.get(operation.name) ?? [];
    const lacking = (names: readonly string[], taken: readonly string[]): string[] => [
      ...new Set([...gaps, ...names.filter((name) => !taken.includes(name) && !ignores.includes(name))]),
    ];
    const parameters = [...Object.keys(query.shape), ...(this.definition.commonParameters ?? [])];
    const hasFields = body instanceof z.ZodObject;
    found = {
      query: lacking(
        vendors.flatMap((one) => one.query ?? []),
        parameters,
      ),
      body: lacking(
        hasFields ? vendors.flatMap((one) => one.body ?? []) : [],
        hasFields ? Object.keys(body.shape) : [],
      ),
    };
    this.gaps.set(operation, found);
    return found;
  }

  async handle(request: WireRequest, context: ServiceContext<T>): Promise<WireResponse> {
    const refuse = (error: ApiError): WireResponse => this.definition.refuse(error, request, context);
    const match = this.find(request);
    if (!match) {
      const methods = METHODS.filter((method) => this.find({ ...request, method }));
      return refuse(this.definition.noSuchRoute(request, methods));
    }
    const { name, operation } = match.target;
    return runOperation<T, ApiError>(context, {
      name,
      refuse,
      run: async (call) => {
        const record = (...parts: unknown[]): void => {
          call.arguments = Object.assign({}, ...parts.filter(isObject), match.params) as JsonObject;
          for (const field of this.definition.tokenFields ?? []) delete call.arguments[field];
        };
        const sentQuery = queryOf(request);
        record(sentQuery);
        if (!operation) throw notImplemented(`the operation ${name}`);
        const session = await this.definition.open(request, context, operation);
        const sentBody = operation.body && (await this.bodyOf(request, operation));
        record(sentQuery, sentBody);
        this.refuseGaps(operation, sentQuery, sentBody);
        const query = this.read("query", operation.query, sentQuery, operation) as Record<string, unknown>;
        const body = operation.body && this.read("body", operation.body, sentBody ?? {}, operation);
        const result = await operation.run({ params: match.params, query, body, request }, session);
        const status = operation.status ?? (result === undefined ? 204 : 200);
        return this.definition.finish?.(result, { request, session, status }) ?? defaultReply(result, status);
      },
    });
  }

  private find(request: WireRequest): ReturnType<Router<Target<Session>>["find"]> {
    const path = this.definition.pathOf?.(request) ?? request.url.pathname;
    return (
      this.router.find(request.method, path) ?? (request.method === "HEAD" ? this.router.find("GET", path) : undefined)
    );
  }

  private async bodyOf(request: WireRequest, operation: RestOperation<Session>): Promise<Json | undefined> {
    const other = await this.definition.readBody?.(request, operation);
    if (other !== undefined || request.body.length === 0) return other;
    return parseJson(request.body.toString(), (cause) => {
      throw this.definition.invalid({ part: "json", cause }, operation);
    });
  }

  private refuseGaps(operation: RestOperation<Session>, query: JsonObject, body: Json | undefined): void {
    const gaps = this.gapsOf(operation);
    const parameter = gaps.query.find((name) => isSet(query[name]));
    if (parameter) throw notImplemented(`the parameter ${parameter} of ${operation.name}`);
    const field = isObject(body) && gaps.body.find((name) => isSet(body[name]));
    if (field) throw notImplemented(`the field ${field} of ${operation.name}`);
  }

  private read(part: "query" | "body", shape: z.ZodType, sent: Json, operation: RestOperation<Session>): unknown {
    const { data, error } = shape.safeParse(sent);
    if (error) throw this.definition.invalid({ part, issues: error.issues, sent }, operation);
    return data;
  }
}
