// What a new site comes with, and the forms of its names.
import type { IssueType, LinkType, Transition } from "./tables.js";

export const ISSUE_TYPES: readonly IssueType[] = [
  { name: "Epic", level: 1 },
  { name: "Story", level: 0 },
  { name: "Task", level: 0 },
  { name: "Subtask", level: -1 },
  { name: "Bug", level: 0 },
];

export const PRIORITIES = ["Highest", "High", "Medium", "Low", "Lowest"];
export const RESOLUTIONS = ["Done", "Won't Do", "Duplicate", "Cannot Reproduce"];
export const STATUSES = ["To Do", "In Progress", "Done"];

export const LINK_TYPES: readonly LinkType[] = [
  { name: "Blocks", inward: "is blocked by", outward: "blocks" },
  { name: "Cloners", inward: "is cloned by", outward: "clones" },
  { name: "Duplicate", inward: "is duplicated by", outward: "duplicates" },
  { name: "Relates", inward: "relates to", outward: "relates to" },
];

export const CATEGORIES = [
  { id: 1, key: "undefined", colorName: "medium-gray", name: "No Category" },
  { id: 2, key: "new", colorName: "blue-gray", name: "To Do" },
  { id: 4, key: "indeterminate", colorName: "yellow", name: "In Progress" },
  { id: 3, key: "done", colorName: "green", name: "Done" },
] as const;

export const EPIC_LINK = "customfield_10014";
export const STORY_POINTS = "customfield_10016";
export const RANK = "customfield_10019";
export const SPRINT = "customfield_10020";

export const PROJECT_KEY = /^[A-Z][A-Z0-9_]{0,9}$/;
export const ISSUE_KEY = /^([A-Z][A-Z0-9_]{0,9})-([1-9]\d{0,7})$/;
export const ID = /^[1-9]\d{0,14}$/;
/** A seed's derived ids lie below this, and those made by the API above it. */
export const FIRST_FREE_ID = 10_000_000;
export const LONGEST_TEXT = 32_767;
export const LONGEST_NAME = 255;

export const defaultPriority = (priorities: readonly string[]): string | null =>
  priorities.includes("Medium") ? "Medium" : (priorities[Math.floor(priorities.length / 2)] ?? null);

/** Jira's simplified workflow, in which any status leads to any other. */
export const openWorkflow = (statuses: readonly string[]): Transition[] =>
  statuses.map((to, index) => ({ id: `${index + 1}1`, name: to, to }));

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export const byId = (a: { id: string }, b: { id: string }): number => Number(a.id) - Number(b.id);

export function byName(a: { name: string }, b: { name: string }): number {
  const [first, second] = [a.name.toLowerCase(), b.name.toLowerCase()];
  return first < second ? -1 : first > second ? 1 : 0;
}
