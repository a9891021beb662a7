// Tables that each of Google's services holds under a name of its own.
import { boolean, bytes, integer, json, text, time, type Table } from "../../store/tables.js";

const tokenColumns = {
  /** An access token, a refresh token, or a service account's address. */
  token: text(),
  /** `access`, `refresh` or `service_account`. */
  type: text({ default: "access" }),
  /** Whom it acts as. A service account needs none: it acts as its JWT's `sub`. */
  user_id: text({ nullable: true }),
  /** Null grants every scope. */
  scopes: json("textList")({ nullable: true }),
  is_revoked: boolean({ default: false }),
  expires_at: time({ nullable: true }),
};

export type TokensTable = { readonly key: readonly ["token"]; readonly columns: typeof tokenColumns };

export function tokensTable(usersTable: string): TokensTable {
  return { key: ["token"], columns: { ...tokenColumns, user_id: { ...tokenColumns.user_id, references: usersTable } } };
}

/** Resumable uploads under way. Part 0 holds what began the upload, and the others its bytes. */
export const uploadsTable = {
  key: ["id", "part"],
  bookkeeping: true,
  columns: {
    id: text(),
    part: integer(),
    start: json()({ nullable: true }),
    content: bytes({ nullable: true }),
    size: integer({ default: 0 }),
  },
} as const satisfies Table;
