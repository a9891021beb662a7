import { isDeepStrictEqual } from "node:util";
import type { Derived } from "../grading/derive.js";
import { Entities, VISIBLE_TEXT } from "../grading/entities.js";
import { Evidence } from "../grading/evidence.js";
import { identityOf, isDeleted, isOwn, latestRow, ownColumns, type RowChange, textOf } from "../grading/row-change.js";
import { ProseWriter } from "./prose.js";
import type { Registry } from "../services/registry.js";
import type { Change, Diff, DiffRow, DiffUpdate } from "../store/changes.js";
import { changedColumns, foldAgentDiff } from "../store/diff.js";
import { type Json, keyOf, type Row } from "../store/tables.js";
import { conditionFor, type ReferenceTo } from "./conditions.js";
import { type MadeValues, PERMALINK, withoutQuery } from "./made-values.js";
import type { Times } from "./times.js";
import { type Entry, leavesOf, parsedJson } from "./log.js";

export type Assertion = Record<string, Json>;

/** A row that was added and then deleted may stay in its table, with such a column set. */
const REMOVAL_MARK = /^(is_)?(archived|deleted|disabled)(_at|At)?$/;

const rawBodyOf = (request: Entry["request"]): string[] =>
  request && parsedJson(request.body) === undefined ? [request.body] : [];

/** Writes an assertion for each row that the agent added, changed or removed. */
export class AssertionWriter {
  readonly assertions: Assertion[] = [];
  private readonly writes: Change[];
  private readonly diff: Diff;
  private readonly entities: Entities;
  private readonly evidence: Evidence;
  private readonly prose: ProseWriter;
  private readonly chosen = new Map<DiffRow, string[]>();
  /** Undefined while it is being written, which ends a circle of references. */
  private readonly written = new Map<DiffRow, Assertion | undefined>();

  constructor(
    private readonly registry: Registry,
    private readonly entries: readonly Entry[],
    private readonly services: readonly string[],
    private readonly made: MadeValues,
    private readonly times: Times,
    derived: Derived,
  ) {
    const writes = entries.flatMap((entry) => entry.writes);
    this.writes = writes.filter(({ origin }) => origin === "agent");
    this.diff = foldAgentDiff(writes);
    this.entities = new Entities(
      services.map((name) => registry.get(name)),
      new Map(),
    );
    this.evidence = new Evidence({ agentDiff: this.diff, changes: writes, requests: [], derived }, this.entities);
    this.prose = new ProseWriter(made, this.referenceTo, this.evidence.texts);
    for (const row of this.diff.inserts) if (!row.__bookkeeping__) this.added(row);
    for (const update of this.diff.updates) this.changed(update);
    for (const row of this.diff.deletes) if (!row.__bookkeeping__) this.removed(row);
    for (const change of this.evidence.netChanges)
      if (change.entity.isDerived && isOwn(change)) this.derivedRow(change);
  }

  answer(text: string): void {
    this.assertions.push({ answer: this.prose.answer(text) });
  }

  private readonly referenceTo: ReferenceTo = (value) => {
    for (const row of this.diff.inserts.filter(({ __bookkeeping__ }) => !__bookkeeping__)) {
      const { key, columns } = this.registry.table(row.__service__, row.__table__);
      const owns = (name: string): boolean =>
        !columns[name]!.references && (columns[name]!.bookkeeping || key.includes(name));
      const link = this.netChangeOf(row.__service__, row.__table__, row)?.after?.[PERMALINK];
      const column =
        link === withoutQuery(value)
          ? PERMALINK
          : Object.keys(columns).find((name) => String(row[name]) === value && owns(name));
      const assertion = column && this.added(row);
      if (assertion) return `${this.idOf(assertion, row.__table__)}.${column}`;
    }
    return undefined;
  };

  private idOf(assertion: Assertion, table: string): string {
    const stem = table.replace(/s$/, "");
    const isTaken = (id: string): boolean => this.assertions.some((other) => other.id === id);
    for (let number = 1; assertion.id === undefined; number++) {
      const id = number === 1 ? stem : `${stem}_${number}`;
      if (!isTaken(id)) assertion.id = id;
    }
    return String(assertion.id);
  }

