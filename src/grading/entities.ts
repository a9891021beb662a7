import type { Service } from "../services/contract.js";
import type { TableGrading, World } from "../services/grading.js";
import { type Column, json, type Json, type Row, type Table, text } from "../store/tables.js";
import { type Place, unknownName } from "./problems.js";

/** All that grading needs to know of a service. */
export type ServiceDescription = Pick<Service, "name" | "tables" | "hasOperation" | "grading">;

export const VISIBLE_TEXT = "visible_text";
export const ABOUT = "about";

type Deriver = (row: Row, world: World) => Json | Promise<Json>;

/** A table of one service, stored or derived. */
export interface Entity {
  readonly service: string;
  readonly table: string;
  /** `service.table` */
  readonly fullName: string;
  readonly description: Table;
  readonly isDerived: boolean;
  readonly grading: TableGrading;
  /** The columns that are not stored, and how each is made. */
  readonly derived: Readonly<Record<string, Column>>;
  readonly derivers: Readonly<Record<string, Deriver>>;
  /** Columns whose changes never matter. */
  readonly ignored: ReadonlySet<string>;
}

function derivedColumns({ columns }: Table, grading: TableGrading): Pick<Entity, "derived" | "derivers"> {
  const all = Object.entries({
    ...(grading.text && { [VISIBLE_TEXT]: { column: text(), value: grading.text.bind(grading) } }),
    ...(grading.about && { [ABOUT]: { column: json("textList")(), value: grading.about.bind(grading) } }),
    ...grading.derived,
  }).filter(([name]) => !Object.hasOwn(columns, name));
  return {
    derived: Object.fromEntries(all.map(([name, { column }]) => [name, column])),
    derivers: Object.fromEntries(all.map(([name, derived]) => [name, derived.value.bind(derived)])),
  };
}

export class Entities {
  readonly #byFullName = new Map<string, Entity>();

  constructor(
    readonly services: readonly ServiceDescription[],
    ignoreLists: ReadonlyMap<string, readonly string[]>,
  ) {
    for (const { name: service, tables, grading: { tables: graded = {}, derivedTables = {} } = {} } of services) {
      const add = (table: string, description: Table, grading: TableGrading, isDerived: boolean): void => {
        const fullName = `${service}.${table}`;
        const ignored = new Set(["global", table, fullName].flatMap((key) => ignoreLists.get(key) ?? []));
        const entity = { service, table, fullName, description, isDerived, grading, ignored };
        this.#byFullName.set(fullName, { ...entity, ...derivedColumns(description, grading) });
      };
      for (const [table, description] of Object.entries(tables))
        add(table, description, (graded[table] ?? {}) as TableGrading, false);
      for (const [table, derived] of Object.entries(derivedTables)) add(table, derived.table, derived, true);
    }
  }

  /** The entity of a recorded change. A saved record may name a table that is gone; it still must not be overlooked. */
  of(service: string, table: string): Entity {
    const fullName = `${service}.${table}`;
    const blank = { description: { key: [], columns: {} }, isDerived: false, grading: {}, derived: {}, derivers: {} };
    return this.#byFullName.get(fullName) ?? { service, table, fullName, ...blank, ignored: new Set() };
  }

  /** The entity that a spec names. */
  find(name: string, place: Place): Entity | undefined {
    const all = [...this.#byFullName.values()];
    const found = all.filter(({ table, fullName }) => name === table || name === fullName);
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      return place.report(`several services have "${name}"; write ${found.map((one) => one.fullName).join(" or ")}`);
    }
    const known = all.map((entity) => (name.includes(".") ? entity.fullName : entity.table));
    return place.report(unknownName("table", name, new Set(known)));
  }

  identifierAt(url: URL): string | undefined {
    return this.services.map(({ grading }) => grading?.identifierAt?.(url)).find(Boolean);
  }
}
