// Create, read, list, update and delete over one table, for a resource that has no rules of its own.
import type { Kysely } from "kysely";
import { parseTime } from "../../../files/times.js";
import type { Column, Json, Row, Table, Tables } from "../../../store/tables.js";
import type { Ids } from "../../contract.js";
import { ApiError } from "../errors.js";
import { decodeCursor, encodeCursor, pageSize } from "../paging.js";

/** By the API's names for them. Undefined ones are left alone. */
type Fields = Readonly<Record<string, unknown>>;
type Database = Kysely<Record<string, Record<string, unknown>>>;

interface Access {
  readonly db: unknown;
  readonly now: string;
  readonly ids: Ids;
}

export interface CollectionOptions {
  /** By column, the API's name for it, where that is another. */
  readonly fields?: Readonly<Record<string, string>>;
  /** Columns that are stored and never shown. */
  readonly hidden?: readonly string[];
  /** Columns that are left out of a reply when they are null. */
  readonly optional?: readonly string[];
  /** Columns that get the time when a row is added, and those that get it at every write. */
  readonly created?: readonly string[];
  readonly updated?: readonly string[];
}

export interface PageRequest {
  readonly limit?: number;
  /** Any one of these three says where to start. `page` counts from 1. */
  readonly offset?: number;
  readonly page?: number;
  readonly cursor?: string;
}

export interface Page extends Required<Omit<PageRequest, "cursor">> {
  readonly items: Row[];
  readonly total: number;
  /** The cursor of the next page, or null on the last. */
  readonly next: string | null;
}

const [USUAL_PAGE, LARGEST_PAGE] = [100, 1_000];
/** An index cannot hold much more. */
const LONGEST_KEY = 255;

/** `value` as the column holds it, or undefined if it cannot. A path or a query gives everything as text. */
function stored({ kind }: Column, value: unknown): unknown {
  if (value === null) return null;
  if (kind === "json") return JSON.stringify(value);
  const text = String(value);
  if (kind === "integer") return /^-?\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
  if (kind === "number") return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : undefined;
  if (kind === "boolean") return /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : undefined;
  if (kind === "text") return text;
  return parseTime(text)
    ?.toISOString()
    .slice(0, kind === "date" ? 10 : undefined);
}

/** Removes the rows that `where` picks, with those that cannot do without them. */
async function removeRows(db: Database, tables: Tables, name: string, column: string, value: unknown): Promise<void> {
  const key = tables[name]!.key[0]!;
  const gone = await db.selectFrom(name).select(key).where(column, "=", value).orderBy(key).execute();
  if (gone.length > 0) await db.deleteFrom(name).where(column, "=", value).execute();
  for (const [other, { columns }] of Object.entries(tables)) {
    for (const [reference, { references }] of Object.entries(columns)) {
      if (references !== name) continue;
      for (const row of gone) await removeRows(db, tables, other, reference, row[key]);
    }
  }
}

/** A table with a key of one column. Removing a row removes those that refer to it. */
export class Collection {
  private readonly table: Table;
  private readonly key: string;

  constructor(
    private readonly tables: Tables,
    private readonly name: string,
    private readonly options: CollectionOptions = {},
  ) {
    this.table = tables[name]!;
    this.key = this.table.key[0]!;
  }

  /** `scope` is what the path says, and `filters` what the query does. */
  async list(access: Access, scope: Fields = {}, filters: Fields = {}, wanted: PageRequest = {}): Promise<Page> {
    const inScope = this.columnsOf(scope, () => this.notFound());
    await this.requireReferences(access, inScope, 404);
    const matching = this.matching(access, { ...this.columnsOf(filters, unfit), ...inScope });
    const limit = pageSize(wanted.limit, USUAL_PAGE, LARGEST_PAGE);
    const start = wanted.cursor ? Number(decodeCursor(this.name, wanted.cursor)) : wanted.offset;
    const offset = start ?? ((wanted.page ?? 1) - 1) * limit;
    if (!Number.isSafeInteger(offset) || offset < 0) throw new ApiError(400, "invalid_page", "There is no such page");
    let ordered = matching.selectAll();
    for (const column of [...(this.options.created ?? []), this.key]) ordered = ordered.orderBy(column);
    const rows = await ordered.limit(limit).offset(offset).execute();
    const { total } = await matching.select((sql) => sql.fn.countAll<number>().as("total")).executeTakeFirstOrThrow();
    const next = offset + limit < total ? encodeCursor(this.name, String(offset + limit)) : null;
    return {
      items: rows.map((row) => this.shown(row)),
      total,
      next,
      limit,
      offset,
      page: Math.floor(offset / limit) + 1,
    };
  }

  async get(access: Access, where: Fields): Promise<Row> {
    return this.shown(await this.find(access, where));
  }

