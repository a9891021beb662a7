// Fields, their options, and the metadata for creating and editing.
import { z } from "zod";
import { notImplemented } from "../../kit/errors.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail, failField } from "../errors.js";
import { fieldOf, fieldsOf, optionId, renderField, renderOption } from "../fields/list.js";
import { createScreen, renderScreen } from "../fields/screens.js";
import { CUSTOM_TYPE_PREFIX, CUSTOM_TYPES } from "../fields/types.js";
import { requireIssue } from "../issues/find.js";
import { renderEditMeta } from "../issues/render.js";
import { contains, ordered, pageOf, paging } from "../paging.js";
import { may, requireSiteAdmin } from "../permissions.js";
import { renderProject, renderType, typeId, type Shown } from "../render.js";
import { nextId, requireProject, type Session } from "../session.js";
import type { CustomField, Project } from "../tables.js";
import { sameName } from "../vocabulary.js";
import { MANAGE_SITE, name, platform, prose, valuesPage } from "./operation.js";

const { commaList, text } = parameter;
const MOST_FIELDS = 100;
const MOST_OPTIONS = 1000;

function workable(session: Session, idOrKey: string): Project {
  const project = requireProject(session, idOrKey);
  return may(session, "work", project) ? project : fail(403, "You cannot create issues in this project.");
}

const createFields = (session: Session, project: Project, type: string): Promise<Record<string, Shown>> =>
  renderScreen(session, createScreen(session, project, type), project, type);

/** Each custom field has one context, whose id is the number in the field's. */
const contextId = ({ id }: CustomField): string => id.replace("customfield_", "");

function requireField({ customFields }: Session, params: { fieldId: string; contextId?: string }): CustomField {
  const field = customFields.find(({ id }) => id === params.fieldId) ?? fail(404, "The custom field was not found.");
  return (params.contextId ?? contextId(field)) === contextId(field) ? field : fail(404, "The context was not found.");
}

const contextOption = (field: CustomField, value: string): Shown => ({
  id: optionId(field, value),
  value,
  disabled: false,
});

