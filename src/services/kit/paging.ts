/** A cursor names its list and the key that the next page starts from, so a page costs the same anywhere. */
export function encodeCursor(list: string, key: string, encoding: "base64" | "base64url" = "base64url"): string {
  return Buffer.from(`${list}:${key}`).toString(encoding);
}

/** Undefined if `cursor` is not one of this list's. */
export function decodeCursor(
  list: string,
  cursor: string,
  encoding: "base64" | "base64url" = "base64url",
): string | undefined {
  const key = Buffer.from(cursor, encoding)
    .toString()
    .slice(list.length + 1);
  return encodeCursor(list, key, encoding) === cursor && key !== "" && !key.includes("\0") ? key : undefined;
}

export function pageSize(limit: number | undefined, usual: number, most: number): number {
  return limit === undefined || limit <= 0 ? usual : Math.min(limit, most);
}

/** Cuts a page from rows that were fetched with one to spare. `next` is the first row of the page after. */
export function cutPage<Row>(rows: readonly Row[], size: number): { rows: Row[]; next: Row | undefined } {
  return { rows: rows.slice(0, size), next: rows[size] };
}
