import { isDeepStrictEqual } from "node:util";
import type { RowSource } from "../../grading/world.js";
import { MissingBytes, readHeldBytes } from "../../store/bytes.js";
import { quoteName } from "../../store/database.js";
import { qualifiedName } from "../../store/ddl.js";
import type { Column, Json, Row } from "../../store/tables.js";
import type { LockedEnvironment } from "./locked-environment.js";

/** Whether Postgres can be asked for this value without failing. Others are compared once the rows are here. */
function isAskable(column: Column | undefined, value: Json): boolean {
  if (column?.kind === "text") return typeof value === "string" && !value.includes("\0");
  return column?.kind === "integer" && Number.isSafeInteger(value);
}

/** An environment's rows and bytes, for services to say what a run's rows mean. */
export function rowSourceOf(locked: LockedEnvironment): RowSource {
  const { transaction, environment, registry } = locked;
  return {
    async rows(service, name, where) {
      const schema = await locked.schemaOf(service);
      const { key, columns } = registry.table(service, name);
      const entries = Object.entries(where);
      const asked = entries.filter(([column, value]) => isAskable(columns[column], value));
      const conditions = ["true", ...asked.map(([column], index) => `${quoteName(column)} = $${index + 1}`)];
      const { rows } = await transaction.query<Row>(
        `SELECT * FROM ${qualifiedName(schema, name)} WHERE ${conditions.join(" AND ")} ORDER BY ${key.map(quoteName).join(", ")}`,
        asked.map(([, value]) => value),
      );
      return rows.filter((row) => entries.every(([column, value]) => isDeepStrictEqual(row[column], value)));
    },
    async bytes(service, hash) {
      try {
        return (await readHeldBytes(transaction, [environment.id, locked.leaseOf(service)!.versionId], [hash])).get(
          hash,
        );
      } catch (error) {
        if (error instanceof MissingBytes) return undefined;
        throw error;
      }
    },
  };
}
