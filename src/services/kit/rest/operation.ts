// Declares one operation of a REST API: once, for routing, faults, `call` assertions, gaps and coverage.
import { z } from "zod";
import type { WireRequest } from "../../contract.js";

type ParameterNames<Route extends string> = Route extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends `+${infer Plain}` ? Plain : Name) | ParameterNames<Rest>
  : never;

export interface RestInput<Route extends string, Query extends z.ZodRawShape, Body> {
  readonly params: Readonly<Record<ParameterNames<Route>, string>>;
  readonly query: z.output<z.ZodObject<Query>>;
  readonly body: Body;
  readonly request: WireRequest;
}

interface Description {
  /** The vendor's name for it. Several routes may share one. */
  readonly name: string;
  /** Under `strictAuth` the token needs one of these. The service's `open` checks them. */
  readonly scopes?: readonly string[];
  /** Parameters and fields of the vendor's that change nothing here, and so are accepted and no gap. */
  readonly ignores?: readonly string[];
  /** Parameters and fields that are gaps, besides those that the vendor describes and this operation does not declare. */
  readonly gaps?: readonly string[];
  /** A known difference from the vendor, for the coverage page. */
  readonly differences?: string;
}

export interface RestOperation<Session> extends Description {
  readonly route: string;
  readonly query: z.ZodObject;
  /** Without it the body is not read, and the operation may read `request.body` as it likes. */
  readonly body?: z.ZodType;
  readonly status?: number;
  run(input: RestInput<string, z.ZodRawShape, unknown>, session: Session): Promise<unknown>;
}

export type OperationMaker<Session> = <
  Route extends string,
  Query extends z.ZodRawShape = Record<never, never>,
  Body extends z.ZodType = z.ZodUndefined,
>(
  definition: Description & {
    /** As in `GET /repos/{owner}/{repo}/contents/{+path}`, where `{+path}` may hold slashes. */
    readonly route: Route;
    readonly query?: Query;
    readonly body?: Body;
    /** Of success: 200, or 204 where `run` gives nothing. */
    readonly status?: number;
    /** Gives what is to be sent as JSON, or a `Reply`, or throws an `ApiError`. */
    run(input: RestInput<Route, Query, z.output<Body>>, session: Session): Promise<unknown>;
  },
) => RestOperation<Session>;

/** Gives the function with which a service declares its operations, typed for its own session. */
export function operationMaker<Session>(): OperationMaker<Session> {
  return (definition) => ({ ...definition, query: z.object(definition.query ?? {}) }) as RestOperation<Session>;
}

// A parameter arrives as text, or as a list if it is repeated.
const last = (value: unknown): unknown => (Array.isArray(value) ? value.at(-1) : value);
const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());
const asFlag = (value: unknown): unknown =>
  /^(true|1)$/i.test(String(value)) ? true : /^(false|0)$/i.test(String(value)) ? false : value || undefined;
const asInteger = (value: unknown): unknown =>
  /^-?\d{1,15}$/.test(String(value)) ? Number(value) : value || undefined;

/** Query parameters. All may be left out. */
export const parameter = {
  text: z.preprocess(last, z.string().optional()).optional(),
  flag: z.preprocess((value) => asFlag(last(value)), z.boolean().optional()).optional(),
  integer: z.preprocess((value) => asInteger(last(value)), z.int().optional()).optional(),
  /** `a=1&a=2`. */
  repeated: z.preprocess(listOf, z.array(z.string())).default([]),
  /** `a=1,2`, which may be repeated too. */
  commaList: z
    .preprocess(
      (value) =>
        listOf(value).flatMap((text) =>
          String(text)
            .split(",")
            .map((item) => item.trim())
            .filter(Boolean),
        ),
      z.array(z.string()),
    )
    .default([]),
  oneOf: <const Values extends readonly [string, ...string[]]>(
    ...values: Values
  ): z.ZodOptional<z.ZodType<Values[number] | undefined>> =>
    z.preprocess((value) => last(value) || undefined, z.enum(values).optional()).optional(),
};