  private entity(service: string, table: string): string {
    const owners = this.services.filter((name) => Object.hasOwn(this.registry.require(name).tables, table));
    return owners.length > 1 ? `${service}.${table}` : table;
  }

  private writesTo(service: string, table: string, row: Row): Change[] {
    const key = keyOf(this.registry.table(service, table), row);
    return this.writes.filter((write) => write.service === service && write.table === table && write.key === key);
  }

  private requestsOf(writes: readonly Change[]): Entry[] {
    return this.entries.filter(({ number }) => writes.some(({ request }) => request === number));
  }

  private condition(service: string, table: string, row: Row, column: string): Json {
    const value = row[column]!;
    const requests = this.requestsOf(this.writesTo(service, table, row));
    const isTime = typeof value === "string" && this.registry.table(service, table).columns[column]!.kind === "time";
    return isTime
      ? this.times.conditionOn(`${service}.${table}.${column}`, value, requests)
      : conditionFor(value, this.made, this.referenceTo);
  }

  /** The columns of a new row that the agent had a say in, unlike those that the service filled in. */
  private chosenColumns(marked: DiffRow): string[] {
    const { __service__: service, __table__: table } = marked;
    const { key, columns } = this.registry.table(service, table);
    const { place = [] } = this.entities.of(service, table).grading;
    const writes = this.writesTo(service, table, marked);
    const requests = this.requestsOf(writes);
    // A row may be prepared in another table under the same key, as a file is by its upload.
    const related = this.requestsOf(this.writes.filter((write) => write.key === writes[0]!.key));
    const sent = related.map(({ calls, request }) => [calls.map((call) => call.arguments), rawBodyOf(request)]);
    const given = leavesOf(sent).map(([, leaf]) => String(leaf).toLowerCase());
    const edited = writes.flatMap(({ before, after }) => (before && after ? changedColumns(before, after) : []));
    const wasGiven = (value: Json): boolean => {
      const text = String(value).toLowerCase();
      return given.some((one) => (typeof value === "string" ? one.includes(text) : one === text));
    };
    return Object.keys(columns).filter((name) => {
      const { kind, references, bookkeeping, default: usual = null } = columns[name]!;
      const value = marked[name]!;
      if (!bookkeeping && REMOVAL_MARK.test(name)) return true;
      if (bookkeeping || value === null || isDeepStrictEqual(value, usual)) return false;
      if (key.includes(name) && !references && this.made.has(value)) return false;
      if (references || place.includes(name) || edited.includes(name) || kind === "boolean" || kind === "date")
        return true;
      if (kind === "time") return !requests.some(({ at }) => at === value);
      if (kind === "json") return leavesOf(value).every(([, leaf]) => wasGiven(leaf));
      return this.made.has(value) || wasGiven(value);
    });
  }

  private added(row: DiffRow): Assertion | undefined {
    if (this.written.has(row)) return this.written.get(row);
    this.written.set(row, undefined);
    const { __service__: service, __table__: table } = row;
    const siblings = this.diff.inserts.filter((other) => other.__service__ === service && other.__table__ === table);
    // A column that tells one new row from another is named for both, or one assertion would match the two.
    const chosen = new Set(siblings.flatMap((other) => (other.__bookkeeping__ ? [] : this.chosenOnce(other))));
    const names = Object.keys(this.registry.table(service, table).columns).filter((name) => chosen.has(name));
    const change = this.netChangeOf(service, table, row);
    const where = this.conditionsOn(change, [...new Set([...names, ...(change.views.after?.chosen ?? [])])]);
    const entity = this.entity(service, table);
    const twin = this.assertions.find(
      (other) => other.diff_type === "added" && other.entity === entity && isDeepStrictEqual(other.where, where),
    );
    const assertion = twin ?? { diff_type: "added", entity, where, expected_count: 0 };
    assertion.expected_count = Number(assertion.expected_count) + 1;
    if (siblings.some(({ __bookkeeping__ }) => __bookkeeping__)) assertion.bookkeeping = false;
    if (isDeleted(change.entity, change.after)) assertion.deleted = true;
    if (!twin) this.assertions.push(assertion);
    this.written.set(row, assertion);
    return assertion;
  }

