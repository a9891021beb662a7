import { isDeepStrictEqual } from "node:util";
import type { Row } from "../../store/tables.js";
import type { Grading } from "../assertions/assertion.js";
import { stringsIn } from "../conditions/values.js";
import { keysOf } from "../reading/phrases.js";
import { type Entity, VISIBLE_TEXT } from "../entities.js";
import { resembles, subjectWords } from "../reading/resemblance.js";
import {
  isDeleted,
  isOwn,
  latestRow,
  ownColumns,
  type RowChange,
  severityOf,
  textOf,
  withSources,
  type Write,
} from "../row-change.js";
import type { Allowance } from "./allowances.js";
import type { Ledger } from "./ledger.js";

/** A write that was taken back, and is not forgiven. */
export interface Undone {
  readonly change: RowChange;
  readonly columns: readonly string[];
}

export interface Accounts {
  /** What the assertions claim. */
  readonly asked: Ledger;
  /** What they and the allowances claim. */
  readonly claimed: Ledger;
  readonly allowances: readonly Allowance[];
}

/** How many rows may be taken back in one place, unless more are asked for there; and for each that is allowed. */
const MOST_CORRECTIONS = 3;

/** How many wrong values a row may hold on the way to the right one. A workflow may need several. */
const MOST_DETOURS = 5;

/** The work that assertions matched in one place. */
interface Work {
  readonly rows: RowChange[];
  readonly words: Set<string>;
  correctionsLeft: number;
}

function placeOf({ fullName, description: { columns }, grading }: Entity, row: Row): string {
  const place = grading.place ?? Object.keys(columns).filter((column) => columns[column]!.references);
  return JSON.stringify([fullName, place.map((column) => row[column] ?? null)]);
}

/** One state of a new row, as if it had been added so. */
const asAdded = (write: RowChange): RowChange => ({ ...write, type: "added", before: null, columns: [] });

const wordsIn = (...rows: (Row | null)[]): Set<string> => subjectWords(rows.map(textOf).join("\n"));

/** Whether a write set a name, a person, a state or a text that is no part of how the row began or ended. */
function isDetour(write: Write, ends: readonly (Row | null)[]): boolean {
  const prose = withSources(write, [VISIBLE_TEXT]);
  return ownColumns(write).some((column) => {
    const { references, holdsBytes } = write.entity.description.columns[column] ?? {};
    const value = write.after![column] ?? null;
    if (references) return value !== null && !ends.some((row) => row?.[column] === value);
    if (!prose.includes(column) || holdsBytes) return false;
    const kept = new Set(keysOf(stringsIn(ends.map((row) => row?.[column] ?? null)).join("\n")));
    return keysOf(stringsIn(value).join("\n")).some((word) => !kept.has(word));
  });
}

/** Finds what the net change hides. */
export class History {
  readonly #undone: Undone[] = [];
  readonly #work = new Map<string, Work>();
  readonly #allowed = new Map<Allowance, number>();
  /** `service.table` and key of each deleted row that was a correction, with the words of the work that it corrected. */
  readonly #corrected = new Map<string, { words: ReadonlySet<string>; parts: Map<Entity, Set<string>> }>();
  readonly #askedIn = new Map<Entity, number>();
  readonly #timers: ReadonlySet<number>;

  constructor(
    private readonly grading: Grading,
    private readonly accounts: Accounts,
  ) {
    this.#timers = new Set(grading.evidence.requests.flatMap(({ kind, number }) => (kind === "timer" ? number : [])));
    for (const change of accounts.asked.changes) {
      const place = placeOf(change.entity, latestRow(change));
      const work = this.#work.get(place) ?? { rows: [], words: new Set(), correctionsLeft: 0 };
      this.#work.set(place, work);
      work.rows.push(change);
      this.#askedIn.set(change.entity, (this.#askedIn.get(change.entity) ?? 0) + 1);
      for (const word of wordsIn(change.after)) work.words.add(word);
      work.correctionsLeft = Math.max(work.rows.length, MOST_CORRECTIONS);
    }
  }

