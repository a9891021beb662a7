import { Refusal } from "../../errors.js";
import { parseTime } from "../../files/times.js";
import type { Diff } from "../../store/changes.js";
import type { Json } from "../../store/tables.js";
import { draftBlueprint } from "../lifecycle/blueprint.js";
import { comparable } from "./stored-diffs.js";
import { DEFAULT_IDLE_SECONDS } from "../limits.js";
import type { Environments } from "../environments.js";
import { lapse } from "../events/lapse.js";
import type { RequestPage } from "./history.js";
import { TOO_SLOW } from "../locking/turns.js";
import { tokensIssuedIn, unmaskRequest } from "./masking.js";
import type { EnvironmentOptions } from "../options.js";
import { canonical } from "../seeds/reader.js";
import type { Template, Templates } from "../templates/templates.js";

type Line = RequestPage["requests"][number];

/** How the recorded environment was made. */
export interface Recipe extends Required<Omit<EnvironmentOptions, "clock" | "setup" | "strictWire">> {
  /** Absent only where the first release made the environment. */
  readonly strictWire?: boolean;
  readonly setup?: EnvironmentOptions["setup"];
  readonly clock: string | null;
  readonly startedAt: string;
  readonly services: readonly { templateName: string; templateFingerprint: string; impersonateUserId: string }[];
}

export interface Difference {
  readonly request: number;
  readonly part: string;
  readonly recorded: string;
  readonly replayed: string;
}

export interface ReplayOutcome {
  readonly identical: boolean;
  readonly replayed: number;
  readonly difference: Difference | null;
}

const CONTEXT_CHARACTERS = 60;

/** Key order is no part of a diff's meaning, and a saved log may have been through other tools. */
const textOfChanges = (changes: object): string => canonical(changes as Json);

const PARTS: Record<string, (line: Line) => string> = {
  kind: ({ kind, origin }) => `${kind} by the ${origin}`,
  status: ({ response }) => String(response?.status ?? "no reply"),
  body: ({ response }) => response?.body ?? "",
  fault: ({ fault }) => fault ?? "none",
  changes: ({ changes }) => textOfChanges(changes),
};

/** `value` without the members that `model` lacks, at any depth. */
function cutTo(model: unknown, value: unknown): unknown {
  if (typeof model !== "object" || typeof value !== "object" || model === null || value === null) return value;
  const cut = ([key, member]: [string, unknown]): unknown => cutTo((model as Record<string, unknown>)[key], member);
  if (Array.isArray(value)) return Object.entries(value).map(cut);
  const shared = Object.entries(value).filter(([key]) => key in model);
  return Object.fromEntries(shared.map((entry) => [entry[0], cut(entry)]));
}

/** The first release listed the rows that one statement changed as they happened to be stored. */
function inAnyOrder({ inserts, updates, deletes }: Diff): Diff {
  const sorted = <Row extends object>(rows: Row[]): Row[] =>
    rows
      .map((row) => ({ row, text: textOfChanges(row) }))
      .sort((a, b) => (a.text < b.text ? -1 : 1))
      .map(({ row }) => row);
  return { inserts, updates: sorted(updates), deletes: sorted(deletes) };
}

/** Replicas have gained fields since the first release, and its logs cannot hold them. */
function asFirstReleased(recorded: Line, replayed: Line): Line {
  const [was, is] = [recorded.response, replayed.response];
  if (!was || !is || was.body === is.body) return replayed;
  try {
    const body = JSON.stringify(cutTo(JSON.parse(was.body ?? ""), JSON.parse(is.body ?? "")));
    return { ...replayed, response: { ...is, body } };
  } catch {
    return replayed;
  }
}

function differenceOf(recorded: Line, replayed: Line | undefined): Difference | undefined {
  for (const [part, textOf] of Object.entries(PARTS)) {
    const [was, is] = [textOf(recorded), replayed ? textOf(replayed) : "nothing"];
    if (was === is) continue;
    let at = 0;
    while (was[at] === is[at]) at += 1;
    const around = (text: string): string => text.slice(Math.max(0, at - CONTEXT_CHARACTERS), at + CONTEXT_CHARACTERS);
    return { request: recorded.number, part, recorded: around(was), replayed: around(is) };
  }
  return undefined;
}