  private netChangeOf(service: string, table: string, row: Row): RowChange {
    const entity = this.entities.of(service, table);
    return this.evidence.netChangesTo(entity).find(({ identity }) => identity === identityOf(entity, row))!;
  }

  /** By column. Text that has several stored forms is asked for as it is seen. */
  private conditionsOn({ entity, after, views }: RowChange, names: readonly string[]): Row {
    const {
      service,
      table,
      description: { columns, key },
    } = entity;
    const sources = (views.after?.sources[VISIBLE_TEXT] ?? []).filter(
      (name) => !key.includes(name) && !columns[name]!.references,
    );
    const isProse = (name: string): boolean =>
      sources.includes(name) && /\S\s+\S/.test(typeof after![name] === "string" ? after![name] : "");
    const named = names.filter((name) => sources.includes(name));
    const isRich =
      sources.some((name) => columns[name]!.kind === "json") || (sources.length === 1 && named.some(isProse));
    // A title or a topic by itself is plain text, and leaves the rest of the row's text free.
    const isSeen = textOf(after) !== "" && (isRich ? named.length > 0 : named.length > 1 && named.some(isProse));
    const conditions = names
      .filter((name) => !(isSeen && isRich && sources.includes(name)))
      .map((name): [string, Json] => {
        if (!columns[name]) return [name, { eq: after![name]! }];
        return [
          name,
          isProse(name) ? this.prose.message(String(after![name])) : this.condition(service, table, after!, name),
        ];
      });
    return { ...Object.fromEntries(conditions), ...(isSeen && { [VISIBLE_TEXT]: this.prose.message(textOf(after)) }) };
  }

  private chosenOnce(row: DiffRow): string[] {
    if (!this.chosen.has(row)) this.chosen.set(row, this.chosenColumns(row));
    return this.chosen.get(row)!;
  }

  private byKey(type: string, service: string, table: string, row: Row): Assertion {
    const where = this.registry
      .table(service, table)
      .key.map((name) => [name, conditionFor(row[name]!, this.made, this.referenceTo)]);
    return { diff_type: type, entity: this.entity(service, table), where: Object.fromEntries(where) as Row };
  }

  private changed({ __service__: service, __table__: table, __bookkeeping__ = [], before, after }: DiffUpdate): void {
    const columns = changedColumns(before, after).filter((name) => !__bookkeeping__.includes(name));
    if (columns.length === 0) return;
    const conditions = this.conditionsOn(this.netChangeOf(service, table, after), columns);
    const changes = Object.fromEntries(Object.entries(conditions).map(([name, to]) => [name, { to }]));
    this.assertions.push({
      ...this.byKey("changed", service, table, after),
      expected_changes: changes,
      expected_count: 1,
    });
  }

  /** Such as a file on a branch. It is named whole, since nothing in it was filled in by the service. */
  private derivedRow(change: RowChange): void {
    const { type, entity, after } = change;
    const { key, columns } = entity.description;
    const conditions = (names: readonly string[]): [string, Json][] =>
      names.map((name) => [name, conditionFor(latestRow(change)[name]!, this.made, this.referenceTo)]);
    const own = Object.keys(columns).filter((name) => !columns[name]!.bookkeeping && after?.[name] !== null);
    const changes = conditions(ownColumns(change)).map(([name, to]) => [name, { to }]);
    this.assertions.push({
      diff_type: type,
      entity: this.services.length > 1 ? entity.fullName : entity.table,
      where: Object.fromEntries(conditions(type === "added" ? own : key)),
      ...(type === "changed" && { expected_changes: Object.fromEntries(changes) as Row }),
      expected_count: 1,
    });
  }

  private removed(row: DiffRow): void {
    this.assertions.push({ ...this.byKey("removed", row.__service__, row.__table__, row), expected_count: 1 });
  }
}
