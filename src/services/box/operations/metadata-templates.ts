import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { notImplemented } from "../../kit/errors.js";
import { parameter } from "../../kit/rest/operation.js";
import { badParameter, boxError, denied, missingParameter, notFound } from "../errors.js";
import { fieldKey, fieldOption, type TemplateField, templateField } from "../metadata/fields.js";
import { instanceId, instancesOf, isInstance } from "../metadata/instances.js";
import {
  enterpriseTemplates,
  findTemplate,
  plainScope,
  PROPERTIES,
  showTemplate,
  type Template,
} from "../metadata/templates.js";
import { operation } from "../operation.js";
import { byMarker, markerPage, type Paging } from "../paging.js";
import { requireAdmin, type Session } from "../session.js";

const SCHEMA = "/2.0/metadata_templates/{scope}/{template_key}/schema";
const scopes = ["root_readwrite", "manage_enterprise_properties"];

const settings = z.object({
  displayName: z.string().min(1).max(4096),
  hidden: z.boolean().optional(),
  copyInstanceOnItemCopy: z.boolean().optional(),
});
const step = z.object({
  op: z.string(),
  data: z.unknown().optional(),
  fieldKey: z.string().optional(),
  fieldKeys: z.array(z.string()).max(1000).optional(),
});

const pageOf = (templates: readonly Template[], paging: Paging): object => {
  const page = markerPage(templates, paging, ({ template_key }) => template_key);
  return { ...page, prev_marker: null, entries: page.entries.map(showTemplate) };
};

/** "Vendor contract" gives `vendorContract`. */
const keyFrom = (displayName: string): string =>
  (displayName.toLowerCase().match(/[a-z0-9]+/g) ?? [])
    .map((word, index) => (index ? word[0]!.toUpperCase() + word.slice(1) : word))
    .join("");

function requireSound(fields: readonly TemplateField[]): void {
  if (fields.length > 500) throw badParameter("fields", "A template may have 500 fields at most.");
  if (new Set(fields.map(({ key }) => key)).size < fields.length)
    throw badParameter("fields", "Two fields have the same key.");
}

function read<Shape extends z.ZodType>(shape: Shape, data: unknown): z.output<Shape> {
  const { data: value, error } = shape.safeParse(data);
  if (error) throw badParameter("data", "Invalid value for 'data'.");
  return value;
}

function applyStep(template: Template, { op, data, fieldKey: key, fieldKeys = [] }: z.output<typeof step>): Template {
  const { fields } = template;
  const named = (wanted = key): TemplateField => {
    const field = fields.find((one) => one.key === wanted);
    if (!field) throw badParameter("fieldKey", `The template has no field '${wanted}'.`);
    return field;
  };
  const withField = (changes: Partial<TemplateField>): Template => ({
    ...template,
    fields: fields.with(fields.indexOf(named()), { ...named(), ...changes }),
  });
  switch (op) {
    case "editTemplate": {
      const {
        displayName = template.display_name,
        hidden = template.hidden,
        copyInstanceOnItemCopy,
      } = read(settings.partial(), data);
      return {
        ...template,
        display_name: displayName,
        hidden,
        copy_instance_on_item_copy: copyInstanceOnItemCopy ?? template.copy_instance_on_item_copy,
      };
    }
    case "addField":
      return { ...template, fields: [...fields, read(templateField, data)] };
    case "removeField":
      return { ...template, fields: fields.toSpliced(fields.indexOf(named()), 1) };
    case "editField": {
      const field = read(templateField, { ...named(), ...read(z.record(z.string(), z.unknown()), data) });
      if (field.key !== key) throw notImplemented("changing the key of a template's field");
      return withField({ ...field, type: named().type, options: named().options });
    }
    case "reorderFields":
      if (fieldKeys.length !== fields.length) throw badParameter("fieldKeys", "Every field must be named once.");
      return { ...template, fields: fieldKeys.map((one) => named(one)) };
    case "addEnumOption":
    case "addMultiSelectOption":
      if (named().type !== (op === "addEnumOption" ? "enum" : "multiSelect"))
        throw badParameter("op", `The field '${key}' is of another type.`);
      return withField({ options: [...(named().options ?? []), read(fieldOption, data)] });
    default:
      throw /^(reorder|edit|remove)(Enum|MultiSelect)Options?$/.test(op)
        ? notImplemented(`the template operation ${op}`)
        : badParameter("op", `Invalid value '${op}'.`);
  }
}

async function findOwnTemplate(session: Session, params: { scope: string; template_key: string }): Promise<Template> {
  requireAdmin(session);
  const template = await findTemplate(session, params.scope, params.template_key);
  if (template.scope === "global") throw denied();
  return template;
}

const rowOf = ({ scope, fields, ...template }: Template) => ({ ...template, fields: fields as JsonObject[] });

