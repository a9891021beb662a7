import { boolean, json, number, text, time, type Column } from "../../../store/tables.js";

/**
 * What every entity has. Archiving sets `archivedAt`, and so does deleting: a deleted row stays in its table, where
 * assertions can see it, and is gone from the API.
 */
export const entityColumns = {
  id: text(),
  createdAt: time(),
  updatedAt: time({ bookkeeping: true }),
  archivedAt: time({ nullable: true }),
};

export const optionalText = text({ nullable: true });
export const optionalTime = time({ nullable: true });
export const optionalNumber = number({ nullable: true });
export const off = boolean({ default: false });
export const on = boolean({ default: true });
export const position = number({ default: 0 });
export const textList = json("textList")({ default: [] });
/** A value that follows from other columns. */
export const derivedText = text({ bookkeeping: true });
/** When the service saw something happen. */
export const eventTime = time({ nullable: true, bookkeeping: true });
/** Stored as false where the API says null. */
export const trashed = boolean({ nullable: true, default: false });

export const reference = (table: string): Column<string> => text({ references: table });
export const optionalReference = (table: string): Column<string> & { nullable: true } =>
  text({ nullable: true, references: table });

/** The columns of both kinds of label, but for `parentId`, which holds the label's group. */
export const labelColumns = {
  ...entityColumns,
  organizationId: reference("organizations"),
  /** Null for a label of the whole workspace. */
  teamId: optionalReference("teams"),
  name: text(),
  description: optionalText,
  color: text({ default: "#bec2c8" }),
  /** A group holds labels and cannot be applied itself. */
  isGroup: off,
  /** Of a group: `singleSelect`, which null also means, or `multiSelect`. */
  groupType: optionalText,
  creatorId: optionalReference("users"),
  /** A retired label stays where it is and cannot be applied anew. */
  retiredAt: optionalTime,
  retiredById: text({ nullable: true, references: "users", bookkeeping: true }),
  lastAppliedAt: optionalTime,
  inheritedFromId: optionalText,
};
