// What the descriptions of entities need of a session, which is itself built on them.
import type { Json, Row } from "../../../store/tables.js";
import type { EntityTable, Stored } from "../tables/index.js";
import type { Statement } from "./statement.js";

export interface Querier {
  statement(): Statement;
  query<R = Row>(statement: Statement, sql: string): Promise<R[]>;
}

export interface Viewing {
  readonly now: string;
  readonly viewer: { readonly id: string; readonly urlKey: string };
  readonly read: Querier & {
    load<Name extends EntityTable>(table: Name, id: string): Promise<Stored<Name> | null>;
    get<Name extends EntityTable>(table: Name, id: string): Promise<Stored<Name>>;
    list<R = Row>(table: EntityTable, id: string, name: string): Promise<R[]>;
    evaluate(table: EntityTable, id: string, name: string): Promise<Json>;
    counted<R>(rows: R[]): R[];
  };
}
