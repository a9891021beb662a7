import type { Json } from "../../../store/tables.js";
import { isDate, readDateTime } from "../times.js";

/** The types of custom field, by the last part of Jira's key for each, with the type that its `schema` gives. */
export const CUSTOM_TYPES: ReadonlyMap<string, { type: string; items?: string }> = new Map(
  Object.entries({
    textfield: { type: "string" },
    textarea: { type: "string" },
    url: { type: "string" },
    float: { type: "number" },
    datepicker: { type: "date" },
    datetime: { type: "datetime" },
    select: { type: "option" },
    radiobuttons: { type: "option" },
    multiselect: { type: "array", items: "option" },
    multicheckboxes: { type: "array", items: "option" },
    labels: { type: "array", items: "string" },
    userpicker: { type: "user" },
  }),
);

export const CUSTOM_TYPE_PREFIX = "com.atlassian.jira.plugin.system.customfieldtypes:";

/** Whether a stored value suits a custom field. Searches cast these values, so they must. */
export function suits(value: Json, type: string, options: readonly string[] = []): boolean {
  const schema = CUSTOM_TYPES.get(type);
  const fits = (one: Json, kind: string | undefined): boolean => {
    if (typeof one !== "string") return kind === "number" && typeof one === "number";
    if (kind === "option") return options.includes(one);
    return kind === "date" ? isDate(one) : kind === "datetime" ? readDateTime(one) === one : kind !== "number";
  };
  if (!schema?.items) return fits(value, schema?.type);
  return Array.isArray(value) && value.length > 0 && value.every((one) => fits(one, schema.items));
}
