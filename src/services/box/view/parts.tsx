import type { JSX } from "preact";
import { isObject, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import { highlight } from "../../../inspector/recording/links.js";
import { Badge } from "../../../inspector/ui/basics.js";
import type { Row } from "../../../store/tables.js";
import { inviteeOf } from "./names.js";

const SHAPES: Readonly<Record<string, string>> = {
  folder: "M1.5 3.5h4.7l1.5 1.7h6.8v8.3h-13z",
  file: "M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3",
  web_link: "M4 1.5h8v13l-4-3-4 3z",
  hubs: "M2 2h5v5H2zM9 2h5v5H9zM2 9h5v5H2zM9 9h5v5H9z",
};
const AUDIENCES: Readonly<Record<string, string>> = {
  open: "Anyone with the link",
  company: "Company link",
  collaborators: "Invited people only",
};

export const ItemIcon = ({ type }: { type: string }): JSX.Element => (
  <svg class={`icon box-${type}`} viewBox="0 0 16 16" aria-hidden="true">
    <path d={SHAPES[type]} />
  </svg>
);

/** Tags, the shared link, and whether the item is locked or trashed. */
export function Marks({ item }: { item: Row }): JSX.Element {
  const access = isObject(item.shared_link) ? textOf(item.shared_link.access) : undefined;
  return (
    <span class="chips">
      {item.item_status === "trashed" && <Badge tone="removed">In the trash</Badge>}
      {access && <Badge tone={access === "open" ? "gap" : ""}>{AUDIENCES[access]}</Badge>}
      {item.lock && <Badge>Locked</Badge>}
      {Array.isArray(item.tags) && item.tags.map((tag) => <span class="chip">{textOf(tag)}</span>)}
    </span>
  );
}

export const rowsOn = (world: World, table: string, item: Row): Row[] =>
  world.where(table, "item_id", item.id).filter(({ item_type }) => item_type === item.type);

export function Collaborators({ items, world }: { items: readonly Row[]; world: World }): JSX.Element {
  return (
    <span class="chips">
      {items
        .flatMap((item) => rowsOn(world, "box_collaborations", item))
        .map((row) => (
          <span class={`chip ${highlight(world.markOf("box_collaborations", row))}`}>
            {inviteeOf(row, world)}
            <span class="faint">
              {row.status === "accepted" ? textOf(row.role) : `${textOf(row.role)}, ${textOf(row.status)}`}
            </span>
          </span>
        ))}
    </span>
  );
}
