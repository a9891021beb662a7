// Pages a list as a Relay connection.
import { ApiError } from "../../kit/errors.js";
import { lazy } from "../../kit/lazy.js";
import { decodeCursor, encodeCursor } from "../../kit/paging.js";
import { type Listing, listingOf } from "../model/listing.js";

const LARGEST_PAGE = 100;
/** These two give a pull request's commits and timeline whole. */
const LARGER_PAGES: Readonly<Record<string, number>> = { commits: 250, timelineItems: 250 };
const CURSORS = "cursor:v2";

export const PAGE_ARGUMENTS = ["first", "last", "after", "before"];

export interface PageArguments {
  readonly first?: number;
  readonly last?: number;
  readonly after?: string;
  readonly before?: string;
}

/** What a connection's resolver gives, unless a plain list of nodes will do. */
export class Paged<Item> {
  constructor(
    readonly items: readonly Item[] | Listing<Item>,
    readonly nodeOf: (item: Item) => unknown,
    /** Further fields of the connection, and of each edge. */
    readonly more: { readonly fields?: object; edge?(item: Item): object } = {},
  ) {}
}

const refused = (code: string, message: string): ApiError => new ApiError(400, code, message);

function checkSizes(name: string, { first, last }: PageArguments): void {
  const [size, which, largest] = [
    first ?? last,
    first === undefined ? "last" : "first",
    LARGER_PAGES[name] ?? LARGEST_PAGE,
  ];
  const connection = `the \`${name}\` connection`;
  if (size === undefined)
    throw refused(
      "MISSING_PAGINATION_BOUNDARIES",
      `You must provide a \`first\` or \`last\` value to properly paginate ${connection}.`,
    );
  if (first !== undefined && last !== undefined)
    throw refused(
      "INVALID_PAGINATION",
      `Passing both \`first\` and \`last\` to paginate ${connection} is not supported.`,
    );
  if (size < 0) throw refused("INVALID_PAGINATION", `\`${which}\` on ${connection} cannot be less than zero.`);
  if (size > largest)
    throw refused(
      "EXCESSIVE_PAGINATION",
      `Requesting ${size} records on ${connection} exceeds the \`${which}\` limit of ${largest} records.`,
    );
}

/** How many items come before the cursor's, with that one. */
async function placeOf<Item>(cursor: string, { marks }: Listing<Item>): Promise<number> {
  const key = decodeCursor(CURSORS, cursor, "base64") ?? "";
  if (!(marks ? /^-?[\d.]+ \d+$/ : /^[1-9]\d{0,8}$/).test(key))
    throw refused("INVALID_CURSOR_ARGUMENTS", `\`${cursor.slice(0, 100)}\` does not appear to be a valid cursor.`);
  return marks ? marks.countUpTo(key) : Number(key);
}

/** Nothing is read until it is selected. `listsItems` says whether nodes or edges are, which takes a page size. */
export function connectionOf<Item>(
  name: string,
  given: Paged<Item> | readonly Item[],
  page: PageArguments,
  listsItems: boolean,
): object {
  const { items, nodeOf, more } = given instanceof Paged ? given : new Paged(given, (item) => item);
  const { first, last, after, before } = page;
  if (listsItems || (first ?? last) !== undefined) checkSizes(name, page);
  const listing = listingOf(items);
  const totalCount = lazy(() => listing.count());
  const read = lazy(async () => {
    const from = after ? await placeOf(after, listing) : 0;
    const to = before ? (await placeOf(before, listing)) - 1 : last === undefined ? Infinity : await totalCount();
    const start = last === undefined ? from : Math.max(from, to - last);
    const size = Math.max(0, Math.min(first ?? last ?? LARGEST_PAGE, to - start));
    const rows = await listing.slice(start, size + 1);
    const shown = rows.slice(0, size);
    const cursors = shown.map((item, index) =>
      encodeCursor(CURSORS, listing.marks?.of(item) ?? String(start + index + 1), "base64"),
    );
    return { shown, cursors, hasNextPage: rows.length > size, hasPreviousPage: start > 0 };
  });
  return {
    totalCount,
    nodes: async () => Promise.all((await read()).shown.map(nodeOf)),
    async edges() {
      const { shown, cursors } = await read();
      return shown.map((item, index) => ({ cursor: cursors[index], node: () => nodeOf(item), ...more.edge?.(item) }));
    },
    async pageInfo() {
      const { cursors, hasNextPage, hasPreviousPage } = await read();
      return { hasNextPage, hasPreviousPage, startCursor: cursors[0] ?? null, endCursor: cursors.at(-1) ?? null };
    },
    ...more.fields,
  };
}
