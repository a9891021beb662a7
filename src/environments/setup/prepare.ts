import { randomUUID } from "node:crypto";
import { Refusal } from "../../errors.js";
import { documentOf, DocumentProblems } from "../../files/document.js";
import { suggestion } from "../../files/suggestion.js";
import type { SeedSummary, Service } from "../../services/contract.js";
import type { Registry } from "../../services/registry.js";
import { type Contents, hashesIn } from "../../store/bytes.js";
import type { StoredSetup } from "../../store/setups.js";
import type { Tables } from "../../store/tables.js";
import { LIMITS } from "../limits.js";
import type { Setup } from "../options.js";
import { type TemplateLookup, unknownBytes, type Violation, violations } from "../seeds/integrity.js";
import { canonical, SeedReader } from "../seeds/reader.js";
import type { IndexedRows } from "../templates/indexed-rows.js";
import type { TemplateVersion } from "../templates/versions.js";
import { type RowChanges, swapsOf, WorkingRows } from "./working-rows.js";

/** One service's setup rows, checked and completed. Its summary has only what the template's lacks. */
export interface PreparedSetup extends StoredSetup<Setup[string], SeedSummary> {
  /** Random, so that only the environments which are made from this very object share it. */
  readonly id: string;
  readonly versionId: string;
  /** The bytes that its rows name and the template's do not. */
  readonly contents: Contents;
  readonly warnings: readonly string[];
}

/** A test is usually started several times over. */
const prepared = new WeakMap<object, PreparedSetup>();

function additionsTo(known: SeedSummary, { people, tokens, timers }: SeedSummary): SeedSummary {
  const beyond = <Item>(items: readonly Item[], others: readonly Item[], nameOf: (item: Item) => string): Item[] => {
    const taken = new Set(items.length > 0 ? others.map(nameOf) : []);
    return items.filter((item) => !taken.has(nameOf(item)));
  };
  return {
    people: beyond(people, known.people, ({ id }) => id),
    tokens: beyond(tokens, known.tokens, String),
    // The keys of a task that was read from a row are in the order that Postgres keeps.
    timers: beyond(timers, known.timers, ({ at, task }) => at + canonical(task)),
  };
}

/** A template's people, tokens and timers, with those of its setup. */
export function joinSummaries(template: SeedSummary, added: SeedSummary | undefined): SeedSummary {
  if (!added) return template;
  return {
    people: [...template.people, ...added.people],
    tokens: [...template.tokens, ...added.tokens],
    timers: [...template.timers, ...added.timers],
  };
}

/** What would be wrong with the template's rows once the changes are made. */
function* violationsAfter(
  tables: Tables,
  template: IndexedRows,
  { leaving, arriving }: RowChanges,
): Generator<Violation> {
  const gone = new Set(Object.values(leaving).flat());
  const lookup: TemplateLookup = (table, columns) => {
    const index = template.unique(table, columns);
    return (values) => index.has(values) && !gone.has(index.get(values)!);
  };
  yield* violations(tables, arriving, lookup);
  for (const [target, { key }] of Object.entries(tables).filter(([name]) => leaving[name]!.length > 0)) {
    const staying = new Set(arriving[target]!.map((row) => row[key[0]!]));
    const lost = leaving[target]!.map((row) => row[key[0]!]).filter((value) => !staying.has(value));
    for (const [table, { columns }] of lost.length > 0 ? Object.entries(tables) : []) {
      for (const column of Object.keys(columns).filter((name) => columns[name]!.references === target)) {
        for (const row of template.where(table, column, lost).filter((found) => !gone.has(found))) {
          yield {
            table,
            row,
            column,
            cause: `dangling reference: ${target} loses its row ${JSON.stringify(row[column])}`,
          };
        }
      }
    }
  }
}

/** Undefined if the service asked for the template's bytes, which must then be loaded first. */
function complete(
  given: Setup[string],
  service: Service,
  version: TemplateVersion,
  template: IndexedRows,
): PreparedSetup | undefined {
  const { name, tables } = service;
  const reader = new SeedReader(documentOf("validation error", given), service, {}, ["setup", name]);
  const working = new WorkingRows(service, template, reader.readTables(given));
  let lacksBytes = false;
  try {
    reader.complete(working.rows, {
      ...reader.context,
      getBytes(hash) {
        const found = reader.contents.get(hash) ?? template.contents?.get(hash);
        lacksBytes ||= !found && template.namesBytes(hash);
        return found;
      },
      template: { fingerprint: version.id, has: working.isTemplates },
    });
  } catch (error) {
    if (!lacksBytes) throw error;
  }
  if (lacksBytes) return undefined;

  const changes = working.changes(reader);
  const { leaving, arriving } = changes;
  const isKnown = (hash: string): boolean => reader.contents.has(hash) || template.namesBytes(hash);
  for (const violation of [...violationsAfter(tables, template, changes), ...unknownBytes(tables, arriving, isKnown)]) {
    reader.reportViolation(violation, working.isTemplates(violation.row));
  }
  if (reader.problems.length > 0) throw new DocumentProblems(reader.problems);
  const ownHashes = [...hashesIn(tables, arriving)].filter((hash) => !template.namesBytes(hash));
  return {
    id: randomUUID(),
    service: name,
    versionId: version.id,
    given,
    summary: additionsTo(version.summary, service.summarise(working.whole(reader, changes))),
    forward: swapsOf(tables, leaving, arriving),
    back: swapsOf(tables, arriving, leaving),
    contents: new Map(ownHashes.map((hash) => [hash, reader.contents.get(hash)!])),
    warnings: reader.warnings,
  };
}

async function prepare(given: Setup[string], service: Service, version: TemplateVersion): Promise<PreparedSetup> {
  const known = prepared.get(given);
  if (known?.versionId === version.id) return known;
  const setup =
    complete(given, service, version, await version.indexed("rows")) ??
    complete(given, service, version, await version.indexed("rows and bytes"))!;
  prepared.set(given, setup);
  return setup;
}

/** Checks a setup against an environment's templates, and works out what it does to each. It stores nothing. */
export async function prepareSetups(
  registry: Registry,
  setup: Setup,
  versions: readonly TemplateVersion[],
): Promise<PreparedSetup[]> {
  const lists = Object.values(setup).flatMap((tables) => Object.values(tables));
  const count = lists.reduce<number>((total, rows) => total + (Array.isArray(rows) ? rows.length : 0), 0);
  if (count > LIMITS.setupRows) {
    throw new Refusal(400, `setup: has ${count} rows, and may have ${LIMITS.setupRows}; put the rest in a template`);
  }
  const services = versions.map(({ service }) => service);
  const stray = Object.keys(setup).find((name) => !services.includes(name));
  if (stray !== undefined) {
    const hint = suggestion(stray, services) || `; it has ${services.join(", ")}`;
    throw new Refusal(400, `setup.${stray}: the environment has no template of this service${hint}`);
  }
  const chosen = versions.filter(({ service }) => Object.hasOwn(setup, service));
  return Promise.all(chosen.map((version) => prepare(setup[version.service]!, registry.get(version.service), version)));
}
