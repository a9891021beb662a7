import { groupBy } from "../group-by.js";
import type { RequestSummary } from "./request-summary.js";
import type { Change, Diff, DiffRow } from "../store/changes.js";
import { foldAgentDiff } from "../store/diff.js";
import type { Row } from "../store/tables.js";
import type { Derived } from "./derive.js";
import type { Entities, Entity } from "./entities.js";
import { NO_NAMING, Texts } from "./reading/texts.js";
import type { ChangedRow, Judgment } from "./result.js";
import { identityOf, keyColumns, ownColumns, rowChange, type RowChange, type Write } from "./row-change.js";

/** `response` is needed only by a spec that reads replies. */
export interface GradedRequest extends RequestSummary {
  readonly response?: { readonly body: string; readonly encoding?: string } | null;
}

/** All that a grade depends on, apart from the spec. */
export interface GradedRecord {
  /** The net change, with the script's changes factored out. */
  readonly agentDiff: Diff;
  /** The journal since the run's start. */
  readonly changes: readonly Change[];
  readonly requests: readonly GradedRequest[];
  readonly answer?: string | null;
  /** As much as the spec `needs`. */
  readonly derived?: Derived;
  readonly judgments?: readonly Judgment[];
}

/** A run's record, arranged for assertions. It holds the agent's doings alone. */
export class Evidence {
  readonly netChanges: readonly RowChange[];
  readonly writes: readonly Write[];
  /** By the row's identity, in the order in which rows were first written. */
  readonly writesByRow: ReadonlyMap<string, readonly Write[]>;
  readonly requests: readonly GradedRequest[];
  readonly answer: string;
  readonly texts: Texts;
  readonly #netByTable: ReadonlyMap<Entity, readonly RowChange[]>;

  constructor({ agentDiff, changes, requests, answer, derived }: GradedRecord, entities: Entities) {
    this.writes = [...changes, ...(derived?.changes ?? [])]
      .flatMap(({ service, table, before, after, bookkeeping, request, origin }, step) =>
        origin === "agent"
          ? {
              request,
              step,
              ...rowChange(entities.of(service, table), before, after, bookkeeping, derived?.views[step] ?? {}),
            }
          : [],
      )
      .sort((a, b) => a.request - b.request);
    this.writesByRow = groupBy(this.writes, ({ identity }) => identity);
    const diffs = derived?.changes.length ? [agentDiff, foldAgentDiff(derived.changes)] : [agentDiff];
    this.netChanges = diffs.flatMap((diff) => this.#changesIn(diff, entities));
    this.#netByTable = groupBy(this.netChanges, ({ entity }) => entity);
    this.requests = requests.filter(({ origin }) => origin === "agent");
    this.answer = answer?.trim() ?? "";
    this.texts = new Texts(derived?.naming ?? NO_NAMING, (url) => entities.identifierAt(url));
  }

  #changesIn({ inserts, updates, deletes }: Diff, entities: Entities): RowChange[] {
    const net = (entity: Entity, before: Row | null, after: Row | null, marks: RowChange["bookkeeping"] = []) => {
      const writes = this.writesByRow.get(identityOf(entity, (after ?? before)!));
      return rowChange(entity, before, after, marks, {
        before: writes?.[0]!.views.before,
        after: writes?.at(-1)!.views.after,
      });
    };
    const whole = (marked: DiffRow, type: "added" | "removed") => {
      const { __service__, __table__, __bookkeeping__, __script__, ...row } = marked;
      const [before, after] = type === "added" ? [null, row] : [row, null];
      return net(entities.of(__service__, __table__), before, after, __bookkeeping__);
    };
    return [
      ...inserts.map((row) => whole(row, "added")),
      ...updates.map(({ __service__, __table__, __bookkeeping__, before, after }) =>
        net(entities.of(__service__, __table__), before, after, __bookkeeping__),
      ),
      ...deletes.map((row) => whole(row, "removed")),
    ];
  }

  netChangesTo(entity: Entity): readonly RowChange[] {
    return this.#netByTable.get(entity) ?? [];
  }

  writesTo({ identity }: RowChange): readonly Write[] {
    return this.writesByRow.get(identity) ?? [];
  }

  /** An added row as a change, from what it was when it was added to what it became. */
  editsSinceAdded(added: RowChange): RowChange {
    const first = this.writesTo(added).findLast(({ type }) => type === "added") ?? added;
    return rowChange(added.entity, first.after, added.after, [], {
      before: first.views.after,
      after: added.views.after,
    });
  }

  /** The requests behind `changes`. One that only bumped a row's bookkeeping is left out if another did more. */
  requestsBehind(changes: readonly RowChange[]): number[] {
    return requestNumbers(
      changes.flatMap((change) => {
        const writes = this.writesTo(change);
        const own = writes.filter((write) => write.type !== "changed" || ownColumns(write).length > 0);
        return own.length ? own : writes;
      }),
    );
  }

  /** A change as a result shows it: its rows as they are stored. */
  report(change: RowChange): ChangedRow {
    const { type, entity, before, after } = change;
    const stored = (row: Row | null) =>
      row && Object.fromEntries(Object.entries(row).filter(([column]) => !Object.hasOwn(entity.derived, column)));
    const { service, table } = entity;
    const requests = this.requestsBehind([change]);
    return { type, service, table, key: keyColumns(change), before: stored(before), after: stored(after), requests };
  }
}

export function requestNumbers(events: readonly { readonly request: number }[]): number[] {
  return [...new Set(events.map(({ request }) => request))].sort((a, b) => a - b);
}