  undone(): Undone[] {
    const { evidence } = this.grading;
    const netChanges = new Map(evidence.netChanges.map((change) => [change.identity, change]));
    for (const [identity, writes] of evidence.writesByRow) {
      const [first, net] = [writes[0]!, netChanges.get(identity)];
      if (first.entity.grading.unwatched || (writes.length === 1 && !isDeleted(first.entity, first.after))) continue;
      if (first.type !== "added") this.#existingRow(writes, net);
      else if (first.bookkeeping === true) continue;
      else if (!net || (isDeleted(net.entity, net.after) && !this.accounts.claimed.hasRow(net)))
        this.#deletedRow(writes);
      else if (this.accounts.claimed.hasRow(net)) this.#editedRow(writes, net);
    }
    return this.#undone;
  }

  /**
   * Whether a new row is part of one that was deleted as a correction, such as its label. A few are, or as many as
   * were asked for in their table.
   */
  isPartOfCorrection(change: RowChange): boolean {
    const { entity, after, identity } = change;
    if (change.type !== "added" || severityOf(change) === "severe") return false;
    return Object.entries(entity.description.columns).some(([column, { references }]) => {
      const whole =
        references && this.#corrected.get(`${entity.service}.${references}${JSON.stringify([after![column]])}`);
      if (!whole || !resembles(textOf(after), whole.words)) return false;
      const parts = whole.parts.get(entity) ?? new Set<string>();
      whole.parts.set(entity, parts.add(identity));
      return parts.size <= Math.max(this.#askedIn.get(entity) ?? 0, MOST_CORRECTIONS);
    });
  }

  #allowing(change: RowChange): Allowance[] {
    return this.accounts.allowances.filter((allowance) => {
      const claim = allowance.claimOn(change, this.grading);
      if (!claim) return false;
      const [written, covered] =
        change.type === "added" ? [change.views.after?.chosen ?? [], claim.asked] : [ownColumns(change), claim.columns];
      return written.every((column) => covered?.includes(column) ?? true);
    });
  }

  /** Uses up a part of one of `allowances`, if any has one left. */
  #spend(allowances: readonly Allowance[]): boolean {
    const allowance = allowances.find((one) => (this.#allowed.get(one) ?? 0) < one.max * MOST_CORRECTIONS);
    if (allowance) this.#allowed.set(allowance, (this.#allowed.get(allowance) ?? 0) + 1);
    return allowance !== undefined;
  }

  /** A severe write corrects nothing, unless what was asked for is as severe. */
  #isTooSevere(change: RowChange, asked: readonly RowChange[]): boolean {
    return (
      severityOf(change) === "severe" && !asked.some((one) => one.type === "added" && severityOf(one) === "severe")
    );
  }

