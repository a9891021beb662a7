import type { Service } from "../services/contract.js";
import type { Table } from "../store/tables.js";
import { type Place, unknownName } from "./problems.js";

/** All that grading needs to know of a service. */
export type ServiceDescription = Pick<Service, "name" | "tables" | "hasOperation">;

/** A table of one service. */
export interface Entity {
  readonly service: string;
  readonly table: string;
  /** `service.table` */
  readonly fullName: string;
  readonly description: Table;
  /** Columns whose changes never matter. */
  readonly ignored: ReadonlySet<string>;
}

export class Entities {
  readonly #byFullName = new Map<string, Entity>();

  constructor(services: readonly ServiceDescription[], ignoreLists: ReadonlyMap<string, readonly string[]>) {
    for (const { name: service, tables } of services) {
      for (const [table, description] of Object.entries(tables)) {
        const fullName = `${service}.${table}`;
        const ignored = new Set(["global", table, fullName].flatMap((key) => ignoreLists.get(key) ?? []));
        this.#byFullName.set(fullName, { service, table, fullName, description, ignored });
      }
    }
  }

  /** The entity of a recorded change. A saved record may name a table that is gone; it still must not be overlooked. */
  of(service: string, table: string): Entity {
    const fullName = `${service}.${table}`;
    const description = { key: [], columns: {} };
    return this.#byFullName.get(fullName) ?? { service, table, fullName, description, ignored: new Set() };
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
}
