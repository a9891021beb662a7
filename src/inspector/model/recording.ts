import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ActRequest, ActResult } from "../../protocol/bots.js";
import type { RequestEntry } from "../../protocol/episodes.js";
import type { UnexpectedChange } from "../../grading/result.js";
import type { Diff } from "../../store/changes.js";
import { viewOf } from "../services/views.js";
import { changesOf, type RowChange, rowId, type RowsByService, type Schemas } from "./changes.js";
import { groupBy } from "./format.js";
import type { Path } from "./route.js";
import { World } from "./world.js";

export interface RecordingParts {
  /** The page that shows it. */
  readonly base: Path;
  readonly schemas: Schemas;
  readonly services: readonly string[];
  readonly requests: readonly RequestEntry[];
  readonly diff: Diff;
  /** As they are at the end. A service whose rows are unknown is absent. */
  readonly rows: RowsByService;
  /** True if `rows` may lack some, and so serve only to put names to ids. */
  readonly namesOnly?: boolean;
  readonly unexpected?: readonly UnexpectedChange[];
  /** Present while the environment is live. */
  readonly act?: Act | undefined;
}

/** Does what a person does in a vendor's interface. */
export type Act = (request: ActRequest) => Promise<ActResult>;

/** What one request did to one row. */
export interface Write {
  readonly request: RequestEntry;
  readonly change: RowChange;
}

/** Tells a request from the one that takes its number after a reset. */
export function stampOf({ at, durationMs, calls }: RequestEntry): string {
  let hash = 0;
  for (const letter of `${at} ${durationMs} ${calls[0]?.operation}`)
    hash = (hash * 31 + letter.charCodeAt(0)) % 36 ** 5;
  return hash.toString(36);
}

/** What happened in an environment, whether it is live or saved. Every view of an episode reads one. */
export class Recording {
  readonly base: Path;
  readonly requests: readonly RequestEntry[];
  readonly changes: readonly RowChange[];
  readonly worlds: readonly World[];
  readonly act: Act | undefined;
  private readonly unexpected: Map<string, UnexpectedChange>;
  private writers?: Map<string, Write[]>;

  constructor(private readonly parts: RecordingParts) {
    const { schemas, services, rows, unexpected = [] } = parts;
    this.base = parts.base;
    this.act = parts.act;
    this.requests = parts.requests;
    this.changes = changesOf(parts.diff, schemas);
    this.worlds = services.map((service) => {
      const changes = this.changes.filter((change) => change.service === service);
      return new World(service, viewOf(service), schemas, rows, changes, service in rows && !parts.namesOnly);
    });
    this.unexpected = new Map(unexpected.map((one) => [rowId(schemas, one.service, one.table, one.key), one]));
  }

  world(service: string | null | undefined): World | undefined {
    return this.worlds.find((world) => world.service === service);
  }

  changesIn(request: RequestEntry): RowChange[] {
    return changesOf(request.changes, this.parts.schemas);
  }

  unexpectedIn(change: RowChange): UnexpectedChange | undefined {
    return this.unexpected.get(change.id);
  }

  madeUnexpectedChange({ number }: RequestEntry): boolean {
    return this.parts.unexpected?.some(({ requests }) => requests.includes(number)) ?? false;
  }

  pathTo(request: RequestEntry): Path {
    return [...this.base, "requests", request.number, ...(this.act ? [stampOf(request)] : [])];
  }

  /** The writes that a net change is made of, oldest first. Bookkeeping counts only where there is nothing else. */
  writesBehind(net: RowChange): readonly Write[] {
    this.writers ??= groupBy(
      this.requests.flatMap((request) => this.changesIn(request).map((change) => ({ request, change }))),
      ({ change }) => change.id,
    );
    const all = this.writers.get(net.id) ?? [];
    // A row may have been added and removed before.
    const since = net.type === "added" ? all.findLastIndex(({ change }) => change.type === "added") : 0;
    const writes = all.slice(Math.max(since, 0));
    const counts = ({ type, columns }: RowChange): boolean =>
      type !== "changed" || columns.some((column) => net.type !== "changed" || net.columns.includes(column));
    const meant = writes.filter(({ change }) => counts(change));
    return meant.length > 0 ? meant : writes;
  }
}

export const RecordingContext = createContext<Recording | undefined>(undefined);

export const useRecording = (): Recording => useContext(RecordingContext)!;
