// Bounds the work that a call does in the server's own process, where every other episode waits for it.
import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import { createContext, Script } from "node:vm";
import pLimit from "p-limit";
import { TooCostly } from "../../errors.js";
import { OutOfTime } from "../../store/allowance.js";

/** Of processor time: in one stretch, and for all the items of a list. */
const [STRETCH_MS, LIST_MS] = [250, 1_000];
/** A list is worked through in slices of about this length. */
export const SLICE_MS = 10;

/** Of JSON that is written out. No vendor sends more, and a string cannot be much longer. */
const MOST_JSON = 48 * 1024 * 1024;

// A script's timeout is the only way to stop code that is under way on this thread.
const script = new Script("work()");
let sandbox: { work?: () => unknown } | undefined;

export const TIMED_OUT = Symbol("timed out");

/** Runs `work`, and stops it wherever it is once `timeout` milliseconds of wall time have passed. */
export function runWithin<Result>(timeout: number, work: () => Result): Result | typeof TIMED_OUT {
  const context = (sandbox ??= createContext({}));
  context.work = work;
  try {
    return script.runInContext(context, { timeout, displayErrors: false }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return TIMED_OUT;
    throw error;
  } finally {
    context.work = undefined;
  }
}

/** The processor time of this thread so far. Before Node 22.19 there is only that of the whole process. */
export function processorMs(): number {
  const { user, system } = (process as { threadCpuUsage?(): NodeJS.CpuUsage }).threadCpuUsage?.() ?? process.cpuUsage();
  return (user + system) / 1000;
}

/** Starts a clock for this thread's work. Time in which the machine ran something else does not count. */
function stopwatch(): () => number {
  const [wall, processor] = [performance.now(), processorMs()];
  return () => Math.min(performance.now() - wall, processorMs() - processor);
}

/**
 * Runs `work`, and refuses the call if it takes more than `ms` of processor time. For parsers and patterns whose cost
 * a caller's text decides. `work` may be stopped anywhere and run again, so it must change nothing that outlasts it.
 */
export function bounded<Result>(work: () => Result, ms = STRETCH_MS): Result {
  for (let timeout = Math.ceil(1.25 * ms); ; timeout *= 2) {
    const spent = stopwatch();
    const result = runWithin(timeout, work);
    if (result !== TIMED_OUT) return result;
    if (spent() >= ms) throw new OutOfTime();
  }
}

/** A limit for `bounded` that one pass of a parser over so many characters stays well within. */
export const msFor = (length: number): number => STRETCH_MS + length / 1_000;

/** Watching costs a thread, and even quadratic work on so few characters is quick. */
const SHORT_TEXT = 2_000;

/** `bounded`, for a parser that is at worst quadratic. It has time in proportion to the text. */
export const parsedBounded = <Result>(text: string, parse: (text: string) => Result): Result =>
  text.length < SHORT_TEXT ? parse(text) : bounded(() => parse(text), msFor(text.length));

/** The long lists of all calls take turns. */
const inTurn = pLimit(1);

/** Ends a slice of other long work. However much of it there is, one slice runs in each turn of the event loop. */
export const giveWay = (): Promise<void> => inTurn(() => breathe());

/** As `items.map(work)`, with each item and the whole list bounded. Other calls are served in between. */
export async function mapBounded<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let totalMs = 0;
  const slice = (): number => {
    const spent = stopwatch();
    bounded(() => {
      const end = performance.now() + SLICE_MS;
      while (results.length < items.length && performance.now() < end) results.push(work(items[results.length]!));
    });
    const ms = spent();
    if ((totalMs += ms) > LIST_MS) throw new OutOfTime();
    return ms;
  };
  // A call needs several turns of the event loop, so after a long slice there is a pause in which to finish one.
  const rest = (ms: number): Promise<void> => (ms > 2 * SLICE_MS ? sleep(ms) : breathe());
  if (items.length > 0) slice();
  while (results.length < items.length) await inTurn(() => rest(slice()));
  return results;
}

/** About the length of `value` as JSON, or some length above `most`. One text may stand in it any number of times. */
export function jsonLength(value: unknown, most: number): number {
  if (typeof value === "string") return value.length + 3;
  if (typeof value !== "object" || value === null) return 5;
  let length = 2;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length && length <= most; at += 1) length += jsonLength(value[at], most - length);
    return length;
  }
  for (const key in value) {
    length += key.length + 3 + jsonLength((value as Record<string, unknown>)[key], most - length);
    if (length > most) break;
  }
  return length;
}

export const replyTooLarge = (): TooCostly => new TooCostly("its reply would be too large");

/** `JSON.stringify` for a reply. */
export function replyJson(value: unknown, indent?: number): string {
  if (jsonLength(value, MOST_JSON) > MOST_JSON) throw replyTooLarge();
  return JSON.stringify(value, null, indent);
}
