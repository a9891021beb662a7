// Workflow states and project statuses: the ones Linear starts with, and the times that moving between them sets.
import type { Stored } from "../tables/index.js";

export const STATE_TYPES = ["triage", "backlog", "unstarted", "started", "completed", "canceled", "duplicate"];

export const DEFAULT_STATES = [
  { name: "Backlog", type: "backlog", color: "#bec2c8", position: 0 },
  { name: "Todo", type: "unstarted", color: "#e2e2e2", position: 1 },
  { name: "In Progress", type: "started", color: "#f2c94c", position: 2 },
  { name: "Done", type: "completed", color: "#5e6ad2", position: 3 },
  { name: "Canceled", type: "canceled", color: "#95a2b3", position: 4 },
  { name: "Duplicate", type: "duplicate", color: "#95a2b3", position: 5 },
] as const;

export const TRIAGE_STATE = { name: "Triage", type: "triage", color: "#fc7840", position: 0 } as const;

export const DEFAULT_PROJECT_STATUSES = [
  { name: "Backlog", type: "backlog", color: "#f2994a", position: 0 },
  { name: "Planned", type: "planned", color: "#bec2c8", position: 1 },
  { name: "In Progress", type: "started", color: "#f2c94c", position: 2 },
  { name: "Paused", type: "paused", color: "#bec2c8", position: 3 },
  { name: "Completed", type: "completed", color: "#5e6ad2", position: 4 },
  { name: "Canceled", type: "canceled", color: "#95a2b3", position: 5 },
] as const;

export function isClosed(type: string | undefined): boolean {
  return type === "completed" || type === "canceled" || type === "duplicate";
}

type Step = Partial<Pick<Stored<"workflow_states">, "id" | "type" | "position" | "archivedAt">>;

/** The first step in use of the first of `types` that has one. */
export function firstOfType<S extends Step>(steps: readonly S[], ...types: string[]): S | undefined {
  const ordered = steps
    .filter((step) => !step.archivedAt)
    .sort((a, b) => (a.position ?? 0) - (b.position ?? 0) || ((a.id ?? "") < (b.id ?? "") ? -1 : 1));
  return types.map((type) => ordered.find((step) => step.type === type)).find(Boolean);
}

/** Where a team's new issues start. */
export function defaultState<S extends Step>(states: readonly S[], chosenId: string | null | undefined): S | undefined {
  const chosen = states.find((state) => state.id === chosenId && !state.archivedAt);
  return chosen ?? firstOfType(states, "backlog", "unstarted", ...STATE_TYPES);
}

export type ProgressTimes = Pick<Stored<"issues">, "startedAt" | "completedAt" | "canceledAt">;

/** The times of an issue or project that has just entered a step of this type. */
export function progressTimes(before: Partial<ProgressTimes>, type: string, now: string): ProgressTimes {
  const startedAt = before.startedAt ?? null;
  return {
    startedAt: type === "started" ? (startedAt ?? now) : isClosed(type) || type === "paused" ? startedAt : null,
    completedAt: type === "completed" ? (before.completedAt ?? now) : null,
    canceledAt: type === "canceled" || type === "duplicate" ? (before.canceledAt ?? now) : null,
  };
}

/** An initiative's status as the type of a project's. */
export function initiativeStep(status: string): string {
  return status === "Active" ? "started" : status.toLowerCase();
}

export function triageTimes(from: string | undefined, to: string, now: string): Partial<Stored<"issues">> {
  if (to === from) return {};
  if (to === "triage") return { startedTriageAt: now, triagedAt: null };
  return from === "triage" ? { triagedAt: now } : {};
}
