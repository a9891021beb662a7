import type { EnvironmentDetails } from "../../protocol/environments.js";
import type { RequestEntry, RequestPage } from "../../protocol/episodes.js";
import type { Diff } from "../../store/changes.js";
import type { Rows } from "../../store/tables.js";
import { applyChanges, changesOf, type RowsByService, type Schemas } from "../model/changes.js";
import { wrote } from "../model/requests.js";
import { api, envPath } from "./api.js";

export interface Watched {
  readonly details: EnvironmentDetails;
  readonly requests: readonly RequestEntry[];
  readonly diff: Diff;
  readonly rows: RowsByService;
}

async function readLog(id: string, after: number): Promise<RequestEntry[]> {
  const requests: RequestEntry[] = [];
  for (let next: number | null = after; next !== null;) {
    const page: RequestPage = await api(`${envPath(id)}/requests?after=${next}&limit=1000`);
    requests.push(...page.requests);
    next = page.next;
  }
  return requests;
}

const readDiff = async (id: string): Promise<Diff> => (await api<{ diff: Diff }>(`${envPath(id)}/diff`)).diff;

export async function readEnvironment(id: string): Promise<Watched> {
  const details = await api<EnvironmentDetails>(envPath(id));
  // The log comes first: rows that are ahead of it are put right as it catches up, and rows behind it would not be.
  const requests = await readLog(id, 0);
  const readRows = async ({ service }: { service: string }): Promise<[string, Rows]> => [
    service,
    (await api<{ rows: Rows }>(`${envPath(id)}/rows?service=${service}`)).rows,
  ];
  const [diff, ...rows] = await Promise.all([readDiff(id), ...details.services.map(readRows)]);
  return { details, requests, diff, rows: Object.fromEntries(rows) };
}

/** Reads only what is new. The last known request is read again, to tell whether the log has been rewound. */
export async function watch(id: string, schemas: Schemas, last: Watched | undefined): Promise<Watched> {
  if (!last) return readEnvironment(id);
  const known = last.requests.at(-1);
  const fresh = await readLog(id, known ? known.number - 1 : 0);
  if (known && JSON.stringify(fresh.shift()) !== JSON.stringify(known)) return readEnvironment(id);
  if (fresh.length === 0) return last;
  const requests = last.requests.concat(fresh);
  if (!fresh.some(wrote)) return { ...last, requests };
  const changes = fresh.flatMap((request) => changesOf(request.changes, schemas));
  return { ...last, requests, diff: await readDiff(id), rows: applyChanges(last.rows, changes, schemas) };
}