  async create(access: Access, scope: Fields, fields: Fields): Promise<Row> {
    const { created = [], updated = [] } = this.options;
    const [inScope, given] = [this.columnsOf(scope, () => this.notFound()), this.columnsOf(fields, unfit)];
    await this.requireReferences(access, inScope, 404);
    await this.requireReferences(access, { ...given, ...inScope }, 400);
    const id = given[this.key] ?? (await this.newKey(access));
    if (id === "" || String(id).length > LONGEST_KEY) unfit(this.fieldOf(this.key));
    if (
      await this.matching(access, { [this.key]: id })
        .select(this.key)
        .executeTakeFirst()
    ) {
      throw new ApiError(409, "already_exists", `${this.fieldOf(this.key)}: ${String(id)} is taken`);
    }
    const times = Object.fromEntries([...created, ...updated].map((column) => [column, access.now]));
    const values = { ...times, ...given, ...inScope, [this.key]: id };
    return this.shown(
      await (access.db as Database).insertInto(this.name).values(values).returningAll().executeTakeFirstOrThrow(),
    );
  }

  /** Those of `replaced` that `fields` lacks go back to their defaults, as in a PUT. A key never changes. */
  async update(access: Access, where: Fields, fields: Fields, replaced: readonly string[] = []): Promise<Row> {
    const row = await this.find(access, where);
    const defaults = replaced.map((field) => [field, this.table.columns[this.columnOf(field)]!.default ?? null]);
    const sent = Object.entries(fields).filter(([, value]) => value !== undefined);
    const given = this.columnsOf(Object.fromEntries([...defaults, ...sent]), unfit);
    for (const fixed of [this.key, ...Object.keys(where).map((field) => this.columnOf(field))]) delete given[fixed];
    if (Object.keys(given).length === 0) return this.shown(row);
    await this.requireReferences(access, given, 400);
    const times = Object.fromEntries((this.options.updated ?? []).map((column) => [column, access.now]));
    const update = (access.db as Database).updateTable(this.name).set({ ...given, ...times });
    return this.shown(await update.where(this.key, "=", row[this.key]).returningAll().executeTakeFirstOrThrow());
  }

  /** Gives the row as it was. */
  async remove(access: Access, where: Fields): Promise<Row> {
    const row = await this.find(access, where);
    await removeRows(access.db as Database, this.tables, this.name, this.key, row[this.key]);
    return this.shown(row);
  }

  private async find(access: Access, where: Fields): Promise<Record<string, unknown>> {
    const matching = this.matching(
      access,
      this.columnsOf(where, () => this.notFound()),
    );
    return (await matching.selectAll().orderBy(this.key).executeTakeFirst()) ?? this.notFound();
  }

  private matching({ db }: Access, values: Record<string, unknown>) {
    let select = (db as Database).selectFrom(this.name);
    for (const [column, value] of Object.entries(values)) select = select.where(column, "=", value);
    return select;
  }

  private async newKey(access: Access): Promise<string | number> {
    if (this.table.columns[this.key]!.kind === "text") return access.ids.uuid();
    const last = await this.matching(access, {}).select(this.key).orderBy(this.key, "desc").limit(1).executeTakeFirst();
    const next = Math.max(0, Number(last?.[this.key] ?? 0)) + 1;
    if (!Number.isSafeInteger(next)) throw new ApiError(409, "no_id_left", "The highest id is taken");
    return next;
  }

  private async requireReferences({ db }: Access, values: Record<string, unknown>, status: 400 | 404): Promise<void> {
    for (const [column, value] of Object.entries(values)) {
      const { references } = this.table.columns[column]!;
      if (references === undefined || value === null) continue;
      const key = this.tables[references]!.key[0]!;
      if (await (db as Database).selectFrom(references).select(key).where(key, "=", value).executeTakeFirst()) continue;
      throw new ApiError(status, "not_found", `${this.fieldOf(column)}: there is no such thing in ${references}`);
    }
  }

  private columnsOf(fields: Fields, refuse: (field: string) => never): Record<string, unknown> {
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    return Object.fromEntries(
      given.map(([field, value]) => {
        const name = this.columnOf(field);
        const column = this.table.columns[name]!;
        const kept = stored(column, value);
        return kept === undefined || (kept === null && !column.nullable) ? refuse(field) : [name, kept];
      }),
    );
  }

  private shown(row: Record<string, unknown>): Row {
    const { hidden = [], optional = [] } = this.options;
    const columns = Object.keys(this.table.columns).filter(
      (column) => !hidden.includes(column) && (row[column] !== null || !optional.includes(column)),
    );
    return Object.fromEntries(columns.map((column) => [this.fieldOf(column), row[column] as Json]));
  }

  private fieldOf(column: string): string {
    const { fields = {} } = this.options;
    return Object.hasOwn(fields, column) ? fields[column]! : column;
  }

  private columnOf(field: string): string {
    return Object.entries(this.options.fields ?? {}).find(([, name]) => name === field)?.[0] ?? field;
  }

  private notFound(): never {
    throw new ApiError(404, "not_found", `There is no such thing in ${this.name}`);
  }
}

function unfit(field: string): never {
  throw new ApiError(400, "invalid_request", `${field}: is not a valid value`);
}