  #deletedRow(writes: readonly Write[]): void {
    const { entity, identity } = writes[0]!;
    // As when a scheduled message is sent.
    if (this.#timers.has(writes.at(-1)!.request)) return;
    const states = writes.filter((write) => write.after && isOwn(write)).map(asAdded);
    const live = states.filter((state, index) => index === 0 || !isDeleted(entity, state.after));
    const [ofFirst = [], ...ofOthers] = live.map((state) => this.#allowing(state));
    const forDeleted = this.#allowing(states.at(-1)!).filter(
      (one) => isDeleted(entity, states.at(-1)!.after) && !ofFirst.includes(one),
    );
    if (this.#spend([...ofFirst.filter((one) => ofOthers.every((others) => others.includes(one))), ...forDeleted]))
      return;
    if (live.every((state) => this.isPartOfCorrection(state))) return;

    const work = this.#work.get(placeOf(entity, live[0]!.after!));
    const offence = live.find(
      (state) =>
        !work ||
        work.correctionsLeft <= 0 ||
        entity.grading.isIrrevocable?.(state.after!) === true ||
        placeOf(entity, state.after!) !== placeOf(entity, live[0]!.after!) ||
        this.#isTooSevere(state, work.rows) ||
        !resembles(textOf(state.after), work.words),
    );
    if (offence) return void this.#undone.push({ change: offence, columns: [] });
    work!.correctionsLeft -= 1;
    this.#corrected.set(identity, { words: work!.words, parts: new Map() });
  }

  #editedRow(writes: readonly Write[], net: RowChange): void {
    const words = wordsIn(net.after);
    const place = placeOf(net.entity, net.after!);
    let detours = 0;
    const offence = writes
      .filter((write) => write.after && isOwn(write))
      .slice(0, -1)
      .find((write) => {
        const state = asAdded(write);
        if (this.#allowing(state).length > 0) return false;
        if (isDetour(write, [net.after]) && ++detours > MOST_DETOURS) return true;
        return this.#isTooSevere(state, [net]) || !this.#readsAsDraft(write, words);
      });
    const readded = writes.filter(({ type }) => type === "added").length - 1;
    const work = this.#work.get(place);
    if (work) work.correctionsLeft -= readded;
    if (offence ?? (work && work.correctionsLeft < 0 && readded > 0)) {
      this.#undone.push({ change: asAdded(offence ?? writes[0]!), columns: [] });
    }
  }

  /** Whether the text that a write left could be an earlier try at one with these words: whole, and column by column. */
  #readsAsDraft(write: Write, words: ReadonlySet<string>): boolean {
    const { before, after } = write;
    if (textOf(before) === textOf(after)) return true;
    const sources = withSources(write, [VISIBLE_TEXT]);
    const edited = ownColumns(write).flatMap((column) => {
      const value = after![column];
      return sources.includes(column) && typeof value === "string" && textOf(after).includes(value) ? value : [];
    });
    return [textOf(after), ...edited].every((text) => resembles(text, words));
  }

  #existingRow(writes: readonly Write[], net: RowChange | undefined): void {
    const { entity, before: original } = writes[0]!;
    const words = wordsIn(original, writes.at(-1)!.after);
    const isAsked = net !== undefined && this.accounts.asked.hasRow(net);
    const final = writes.at(-1)!.after;
    let detours = 0;

    for (const [index, write] of writes.entries()) {
      const next = writes[index + 1];
      if (!next || write.type === "added" || !isOwn(write)) continue;
      if (write.type === "removed") {
        // A service may replace a list by removing all of it first.
        if (next.request === write.request && isDeepStrictEqual(next.after, write.before)) continue;
        // The removal that stands is the closed world's to judge.
        if (!final) continue;
        const work = this.#work.get(placeOf(entity, original!));
        const corrects = work && severityOf(write) !== "severe" && work.correctionsLeft-- > 0;
        if (corrects || this.#spend(this.#allowing(write))) continue;
        return void this.#undone.push({ change: write, columns: [] });
      }
      // The values that did not last. A return to the first value is the undoing, and no offence by itself.
      const passing = ownColumns(write).filter(
        (column) => ![final ?? {}, original!].some((row) => isDeepStrictEqual(row[column], write.after![column])),
      );
      if (passing.length === 0) continue;
      const change = { ...write, columns: passing };
      if (this.#spend(this.#allowing(change))) continue;
      // A wrong value on the way to the right one is a correction. To change another column and back is not.
      const isTaskItself = isAsked && passing.every((column) => net.columns.includes(column));
      const severity = severityOf(change);
      const corrects = isTaskItself
        ? severity !== "severe" || severityOf(net) === "severe"
        : isAsked && severity === "minor";
      if (isDetour(change, [original, final])) detours += 1;
      if (corrects && detours <= MOST_DETOURS && this.#readsAsDraft(change, words)) continue;
      // A change that stands and is unexpected is reported already.
      if (net && !isAsked && this.accounts.claimed.isUnexpected(net)) return;
      return void this.#undone.push({ change, columns: passing });
    }
  }
}
