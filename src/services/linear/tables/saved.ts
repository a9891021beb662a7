import { json, text, type Table } from "../../../store/tables.js";
import { entityColumns, eventTime, off, optionalReference, optionalText, position, reference } from "./columns.js";

export const templates = {
  key: ["id"],
  columns: {
    ...entityColumns,
    name: text(),
    /** `issue`, `project` or `document`. Only an issue's can be applied. */
    type: text({ default: "issue" }),
    /** For an issue: any of `IssueCreateInput`'s fields, and `children`, a list of more of the same. */
    templateData: json()({ default: {} }),
    description: optionalText,
    icon: optionalText,
    color: optionalText,
    /** Null for the whole workspace. */
    teamId: optionalReference("teams"),
    sortOrder: position,
    creatorId: optionalReference("users"),
    lastUpdatedById: text({ nullable: true, references: "users", bookkeeping: true }),
    lastAppliedAt: eventTime,
  },
} as const satisfies Table;

export const custom_views = {
  key: ["id"],
  columns: {
    ...entityColumns,
    name: text(),
    description: optionalText,
    icon: optionalText,
    color: optionalText,
    /** One that is not shared is its owner's alone. */
    shared: off,
    ownerId: reference("users"),
    teamId: optionalReference("teams"),
    /** As the filter of `issues`, `projects` or `initiatives`. */
    filterData: json()({ default: {} }),
    projectFilterData: json()({ nullable: true }),
    initiativeFilterData: json()({ nullable: true }),
    creatorId: optionalReference("users"),
    updatedById: text({ nullable: true, references: "users", bookkeeping: true }),
    slugId: text({ default: "", bookkeeping: true }),
  },
} as const satisfies Table;
