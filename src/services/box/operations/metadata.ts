import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import type { JsonObject } from "../../kit/bodies.js";
import { boxError, denied } from "../errors.js";
import { findItem, isRoot, type Item, visibleAmong } from "../items/find.js";
import { KINDS } from "../items/kinds.js";
import { renderItems } from "../items/render.js";
import type { Right } from "../items/roles.js";
import { type Instance, instancesOf, instancesOn, isInstance, ownerOf, showInstance } from "../metadata/instances.js";
import { applyPatch, patch } from "../metadata/patch.js";
import { compareValues, compileQuery, invalidQuery } from "../metadata/query.js";
import { findTemplate, readValues, type Template } from "../metadata/templates.js";
import { operation, sentId } from "../operation.js";
import { markerAt, readMarker, windowOf } from "../paging.js";
import { keyOf, type Session } from "../session.js";

const values = z.record(z.string(), z.unknown()).transform((record) => record as JsonObject);

interface Target {
  readonly item: Item;
  readonly template: Template;
  readonly instance: Instance | undefined;
}

function existing({ instance }: Target): Instance {
  if (!instance) throw boxError(404, "instance_not_found", "Instance of the metadata template was not found");
  return instance;
}

const ofBothKinds = (["file", "folder"] as const).flatMap((type) => {
  const { path, idIn } = KINDS[type];
  const nameOf = (verb: string, ending = "ById"): string =>
    `${type}Metadata.${verb}${type === "file" ? "File" : "Folder"}Metadata${ending}`;
  const one = `${path}/metadata/{scope}/{template_key}` as const;

  async function findTarget(session: Session, params: object, right: Right): Promise<Target> {
    const { scope, template_key } = params as Record<string, string>;
    const item = await findItem(session, type, idIn(params), right);
    if (isRoot(item)) throw denied();
    const template = await findTemplate(session, scope!, template_key!);
    const all = (await instancesOn(session, [item])).get(keyOf(item));
    return {
      item,
      template,
      instance: all?.find((row) => row.scope === template.scope && row.template_key === template_key),
    };
  }

  return [
    operation({
      name: nameOf("get", ""),
      route: `GET ${path}/metadata`,
      ignores: ["view"],
      async run({ params }, session) {
        const item = await findItem(session, type, idIn(params), "preview");
        const all = (await instancesOn(session, [item])).get(keyOf(item)) ?? [];
        return { entries: all.map((instance) => showInstance(instance, item)), limit: 100 };
      },
    }),
    operation({
      name: nameOf("get"),
      route: `GET ${one}`,
      ignores: ["view"],
      async run({ params }, session) {
        const target = await findTarget(session, params, "preview");
        return showInstance(existing(target), target.item);
      },
    }),
    operation({
      name: nameOf("create"),
      route: `POST ${one}`,
      body: values,
      status: 201,
      async run({ params, body }, session) {
        const { item, template, instance } = await findTarget(session, params, "edit");
        if (instance)
          throw boxError(
            409,
            "tuple_already_exists",
            "A metadata instance of this template already exists on the item",
          );
        const { scope, template_key } = template;
        const row = {
          item_id: item.id,
          item_type: type,
          scope,
          template_key,
          data: readValues(template, body),
          version: 0,
        };
        await session.db.insertInto("box_metadata").values(row).execute();
        return showInstance(row, item);
      },
    }),
    operation({
      name: nameOf("update"),
      route: `PUT ${one}`,
      body: patch,
      async run({ params, body }, session) {
        const target = await findTarget(session, params, "edit");
        const instance = existing(target);
        const changes = {
          data: readValues(target.template, applyPatch(instance.data, body)),
          version: instance.version + 1,
        };
        await session.db.updateTable("box_metadata").set(changes).where(isInstance(instance)).execute();
        return showInstance({ ...instance, ...changes }, target.item);
      },
    }),
    operation({
      name: nameOf("delete"),
      route: `DELETE ${one}`,
      async run({ params }, session) {
        const instance = existing(await findTarget(session, params, "edit"));
        await session.db.deleteFrom("box_metadata").where(isInstance(instance)).execute();
      },
    }),
  ];
});

const ordering = z.object({ field_key: z.string(), direction: z.enum(["ASC", "DESC", "asc", "desc"]).default("ASC") });

function comparerOf(
  orderBy: readonly z.output<typeof ordering>[],
  template: Template,
): (a: Instance, b: Instance) => number {
  const unknown = orderBy.find(({ field_key }) => !template.fields.some(({ key }) => key === field_key));
  if (unknown) invalidQuery(`The template has no field '${unknown.field_key}'`);
  const compare = (a: Json | undefined, b: Json | undefined): number =>
    a === undefined || b === undefined ? +(a === undefined) - +(b === undefined) : compareValues(a, b);
  return (a, b) =>
    orderBy
      .map(({ field_key: key, direction }) => compare(a.data[key], b.data[key]) * (/^d/i.test(direction) ? -1 : 1))
      .find(Boolean) ?? 0;
}

export const metadataOperations = [
  ...ofBothKinds,
  operation({
    name: "search.searchByMetadataQuery",
    route: "POST /2.0/metadata_queries/execute_read",
    body: z.object({
      from: z.string().regex(/^[^.]+\.[^.]+$/),
      query: z.string().default(""),
      query_params: values.default({}),
      ancestor_folder_id: sentId,
      order_by: z.array(ordering).max(10).default([]),
      limit: z.int().optional(),
      marker: z.string().nullish(),
      fields: z.array(z.string()).max(200).default([]),
    }),
    async run({ body }, session) {
      const template = await findTemplate(session, ...(body.from.split(".") as [string, string]));
      const folder = await findItem(session, "folder", body.ancestor_folder_id);
      const holds = compileQuery(body.query, body.query_params, template.fields);
      const matches = (await instancesOf(session, template)).filter(({ data }) => holds(data));
      const visible = await visibleAmong(session, matches);
      const items = matches
        .sort(comparerOf(body.order_by, template))
        .flatMap((instance) => visible.get(ownerOf(instance)) ?? [])
        .filter(
          ({ rights, ancestors }) =>
            rights.has("preview") && (isRoot(folder) || ancestors.some(({ id }) => id === folder.id)),
        );
      const { limit } = windowOf({ limit: body.limit }, 100, 100);
      const start = Number(readMarker(body.marker ?? undefined)) || 0;
      const fields = ["name", "sequence_id", "sha1", "file_version", ...body.fields];
      const entries = await renderItems(session, items.slice(start, start + limit), fields);
      return { entries, limit, next_marker: start + limit < items.length ? markerAt(String(start + limit)) : null };
    },
  }),
];
