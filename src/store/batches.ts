import pg from "pg";
import { TooCostly } from "../errors.js";
import type { QueryResult, Room, Statement } from "./database.js";
import { encodeParameter, PARSERS } from "./values.js";

interface Pending {
  readonly name: string;
  readonly text: string;
  /** Undefined for a script, which travels alone. */
  readonly values: (string | Buffer | null)[] | undefined;
  readonly room: Room | undefined;
  resolve(result: QueryResult<never>): void;
  reject(error: unknown): void;
}

/** How to read a statement's rows. */
interface Shape {
  readonly columns: readonly { readonly name: string; readonly parse: (text: string) => unknown }[];
  readonly emptyRow: Readonly<Record<string, null>>;
}

const NO_ROWS: Shape = { columns: [], emptyRow: {} };
const WRITE_TAG = /^(?:INSERT 0|UPDATE|DELETE) (\d+)$/;

/** Statements that share one write, one reply and one Sync. It is a custom query, as pg's cursors are. */
class Batch implements pg.Submittable {
  private done = 0;
  private rows: unknown[] = [];
  private result: QueryResult<never> = { rows: [], written: 0 };
  private described: Shape | undefined;

  constructor(
    private readonly statements: readonly Pending[],
    private readonly shapes: Map<string, Shape>,
    /** Told of the statements that were not run. */
    private readonly finish: (skipped: readonly Pending[], wasAnswered: boolean) => void,
  ) {}

  submit(connection: pg.Connection): void {
    const { text: script, values: isStatement } = this.statements[0]!;
    if (!isStatement) return connection.query(script);
    connection.stream.cork();
    for (const { name, text, values } of this.statements) {
      const known = this.shapes.has(name);
      // An earlier try may have been parsed and then failed.
      if (!known && name !== "") connection.close({ type: "S", name }, true);
      if (!known) connection.parse({ name, text, types: [] }, true);
      connection.bind({ statement: name, values }, true);
      if (!known) connection.describe({ type: "P" }, true);
      connection.execute(null, true);
    }
    connection.sync();
    connection.stream.uncork();
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.described = {
      columns: fields.map(({ name, dataTypeID }) => ({
        name,
        parse: PARSERS[dataTypeID] ?? pg.types.getTypeParser(dataTypeID),
      })),
      emptyRow: Object.fromEntries(fields.map(({ name }) => [name, null])),
    };
  }

  handleDataRow({ fields, length }: { fields: (string | null)[]; length: number }): void {
    const { name, room } = this.statements[this.done]!;
    if (room && (room.bytes -= length) < 0) return;
    const { columns, emptyRow } = this.described ?? this.shapes.get(name)!;
    const row: Record<string, unknown> = { ...emptyRow };
    for (let index = 0; index < fields.length; index += 1) {
      const text = fields[index];
      if (typeof text === "string") row[columns[index]!.name] = columns[index]!.parse(text);
    }
    this.rows.push(row);
  }

  handleCommandComplete({ text: tag }: { text: string }): void {
    const { name, values, room, resolve, reject } = this.statements[this.done]!;
    if (!values) return;
    if (name !== "" && !this.shapes.has(name)) this.shapes.set(name, this.described ?? NO_ROWS);
    this.result = { rows: this.rows as never[], written: Number(WRITE_TAG.exec(tag)?.[1] ?? 0) };
    if (room && room.bytes < 0) reject(new TooCostly("it reads too much"));
    // The last may still fail at the Sync: by its time limit, say, or as it is committed.
    if (this.done === this.statements.length - 1) return;
    resolve(this.result);
    this.done += 1;
    this.rows = [];
    this.described = undefined;
  }

  handleEmptyQuery(): void {
    this.handleCommandComplete({ text: "" });
  }

  handleError(error: unknown): void {
    this.statements[this.done]!.reject(error);
    this.finish(this.statements.slice(this.done + 1), error instanceof pg.DatabaseError);
  }

  handleReadyForQuery(): void {
    this.statements[this.done]!.resolve(this.result);
    this.finish([], true);
  }
}

/**
 * Runs statements on one client, in order. Those given in one tick, or while others are away, go together. A call
 * needs a dozen statements, and for most of them the system calls of a round trip cost more than the work.
 */
export class Batcher {
  /** By the name of each statement that the backend has prepared. */
  private readonly shapes = new Map<string, Shape>();
  private waiting: Pending[] = [];
  private busy = false;

  constructor(
    private readonly client: pg.ClientBase,
    /** Told of each round trip that ends, with its number of statements. */
    private readonly answered: (statements: number) => void,
  ) {}

  get preparedCount(): number {
    return this.shapes.size;
  }

  /** Without `values`, the text may hold several statements, and gives no rows. */
  run<R>(statement: Statement, values: readonly unknown[] | undefined, room?: Room): Promise<QueryResult<R>> {
    return new Promise((resolve, reject) => {
      const { name, text } = typeof statement === "string" ? { name: "", text: statement } : statement;
      this.waiting.push({ name, text, values: values?.map(encodeParameter), room, resolve, reject });
      this.sendSoon();
    });
  }

  private sendSoon(): void {
    if (this.busy || this.waiting.length === 0) return;
    this.busy = true;
    process.nextTick(() => {
      const script = this.waiting.findIndex(({ values }) => values === undefined);
      const statements = this.waiting.splice(0, script === -1 ? Infinity : Math.max(script, 1));
      const finish = (skipped: readonly Pending[], wasAnswered: boolean): void => {
        // Postgres skips what follows an error, but it may be the ROLLBACK.
        if (skipped.length > 0) this.waiting = [...skipped, ...this.waiting];
        if (wasAnswered) this.answered(statements.length - skipped.length);
        this.busy = false;
        this.sendSoon();
      };
      this.client.query(new Batch(statements, this.shapes, finish));
    });
  }
}
