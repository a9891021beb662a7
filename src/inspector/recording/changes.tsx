import type { JSX } from "preact";
import type { RowChange } from "../model/changes.js";
import { capital, clip, count, groupBy, plural, textOf } from "../model/format.js";
import { useRecording, type Write } from "../model/recording.js";
import { href } from "../model/route.js";
import type { World } from "../model/world.js";
import { labelOf } from "../services/views.js";
import { Badge, Empty, Fold, Section, useFirst } from "../ui/basics.js";
import { AuthorTag, RequestLinks } from "./links.js";
import { Value } from "./value.js";

/** The columns worth a first look, and the rest. */
function splitColumns(change: RowChange, world: World): [readonly string[], readonly string[]] {
  if (change.type === "changed") {
    return change.bookkeeping ? [change.bookkeepingColumns, []] : [change.columns, change.bookkeepingColumns];
  }
  const { columns = {}, key = [] } = world.tables[change.table] ?? {};
  const names = [...new Set([...Object.keys(columns), ...Object.keys(change.row)])];
  const isTelling = (name: string): boolean => {
    const { bookkeeping, references, default: usual = null } = columns[name] ?? {};
    const isRoutine = /^(created|joined)(_at|At)$|[sS]ortOrder$/.test(name);
    const isOwnId = key.length === 1 && key[0] === name && !references;
    return !bookkeeping && !isRoutine && !isOwnId && JSON.stringify(change.row[name] ?? null) !== JSON.stringify(usual);
  };
  return [names.filter(isTelling), names.filter((name) => !isTelling(name))];
}

function Fields({
  change,
  world,
  columns,
}: {
  change: RowChange;
  world: World;
  columns: readonly string[];
}): JSX.Element {
  const { table, before, row } = change;
  const unexpected = useRecording().unexpectedIn(change)?.columns ?? [];
  return (
    <dl class="fields">
      {columns.map((column) => {
        const now = <Value world={world} table={table} column={column} value={row[column]} />;
        return (
          <div key={column}>
            <dt class={unexpected.includes(column) ? "bad" : undefined}>{column}</dt>
            {before ? (
              <dd class="transition">
                <del>
                  <Value world={world} table={table} column={column} value={before[column]} />
                </del>
                <span class="faint">→</span>
                <ins>{now}</ins>
                {!change.script && change.scriptColumns.includes(column) && <Badge>Script</Badge>}
              </dd>
            ) : (
              <dd>{now}</dd>
            )}
          </div>
        );
      })}
    </dl>
  );
}

function nameOf({ table, row }: RowChange, world: World): string {
  const { key = [], columns = {} } = world.tables[table] ?? {};
  const part = (column: string): string => {
    const target = columns[column]?.references;
    return target ? world.name(target, row[column]) : textOf(row[column]);
  };
  return world.nameOfRow(table, row) ?? key.map(part).join(" · ");
}

/** For a row that both the agent and a script wrote, where the net change is the work of neither. */
function Writes({ writes, world }: { writes: readonly Write[]; world: World }): JSX.Element {
  const [shown, more] = useFirst(writes, 20);
  return (
    <>
      {shown.map(({ change, request }) => (
        <div class="write" key={request.number}>
          <AuthorTag change={change} request={request} />
          <Fields change={change} world={world} columns={splitColumns(change, world)[0]} />
        </div>
      ))}
      {more}
    </>
  );
}

function ChangeCard({ change, linked }: { change: RowChange; linked: boolean }): JSX.Element {
  const recording = useRecording();
  const world = recording.world(change.service)!;
  const [telling, rest] = splitColumns(change, world);
  const place = world.isWhole ? world.view.pathOf?.(change.table, change.row, world) : undefined;
  const name = clip(nameOf(change, world), 90);
  const writes = linked ? recording.writesBehind(change) : [];
  const isShared = new Set(writes.map(({ request }) => request.origin)).size > 1;
  const origin = writes.find((write) => write.change.type === change.type && change.type !== "changed")?.request;
  const kind = <Badge tone={change.type}>{capital(change.type)}</Badge>;
  return (
    <article class="card change">
      <header>
        {origin ? <a href={href(recording.pathTo(origin))}>{kind}</a> : kind}
        <span class="mono muted">{change.table}</span>
        {place ? (
          <a class="name" href={href([...recording.base, "world", world.service, ...place])}>
            {name}
          </a>
        ) : (
          <span class="name">{name}</span>
        )}
        {recording.unexpectedIn(change) && <Badge tone="failed">Unexpected</Badge>}
        {change.script && !isShared && <Badge>Script</Badge>}
        {!isShared && <RequestLinks numbers={writes.map(({ request }) => request.number)} />}
      </header>
      {isShared ? <Writes writes={writes} world={world} /> : <Fields change={change} world={world} columns={telling} />}
      {rest.length > 0 && (
        <Fold summary={plural(rest.length, change.type === "changed" ? "bookkeeping field" : "more field")}>
          <Fields change={change} world={world} columns={rest} />
        </Fold>
      )}
    </article>
  );
}

export function ChangeCards({
  changes,
  linked = true,
}: {
  changes: readonly RowChange[];
  linked?: boolean;
}): JSX.Element {
  const [shown, more] = useFirst(changes, 50);
  return (
    <div class="stack">
      {shown.map((change) => (
        <ChangeCard key={change.id} change={change} linked={linked} />
      ))}
      {more}
    </div>
  );
}

export function Bookkeeping({
  changes,
  linked,
}: {
  changes: readonly RowChange[];
  linked?: boolean;
}): JSX.Element | null {
  const rows = changes.filter(({ bookkeeping }) => bookkeeping);
  if (rows.length === 0) return null;
  return (
    <Fold summary={`${plural(rows.length, "row")} of bookkeeping, which the service wrote by itself`}>
      <ChangeCards changes={rows} linked={linked} />
    </Fold>
  );
}

const SIGNS = { added: "+", changed: "~", removed: "−" } as const;

export function Tally({ changes }: { changes: readonly RowChange[] }): JSX.Element {
  return (
    <span class="tally mono">
      {Object.entries(SIGNS).map(([type, sign]) => {
        const number = changes.filter((change) => change.type === type && !change.bookkeeping).length;
        return (
          number > 0 && (
            <span class={type} title={`${plural(number, "row")} ${type}`}>
              {sign}
              {count(number)}
            </span>
          )
        );
      })}
    </span>
  );
}

export function DiffView(): JSX.Element {
  const recording = useRecording();
  const { changes } = recording;
  if (changes.length === 0) {
    return (
      <Empty title="Nothing has changed">
        <p>Rows that are added, changed or removed appear here, field by field.</p>
      </Empty>
    );
  }
  const unexpected = changes.filter((change) => recording.unexpectedIn(change));
  const others = changes.filter((change) => !change.bookkeeping && !recording.unexpectedIn(change));
  return (
    <div class="page">
      {unexpected.length > 0 && (
        <Section title="Unexpected changes" aside={<Tally changes={unexpected} />}>
          <ChangeCards changes={unexpected} />
        </Section>
      )}
      {[...groupBy(others, ({ service, table }) => `${labelOf(service)} · ${table}`)].map(([title, rows]) => (
        <Section key={title} title={title} aside={<Tally changes={rows} />}>
          <ChangeCards changes={rows} />
        </Section>
      ))}
      <Bookkeeping changes={changes} />
    </div>
  );
}
