// What GitHub's operations are declared with.
import { z } from "zod";
import { parseTime } from "../../../files/times.js";
import type { WireRequest } from "../../contract.js";
import { operationMaker, parameter, type RestOperation } from "../../kit/rest/operation.js";
import { type Listing, listingOf } from "../model/listing.js";
import { openRepo, type Repo } from "../model/repo.js";
import type { Session } from "../session.js";

export const operation = operationMaker<Session>();
/** Its route is what follows `/repos/{owner}/{repo}`, and it is given that repository. */
export const inRepo = operationMaker<Repo>();

export function underRepository(
  operations: readonly RestOperation<Repo>[],
  prefix = "/repos",
): RestOperation<Session>[] {
  return operations.map((one) => ({
    ...one,
    route: one.route.replace(" ", ` ${prefix}/{owner}/{repo}`).replace(/\/$/, ""),
    run: async (input, session) =>
      one.run(input, await openRepo(session, input.params as { owner: string; repo: string })),
  }));
}

/** A value to be sent as JSON, with a status or headers of its own. */
export class Answer {
  constructor(
    readonly value: unknown,
    readonly status?: number,
    readonly headers: Readonly<Record<string, string>> = {},
  ) {}
}

const [USUAL_PAGE, LARGEST_PAGE] = [30, 100];

export function pageAsked({ url }: WireRequest, usual = USUAL_PAGE): { page: number; size: number } {
  const whole = (name: string): number => Math.min(Math.max(parseInt(url.searchParams.get(name) ?? "") || 0, 0), 1e9);
  return { page: whole("page") || 1, size: Math.min(whole("per_page") || usual, Math.max(usual, LARGEST_PAGE)) };
}

interface PageOptions {
  /** Puts the page in an object. */
  wrap?(items: unknown[], total: number): unknown;
  readonly usualSize?: number;
  /** How far into the list the links lead. */
  readonly most?: number;
}

/** The page that a request asks for, with links to the others. */
export async function paged<Item>(
  { request }: { readonly request: WireRequest },
  items: readonly Item[] | Listing<Item>,
  render: (items: Item[]) => unknown[] | Promise<unknown[]>,
  { wrap, usualSize, most = Infinity }: PageOptions = {},
): Promise<Answer> {
  const [listing, { page, size }] = [listingOf(items), pageAsked(request, usualSize)];
  const rows = await listing.slice((page - 1) * size, size + 1);
  const isWhole = page === 1 && rows.length <= size;
  const [shown, total] = await Promise.all([render(rows.slice(0, size)), isWhole ? rows.length : listing.count()]);
  const last = Math.max(1, Math.ceil(Math.min(total, most) / size));
  const pages = {
    prev: page > 1 && page - 1,
    next: page < last && page + 1,
    last: page !== last && last,
    first: page > 1 && 1,
  };
  const links = Object.entries(pages).flatMap(([relation, number]) => {
    if (!number) return [];
    const query = new URLSearchParams(request.url.searchParams);
    query.set("page", String(number));
    return `<${request.directBase ?? request.url.origin}${request.url.pathname}?${query}>; rel="${relation}"`;
  });
  return new Answer(wrap ? wrap(shown, total) : shown, undefined, links.length > 0 ? { link: links.join(", ") } : {});
}

/** For `paged`, from a function that renders one. */
export const each =
  <Item>(render: (item: Item) => unknown) =>
  (items: Item[]): Promise<unknown[]> =>
    Promise.all(items.map(render));

export const counted = (name: string): PageOptions => ({
  wrap: (items, total_count) => ({ total_count, [name]: items }),
});

/** The form that the Accept header asks for, as in `application/vnd.github.v3.diff`. */
export function mediaOf({ headers }: WireRequest): string | undefined {
  return /application\/vnd\.github(?:\.v3)?\.(raw|html|text-match|text|full|diff|patch|sha|object|star)\b/.exec(
    headers.accept ?? "",
  )?.[1];
}

export const time = z
  .string()
  .transform((text) => parseTime(text)?.toISOString())
  .pipe(z.string("not a valid ISO 8601 time"));
export const timeParameter = parameter.text
  .transform((text) => text || undefined)
  .pipe(time.optional())
  .optional();
export const direction = parameter.oneOf("asc", "desc");
/** GitHub reads a number that is sent as text. */
export const whole = z.preprocess(
  (value) => (typeof value === "string" && /^\d{1,15}$/.test(value) ? Number(value) : value),
  z.int(),
);
export const short = z.string().max(1024);
/** Null means the same as leaving it out. */
export const optional = <Shape extends z.ZodType>(
  shape: Shape,
): z.ZodOptional<z.ZodType<z.output<Shape> | undefined>> =>
  z.preprocess((value) => value ?? undefined, shape.optional()).optional() as never;
