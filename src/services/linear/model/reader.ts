import DataLoader from "dataloader";
import type { Json, Row } from "../../../store/tables.js";
import { UUID } from "../../../uuid.js";
import type { ServiceContext } from "../../contract.js";
import { notFound, tooComplex } from "../errors.js";
import type { EntityTable, LinearTables, Stored, TableName } from "../tables/index.js";
import { entityOf, expressionOf, served } from "./catalogue.js";
import type { Args, Expression, Relation } from "./entity.js";
import { readRelated, wholeList, type Connection } from "./pages.js";
import { allOf, anyOf, matching, Statement, type Match, type Viewpoint } from "./statement.js";
import { Waves } from "./waves.js";

/** Plain lists count for little in a query's complexity, and nesting them multiplies. */
const MAX_LISTED_ROWS = 50_000;

type Loader<Value> = DataLoader<string, Value>;

/** One request's reads: batched, and remembered until something is written. */
export class Reader {
  private readonly waves = new Waves();
  private readonly rows = new Map<TableName, Loader<Row | null>>();
  private readonly derived = new Map<string, Loader<unknown>>();
  private listed = 0;

  constructor(
    private readonly db: ServiceContext<LinearTables>["db"],
    public viewpoint: Viewpoint,
  ) {}

  statement(): Statement {
    return new Statement(this.viewpoint);
  }

  query<R = Row>(statement: Statement, sql: string): Promise<R[]> {
    return this.waves.send(async () => (await this.db.executeQuery<R>(statement.compile(sql))).rows);
  }

  /** The row with this id, archived or not, if the viewer may see it. */
  load<Name extends EntityTable>(table: Name, id: string): Promise<Stored<Name> | null> {
    return this.rowLoader(table).load(id) as Promise<Stored<Name> | null>;
  }

  async get<Name extends EntityTable>(table: Name, id: string): Promise<Stored<Name>> {
    const row = await this.load(table, id);
    if (!row) throw notFound(entityOf(table).type);
    return row;
  }

  /** As `load`, by id or by any other key that the entity has, such as `ENG-12`. */
  async lookUp<Name extends EntityTable>(table: Name, key: string): Promise<Stored<Name> | null> {
    const { otherKeys = [] } = entityOf(table);
    if (UUID.test(key)) return (await this.load(table, key)) ?? this.load(table, key.toLowerCase());
    if (otherKeys.length === 0) return this.load(table, key);
    for (const [attempt, otherKey] of otherKeys.entries()) {
      const statement = this.statement();
      const named = otherKey("t", statement, key);
      if (!named && attempt > 0) continue;
      const isId = `t.id = ${statement.value(key)}`;
      const where = allOf(anyOf(isId, named), served(table, "t", statement, true));
      const sql = `SELECT * FROM ${table} t WHERE ${where} ORDER BY ${isId} DESC, t.id LIMIT 1`;
      const [row] = await this.query<Stored<Name>>(statement, sql);
      if (row) return row;
    }
    return null;
  }

  async find<Name extends EntityTable>(table: Name, key: string): Promise<Stored<Name>> {
    const row = await this.lookUp(table, key);
    if (!row) throw notFound(entityOf(table).type);
    return row;
  }

  /** For rules, which hold whoever is looking: every matching row, hidden or not, oldest first. */
  where<Name extends EntityTable>(
    table: Name,
    match: Match<Stored<Name>>,
    { archivedToo = false, limit }: { archivedToo?: boolean; limit?: number } = {},
  ): Promise<Stored<Name>[]> {
    const statement = this.statement();
    const where = allOf(matching(match, "t", statement), !archivedToo && `t."archivedAt" IS NULL`);
    return this.query(
      statement,
      `SELECT * FROM ${table} t WHERE ${where} ORDER BY t."createdAt", t.id LIMIT ${limit ?? "ALL"}`,
    );
  }

  async exists<Name extends EntityTable>(table: Name, match: Match<Stored<Name>>): Promise<boolean> {
    return (await this.where(table, match, { limit: 1 })).length > 0;
  }

  /** The value of one of an entity's expressions. All that are asked of a table together take one statement. */
  evaluate(table: EntityTable, id: string, name: string): Promise<Json> {
    const loader = this.loader(table, async (keys) => {
      const wanted = keys.map((key) => JSON.parse(key) as [id: string, name: string]);
      const statement = this.statement();
      const values = [...new Set(wanted.map(([, field]) => field))].map(
        (field) => `${(expressionOf(table, field) as Expression).sql("t", statement)} AS "${field}"`,
      );
      const ids = statement.array([...new Set(wanted.map(([rowId]) => rowId))]);
      const rows = await this.query(
        statement,
        `SELECT t.id, ${values.join(", ")} FROM ${table} t WHERE t.id = ANY(${ids})`,
      );
      const byId = new Map(rows.map((row) => [row.id, row]));
      return wanted.map(([rowId, field]) => byId.get(rowId)?.[field] ?? null);
    });
    return loader.load(JSON.stringify([id, name]));
  }

  /** A page of the relation `name` of a row. */
  related(table: EntityTable, id: string, name: string, args: Args, columns?: readonly string[]): Promise<Connection> {
    const batch = (ids: readonly string[]): Promise<Connection[]> =>
      readRelated(this, { table, ids }, relationOf(table, name), { args, columns });
    return this.loader(JSON.stringify([table, name, args, columns]), batch).load(id);
  }

  /** The whole of the relation `name` of a row. */
  async list<R = Row>(table: EntityTable, id: string, name: string, args: Args = {}): Promise<R[]> {
    const relation = relationOf(table, name);
    const batch = (ids: readonly string[]): Promise<Connection[]> =>
      readRelated(this, { table, ids }, relation, { args, ...wholeList(relation) });
    const { nodes } = await this.loader(JSON.stringify([table, name, args]), batch).load(id);
    return this.counted(nodes) as R[];
  }

  /** To be called on each plain list that is served. */
  counted<R>(rows: R[]): R[] {
    this.listed += rows.length;
    if (this.listed > MAX_LISTED_ROWS) throw tooComplex(`Its lists hold more than ${MAX_LISTED_ROWS} items.`);
    return rows;
  }

  remember(table: EntityTable, row: { id: string }): void {
    this.rowLoader(table).prime(row.id, row as Row);
  }

  /** Drops what a write to `table`, or to any, may have made stale. */
  forget(table?: TableName): void {
    if (table) this.rows.delete(table);
    else this.rows.clear();
    this.derived.clear();
  }

  close(): Promise<void> {
    return this.waves.close();
  }

  private rowLoader(table: EntityTable): Loader<Row | null> {
    let loader = this.rows.get(table);
    if (!loader) {
      loader = new DataLoader(async (ids) => {
        const statement = this.statement();
        const where = `t.id = ANY(${statement.array(ids)}) AND ${served(table, "t", statement, true)}`;
        const byId = new Map(
          (await this.query(statement, `SELECT * FROM ${table} t WHERE ${where}`)).map((row) => [row.id, row]),
        );
        return ids.map((id) => byId.get(id) ?? null);
      });
      this.rows.set(table, loader);
    }
    return loader;
  }

  private loader<Value>(key: string, batch: (keys: readonly string[]) => Promise<Value[]>): Loader<Value> {
    if (!this.derived.has(key)) this.derived.set(key, new DataLoader(batch));
    return this.derived.get(key) as Loader<Value>;
  }
}

const relationOf = (table: EntityTable, name: string): Relation => entityOf(table).relations?.[name] as Relation;
