export function percentile(values: readonly number[], fraction: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))] ?? NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export interface Sample {
  /** Completions a second, in each window. */
  readonly rates: number[];
  /** Milliseconds. */
  readonly latencies: number[];
}

export function merge(samples: readonly Sample[]): Sample {
  return { rates: samples.flatMap(({ rates }) => rates), latencies: samples.flatMap(({ latencies }) => latencies) };
}

/** Keeps `lanes` pieces of work going for `windows` windows of `seconds` each. Any failure ends the benchmark. */
export async function sustain(
  { lanes, seconds, windows = 1 }: { lanes: number; seconds: number; windows?: number },
  work: (lane: number) => Promise<unknown>,
): Promise<Sample> {
  const start = performance.now();
  const windowNow = (): number => Math.floor((performance.now() - start) / (seconds * 1000));
  const counts = Array<number>(windows).fill(0);
  const latencies: number[] = [];
  const runLane = async (lane: number): Promise<void> => {
    while (windowNow() < windows) {
      latencies.push(await timed(() => work(lane)));
      if (windowNow() < windows) counts[windowNow()]! += 1;
    }
  };
  await Promise.all(Array.from({ length: lanes }, (_, lane) => runLane(lane)));
  return { rates: counts.map((count) => count / seconds), latencies };
}

/** Does `work` `count` times, `lanes` at once. */
export async function repeat(count: number, lanes: number, work: () => Promise<unknown>): Promise<void> {
  let left = count;
  const runLane = async (): Promise<void> => {
    while (left-- > 0) await work();
  };
  await Promise.all(Array.from({ length: lanes }, runLane));
}

/** Gives each contender a turn in every round, starting with another each time, so that drift favours none. */
export async function interleave<Result>(rounds: number, contenders: (() => Promise<Result>)[]): Promise<Result[][]> {
  const results = contenders.map((): Result[] => []);
  for (let round = 0; round < rounds; round += 1) {
    for (let turn = 0; turn < contenders.length; turn += 1) {
      const index = (round + turn) % contenders.length;
      results[index]!.push(await contenders[index]!());
    }
  }
  return results;
}
