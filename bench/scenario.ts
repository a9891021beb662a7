// Each file of bench/services exports a `scenario`, and may export a `measure` of its own.
import { readdirSync } from "node:fs";
import type { Client } from "undici";

/** An agent's three reads and two writes on `<service>_default`, and how they are graded. */
export interface Scenario {
  readonly service: string;
  readonly host: string;
  readonly setup?: object;
  act(client: Client): Promise<void>;
  readonly assertions: readonly object[];
}

/** Prints rows of the report. `scale` is the share of its full length to run for. */
export type Measure = (scale: number) => Promise<void>;

export async function loadServices(): Promise<{ scenario: Scenario; measure?: Measure }[]> {
  const folder = new URL("services/", import.meta.url);
  const files = readdirSync(folder).filter((file) => file.endsWith(".js"));
  return Promise.all(files.sort().map((file) => import(new URL(file, folder).href)));
}