export const fieldOperations = [
  platform({
    name: "issueFields.getFields",
    route: "GET /field",
    run: async (_, session) => fieldsOf(session).map(renderField),
  }),
  platform({
    name: "issueFields.getFieldsPaginated",
    route: "GET /field/search",
    query: { ...paging, type: commaList, id: commaList, query: text, orderBy: text },
    ignores: ["expand"],
    async run(call, session) {
      const { type, id, query, orderBy } = call.query;
      const fields = fieldsOf(session).filter(
        (field) =>
          (type.length === 0 || type.includes(field.schema.custom ? "custom" : "system")) &&
          (id.length === 0 || id.includes(field.id)) &&
          contains(field.name, query),
      );
      const sorted = ordered(fields, orderBy, { name: (field) => field.name.toLowerCase() });
      return valuesPage(call, sorted, ({ id, name, schema, custom }) => ({
        id,
        key: id,
        name,
        schema,
        description: custom?.description ?? "",
      }));
    },
  }),
  platform({
    name: "issueFields.createCustomField",
    route: "POST /field",
    scopes: MANAGE_SITE,
    body: z.object({ name: name.min(1), type: z.string(), description: prose.nullish() }),
    ignores: ["searcherKey"],
    status: 201,
    differences: "The field is put on every screen",
    async run({ body }, session) {
      requireSiteAdmin(session);
      if (!body.type.startsWith("com.")) failField("type", "Invalid custom field type specified.");
      const type = body.type.replace(CUSTOM_TYPE_PREFIX, "");
      if (!CUSTOM_TYPES.has(type)) throw notImplemented(`custom fields of the type ${type}`);
      if (fieldsOf(session).some((field) => sameName(field.name, body.name)))
        throw notImplemented("two fields of one name");
      if (session.customFields.length >= MOST_FIELDS) throw notImplemented(`adding to ${MOST_FIELDS} custom fields`);
      const id = `customfield_${await nextId(session)}`;
      const field = {
        id,
        name: body.name,
        type,
        description: body.description ?? null,
        options: [],
        projects: null,
        required_for: [],
      };
      await session.db.insertInto("fields").values(field).execute();
      return renderField(fieldOf(field));
    },
  }),
  platform({
    name: "issueCustomFieldContexts.getContextsForField",
    route: "GET /field/{fieldId}/context",
    query: paging,
    run: async (call, session) =>
      valuesPage(call, [requireField(session, call.params)], (field) => ({
        id: contextId(field),
        name: `Default Configuration Scheme for ${field.name}`,
        description: "",
        isGlobalContext: field.projects === null,
        isAnyIssueType: true,
      })),
  }),
  platform({
    name: "issueCustomFieldOptions.getOptionsForContext",
    route: "GET /field/{fieldId}/context/{contextId}/option",
    query: paging,
    ignores: ["onlyOptions"],
    async run(call, session) {
      const field = requireField(session, call.params);
      return valuesPage(call, field.options, (value) => contextOption(field, value), 100, MOST_OPTIONS);
    },
  }),
  platform({
    name: "issueCustomFieldOptions.createCustomFieldOption",
    route: "POST /field/{fieldId}/context/{contextId}/option",
    scopes: MANAGE_SITE,
    body: z.object({
      options: z.array(z.object({ value: name.min(1), disabled: z.boolean().nullish() })).max(MOST_OPTIONS),
    }),
    async run({ params, body }, session) {
      requireSiteAdmin(session);
      const field = requireField(session, params);
      const { type, items = type } = CUSTOM_TYPES.get(field.type)!;
      if (items !== "option") fail(400, "The custom field doesn't support options.");
      if (body.options.some(({ disabled }) => disabled)) throw notImplemented("disabled options");
      const added = body.options.map(({ value }) => value);
      const options = [...field.options, ...added];
      if (new Set(options).size < options.length) fail(400, "Option values must be unique in their field.");
      if (options.length > MOST_OPTIONS) throw notImplemented(`more than ${MOST_OPTIONS} options in a field`);
      await session.db.updateTable("fields").set({ options }).where("id", "=", field.id).execute();
      return { options: added.map((value) => contextOption({ ...field, options }, value)) };
    },
  }),
  platform({
    name: "issueCustomFieldOptions.getCustomFieldOption",
    route: "GET /customFieldOption/{id}",
    async run({ params }, session) {
      for (const field of session.customFields) {
        const value = field.options.find((option) => optionId(field, option) === params.id);
        if (value !== undefined) return renderOption(session, field, value);
      }
      return fail(404, `A custom field option with id '${params.id}' does not exist`);
    },
  }),
  platform({
    name: "issues.getCreateIssueMeta",
    route: "GET /issue/createmeta",
    query: {
      projectIds: commaList,
      projectKeys: commaList,
      issuetypeIds: commaList,
      issuetypeNames: commaList,
      expand: commaList,
    },
    async run({ query }, session) {
      const isAsked = (asked: string[], ...names: string[]): boolean =>
        asked.length === 0 || names.some((one) => asked.includes(one));
      const projects: Shown[] = [];
      for (const project of session.projects) {
        if (
          !may(session, "work", project) ||
          !isAsked([...query.projectIds, ...query.projectKeys], project.id, project.key)
        )
          continue;
        const issuetypes: Shown[] = [];
        for (const type of project.issue_types) {
          if (!isAsked([...query.issuetypeIds, ...query.issuetypeNames], type, typeId(session, type))) continue;
          const fields = query.expand.includes("projects.issuetypes.fields")
            ? await createFields(session, project, type)
            : undefined;
          issuetypes.push({ ...renderType(session, type), fields });
        }
        projects.push({ ...renderProject(session, project), issuetypes });
      }
      return { expand: "projects", projects };
    },
  }),
  platform({
    name: "issues.getCreateIssueMetaIssueTypes",
    route: "GET /issue/createmeta/{projectIdOrKey}/issuetypes",
    query: paging,
    async run({ params, query }, session) {
      const { startAt, maxResults, total, values } = pageOf(
        workable(session, params.projectIdOrKey).issue_types,
        query,
        50,
        200,
      );
      return { startAt, maxResults, total, issueTypes: values.map((type) => renderType(session, type)) };
    },
  }),
  platform({
    name: "issues.getCreateIssueMetaIssueTypeId",
    route: "GET /issue/createmeta/{projectIdOrKey}/issuetypes/{issueTypeId}",
    query: paging,
    async run({ params, query }, session) {
      const project = workable(session, params.projectIdOrKey);
      const type = project.issue_types.find((one) => typeId(session, one) === params.issueTypeId);
      const all = Object.values(
        await createFields(session, project, type ?? fail(404, "The issue type does not exist.")),
      );
      const { startAt, maxResults, total, values } = pageOf(all, query, 50, 200);
      return { startAt, maxResults, total, fields: values.map((field) => ({ ...field, fieldId: field.key })) };
    },
  }),
  platform({
    name: "issues.getEditIssueMeta",
    route: "GET /issue/{issueIdOrKey}/editmeta",
    run: async ({ params }, session) => renderEditMeta(session, await requireIssue(session, params.issueIdOrKey)),
  }),
];
