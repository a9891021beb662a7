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

/** How a value reads: a time in words, and names in place of ids. */
export function readingOf({ world, table, column, value }: ValueProps): { text: string; look: string } {
  if (value == null || value === "") return { text: value === "" ? "empty" : "null", look: "faint" };
  const { key = [], columns = {} } = world.tables[table] ?? {};
  const { kind, references } = columns[column] ?? {};
  if (kind === "time") return { text: moment(value), look: "time" };
  const isOwnId = key.length === 1 && key[0] === column && !references;
  const mayBeId = !isOwnId && typeof value === "string" && /(_id|Id)$/.test(column);
  const name = references ? world.name(references, value) : mayBeId ? world.nameOfId(value) : undefined;
  if (name !== undefined && name !== value) return { text: name, look: "named" };
  const named = Array.isArray(value) ? value.map((id) => (typeof id === "string" && world.nameOfId(id)) || id) : value;
  return { text: textOf(named), look: isOwnId || typeof value !== "string" ? "mono" : "prose" };
}

export function Value(props: ValueProps): JSX.Element {
  const { text, look } = readingOf(props);
  if (look === "time" || look === "named") {
    return (
      <span class={look} title={textOf(props.value)}>
        {clip(text, 80)}
      </span>
    );
  }
  return <span class={look}>{props.brief ? clip(text, 120) : <LongText text={text} limit={600} />}</span>;
}