/** The very rows that were recorded on, even if the name has a newer version by now. */
async function recordedTemplate(templates: Templates, name: string, fingerprint: string): Promise<Template> {
  const current = await templates.get(name);
  if (current.version.id === fingerprint) return current;
  const version = await templates.versions.find(fingerprint);
  if (!version) throw new Refusal(409, `the template ${name} has other rows here than when the log was recorded`);
  return { ...current, service: version.service, version };
}

/** Sends again what came from outside. Timers and the script's calls follow by themselves. */
async function resend(environments: Environments, id: string, line: Line, tokens: Set<string>): Promise<void> {
  const realTime = parseTime(line.at)!.getTime();
  const { request, instruction } = line;
  const service = request && environments.registry.find(line.service ?? "");
  if (line.origin === "agent" && service) {
    const replayed = { realTime, isOverdue: line.calls.some(({ error }) => error === TOO_SLOW.code) };
    const { outcome } = await environments.answer(id, unmaskRequest(service, request, tokens), service.name, replayed);
    if (outcome.type === "reply") for (const token of tokensIssuedIn(outcome.response, service)) tokens.add(token);
  } else if (instruction && "seconds" in instruction) {
    await environments.advance(id, instruction);
  } else if (instruction && "lapsed" in instruction) {
    await environments.locks.take(id, (locked) => lapse(locked, line.service ?? "", instruction.lapsed), { realTime });
  } else if (instruction) {
    await environments.addScript(id, instruction.steps, realTime);
  }
}

/** Runs a request log in a new environment. A log made on real time is run at its recorded times. */
export async function replay(
  { environments, templates }: { environments: Environments; templates: Templates },
  { services, clock, startedAt, ...options }: Recipe,
  lines: readonly Line[],
): Promise<ReplayOutcome> {
  if (lines.some(({ number }, index) => number !== index + 1)) {
    throw new Refusal(400, "requests: the log must be whole, numbered from 1");
  }
  const chosen = await Promise.all(
    services.map(({ templateName, templateFingerprint }) =>
      recordedTemplate(templates, templateName, templateFingerprint),
    ),
  );
  if (chosen.length === 0) throw new Refusal(400, "environment.services: is empty");
  const plan = {
    ...options,
    clock: clock ?? undefined,
    templates: services.map(({ templateName, impersonateUserId }) => ({ name: templateName, impersonateUserId })),
  };
  const blueprint = await draftBlueprint(
    environments.registry,
    plan,
    chosen,
    DEFAULT_IDLE_SECONDS,
    parseTime(startedAt)!,
  );
  const { id } = await environments.createFrom({ ...blueprint, settings: { ...blueprint.settings, replaying: true } });
  const tokens = new Set(
    [...chosen.map(({ version }) => version), ...blueprint.setups].flatMap(({ summary }) => summary.tokens),
  );
  const isOfFirstRelease = options.strictWire === undefined;
  try {
    for (const line of lines) {
      await resend(environments, id, line, tokens);
      const [again] = (await environments.requests(id, line.number - 1, 1, parseTime(line.at)!.getTime())).requests;
      const diffs = comparable(environments.registry, line.changes, again?.changes ?? line.changes);
      const [was, is] = isOfFirstRelease ? [inAnyOrder(diffs[0]), inAnyOrder(diffs[1])] : diffs;
      const shown = again && isOfFirstRelease ? asFirstReleased(line, again) : again;
      const difference = differenceOf({ ...line, changes: was }, shown && { ...shown, changes: is });
      if (difference) return { identical: false, replayed: line.number - 1, difference };
    }
    return { identical: true, replayed: lines.length, difference: null };
  } finally {
    await environments.delete(id);
  }
}
