import type { Message } from "./tables.js";

export const CATEGORIES = ["PERSONAL", "SOCIAL", "PROMOTIONS", "UPDATES", "FORUMS"].map((name) => `CATEGORY_${name}`);
export const SYSTEM_LABELS = [
  "CHAT",
  "SENT",
  "INBOX",
  "IMPORTANT",
  "TRASH",
  "DRAFT",
  "SPAM",
  ...CATEGORIES,
  "STARRED",
  "UNREAD",
];

export type Labelled = Pick<Message, "label_ids" | "is_unread">;

/** As the API lists them. */
export const labelsOf = ({ label_ids, is_unread }: Labelled): string[] =>
  is_unread ? ["UNREAD", ...label_ids] : label_ids;

export function labelColumns(labels: readonly string[]): Labelled {
  return {
    label_ids: [...new Set(labels)].filter((id) => id !== "UNREAD").sort(),
    is_unread: labels.includes("UNREAD"),
  };
}

export interface LabelChange {
  readonly add: readonly string[];
  readonly remove: readonly string[];
}

const PLACES = ["INBOX", "SPAM", "TRASH"];

/** A message is in at most one of the inbox, spam and the trash. */
export function changeLabels(labels: readonly string[], { add, remove }: LabelChange): string[] {
  const place = PLACES.findLast((id) => add.includes(id));
  const left = [...remove, ...(place ? PLACES.filter((id) => id !== place) : [])];
  return [...new Set([...labels, ...add])].filter((id) => !left.includes(id));
}

/** Gmail takes names that differ in case, or in a space against a hyphen, for the same. */
export const labelKey = (name: string): string => name.trim().toLowerCase().replace(/\s/g, "-");
