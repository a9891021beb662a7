import { median, percentile, type Sample } from "./statistics.js";

export interface Target {
  readonly atLeast?: number;
  readonly atMost?: number;
}

export const figure = (value: number): string =>
  value.toLocaleString("en-US", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

const rateText = ({ rates, latencies }: Sample): string =>
  `${figure(median(rates))}/s, p99 ${figure(percentile(latencies, 0.99))} ms`;

export const timeText = (times: readonly number[]): string =>
  `${figure(median(times))} ms, p99 ${figure(percentile(times, 0.99))} ms`;

/** All that the report has printed. */
export const printed: string[] = [];

export function printLine(line: string): void {
  printed.push(line);
  console.log(line);
}

export const printCells = (cells: readonly string[]): void => printLine(`| ${cells.join(" | ")} |`);

export function printRow(...cells: string[]): void {
  printCells(Array.from({ length: 5 }, (_, index) => cells[index] ?? ""));
}

export function printHeading(): void {
  printRow("Measure", "Soundstage", "Beside", "Ratio", "Target");
  printRow(...Array<string>(5).fill("---"));
}

function verdict(ratio: number, { atLeast, atMost }: Target): string {
  if (atLeast !== undefined) return `at least ${atLeast.toFixed(2)}: ${ratio >= atLeast ? "met" : "missed"}`;
  return atMost === undefined ? "" : `at most ${atMost.toFixed(2)}: ${ratio <= atMost ? "met" : "missed"}`;
}

export function compareRates(measure: string, ours: Sample, beside: Sample, target: Target): void {
  const ratio = median(ours.rates) / median(beside.rates);
  printRow(measure, rateText(ours), rateText(beside), ratio.toFixed(2), verdict(ratio, target));
}

export function compareTimes(measure: string, ours: number[], beside: number[], target: Target): void {
  const ratio = median(ours) / median(beside);
  printRow(measure, timeText(ours), timeText(beside), ratio.toFixed(2), verdict(ratio, target));
}

export function compareFigures(measure: string, ours: number, beside: number, unit: string, target: Target): void {
  const [one, other] = [ours, beside].map((value) => `${figure(value)} ${unit}`.trim());
  printRow(measure, one!, other!, (ours / beside).toFixed(2), verdict(ours / beside, target));
}

export function reportRate(measure: string, ours: Sample): void {
  printRow(measure, rateText(ours));
}