export const metadataTemplateOperations = [
  operation({
    name: "metadataTemplates.getEnterpriseMetadataTemplates",
    route: "GET /2.0/metadata_templates/enterprise",
    query: byMarker,
    run: async ({ query }, session) => pageOf(await enterpriseTemplates(session), query),
  }),
  operation({
    name: "metadataTemplates.getGlobalMetadataTemplates",
    route: "GET /2.0/metadata_templates/global",
    query: byMarker,
    run: async ({ query }) => pageOf([PROPERTIES], query),
  }),
  operation({
    name: "metadataTemplates.getMetadataTemplatesByInstanceId",
    route: "GET /2.0/metadata_templates",
    query: { ...byMarker, metadata_instance_id: parameter.text },
    async run({ query }, session) {
      if (!query.metadata_instance_id) throw missingParameter("metadata_instance_id");
      const instances = await session.db.selectFrom("box_metadata").selectAll().execute();
      const found = instances.find((instance) => instanceId(instance) === query.metadata_instance_id);
      return pageOf(found ? [await findTemplate(session, found.scope, found.template_key)] : [], query);
    },
  }),
  operation({
    name: "metadataTemplates.getMetadataTemplateById",
    route: "GET /2.0/metadata_templates/{template_id}",
    query: byMarker,
    async run({ params: { template_id: id }, query }, session) {
      const templates = await enterpriseTemplates(session);
      if (plainScope(id) === "enterprise") return pageOf(templates, query);
      const template = [PROPERTIES, ...templates].find((one) => one.id === id);
      if (!template) throw notFound("template_id", id);
      return showTemplate(template);
    },
  }),
  operation({
    name: "metadataTemplates.getMetadataTemplate",
    route: `GET ${SCHEMA}`,
    run: async ({ params }, session) => showTemplate(await findTemplate(session, params.scope, params.template_key)),
  }),
  operation({
    name: "metadataTemplates.createMetadataTemplate",
    route: "POST /2.0/metadata_templates/schema",
    scopes,
    body: settings.extend({
      scope: z.string(),
      templateKey: z.string().optional(),
      fields: z.array(templateField).default([]),
    }),
    status: 201,
    async run({ body }, session) {
      requireAdmin(session);
      const { templateKey: key = keyFrom(body.displayName), fields } = body;
      if (plainScope(body.scope) !== "enterprise") throw badParameter("scope", `Invalid value '${body.scope}'.`);
      if (key.startsWith("securityClassification")) throw notImplemented("classifications");
      if (key.length > 64 || !fieldKey.safeParse(key).success)
        throw badParameter("templateKey", `Invalid value '${key}'.`);
      requireSound(fields);
      if ((await enterpriseTemplates(session)).some(({ template_key }) => template_key === key)) {
        throw boxError(409, "conflict", "A template with this key already exists");
      }
      const template: Template = {
        scope: "enterprise",
        template_key: key,
        id: session.context.ids.uuid(),
        display_name: body.displayName,
        hidden: body.hidden ?? false,
        copy_instance_on_item_copy: body.copyInstanceOnItemCopy ?? false,
        fields,
      };
      await session.db.insertInto("box_metadata_templates").values(rowOf(template)).execute();
      return showTemplate(template);
    },
  }),
  operation({
    name: "metadataTemplates.updateMetadataTemplate",
    route: `PUT ${SCHEMA}`,
    scopes,
    body: z.array(step).max(128),
    differences: "Changing a field's key, and editing, removing or reordering options, are gaps",
    async run({ params, body }, session) {
      const template = body.reduce(applyStep, await findOwnTemplate(session, params));
      requireSound(template.fields);
      await session.db
        .updateTable("box_metadata_templates")
        .set(rowOf(template))
        .where("template_key", "=", template.template_key)
        .execute();
      const removed = body.filter(({ op }) => op === "removeField").map(({ fieldKey }) => fieldKey);
      for (const instance of removed.length > 0 ? await instancesOf(session, template) : []) {
        const data = Object.fromEntries(Object.entries(instance.data).filter(([key]) => !removed.includes(key)));
        await session.context.bookkeeping
          .updateTable("box_metadata")
          .set({ data })
          .where(isInstance(instance))
          .execute();
      }
      return showTemplate(template);
    },
  }),
  operation({
    name: "metadataTemplates.deleteMetadataTemplate",
    route: `DELETE ${SCHEMA}`,
    scopes,
    async run({ params }, session) {
      const { template_key: key } = await findOwnTemplate(session, params);
      await session.context.bookkeeping
        .deleteFrom("box_metadata")
        .where("scope", "=", "enterprise")
        .where("template_key", "=", key)
        .execute();
      await session.db.deleteFrom("box_metadata_templates").where("template_key", "=", key).execute();
    },
  }),
];
