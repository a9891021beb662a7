import type { JSX } from "preact";
import { day, groupBy, plural, textOf } from "../../../inspector/model/format.js";
import { useOpening } from "../../../inspector/model/kept.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { SideLink } from "../../../inspector/services/side-link.js";
import type { ViewProps } from "../../../inspector/services/view.js";
import { ExternalLink, useFirst } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import type { Row } from "../../../store/tables.js";
import { FilePane } from "./file.js";
import { ITEM_TABLES, lineTo, pathOf, sizeOf, tableOfType } from "./names.js";
import { Collaborators, ItemIcon, Marks } from "./parts.js";

const byName = (a: Row, b: Row): number => textOf(a.name).localeCompare(textOf(b.name));
const childrenOf = (world: World, id: Row[string] | undefined): Row[] =>
  ITEM_TABLES.flatMap((table) => world.where(table, "parent_id", id).toSorted(byName));

/** `entry` is the item's row in a hub. */
function ItemLine({ item, entry, world, base }: { item: Row; entry?: Row; world: World; base: Path }): JSX.Element {
  const [type, id, name] = [textOf(item.type), textOf(item.id), textOf(item.name)];
  const change = entry ? world.markOf("box_hub_items", entry) : world.markOf(tableOfType(type), item);
  const place = type === "folder" ? [id] : [textOf(item.parent_id), id];
  return (
    <tr class={highlight(change)}>
      <td>
        <span class="box-name content">
          <ItemIcon type={type} />
          {type === "web_link" ? (
            <ExternalLink url={textOf(item.url)}>{name}</ExternalLink>
          ) : (
            <a href={href([...base, "folder", ...place])}>{name}</a>
          )}
          <Marks item={item} />
          <ChangeTag change={change} />
        </span>
      </td>
      <td class="muted">
        {day(item.modified_at)} by {world.name("box_users", item.modified_by_id)}
      </td>
      <td class="muted">
        {type === "file" ? sizeOf(item.size) : type === "folder" && plural(childrenOf(world, id).length, "item")}
      </td>
    </tr>
  );
}

function Listing({
  lines,
  world,
  base,
}: {
  lines: readonly { item: Row; entry?: Row }[];
  world: World;
  base: Path;
}): JSX.Element {
  const [first, more] = useFirst(lines, 200);
  return (
    <div class="scroll" tabIndex={0}>
      <table class="data box-list">
        <thead>
          <tr>
            <th>Name</th>
            <th>Updated</th>
            <th>Size</th>
          </tr>
        </thead>
        <tbody>
          {first.map((line) => (
            <ItemLine {...line} world={world} base={base} />
          ))}
        </tbody>
      </table>
      {lines.length === 0 && <p class="empty">Nothing here.</p>}
      {more}
    </div>
  );
}

function linesOf(section: string, id: string, world: World): { item: Row; entry?: Row }[] {
  if (section === "trash")
    return ITEM_TABLES.flatMap((table) => world.where(table, "item_status", "trashed")).map((item) => ({ item }));
  if (section === "hub") {
    return world.where("box_hub_items", "hub_id", id).flatMap((entry) => {
      const item = world.find(tableOfType(entry.item_type), entry.item_id);
      return item ? { item, entry } : [];
    });
  }
  // What the episode trashed stays in view, marked as such.
  return childrenOf(world, id)
    .filter((item) => item.item_status === "active" || world.markOf(tableOfType(item.type), item))
    .map((item) => ({ item }));
}

export function BoxView({ world, base, path }: ViewProps): JSX.Element {
  const places = world.changes.flatMap(({ table, row, bookkeeping }) =>
    bookkeeping ? [] : [pathOf(table, row, world) ?? []],
  );
  const opening = useOpening(places.find((place) => place.length > 0) ?? []);
  const [section = "folder", id = "0", fileId] = path.length > 0 ? path : opening;
  const topOf = (folderId: string | undefined): string => textOf(lineTo(folderId, world)[1]?.id ?? "0");
  const changes = groupBy(places, ([kind, placeId]) =>
    kind === "folder" ? `folder ${topOf(placeId)}` : `${kind} ${placeId}`,
  );
  const link = (kind: string, target: string, icon: JSX.Element, name: string): JSX.Element => (
    <SideLink
      path={[...base, kind, target]}
      current={kind === section && target === (kind === "folder" ? topOf(id) : id)}
      changes={changes.get(`${kind} ${target}`)?.length ?? 0}
    >
      {icon}
      <span class="cut">{name}</span>
    </SideLink>
  );
  const line = section === "folder" ? lineTo(id, world) : [];
  const hub = section === "hub" ? world.find("box_hubs", id) : undefined;
  const file = world.find("box_files", fileId);
  const tops = world.where("box_folders", "parent_id", "0").filter(({ item_status }) => item_status === "active");
  return (
    <div class="world">
      <nav class="side" aria-label="Folders">
        <h3>Files</h3>
        {link("folder", "0", <ItemIcon type="folder" />, "All Files")}
        {tops
          .toSorted(byName)
          .map((folder) => link("folder", textOf(folder.id), <ItemIcon type="folder" />, textOf(folder.name)))}
        {link("trash", "all", <Icon name="trash" />, "Trash")}
        {world.rows("box_hubs").length > 0 && <h3>Hubs</h3>}
        {world.rows("box_hubs").map((one) => link("hub", textOf(one.id), <ItemIcon type="hubs" />, textOf(one.title)))}
      </nav>
      <div class="room box-room">
        <header>
          <h2 class="grow cut box-crumbs">
            {section === "trash" ? "Trash" : textOf(hub?.title)}
            {line.map((folder) => (
              <a href={href([...base, "folder", textOf(folder.id)])}>{textOf(folder.name)}</a>
            ))}
          </h2>
          {hub && <ChangeTag change={world.markOf("box_hubs", hub)} />}
        </header>
        <Collaborators items={hub ? [hub] : line} world={world} />
        <Listing key={`${section} ${id}`} lines={linesOf(section, id, world)} world={world} base={base} />
      </div>
      {file && <FilePane file={file} world={world} close={[...base, section, id]} />}
    </div>
  );
}
