import type { z } from "zod";
import type { WireResponse } from "../services/contract.js";
import { jsonInSlices } from "../services/kit/long-json.js";
import type { Json } from "../store/tables.js";
import type { Platform } from "./platform.js";

export interface RouteInput<Body, Query> {
  readonly platform: Platform;
  readonly params: Readonly<Record<string, string>>;
  readonly body: Body;
  readonly query: Query;
  /** The body as it was sent. */
  readonly bytes: Buffer;
  /** The server's address as the caller wrote it. */
  readonly base: URL;
}

interface RouteDescription<Body, Query> {
  readonly method: "get" | "post" | "delete";
  /** With parameters as `{name}`. */
  readonly path: string;
  readonly summary: string;
  /** Of a success; 200 by default. */
  readonly status?: 200 | 201;
  /** Needs no API key. */
  readonly open?: boolean;
  /** A member that is null counts as left out. An unknown one is ignored, unless it looks like a misspelling. */
  readonly body?: z.ZodType<Body>;
  /** The route is given the bytes alone, and checks them against `body` itself. */
  readonly readsOwnBody?: boolean;
  readonly query?: z.ZodType<Query>;
}

type DeepReadonly<T> = Json extends T ? T : T extends object ? { readonly [K in keyof T]: DeepReadonly<T[K]> } : T;

/** One description serves routing, validation and the OpenAPI document. */
export interface Route<Body = unknown, Query = unknown> extends RouteDescription<Body, Query> {
  /** The schema of a JSON reply, or the media type of any other. */
  readonly reply: z.ZodType | string;
  respond(input: RouteInput<Body, Query>): Promise<WireResponse>;
}

const JSON_HEADERS = { "content-type": "application/json" };

export function jsonResponse(status: number, value: unknown): WireResponse {
  return { status, headers: JSON_HEADERS, body: JSON.stringify(value) };
}

export function jsonRoute<Reply extends z.ZodType, Body = undefined, Query = undefined>(
  route: RouteDescription<Body, Query> & {
    readonly reply: Reply;
    handle(input: RouteInput<Body, Query>): Promise<DeepReadonly<z.output<Reply>>>;
  },
): Route<Body, Query> {
  const status = route.status ?? 200;
  return {
    ...route,
    respond: async (input) => ({ status, headers: JSON_HEADERS, body: await jsonInSlices(await route.handle(input)) }),
  };
}

export function textRoute(
  route: RouteDescription<undefined, undefined> & {
    readonly reply: string;
    handle(input: RouteInput<undefined, undefined>): Promise<string>;
  },
): Route<undefined, undefined> {
  const headers = { "content-type": route.reply };
  return { ...route, respond: async (input) => ({ status: 200, headers, body: await route.handle(input) }) };
}
