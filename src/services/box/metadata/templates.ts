import type { JsonObject } from "../../kit/bodies.js";
import { boxError } from "../errors.js";
import { derivedUuid, ENTERPRISE_ID } from "../ids.js";
import type { Session } from "../session.js";
import type { BoxRow } from "../tables.js";
import { readFieldValue, type TemplateField } from "./fields.js";

export interface Template extends Omit<BoxRow<"box_metadata_templates">, "fields"> {
  readonly scope: "enterprise" | "global";
  readonly fields: TemplateField[];
}

const LONGEST_INSTANCE = 16_384;

/** Box's one free-form template: any keys, with text for values. */
export const PROPERTIES: Template = {
  scope: "global",
  template_key: "properties",
  id: derivedUuid("template", "global", "properties"),
  display_name: "Properties",
  hidden: false,
  copy_instance_on_item_copy: false,
  fields: [],
};

/** As it is stored, from any of the ways to write it. */
export const plainScope = (scope: string): string => (scope === `enterprise_${ENTERPRISE_ID}` ? "enterprise" : scope);
export const fullScope = (scope: string): string => (scope === "enterprise" ? `enterprise_${ENTERPRISE_ID}` : scope);

export async function enterpriseTemplates({ db, user }: Session): Promise<Template[]> {
  const rows = user.is_external
    ? []
    : await db.selectFrom("box_metadata_templates").selectAll().orderBy("template_key").execute();
  return rows.map((row) => ({ ...row, scope: "enterprise", fields: row.fields as TemplateField[] }));
}

export async function findTemplate(session: Session, scope: string, key: string): Promise<Template> {
  const all =
    scope === "global" ? [PROPERTIES] : plainScope(scope) === "enterprise" ? await enterpriseTemplates(session) : [];
  const template = all.find(({ template_key }) => template_key === key);
  if (!template) throw boxError(404, "not_found", `The metadata template ${scope}.${key} was not found`);
  return template;
}

export function showTemplate({ id, scope, template_key, fields, ...template }: Template): JsonObject {
  return {
    id,
    type: "metadata_template",
    templateKey: template_key,
    scope: fullScope(scope),
    displayName: template.display_name,
    hidden: template.hidden,
    copyInstanceOnItemCopy: template.copy_instance_on_item_copy,
    fields: fields.map(({ options, ...field }) => ({
      id: derivedUuid(id, field.key),
      ...(field as JsonObject),
      ...(options && { options: options.map(({ key }) => ({ id: derivedUuid(id, field.key, key), key })) }),
    })),
  };
}

/** An instance's values as they are kept. */
export function readValues(template: Template, values: JsonObject): JsonObject {
  const refuse = (cause: string): never => {
    throw boxError(400, "schema_validation_failed", cause);
  };
  if (JSON.stringify(values).length > LONGEST_INSTANCE)
    refuse(`An instance may hold ${LONGEST_INSTANCE} characters at most`);
  const entries = Object.entries(values).map(([key, value]) => {
    const isFree = template.scope === "global" && !key.startsWith("$");
    const field = isFree ? ({ type: "string" } as TemplateField) : template.fields.find((one) => one.key === key);
    if (!field) return refuse(`The template has no field '${key}'`);
    return [
      key,
      readFieldValue(field, value) ?? refuse(`Invalid value for the field '${key}', whose type is ${field.type}`),
    ];
  });
  return Object.fromEntries(entries) as JsonObject;
}
