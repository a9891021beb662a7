import type { JSX } from "preact";
import type { Json } from "../../store/tables.js";
import { clip, moment, textOf } from "../model/format.js";
import type { World } from "../model/world.js";
import { LongText } from "../ui/json.js";

interface ValueProps {
  world: World;
  table: string;
  column: string;
  value: Json | undefined;
  /** For a table's cell. */
  brief?: boolean;
}

export function Value({ world, table, column, value, brief = false }: ValueProps): JSX.Element {
  if (value == null) return <span class="faint">null</span>;
  if (value === "") return <span class="faint">empty</span>;
  const { key = [], columns = {} } = world.tables[table] ?? {};
  const { kind, references } = columns[column] ?? {};
  if (kind === "time") return <span title={textOf(value)}>{moment(value)}</span>;
  const isOwnId = key.length === 1 && key[0] === column && !references;
  const mayBeId = !isOwnId && typeof value === "string" && /(_id|Id)$/.test(column);
  const name = references ? world.name(references, value) : mayBeId ? world.nameOfId(value) : undefined;
  if (name !== undefined && name !== value) {
    return (
      <span class="named" title={textOf(value)}>
        {clip(name, 80)}
      </span>
    );
  }
  const named = Array.isArray(value) ? value.map((id) => (typeof id === "string" && world.nameOfId(id)) || id) : value;
  const text = textOf(named);
  return (
    <span class={isOwnId || typeof value !== "string" ? "mono" : "prose"}>
      {brief ? clip(text, 120) : <LongText text={text} limit={600} />}
    </span>
  );
}
