import type { ComponentType } from "preact";
import type { Json, Row } from "../../store/tables.js";
import { type RowChange, rowId, type RowsByService, type Schemas } from "./changes.js";
import { groupBy, textOf } from "./format.js";
import type { Path } from "./route.js";

function cached<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key)!;
}

export interface ViewProps {
  readonly world: World;
  /** The view's own address, and what follows it. */
  readonly base: Path;
  readonly path: readonly string[];
}

/** How a service is shown. With none of these it gets plain tables, and rows go by their `name` or `title`. */
export interface ServiceView {
  /** Where the service's name with a capital will not do. */
  readonly label?: string;
  readonly View?: ComponentType<ViewProps>;
  /** What a person would call a row. */
  nameOf?(table: string, row: Row, world: World): string | undefined;
  /** Where in `View` a row can be seen. */
  pathOf?(table: string, row: Row, world: World): Path | undefined;
  /** If an address in `View` names something that is not there, what kind of thing that is. */
  missingAt?(path: readonly string[], world: World): string | undefined;
}

/** One service's rows, with what was done to them. Removed rows are still here, so that they can be shown as such. */
export class World {
  private readonly changesById: Map<string, RowChange>;
  private readonly lists = new Map<string, Row[]>();
  private readonly indexes = new Map<string, Map<Json | undefined, Row[]>>();

  constructor(
    readonly service: string,
    readonly view: ServiceView,
    private readonly schemas: Schemas,
    private readonly allRows: RowsByService,
    readonly changes: readonly RowChange[],
    /** False when the rows are good only for their names, or only the changed ones are known. */
    readonly isWhole: boolean,
  ) {
    this.changesById = new Map(changes.map((change) => [change.id, change]));
  }

  get tables(): Schemas[string] {
    return this.schemas[this.service] ?? {};
  }

  rows(table: string): readonly Row[] {
    return cached(this.lists, table, () => {
      const others = this.changes.filter(
        (one) => one.table === table && (!(this.service in this.allRows) || one.type === "removed"),
      );
      return [...(this.allRows[this.service]?.[table] ?? []), ...others.map(({ row }) => row)];
    });
  }

  where(table: string, column: string, value: Json | undefined): readonly Row[] {
    const index = cached(this.indexes, `${table} ${column}`, () => groupBy(this.rows(table), (row) => row[column]));
    return index.get(value) ?? [];
  }

  find(table: string, id: Json | undefined): Row | undefined {
    const [key, ...more] = this.tables[table]?.key ?? [];
    return key === undefined || more.length > 0 || id == null ? undefined : this.where(table, key, id)[0];
  }

  idOf(table: string, row: Row): string {
    return rowId(this.schemas, this.service, table, row);
  }

  changeOf(table: string, row: Row): RowChange | undefined {
    return this.changesById.get(this.idOf(table, row));
  }

  /** The change to a row, unless it is mere bookkeeping. */
  markOf(table: string, row: Row): RowChange | undefined {
    const change = this.changeOf(table, row);
    return change?.bookkeeping ? undefined : change;
  }

  nameOfRow(table: string, row: Row): string | undefined {
    const name = this.view.nameOf?.(table, row, this) ?? textOf(row.name ?? row.title);
    return name || undefined;
  }

  /** The name of the row with this id, or else the id. */
  name(table: string, id: Json | undefined): string {
    const row = this.find(table, id);
    return (row && this.nameOfRow(table, row)) ?? textOf(id);
  }

  /** The name of whatever has this id, in any table. */
  nameOfId(id: string): string | undefined {
    if (id.length < 3 || id.length > 64) return undefined;
    for (const table in this.tables) {
      const row = this.find(table, id);
      if (row) return this.nameOfRow(table, row);
    }
    return undefined;
  }
}
