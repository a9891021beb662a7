import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Row } from "../../../store/tables.js";
import { count, plural } from "../../model/format.js";
import { useRecording } from "../../model/recording.js";
import type { World } from "../../model/world.js";
import { ChangeTag, highlight } from "../../recording/links.js";
import { readingOf, Value } from "../../recording/value.js";
import { Empty, NotFound, Search, useFirst } from "../../ui/basics.js";
import { SideLink } from "../side-link.js";
import { labelOf } from "../views.js";

function Table({ world, table }: { world: World; table: string }): JSX.Element {
  const [search, setSearch] = useState("");
  const all = world.rows(table);
  const wanted = search.trim().toLowerCase();
  const textOfRow = (row: Row): string =>
    Object.entries(row)
      .map(([column, value]) => (value === null ? "" : readingOf({ world, table, column, value }).text))
      .join("\n")
      .toLowerCase();
  const texts = useMemo(() => (wanted ? all.map(textOfRow) : []), [all, wanted === ""]);
  // A whole id finds its rows too, though they show its name.
  const rows = all
    .filter((row, index) => !wanted || texts[index]!.includes(wanted) || Object.values(row).includes(search.trim()))
    .map((row) => ({ row, change: world.markOf(table, row) }))
    .sort((a, b) => Number(!a.change) - Number(!b.change));
  const [shown, more] = useFirst(rows, 100);
  const declared = world.tables[table]!.columns;
  const isDull = (name: string): number =>
    Number(declared[name]!.kind === "time" || Boolean(declared[name]!.bookkeeping));
  const columns = Object.keys(declared)
    .filter((name) => all.some((row) => row[name] !== null))
    .sort((a, b) => isDull(a) - isDull(b));
  const hasChanges = rows[0]?.change !== undefined;
  return (
    <div class="room">
      <header>
        <h2 class="mono">{table}</h2>
        <span class="muted grow">{plural(rows.length, "row")}</span>
        <Search label="Filter rows" value={search} onChange={setSearch} />
      </header>
      <div class="scroll" tabIndex={0}>
        <table class="data">
          <thead>
            <tr>
              {hasChanges && <th>Change</th>}
              {columns.map((column) => (
                <th class="mono">{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ row, change }) => (
              <tr key={world.idOf(table, row)} class={highlight(change)}>
                {hasChanges && (
                  <td>
                    <ChangeTag change={change} />
                  </td>
                )}
                {columns.map((column) => (
                  <td>
                    <Value world={world} table={table} column={column} value={row[column]} brief />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {more}
      </div>
    </div>
  );
}

export function TablesView({ worlds, path }: { worlds: readonly World[]; path: readonly string[] }): JSX.Element {
  const { base } = useRecording();
  const tablesOf = (world: World): string[] => Object.keys(world.tables).filter((name) => world.rows(name).length > 0);
  const world = worlds.find(({ service }) => service === path[0]) ?? worlds[0]!;
  const table = path[1] ?? tablesOf(world)[0];
  if ((path[0] ?? world.service) !== world.service || (table !== undefined && !Object.hasOwn(world.tables, table))) {
    return <NotFound what="table" back={[...base, "tables"]} />;
  }
  return (
    <div class="world">
      <nav class="side" aria-label="Tables">
        {worlds.map((one) => (
          <>
            <h3>{labelOf(one.service)}</h3>
            {tablesOf(one).map((name) => (
              <SideLink
                path={[...base, "tables", one.service, name]}
                current={one === world && name === table}
                changes={one.changes.filter((change) => change.table === name && !change.bookkeeping).length}
              >
                <span class="cut">{name}</span>
                <span class="faint">{count(one.rows(name).length)}</span>
              </SideLink>
            ))}
          </>
        ))}
      </nav>
      {table ? <Table key={`${world.service} ${table}`} world={world} table={table} /> : <Empty title="No rows" />}
    </div>
  );
}
