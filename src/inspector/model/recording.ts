import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { RequestEntry } from "../../protocol/episodes.js";
import type { UnexpectedChange } from "../../grading/result.js";
import type { Diff } from "../../store/changes.js";
import { viewOf } from "../services/views.js";
import { changesOf, type RowChange, rowId, type RowsByService, type Schemas } from "./changes.js";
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
  readonly unexpected?: readonly UnexpectedChange[];
}

/** What happened in an environment, whether it is live or saved. Every view of an episode reads one. */
export class Recording {
  readonly base: Path;
  readonly requests: readonly RequestEntry[];
  readonly changes: readonly RowChange[];
  readonly worlds: readonly World[];
  private readonly unexpected: Map<string, UnexpectedChange>;
  private writers?: Map<string, number[]>;

  constructor(private readonly parts: RecordingParts) {
    const { schemas, services, rows, unexpected = [] } = parts;
    this.base = parts.base;
    this.requests = parts.requests;
    this.changes = changesOf(parts.diff, schemas);
    this.worlds = services.map((service) => {
      const changes = this.changes.filter((change) => change.service === service);
      return new World(service, viewOf(service), schemas, rows, changes);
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

  /** The numbers of the requests that wrote a row. */
  requestsBehind({ id }: RowChange): readonly number[] {
    if (!this.writers) {
      this.writers = new Map();
      for (const request of this.requests) {
        for (const change of this.changesIn(request)) {
          if (!this.writers.has(change.id)) this.writers.set(change.id, []);
          this.writers.get(change.id)!.push(request.number);
        }
      }
    }
    return this.writers.get(id) ?? [];
  }
}

export const RecordingContext = createContext<Recording | undefined>(undefined);

export const useRecording = (): Recording => useContext(RecordingContext)!;
