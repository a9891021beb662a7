import { isDeepStrictEqual } from "node:util";
import type { TableGrading, World } from "../services/grading.js";
import { giveWay, jsonLength, SLICE_MS } from "../services/kit/bounded.js";
import type { Change } from "../store/changes.js";
import { changedColumns } from "../store/diff.js";
import { type Json, keyOf, type Row } from "../store/tables.js";
import { Entities, type Entity, type ServiceDescription } from "./entities.js";
import { type Naming, TooMuchText } from "./reading/texts.js";
import { causeOf, isUngradable } from "./ungradable.js";
import { type RowSource, worldOf } from "./world.js";

// Grading is a pure function of a record. What it needs from the services' rows is worked out here, and kept with it.

/** What a service says of one state of a row. */
export interface RowView {
  readonly columns: Row;
  /** For each derived column, the stored ones that it was made from. */
  readonly sources: Readonly<Record<string, readonly string[]>>;
  /** For a row that the run added, the columns that are not at their defaults. */
  readonly chosen: readonly string[];
}

export interface Views {
  readonly before?: RowView;
  readonly after?: RowView;
}

export interface Derived {
  /** The writes to derived tables. */
  readonly changes: readonly Change[];
  /** For each write of the journal, and then each of `changes`. Null where there is nothing to say. */
  readonly views: readonly (Views | null)[];
  readonly naming: Naming;
  /** Set if what the agent wrote was too much for the services to read. There are then no changes and no views. */
  readonly unreadable?: string;
}

/** What grading by some spec needs, beyond the journal and the calls. */
export interface Needs {
  /** Derived columns and tables. */
  derived: boolean;
  /** These two read services that the agent may not have used, which then have to be leased. */
  people: boolean;
  identifiers: boolean;
  replies: boolean;
}

export const NO_NEEDS: Readonly<Needs> = { derived: false, people: false, identifiers: false, replies: false };
export const ALL_BUT_REPLIES: Readonly<Needs> = { derived: true, people: true, identifiers: true, replies: false };

/** Characters in one service's derived rows. A few stored rows may stand for any number: a tree for its files, say. */
const MOST_DERIVED = 32_000_000;

async function viewOf({ grading, derivers }: Entity, row: Row, world: World, isNew: boolean): Promise<RowView> {
  const columns: Row = {};
  const sources: Record<string, string[]> = {};
  for (const [name, derive] of Object.entries(derivers)) {
    const read = new Set<string>();
    const watched = new Proxy(row, { get: (_, column: string) => (read.add(column), row[column]) });
    // A copy, since the value may be the watched row or hold it.
    columns[name] = JSON.parse(JSON.stringify((await derive(watched, world)) ?? null)) as Json;
    sources[name] = [...read].filter((column) => Object.hasOwn(row, column));
  }
  return { columns, sources, chosen: isNew ? await chosenIn(grading, { ...row, ...columns }, world) : [] };
}

async function chosenIn({ defaults = {} }: TableGrading, row: Row, world: World): Promise<string[]> {
  const chosen: string[] = [];
  for (const [column, usual] of Object.entries(defaults)) {
    const value = typeof usual === "function" ? await usual(row, world) : usual;
    if (!isDeepStrictEqual(row[column] ?? null, value ?? null)) chosen.push(column);
  }
  return chosen;
}

async function derivedWrites(
  { name, grading }: ServiceDescription,
  journal: readonly Change[],
  world: World,
): Promise<Change[]> {
  const tables = Object.entries(grading?.derivedTables ?? {});
  const byRequest = new Map<number, Change[]>();
  for (const change of tables.length > 0 ? journal : []) {
    if (change.service !== name) continue;
    if (!byRequest.has(change.request)) byRequest.set(change.request, []);
    byRequest.get(change.request)!.push(change);
  }
  const writes: Change[] = [];
  let room = MOST_DERIVED;
  for (const [request, stored] of byRequest) {
    for (const [table, derived] of tables) {
      for (const { before, after } of await derived.changes(stored, world)) {
        if ((room -= jsonLength([before, after], room)) < 0) throw new TooMuchText();
        const columns = before && after ? changedColumns(before, after) : undefined;
        if (!(before ?? after) || columns?.length === 0) continue;
        const marked = (columns ?? []).filter((column) => derived.table.columns[column]?.bookkeeping);
        const key = keyOf(derived.table, (after ?? before)!);
        const bookkeeping = derived.table.bookkeeping === true || marked;
        writes.push({ request, origin: stored[0]!.origin, service: name, table, key, before, after, bookkeeping });
      }
    }
  }
  return writes;
}

/** Without a `source`, services see no rows but those in the journal. */
export async function derive(
  services: readonly ServiceDescription[],
  journal: readonly Change[],
  needs: Needs,
  source?: RowSource,
): Promise<Derived> {
  const worlds = new Map(services.map((service) => [service.name, worldOf(service, journal, source)]));
  const ofEach = <Item>(ask: (service: ServiceDescription, world: World) => Promise<Item[]> | undefined) =>
    Promise.all(services.map(async (service) => (await ask(service, worlds.get(service.name)!)) ?? []));
  const needsPrefixes = (name: string) =>
    needs.identifiers || (needs.derived && journal.some(({ service }) => service === name));
  const naming = {
    people: needs.people ? await ofEach(({ grading }, world) => grading?.people?.(world)) : [],
    prefixes: (
      await ofEach(({ name, grading }, world) =>
        needsPrefixes(name) ? grading?.identifierPrefixes?.(world) : undefined,
      )
    ).flat(),
  };
  if (!needs.derived) return { changes: [], views: [], naming };
  try {
    const changes = (await ofEach((service, world) => derivedWrites(service, journal, world))).flat();
    return { changes, views: await viewsOf(services, [...journal, ...changes], worlds), naming };
  } catch (error) {
    if (!isUngradable(error)) throw error;
    return { changes: [], views: [], naming, unreadable: causeOf(error) };
  }
}

async function viewsOf(
  services: readonly ServiceDescription[],
  writes: readonly Change[],
  worlds: ReadonlyMap<string, World>,
): Promise<(Views | null)[]> {
  const entities = new Entities(services, new Map());
  const latest = new Map<string, RowView | undefined>();
  const added = new Set<string>();
  const views: (Views | null)[] = [];
  let turnStart = performance.now();
  for (const { service, table, key, origin, before, after } of writes) {
    const [entity, world] = [entities.of(service, table), worlds.get(service)];
    const identity = entity.fullName + key;
    if (!before) added.add(identity);
    const saysSomething = Object.keys(entity.derivers).length > 0 || entity.grading.defaults;
    if (origin !== "agent" || !world || !saysSomething) {
      latest.delete(identity);
      views.push(null);
      continue;
    }
    const earlier = before ? (latest.get(identity) ?? (await viewOf(entity, before, world, false))) : undefined;
    latest.set(identity, after ? await viewOf(entity, after, world, added.has(identity)) : undefined);
    views.push({ before: earlier, after: latest.get(identity) });
    if (performance.now() - turnStart > SLICE_MS) {
      await giveWay();
      turnStart = performance.now();
    }
  }
  return views;
}
