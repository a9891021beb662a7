import { type Document, DocumentProblems } from "../../../files/document.js";
import { suggestion } from "../../../files/suggestion.js";
import type { RowOf, Tables } from "../../../store/tables.js";
import { IMPORT_LIMITS, type ImportLimits } from "./limits.js";

/** One way in which a template differs from the export that it was made from. */
export interface Note {
  readonly kind: "left out" | "invented" | "changed";
  readonly what: string;
  readonly count: number;
}

export interface ImportOptions {
  /** The id, email or name of the user whom the agent acts as. */
  readonly as?: string | undefined;
  readonly limits?: ImportLimits;
}

export interface Candidate {
  readonly id: string;
  readonly names: readonly (string | null | undefined)[];
  readonly deactivated?: boolean;
}

export function chooseUser(file: string, people: readonly Candidate[], wanted: string): string {
  const folded = wanted.replace(/^@/, "").toLowerCase();
  const byId = people.filter(({ id }) => id === wanted);
  const found = byId.length ? byId : people.filter(({ names }) => names.some((name) => name?.toLowerCase() === folded));
  const refuse = (cause: string): never => {
    throw new DocumentProblems([`${file}: --as ${JSON.stringify(wanted)} ${cause}`]);
  };
  if (found.length > 1) refuse(`fits several users; give one of ${found.map(({ id }) => id).join(", ")}`);
  const known = people.flatMap(({ id, names }) => [id, ...names.flatMap((name) => name || [])]);
  const person = found[0] ?? refuse(`is no user here${suggestion(wanted, known)}`);
  return person.deactivated ? refuse("is deactivated") : person.id;
}

type Given<T extends Tables, Name extends keyof T> = Partial<RowOf<T[Name]>>;

/** A seed in the making, with an account of what it lacks. */
export class Draft<T extends Tables> {
  readonly problems: string[] = [];
  readonly limits: ImportLimits;
  private readonly tables = new Map<keyof T, { rows: object[]; lines: (number | undefined)[] }>();
  private readonly tally = new Map<string, Note>();
  private size = 0;

  constructor(
    readonly file: string,
    options: ImportOptions,
  ) {
    this.limits = options.limits ?? IMPORT_LIMITS;
  }

  /** Gives the row back, and it may still be changed. `line` is where the file has it. */
  add<Name extends keyof T>(table: Name, row: Given<T, Name>, line?: number): Given<T, Name> {
    this.checkRoomFor(1);
    this.size += 1;
    if (!this.tables.has(table)) this.tables.set(table, { rows: [], lines: [] });
    this.tables.get(table)!.rows.push(row);
    this.tables.get(table)!.lines.push(line);
    return row;
  }

  checkRoomFor(rows: number): void {
    if (this.size + rows <= this.limits.rows) return;
    throw new DocumentProblems([`${this.file}: makes more than ${this.limits.rows} rows; export less`]);
  }

  note(kind: Note["kind"], what: string, count = 1): void {
    const key = `${kind} ${what}`;
    if (count > 0) this.tally.set(key, { kind, what, count: count + (this.tally.get(key)?.count ?? 0) });
  }

  /** Throws if any problem was found. */
  finish(description: string, defaultUser: string): Converted {
    if (this.problems.length > 0) throw new DocumentProblems(this.problems);
    const value: Record<string, unknown> = { _description: description, _defaultUser: defaultUser };
    for (const [name, { rows }] of this.tables) {
      for (const [index, row] of rows.entries()) {
        rows[index] = Object.fromEntries(Object.entries(row).filter(([, item]) => item !== undefined));
      }
      value[name as string] = rows;
    }
    const document: Converted["document"] = {
      name: this.file,
      value,
      lineOf: ([table, index]) => this.tables.get(table as string)?.lines[index as number],
      sourceOf: () => undefined,
    };
    return { document, notes: [...this.tally.keys()].sort().map((key) => this.tally.get(key)!) };
  }
}

/** A vendor's export as a seed that has yet to be loaded. */
export interface Converted {
  readonly document: Document & { readonly value: Record<string, unknown> };
  readonly notes: readonly Note[];
}
